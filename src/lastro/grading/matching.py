"""Find a gold in an answer, from its plainest form to its loosest."""

from collections.abc import Iterable, Iterator, Sequence

from lastro.grading.golds import Gold
from lastro.grading.lexicon import opposites, words
from lastro.grading.names import match_person
from lastro.grading.results import Match, Reason
from lastro.grading.search import Hits, Search
from lastro.grading.sounds import strangeness
from lastro.grading.tokens import Token
from lastro.text.scripts import LATIN

# How far apart, in tokens, the words of one gold may lie.
_REACH = 12
# The share of a long description's words that an answer must have.
_MOST_OF_A_DESCRIPTION = 0.66
_MOST_TRIES = 20


def find_matches(search: Search, gold: Gold) -> Iterator[Match]:
    hits = [search.hits(term, gold) for term in gold.terms]
    if all(hits):
        in_order = list(_in_sequence(search, gold, hits))
        yield from in_order
        if in_order:
            return
    yield from _respaced(search, gold)
    yield from _abbreviated(search, gold)
    if not any(hits) or len(hits) == 1:
        return
    if gold.may_be_a_person and (people := list(match_person(search, gold, hits))):
        yield from people
    else:
        yield from _reworded(search, gold, hits)


def _reasons(found: Iterable[Reason | None]) -> tuple[Reason, ...]:
    return tuple(dict.fromkeys(filter(None, found)))


def _in_sequence(search: Search, gold: Gold, hits: Sequence[Hits]) -> Iterator[Match]:
    tokens = search.tokens
    for first in sorted(hits[0])[:_MOST_TRIES]:
        at, found = first, [hits[0][first]]
        for own in hits[1:]:
            at = _end_of_value(tokens, at) + 1
            while at < len(tokens) and at not in own and tokens[at].filler:
                at += 1
            if at not in own or (
                tokens[at].sentence > tokens[first].sentence
                and "." not in gold.alias
                and "!" not in gold.alias
            ):
                break
            found.append(own[at])
        else:
            if not _is_a_common_word(search, gold, first):
                yield Match(first, _end_of_value(tokens, at), _reasons(found))


def _end_of_value(tokens: list[Token], at: int) -> int:
    fact, number = tokens[at].fact, tokens[at].number
    while at + 1 < len(tokens) and (
        (fact and tokens[at + 1].fact is fact) or (number and tokens[at + 1].number is number)
    ):
        at += 1
    return at


def _is_a_common_word(search: Search, gold: Gold, at: int) -> bool:
    """The gold "A", "US" or "It" is not each "a", "us" or "it" of a sentence."""
    term, token = gold.terms[0], search.tokens[at]
    if len(gold.terms) > 1 or len(search.tokens) == 1 or term.numeric:
        return False
    if token.filler:
        return not token.capital or (token.opens_sentence and search.answer.joined(at + 1))
    return len(term.word) <= 2 and term.capital and not token.capital and len(search.tokens) > 3


def _respaced(search: Search, gold: Gold) -> Iterator[Match]:
    """ "Abid Ali" for "Abidali", and न्यूयॉर्क for "New York"."""
    if any(term.word[0].isdigit() for term in gold.terms):
        return
    tokens = search.tokens
    whole = "".join(gold.passage.words[gold.passage.tokens.index(gold.terms[0]) :])
    by_ear = search.scripts != {LATIN} and gold.terms[0].script == LATIN and len(whole) > 5
    for first in search.content:
        script = tokens[first].script
        if not whole.startswith(tokens[first].word) and not (by_ear and script != LATIN):
            continue
        joined = ""
        for last in range(first, min(first + len(gold.passage.tokens) + 2, len(tokens))):
            joined += tokens[last].word
            if last - first + 1 == len(gold.terms) and script != LATIN:
                continue  # word for word, which is tried with more care
            if joined == whole and (first < last or len(gold.terms) > 1):
                yield Match(first, last, ("punctuation",))
            elif by_ear and script != LATIN and strangeness(whole, joined, script) <= 1:
                yield Match(first, last, ("script",))


def _abbreviated(search: Search, gold: Gold) -> Iterator[Match]:
    tokens = search.tokens
    if len(gold.terms) > 2 and gold.is_a_name and not gold.is_a_list:
        initials = "".join(term.word[0] for term in gold.terms)
        for at in search.content:
            if tokens[at].word == initials and tokens[at].written.isupper():
                yield Match(at, at, ("abbreviation",))
    elif len(gold.terms) == 1 and gold.terms[0].written.isupper() and not gold.is_a_value:
        named = [tokens[at] for at in search.content]
        initials = "".join(token.word[0] for token in named[:8])
        if len(named) > 2 and initials == gold.terms[0].word and all(t.capital for t in named):
            yield Match(search.content[0], search.content[-1], ("abbreviation",))


def _reworded(search: Search, gold: Gold, hits: Sequence[Hits]) -> Iterator[Match]:
    """The gold's words in another order, or without those that go without saying."""
    needed = [
        n for n, term in enumerate(gold.terms) if not _goes_without_saying(search, gold, term)
    ]
    if not needed:
        needed = list(range(len(hits)))
    anchors = min((hits[n] for n in needed if hits[n]), key=len, default={})
    reach = len(search.tokens) if gold.is_a_list else _REACH + len(hits)
    for anchor in sorted(anchors)[:_MOST_TRIES]:
        chosen: dict[int, int] = {}
        for n, own in enumerate(hits):
            free = (at for at in own if at not in chosen.values() and abs(at - anchor) <= reach)
            near = sorted(free, key=lambda at: abs(at - anchor))[:_MOST_TRIES]
            fitting = (at for at in near if not _is_in_another_name(search, gold, hits, n, at))
            if (at := next(fitting, None)) is not None:
                chosen[n] = at
        missing = [gold.terms[n] for n in needed if n not in chosen]
        if not chosen or (missing and not _may_lack(search, gold, missing, len(needed))):
            continue
        first, last = min(chosen.values()), _end_of_value(search.tokens, max(chosen.values()))
        if _says_otherwise(search, gold, chosen):
            continue
        only_reordered = len(chosen) == len(hits) and last - first < len(gold.passage.tokens)
        kind: Reason = "word_order" if only_reordered else "wording"
        yield Match(first, last, _reasons([*(hits[n][at] for n, at in chosen.items()), kind]))


def _goes_without_saying(search: Search, gold: Gold, term: Token) -> bool:
    if term.numeric or term.word in words("negations"):
        return False
    if search.was_asked(term):
        return term.word not in opposites() and term.word not in words("qualifiers")
    if term.word == "ad" or term.word in words("titles"):
        return True
    if term.word in words("kinds"):
        # Mexico City is not Mexico, and Apollo 11 is not 11.
        others = [other for other in gold.terms if other is not term]
        is_a_city = term.word == "city" and term is gold.terms[-1] and not search.was_asked(term)
        return not gold.place and not is_a_city and not all(other.numeric for other in others)
    # The noun of a count, when the answer is the bare figure.
    counted = gold.terms[0].numeric and not term.capital and term.word not in opposites()
    return counted and len(gold.terms) == 2 and len(search.content) == len(search.numeric)


def _may_lack(search: Search, gold: Gold, missing: list[Token], needed: int) -> bool:
    """A description may be put in other words, but no name, figure or negation may go."""
    if gold.is_a_name or needed < 3 or 1 - len(missing) / needed < _MOST_OF_A_DESCRIPTION:
        return False
    if gold.is_a_list and len(gold.terms) < 6:
        return False
    # A short answer that differs in a word has put another in its place.
    if len(search.content) <= len(gold.terms) + 1:
        return False
    return not any(
        term.numeric
        or term.word in words("negations")
        or (term.capital and not term.opens_sentence)
        for term in missing
    )


def _is_in_another_name(search: Search, gold: Gold, hits: Sequence[Hits], n: int, at: int) -> bool:
    """Whether a word's neighbour replaces one of the gold's: "Victoria Falls" for Lake Victoria."""
    term, tokens = gold.terms[n], search.tokens
    if term.numeric and n and gold.terms[n - 1].capital and not gold.is_a_list:
        # A name's number stands by it: "Henry VII had 8 children".
        return not any(abs(at - other) <= 2 for own in hits if own is not hits[n] for other in own)
    if not term.capital or not tokens[at].capital or term.numeric:
        return False
    for step in (-1, 1):
        beside = at + step
        if not search.answer.joined(max(at, beside)) or any(beside in own for own in hits):
            continue
        neighbour = tokens[beside]
        if not neighbour.capital or neighbour.filler or neighbour.word in words("titles"):
            continue
        lost = [other for other, own in zip(gold.terms, hits, strict=True) if not own]
        if neighbour.word in words("kinds"):
            if any(other.word in words("kinds") for other in lost):
                return True
        elif not search.was_asked(neighbour) and (lost or _parts_a_name(gold, hits, n, at, step)):
            return True
    return False


def _parts_a_name(gold: Gold, hits: Sequence[Hits], n: int, at: int, step: int) -> bool:
    """ "North Korea and South Africa" has both words of South Korea."""
    if not 0 <= n + step < len(hits) or not gold.terms[n + step].capital:
        return False
    if gold.terms[max(n, n + step)].gap.strip() or gold.is_a_list:
        return False
    return not any(0 < (other - at) * step <= 2 for other in hits[n + step])


def _says_otherwise(search: Search, gold: Gold, chosen: dict[int, int]) -> bool:
    first, last = min(chosen.values()), max(chosen.values())
    near = set(search.answer.words[max(0, first - 2) : last + 3]) - set(gold.passage.words)
    lost = (term for n, term in enumerate(gold.terms) if n not in chosen)
    if any(not near.isdisjoint(opposites().get(term.word, ())) for term in lost):
        return True
    if gold.is_a_list:
        return False
    between = set(search.answer.words[first:last]) - set(gold.passage.words)
    negated = not between.isdisjoint(words("negations") - {"no", "t"})
    return negated and words("negations").isdisjoint(gold.passage.words)
