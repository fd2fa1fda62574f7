"""Find a gold whose words an answer reorders or trims."""

from collections.abc import Iterator, Sequence

from lastro.grading.golds import Gold
from lastro.grading.lexicon import opposites, place_of, tables, words
from lastro.grading.misses import brings_another_unit
from lastro.grading.order import swaps_sides
from lastro.grading.results import Match, Reason, distinct
from lastro.grading.search import MOST_TRIES, Hits, Search
from lastro.grading.tokens import AnswerToken

# How far apart, in tokens, the words of one gold may lie.
_REACH = 12
_REACH_IN_A_LIST = 400
# Any long text has most of the words of a gold with more terms than this.
_LONGEST_DESCRIPTION = 60
# The share of a long description's words that an answer must have.
_MOST_OF_A_DESCRIPTION = 0.66


def match_reworded(search: Search, gold: Gold, hits: Sequence[Hits]) -> Iterator[Match]:
    """Yield the matches of the gold's words in another order, or without optional ones."""
    needed = [n for n, term in enumerate(gold.terms) if not _is_optional(search, gold, term)]
    if not needed:
        needed = list(range(len(hits)))
    anchors = min((hits[n] for n in needed if hits[n]), key=len, default={})
    reach = (_REACH_IN_A_LIST if gold.is_a_list else _REACH) + len(hits)
    for anchor in sorted(anchors)[:MOST_TRIES]:
        chosen: dict[int, int] = {}
        for n, own in enumerate(hits):
            free = (at for at in own if at not in chosen.values() and abs(at - anchor) <= reach)
            near = sorted(free, key=lambda at: abs(at - anchor))[:MOST_TRIES]
            fitting = (at for at in near if not _is_in_another_name(search, gold, hits, n, at))
            if (at := next(fitting, None)) is not None:
                chosen[n] = at
        missing = [gold.terms[n] for n in needed if n not in chosen]
        if not chosen or (missing and not _may_lack(search, gold, missing, len(needed))):
            continue
        first, last = min(chosen.values()), search.answer.end_of_value(max(chosen.values()))
        if _says_otherwise(search, gold, chosen) or swaps_sides(search, gold, chosen):
            continue
        only_reordered = len(chosen) == len(hits) and last - first < len(gold.passage.tokens)
        kind: Reason = "word_order" if only_reordered else "wording"
        yield Match(first, last, distinct([*(hits[n][at] for n, at in chosen.items()), kind]))


def _is_optional(search: Search, gold: Gold, term: AnswerToken) -> bool:
    if term.numeric or term.word in words("negations"):
        return False
    if search.was_asked(term):
        return term.word not in opposites() and term.word not in words("qualifiers")
    if _is_its_region(search, gold, term) or _is_its_realm(gold, term):
        return True
    if term.word == "ad" or term.word in words("titles"):
        return True
    if term.word in words("kinds"):
        # Mexico City is not Mexico, and Apollo 11 is not 11.
        others = [other for other in gold.terms if other is not term]
        # Nor, in English, is "Rio Brazil" Brazil.
        own = tables()[search.question.language]["kinds"] if search.question else words("kinds")
        if term.word not in own and place_of(" ".join(other.word for other in others)):
            return False
        is_a_city = term.word == "city" and term is gold.terms[-1] and not search.was_asked(term)
        return not gold.place and not is_a_city and not all(other.numeric for other in others)
    # The noun of a count, when the answer is the bare figure.
    counted = gold.terms[0].numeric and not term.capital and term.word not in opposites()
    if not counted or len(gold.terms) != 2 or len(search.content) != len(search.numeric):
        return False
    return not brings_another_unit(search, gold)


def _is_its_region(search: Search, gold: Gold, term: AnswerToken) -> bool:
    """The "Texas" of "Houston, Texas"."""
    comma = gold.passage.text.find(", ")
    is_an_address = gold.is_a_name and words("conjunctions").isdisjoint(gold.passage.words)
    if not 0 < comma < term.start or not is_an_address:
        return False
    return search.asks("asks_for_a_place") or (
        place_of(gold.passage.text[comma + 2 :]) is not None
        and not place_of(gold.passage.text[:comma])
    )


def _is_its_realm(gold: Gold, term: AnswerToken) -> bool:
    """The "England" of "Henry VIII of England" or of "Alfred, King of England"."""
    tokens = gold.passage.tokens
    at = tokens.index(term)
    if at < 3 or not term.capital or not tokens[at - 1].filler or not tokens[0].capital:
        return False
    ruler = tokens[at - 2]
    titled = ruler.word in words("titles") and "," in ruler.gap
    return titled or (ruler.numeric and ruler.written.isupper() and not gold.is_a_list)


def _may_lack(search: Search, gold: Gold, missing: list[AnswerToken], needed: int) -> bool:
    """A description may be put in other words, but no name, figure or negation may go."""
    # In capitals throughout, a long description only looks like a name.
    all_capitals = gold.passage.text.isupper() and needed > 3 and not gold.is_a_list
    if (
        (gold.is_a_name and not all_capitals)
        or not 3 <= needed <= _LONGEST_DESCRIPTION
        or 1 - len(missing) / needed < _MOST_OF_A_DESCRIPTION
    ):
        return False
    if gold.is_a_list and len(gold.terms) < 6:
        return False
    # A short answer that differs in a word has put another in its place.
    if len(search.content) <= len(gold.terms) + 1:
        return False
    return not any(
        term.numeric
        or term.word in words("negations")
        or (term.capital and not term.opens_sentence and not all_capitals)
        for term in missing
    )


def _is_in_another_name(search: Search, gold: Gold, hits: Sequence[Hits], n: int, at: int) -> bool:
    """Whether a word's neighbour replaces one of the gold's: "Victoria Falls" for Lake Victoria."""
    term, tokens = gold.terms[n], search.tokens
    if tokens[at].filler:
        return True
    if (
        (term.numeric or len(term.word) == 1)
        and n
        and gold.terms[n - 1].capital
        and not gold.is_a_list
    ):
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
        lost_a_name = any(other.capital for other in lost)
        if neighbour.word in words("kinds"):
            if any(other.word in words("kinds") for other in lost):
                return True
        elif not search.was_asked(neighbour) and (
            lost_a_name or _parts_a_name(gold, hits, n, at, step)
        ):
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
    if any(n not in chosen and _is_its_realm(gold, term) for n, term in enumerate(gold.terms)):
        realm = search.tokens[last + 1 : last + 3]
        if (
            len(realm) == 2
            and realm[0].word in gold.passage.words
            and realm[0].filler
            and realm[1].capital
        ):
            return True
    following = search.tokens[last + 1 : last + 2]
    if (
        following
        and following[0].gap == ", "
        and following[0].capital
        and not search.was_asked(following[0])
    ):
        # Paris, France is not Paris, Texas.
        regions = [n for n, term in enumerate(gold.terms) if _is_its_region(search, gold, term)]
        if regions and chosen.keys().isdisjoint(regions):
            return True
    if gold.is_a_list:
        return False
    between = set(search.answer.words[first:last]) - set(gold.passage.words)
    negated = not between.isdisjoint(words("negations") - {"no", "t"})
    return negated and words("negations").isdisjoint(gold.passage.words)
