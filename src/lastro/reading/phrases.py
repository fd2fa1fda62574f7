"""Share out the words of a sentence among its figures."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

import msgspec

from lastro.reading.tokens import PERIOD, SUBJECT, Token

# Of several links in a row, as in ", and", the last in this list tells what follows.
_LINKS = ("", "comma", "colon", "and", "or", "aside", "clause", "compare")
_VERBS = ("status", "direction")
# The noun of a change opens its subject, after so many tokens at most.
_NOUN_REACH = 5


class Phrase(msgspec.Struct):
    """The tokens from one link to the next."""

    link: str
    tokens: list[Token]

    def has(self, slots: Collection[str]) -> bool:
        """Whether any of its tokens fills one of the slots."""
        return any(token.slot in slots for token in self.tokens)

    def has_a_verb(self) -> bool:
        """Whether it has a verb, a status or a direction."""
        return any(map(_is_a_verb, self.tokens))

    def is_a_frame(self) -> bool:
        """Whether it holds for all that follows, as "In Europe," and "For the year," do."""
        opens = ("mark", "in") in [
            t.meaning for t in self.tokens if t.first == self.tokens[0].first
        ]
        slots = {token.slot for token in self.tokens}
        only_a_period = not slots.isdisjoint(PERIOD) and slots.isdisjoint(SUBJECT)
        return (opens or only_a_period) and not self.has_a_verb()


class FigureContext(msgspec.Struct):
    """A figure with the phrases that lead up to it, and those that trail it."""

    figure: Token
    leading: list[Phrase]
    trailing: list[Phrase] = msgspec.field(default_factory=list)
    # Whether it is what a change is said to be: "the rise in sales from 2030 to 2031 was 5%".
    is_a_change: bool = False


def figure_contexts(tokens: Sequence[Token]) -> list[FigureContext]:
    """Each figure among some tokens, with the phrases that belong to it."""
    found: list[FigureContext] = []
    since = 0
    for at, token in enumerate(tokens):
        if token.slot != "figure":
            continue
        leading = phrases(tokens[since:at])
        if found:
            found[-1].trailing, leading = _divide(leading)
        is_a_change = not found and _is_a_change_and_its_verb(tokens[:at])
        if is_a_change:  # All of it is one subject, whatever commas its dates have.
            leading = [Phrase("", [own for phrase in leading for own in phrase.tokens])]
        found.append(FigureContext(token, leading, is_a_change=is_a_change))
        since = at + 1
    if found:
        found[-1].trailing = phrases(tokens[since:])
    return found


def phrases(tokens: Iterable[Token]) -> list[Phrase]:
    """The tokens, cut at each comma, conjunction or other link."""
    found = [last := Phrase("", [])]
    for token in tokens:
        if token.slot != "link":
            last.tokens.append(token)
            continue
        link = "compare" if token.value == "than" else token.value
        if last.tokens or not last.link:
            found.append(last := Phrase(link, []))
        elif (last.link, link) == ("comma", "and"):
            last.link = "clause"
        else:
            last.link = max(last.link, link, key=_LINKS.index)
    return found


def _is_a_verb(token: Token) -> bool:
    return token.slot in _VERBS or token.value == "verb"


def _is_a_change_and_its_verb(tokens: Sequence[Token]) -> bool:
    verbs = [
        at for at, token in enumerate(tokens) if token.slot == "status" or token.value == "verb"
    ]
    if len(verbs) != 1 or any(token.slot != "mark" for token in tokens[verbs[0] + 1 :]):
        return False
    subject = tokens[: verbs[0]]
    nouns = (
        a
        for a, b in pairwise(subject[:_NOUN_REACH])
        if a.slot == "direction"
        and b.slot == "mark"
        and a.last == b.first
        and b.value in ("in", "of", "by", "from", "between")
    )
    return (
        any(nouns)
        and tokens[verbs[0]].meaning != ("status", "forecast")
        and not any(t.slot == "direction" for t in tokens[verbs[0] - 1 :])
    )


def _leaves_out_its_verb(clause: list[Phrase]) -> bool:
    """In "…and interest, $5" or "…e os juros, de R$ 5", the comma stands for the verb."""
    if len(clause) != 2 or clause[1].link != "comma" or not clause[0].has(SUBJECT):
        return False
    # "De" is read as both "of" and "from".
    return {token.value for token in clause[1].tokens} in (set(), {"of"}, {"of", "from"})


def _divide(between: list[Phrase]) -> tuple[list[Phrase], list[Phrase]]:
    """What stands between two figures: the part of the first, and the part of the second."""
    if len(between) == 1:
        tokens = between[0].tokens
        cut = len(tokens)
        while cut and tokens[cut - 1].slot == "mark":
            cut -= 1
        if {token.value for token in tokens[cut:]} == {"of"}:
            # "From a loss of $7": the noun is the second figure's.
            turns = (at for at, token in enumerate(tokens) if token.value in ("from", "to"))
            first = int(tokens[0].slot == "share")
            cut = next(turns, first if tokens[0].slot in SUBJECT and cut > 1 else cut)
        # In "a 5% increase in sales to $9", the increase is the first figure's.
        continues = any(token.value in ("to", "from") for token in tokens[cut:])
        for at, token in enumerate(tokens[:cut]):
            if _is_a_verb(token) and not (continues and token.slot == "direction"):
                cut = at
                break
        return [Phrase("", tokens[:cut])], [Phrase("", tokens[cut:])]
    links = [phrase.link for phrase in between]
    last = between[-1]
    cut = len(between) - 1
    if "clause" in links:
        cut = len(links) - 1 - links[::-1].index("clause")
    elif "and" in links and last.link not in ("compare", "or"):
        opener = len(links) - 1 - links[::-1].index("and")
        # In "$5 and the cost of service and other is $6", the second "and" is within a name.
        if set(links[1:]) == {"and"} and not between[0].has(SUBJECT) and last.has_a_verb():
            opener = cut = 1 if not any(phrase.has_a_verb() for phrase in between[1:-1]) else opener
        # "…, driven by price and volume, up 3%" starts no new clause.
        if between[opener].is_a_frame() or any(t.slot == "status" for t in last.tokens):
            cut = opener
        elif _leaves_out_its_verb(between[opener:]):
            return between[:opener], [Phrase("and", [*between[opener].tokens, *last.tokens])]
    elif len(between) > 2 and links[-2] == "aside" and _leaves_out_its_verb(between[-2:]):
        return between[:-2], [Phrase("aside", [*between[-2].tokens, *last.tokens])]
    if cut == len(between) - 1 > 1 and last.link == "aside" and last.tokens:
        # In "…, managing our costs, which were $6", the costs are the second figure's.
        bare = all(token.value in ("actual", "verb", "sum") for token in last.tokens)
        cut -= bare and between[-2].has(SUBJECT) and between[-2].link != "compare"
    return between[:cut], between[cut:]
