"""A near copy of a sentence with one content word exchanged: "locador" for "locatário"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, pairwise
from typing import NamedTuple

import msgspec

from lastro._cached import once
from lastro.checks.clauses.counterparts import attributions
from lastro.documents.negation import is_and
from lastro.documents.sentence import Sentence
from lastro.facts.references.types import Reference
from lastro.languages import words_of_all_languages
from lastro.reading.cues import cues_of
from lastro.reading.ledger import reading_of
from lastro.reading.names import names_in
from lastro.reading.tokens import LEGAL_FACETS, SUBJECT, Token
from lastro.reading.turns import speaker
from lastro.results.types import Span
from lastro.text.sentences import LIST_MARK
from lastro.text.terms import terms

# In content words: the longest expression that counts as one, and the longest sentence compared.
_LONGEST_TERM, _LONGEST_SENTENCE = 2, 300
_FEWEST_SHARED = 2
# A long sentence with this share of its words in the source's order is a copy, and so each of its
# departures counts. Not in English, where the judge's model notices them.
_CLOSE, _FEWEST_IN_A_CLOSE_COPY = 0.75, 7
# The slots whose words have one meaning in the lexicon, which they are then compared by.
_MEANT = SUBJECT | {"direction", "status", "length", "shift", "base_shift", "link"}
_LIST_MARK = re.compile(LIST_MARK)
_NAMING = LEGAL_FACETS | {"word", "weak", "direction", "metric"}
_MODALS = ("condition", "possibility", "future", "obligation")
# In letters. A longer word of those kinds is a verb with a meaning of its own: "investirá".
_LONGEST_MODAL = 6


class Exchange(NamedTuple):
    """The claim's words, and the source's in their place."""

    said: Span
    found: Span
    # Whether they are two names, and so cannot mean the same.
    are_names: bool
    # Whether both name something. Writers vary a light word, such as "roughly", far more freely.
    is_telling: bool
    # Whether no model can be trusted with them: they are crossed, or one nearly spells the other,
    # as "voidable" does "void".
    misleads: bool


class _ContentWord(msgspec.Struct, gc=False):
    key: str
    first: int
    last: int


class _Gap(NamedTuple):
    """What the claim and the source have between two words that they share."""

    said: list[_ContentWord]
    found: list[_ContentWord]


def find_exchange(said: Sentence, found: Sentence) -> Exchange | None:
    """The place where the claim departs from a sentence that it otherwise follows."""
    from rapidfuzz.distance import Indel

    aside = [range(*map(said.document.wording.word_at, own)) for own in attributions(said)]
    mine, theirs = _content_words(said), _content_words(found)
    if aside:
        mine = [word for word in mine if not any(word.first in own for own in aside)]
    if not 0 < len(mine) <= _LONGEST_SENTENCE or len(theirs) > _LONGEST_SENTENCE:
        return None
    keys = [[word.key for word in own] for own in (mine, theirs)]
    blocks = Indel.opcodes(*keys).as_matching_blocks()
    kept = [(own.a + step, own.b + step) for own in blocks for step in range(own.size)]
    if not kept or not len(kept) < len(mine) <= 2 * len(kept) or len(kept) == len(theirs):
        return None
    edges = pairwise([(-1, -1), *kept, (len(mine), len(theirs))])
    gaps = [_Gap(mine[a + 1 : c], theirs[b + 1 : d]) for (a, b), (c, d) in edges]
    # A word that stands in a gap on each side has only moved.
    moved = {w.key for gap in gaps for w in gap.said} & {w.key for gap in gaps for w in gap.found}
    # A passage's title is part of each of its sentences.
    moved |= {word.key for gap in gaps for word in gap.said} & set(terms(found.document.title))
    new = [word for gap in gaps for word in gap.said if word.key not in moved]
    is_close = len(kept) >= max(_CLOSE * len(mine), _FEWEST_IN_A_CLOSE_COPY)
    is_close &= said.document.scan.language != "en"
    candidates = chain(
        (gap for gap in gaps if gap.said == new and _is_one_term(gap.found)),
        _framed(said, found, gaps, new),
        (gap for gap in gaps if is_close and len(gap.found) <= 2 * _LONGEST_TERM),
    )
    for one, other in candidates:
        if other and _is_one_term(one) and moved.isdisjoint(word.key for word in (*one, *other)):
            is_telling = one == new and len(kept) >= _FEWEST_SHARED and _is_one_term(other)
            return _exchange(said, one, found, other, is_telling)
    return next(_crossed(said, found, gaps), None)


def _framed(
    said: Sentence, found: Sentence, gaps: list[_Gap], new: list[_ContentWord]
) -> Iterator[_Gap]:
    """After a lead-in of its own, it takes the same words on each side to show the place."""
    inner = [word for word in new if word not in gaps[0].said[:-1]]
    for gap in gaps if len(inner) == 1 else ():
        for other in gap.found if inner[0] in gap.said else ():
            if _frame(said, inner[0]) == _frame(found, other) and _is_one_term([other]):
                yield _Gap(inner, [other])


def _crossed(said: Sentence, found: Sentence, gaps: list[_Gap]) -> Iterator[Exchange]:
    """Two words in each other's place, among the same words: "the seller repays the buyer"."""
    single = [(gap.said[0], gap.found[0]) for gap in gaps if len(gap.said) == len(gap.found) == 1]
    for (one, other), (second, fourth) in combinations(single, 2):
        between = said.document.wording.words[one.last : second.first]
        is_alike = between == found.document.wording.words[other.last : fourth.first]
        is_crossed = (one.key, second.key) == (fourth.key, other.key) and one.key != "#"
        is_a_list = any(is_and(said.document, at) for at in range(one.last, second.first))
        if is_crossed and is_alike and not is_a_list:
            yield _exchange(said, [one], found, [other], True)._replace(misleads=True)


def _exchange(
    said: Sentence,
    one: list[_ContentWord],
    found: Sentence,
    other: list[_ContentWord],
    stands_alone: bool,
) -> Exchange:
    look_alike = _look_alike(said, one, found, other)
    is_telling = _names_something(said, one) and _names_something(found, other)
    # "Not legal" may well stand for "illegal", and denials have a check of their own.
    is_telling &= _denies(said, one) == _denies(found, other)
    return Exchange(
        said.document.span_of_words(one[0].first, one[-1].last),
        found.document.span_of_words(other[0].first, other[-1].last),
        _is_a_name(said, one) and _is_a_name(found, other),
        is_telling and stands_alone and not look_alike,
        look_alike,
    )


def _denies(sentence: Sentence, apart_from: list[_ContentWord]) -> bool:
    cues = (cue for cue in cues_of(sentence) if cue.first != apart_from[0].first)
    return any(cue.kind == "denial" and cue.governs for cue in cues)


def _frame(sentence: Sentence, word: _ContentWord) -> tuple[str, str]:
    """The words before and after it. A mark, or the end of the sentence, is none."""
    wording, own = sentence.document.wording, sentence.words
    has_one_after = word.last < own.stop and not wording.gaps[word.last].strip()
    before = wording.words[word.first - 1] if word.first > own.start else ""
    return before, wording.words[word.last] if has_one_after else ""


def _is_a_name(sentence: Sentence, words: list[_ContentWord]) -> bool:
    return {token.first for token in names_in(sentence)}.issuperset(w.first for w in words)


def _is_one_term(words: list[_ContentWord]) -> bool:
    return (
        0 < len(words) <= _LONGEST_TERM
        and words[-1].last - words[0].first <= _LONGEST_TERM + 1
        and all(word.key != "#" and not word.key.isdigit() for word in words)
    )


def _names_something(sentence: Sentence, words: list[_ContentWord]) -> bool:
    stretch = range(words[0].first, words[-1].last)
    tokens = reading_of(sentence).tokens
    slots = {token.slot for token in tokens if token.first in stretch}
    is_open = not slots.isdisjoint(_NAMING) or not slots
    return is_open and (bool(slots) or len(stretch) > 1)


@once
def _content_words(sentence: Sentence) -> list[_ContentWord]:
    """Each under its meaning or its stem. A fact is "#": facts are compared elsewhere."""
    document, words = sentence.document, sentence.document.wording.words
    meant: dict[int, list[Token]] = {}
    for token in reading_of(sentence).tokens:
        if token.fact or (token.slot in _MEANT and token.last > token.first):
            meant.setdefault(token.first, []).append(token)
    # A modal has a check of its own.
    modals = [cue.first for cue in cues_of(sentence) if cue.kind in _MODALS and cue.governs]
    skipped = {at for at in modals if len(words[at]) <= _LONGEST_MODAL}
    label, mark = speaker(document, sentence.block), _LIST_MARK.match(document.text, sentence.start)
    opening = max(sentence.start, label.end if label else 0, mark.end() if mark else 0)
    at, stop = document.wording.word_at(opening), sentence.words.stop
    found: list[_ContentWord] = []
    while at < stop:
        keys, last = _keys_of_meanings(meant[at]) if at in meant else (_key(words[at]), at + 1)
        for key in () if at in skipped else keys:
            found.append(_ContentWord(key, at, last))
        at = last
    return found


def _keys_of_meanings(tokens: list[Token]) -> tuple[list[str], int]:
    """The keys of the tokens that start at one word, and the word after them.

    "EPS" has two keys, as "earnings per share" does.
    """
    keys, last = [], 0
    for token in tokens:
        last = max(last, token.last)
        if token.slot != "link" and (token.slot != "status" or token.value != "actual"):
            keys.append(token.value)
    if fact := tokens[0].fact:
        return [] if isinstance(fact, Reference) else ["#"], last
    return keys, last


@lru_cache(maxsize=1 << 16)
def _key(word: str) -> Sequence[str]:
    """Of a word that the lexicon gives no meaning: its stem, if it is a content word."""
    stems = () if word in words_of_all_languages("words", "the_speaker") else terms(word)
    return ("".join(stems),) if stems else ()


def _look_alike(
    said: Sentence, one: list[_ContentWord], found: Sentence, other: list[_ContentWord]
) -> bool:
    """Whether they may be forms of one word that the stemmer keeps apart: "lose" and "lost"."""
    pair = said.document.wording.words[one[0].first], found.document.wording.words[other[0].first]
    shared = max(min(map(len, pair)) - 1, 3)
    return len(one) == len(other) == 1 and pair[0][:shared] == pair[1][:shared]
