"""A near copy of a sentence with one content word exchanged: "locador" for "locatário"."""

from itertools import chain, pairwise, product
from os.path import commonprefix
from typing import NamedTuple

from lastro.checks.clauses.counterparts import Sentence
from lastro.languages import words_of_all_languages
from lastro.reading.cues import cues_of, words_of
from lastro.reading.ledger import ledger
from lastro.reading.names import names_in
from lastro.reading.tokens import SUBJECT, Token
from lastro.reading.turns import speaker
from lastro.results.types import Span
from lastro.text.terms import terms

# In content words: the longest expression that counts as one, and the longest sentence compared.
_LONGEST_TERM, _LONGEST_SENTENCE = 2, 300
_FEWEST_SHARED = 2
# The slots whose words have one meaning in the lexicon, which they are then compared by.
_MEANT = SUBJECT | {"direction", "status", "length", "shift", "base_shift", "link"}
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
    # Whether one nearly spells the other, as "voidable" does "void", which misleads a model.
    look_alike: bool


class _Word(NamedTuple):
    key: str
    first: int
    last: int


def find_exchange(said: Sentence, found: Sentence) -> Exchange | None:
    """The place where the claim departs from a sentence that it otherwise follows."""
    from rapidfuzz.distance import Indel

    mine, theirs = _content_words(said), _content_words(found)
    if not 0 < len(mine) <= _LONGEST_SENTENCE or len(theirs) > _LONGEST_SENTENCE:
        return None
    keys = [[word.key for word in own] for own in (mine, theirs)]
    blocks = Indel.opcodes(*keys).as_matching_blocks()
    kept = [(own.a + step, own.b + step) for own in blocks for step in range(own.size)]
    if not kept or 2 * len(kept) < len(mine):
        return None
    edges = pairwise([(-1, -1), *kept, (len(mine), len(theirs))])
    gaps = [(mine[a + 1 : c], theirs[b + 1 : d]) for (a, b), (c, d) in edges]
    new = [word for word in mine if word.key not in keys[1]]
    whole = [(one, other) for one, other in gaps if one == new]
    # After a lead-in of its own, it takes the same words on each side to show the place.
    inner = [word for word in new if word not in gaps[0][0][:-1]]
    framed = (
        ([one], [other])
        for ones, others in gaps
        for one, other in product(inner if len(inner) == 1 else (), others)
        if one in ones and _frame(said, one) == _frame(found, other)
    )
    for one, other in chain(whole, framed):
        if _is_one_term(one) and _is_one_term(other) and all(w.key not in keys[0] for w in other):
            look_alike = _look_alike(said, one, found, other)
            is_telling = _names_something(said, one) and _names_something(found, other)
            # "Not legal" may well stand for "illegal", and denials have a check of their own.
            is_telling &= _denies(said, one) == _denies(found, other)
            return Exchange(
                said.document.span_of_words(one[0].first, one[-1].last),
                found.document.span_of_words(other[0].first, other[-1].last),
                _is_a_name(said, one) and _is_a_name(found, other),
                is_telling and one == new and len(kept) >= _FEWEST_SHARED and not look_alike,
                look_alike,
            )
    return None


def _denies(sentence: Sentence, apart_from: list[_Word]) -> bool:
    cues = (cue for cue in cues_of(*sentence) if cue.first != apart_from[0].first)
    return any(cue.kind == "denial" and cue.governs for cue in cues)


def _frame(sentence: Sentence, word: _Word) -> tuple[str, str]:
    """The words before and after it. A mark, or the end of the sentence, is none."""
    wording, own = sentence.document.wording, words_of(*sentence)
    has_one_after = word.last < own.stop and not wording.gaps[word.last].strip()
    before = wording.words[word.first - 1] if word.first > own.start else ""
    return before, wording.words[word.last] if has_one_after else ""


def _is_a_name(sentence: Sentence, words: list[_Word]) -> bool:
    return {token.first for token in names_in(*sentence)}.issuperset(w.first for w in words)


def _is_one_term(words: list[_Word]) -> bool:
    return (
        0 < len(words) <= _LONGEST_TERM
        and words[-1].last - words[0].first <= _LONGEST_TERM + 1
        and all(word.key != "#" and not word.key.isdigit() for word in words)
    )


def _names_something(sentence: Sentence, words: list[_Word]) -> bool:
    stretch = range(words[0].first, words[-1].last)
    tokens = ledger(sentence.document)[sentence.number].tokens
    slots = {token.slot for token in tokens if token.first in stretch}
    is_open = not slots.isdisjoint(("word", "weak", "direction", "metric")) or not slots
    return is_open and (bool(slots) or len(stretch) > 1)


def _content_words(sentence: Sentence) -> list[_Word]:
    """Each under its meaning or its stem. A fact is "#": facts are compared elsewhere."""
    document, own = sentence.document, words_of(*sentence)
    meant: dict[int, list[Token]] = {}
    for token in ledger(document)[sentence.number].tokens:
        if token.fact or (token.slot in _MEANT and token.last > token.first):
            meant.setdefault(token.first, []).append(token)
    # A modal has a check of its own.
    modals = {cue.first for cue in cues_of(*sentence) if cue.kind in _MODALS and cue.governs}
    skipped = {at for at in modals if len(document.wording.words[at]) <= _LONGEST_MODAL}
    label = speaker(document, document.sentences[sentence.number][0])
    at = max(own.start, document.wording.word_at(label.end) if label else 0)
    found = []
    while at < own.stop:
        tokens, word = meant.get(at, []), document.wording.words[at]
        last = max((token.last for token in tokens), default=at + 1)
        keys = ["#"] if tokens and tokens[0].fact else _keys(tokens, word)
        found += (_Word(key, at, last) for key in keys if at not in skipped)
        at = last
    return found


def _keys(tokens: list[Token], word: str) -> list[str]:
    """ "EPS" has two, as "earnings per share" does."""
    meanings = [t.value for t in tokens if t.slot != "link" and t.meaning != ("status", "actual")]
    if tokens or word in words_of_all_languages("words", "the_speaker"):
        return meanings
    return ["".join(stems)] if (stems := terms(word)) else []


def _look_alike(said: Sentence, one: list[_Word], found: Sentence, other: list[_Word]) -> bool:
    """Whether they may be forms of one word that the stemmer keeps apart: "lose" and "lost"."""
    pair = said.document.wording.words[one[0].first], found.document.wording.words[other[0].first]
    shortest = min(map(len, pair))
    return len(one) == len(other) == 1 and len(commonprefix(pair)) >= max(shortest - 1, 3)
