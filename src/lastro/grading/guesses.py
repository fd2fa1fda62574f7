"""Tell whether a gold is only one of several guesses."""

from lastro.facts.types import Quantity
from lastro.grading.golds import Gold
from lastro.grading.lexicon import words
from lastro.grading.results import Match
from lastro.grading.search import Search
from lastro.grading.tokens import AnswerToken

_LOOK_BACK = 14
_SHORT_REPLY = 8
# A total is at least this many times its amount per share. Two guesses lie nearer.
_TOTAL_TO_RATE = 100


def is_one_of_several(search: Search, gold: Gold, match: Match, covered: set[int]) -> bool:
    """Return whether a match is one of several guesses, or an end of a range."""
    if not words("alternatives").isdisjoint(gold.passage.words):
        return False
    if _is_the_end_of_a_range(search, gold, match, covered):
        return True
    tokens, own = search.tokens, search.tokens[match.first]
    nearby = range(max(0, match.first - _LOOK_BACK), min(len(tokens), match.last + _LOOK_BACK))
    sentence = [at for at in nearby if tokens[at].sentence == own.sentence]
    hedged = any(tokens[at].word in words("hedges") and not tokens[at].fact for at in sentence)
    naming = any(tokens[at].word in words("naming") for at in sentence)
    for rival, linked in _neighbours_in_a_list(search, match):
        if rival in covered or (search.was_asked(tokens[rival]) and not search.was_asked(own)):
            continue
        if own.numeric and tokens[rival].numeric:
            if linked and _are_of_one_dimension(search, match.first, rival):
                return True
        elif (linked and (hedged or (len(search.novel) <= 4 + len(gold.terms) and not naming))) or (
            hedged and len(search.content) <= _SHORT_REPLY and tokens[rival].word in words("hedges")
        ):
            return True
    return _is_in_a_bare_list(search, gold, covered) or _is_one_of_two_places(search, gold, match)


def _are_of_one_dimension(search: Search, own: int, rival: int) -> bool:
    """ "$60 million or $0.89 per share" says one thing twice. "$5 or $6 per share" guesses."""
    one, other = search.tokens[own].fact, search.tokens[rival].fact
    if getattr(one, "unit", None) != getattr(other, "unit", None):
        return False
    if not isinstance(one, Quantity) or not isinstance(other, Quantity):
        return True
    if one.per and other.per:
        return one.per == other.per
    (low, at), (high, _) = sorted([(abs(one.amount), own), (abs(other.amount), rival)])
    after = search.answer.end_of_value(at) + 1
    is_a_rate = one.per or other.per or search.answer.phrase_at(after, "per")
    return not (is_a_rate and high > low * _TOTAL_TO_RATE)


def _is_one_of_two_places(search: Search, gold: Gold, match: Match) -> bool:
    """The whole answer is "Sydney / Canberra" or "Sydney and Canberra"."""
    tokens = search.tokens
    if not gold.is_a_name or search.asks("asks_for_several") or len(tokens) > _SHORT_REPLY:
        return False
    if match.first == 0:
        other, joint = tokens[match.last + 1 :], 0
    else:
        other, joint = (tokens[: match.first] if match.last == len(tokens) - 1 else []), -1
    if not other:
        return False
    slashed = tokens[match.first or match.last + 1].gap == " / "
    if not slashed:
        if other.pop(joint).word not in words("pairing"):
            return False
        if not gold.place and not search.asks("asks_for_a_place"):
            return False
    return bool(other) and all(t.written.istitle() and not search.was_asked(t) for t in other)


def _neighbours_in_a_list(search: Search, match: Match) -> list[tuple[int, bool]]:
    """The items on each side of a match, and whether an "or" binds the list."""
    tokens, found = search.tokens, []
    at, linked = match.first - 1, False
    while at >= 0 and (
        tokens[at].filler or tokens[at].word in words("hedges") | words("alternatives")
    ):
        linked = linked or tokens[at].word in words("alternatives")
        at -= 1
    if linked and at >= 0 and "(" not in "".join(t.gap for t in tokens[at + 1 : match.first + 1]):
        found.append((at, True))
    at = match.last + 1
    if at == len(tokens) or "(" in tokens[at].gap or tokens[at].opens_sentence:
        return found
    if "," in tokens[at].gap and tokens[at].word in words("hedges"):
        found.append((at, False))
    if not found and _is_a_gloss(tokens[at : at + 2]):
        return found
    if "," in tokens[at].gap or tokens[at].word in words("alternatives"):
        for link in range(at, min(at + _SHORT_REPLY, len(tokens) - 1)):
            if tokens[link].word in words("alternatives"):
                rival = next(
                    (n for n in range(link + 1, len(tokens)) if not tokens[n].filler), link
                )
                return [*found, (rival, True)]
            if not tokens[link].filler and tokens[link].capital != tokens[match.last].capital:
                break
    return found


def _is_a_gloss(following: list[AnswerToken]) -> bool:
    """ "Sodium chloride, or table salt" names one thing twice."""
    if len(following) < 2 or "," not in following[0].gap:
        return False
    link, word = following
    plain = word.written.islower() and not word.numeric and word.word not in words("hedges")
    return plain and link.word in words("alternatives")


def _is_the_end_of_a_range(search: Search, gold: Gold, match: Match, covered: set[int]) -> bool:
    """ "5 to 10" does not answer 5."""
    tokens = search.tokens
    if len(gold.terms) > 1 or not isinstance(tokens[match.first].fact, Quantity):
        return False
    if len(search.content) > _SHORT_REPLY:
        return False
    for edge, step in ((match.first, -1), (match.last, 1)):
        at = edge + step
        if 0 <= at < len(tokens) and tokens[at].word in words("range_words") | words(
            "conjunctions"
        ):
            at += step
        elif not 0 <= at < len(tokens) or tokens[max(at, edge)].gap.strip() not in ("-", "–"):
            continue
        if 0 <= at < len(tokens) and isinstance(tokens[at].fact, Quantity) and at not in covered:
            return True
    return False


def _is_in_a_bare_list(search: Search, gold: Gold, covered: set[int]) -> bool:
    """The whole answer is three or more short items, where one was asked for."""
    if search.asks("asks_for_several") or gold.is_a_list or len(search.content) > 3 * _SHORT_REPLY:
        return False
    if not words("turns").isdisjoint(search.answer.words):
        return False
    items: list[list[int]] = []
    for at in search.content:
        parted = any(mark in search.tokens[at].gap for mark in (", ", ";", "\n", "/"))
        if not items or (parted and search.answer.end_of_value(at - 1) < at):
            items.append([])
        items[-1].append(at)
    rivals = [item for item in items if covered.isdisjoint(item)]
    alike = all(search.tokens[at].numeric == gold.is_a_value for item in items for at in item)
    # An address has up to three parts: "Paris, Île-de-France, France".
    enough = 2 if gold.is_a_value or search.asks_for_a_person else 3
    return alike and len(rivals) >= enough and all(len(item) <= 3 for item in items)
