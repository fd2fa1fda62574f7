"""A near copy of a sentence with one content word exchanged: "locador" for "locatário"."""

from os.path import commonprefix
from typing import NamedTuple

from rapidfuzz.distance import Indel

from lastro.checks.clauses.counterparts import Sentence
from lastro.languages import words_of_all_languages
from lastro.reading.factuality import cues_of, speaker, words_of
from lastro.reading.ledger import ledger
from lastro.reading.names import names_in
from lastro.reading.tokens import SUBJECT, Token
from lastro.results.types import Span
from lastro.text.terms import terms

# In content words: the longest expression that counts as one, and the longest sentence compared.
_LONGEST_TERM, _LONGEST_SENTENCE = 2, 300
_FEWEST_SHARED = 2
# The slots whose words have one meaning in the lexicon, which they are then compared by.
_MEANT = SUBJECT | {"direction", "status", "length", "shift", "base_shift", "link"}
_OPERATORS = ("denial", "dissent", "condition", "possibility", "future", "obligation")


class Exchange(NamedTuple):
    """The claim's words, and the source's in their place."""

    said: Span
    found: Span
    # Whether they are two names, and so cannot mean the same.
    are_names: bool
    # Whether both name something. Writers vary a light word, such as "roughly", far more freely.
    is_telling: bool
    # Whether one nearly spells the other, as "voidable" does "void". A model cannot tell such apart.
    look_alike: bool


class _Word(NamedTuple):
    key: str
    first: int
    last: int


def find_exchange(said: Sentence, found: Sentence) -> Exchange | None:
    """The one place where the claim departs from a sentence that it otherwise follows."""
    mine, theirs = _content_words(said), _content_words(found)
    if not _FEWEST_SHARED < len(mine) <= _LONGEST_SENTENCE or len(theirs) > _LONGEST_SENTENCE:
        return None
    keys = [[word.key for word in own] for own in (mine, theirs)]
    blocks = [own for own in Indel.opcodes(*keys).as_matching_blocks() if own.size]
    kept = [(own.a + step, own.b + step) for own in blocks for step in range(own.size)]
    if len(kept) < _FEWEST_SHARED:
        return None
    edges = [(-1, -1), *kept, (len(mine), len(theirs))]
    gaps = [
        (mine[a + 1 : c], theirs[b + 1 : d])
        for (a, b), (c, d) in zip(edges, edges[1:], strict=False)
    ]
    names = [{token.first for token in names_in(*own)} for own in (said, found)]
    new = [word for word in mine if word.key not in keys[1]]
    candidates = [
        (one, other)
        for one, other in gaps
        if one == new and _is_one_term(one) and _is_one_term(other)
        if not any(word.key in keys[0] for word in other)
    ]
    if not candidates or 2 * len(kept) < len(mine):
        return None
    one, other = candidates[0]
    are_names = all(
        word.first in own for side, own in zip((one, other), names, strict=True) for word in side
    )
    is_telling = _names_something(said, one) and _names_something(found, other)
    look_alike = _look_alike(said, one, found, other)
    return Exchange(
        said.document.span_of_words(one[0].first, one[-1].last),
        found.document.span_of_words(other[0].first, other[-1].last),
        are_names,
        is_telling and not look_alike,
        look_alike,
    )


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
    skipped = {
        at
        for cue in cues_of(*sentence)
        if cue.kind in _OPERATORS and cue.governs and cue.last == cue.first + 1
        if not (words := terms(document.wording.words[cue.first]))
        or cue.kind != "denial"
        and len(words[0]) < 5
        for at in range(cue.first, cue.last)
    }
    label = speaker(document, document.sentences[sentence.number][0])
    at = max(own.start, document.wording.word_at(label.end) if label else 0)
    found = []
    while at < own.stop:
        tokens, word = meant.get(at, []), document.wording.words[at]
        last = max((token.last for token in tokens), default=at + 1)
        key = "#" if tokens and tokens[0].fact else _key(tokens, word)
        if key and at not in skipped:
            found.append(_Word(key, at, last))
        at = last
    return found


def _key(tokens: list[Token], word: str) -> str:
    meanings = [t.value for t in tokens if t.slot != "link" and t.meaning != ("status", "actual")]
    if tokens or word in words_of_all_languages("words", "the_speaker"):
        return " ".join(meanings)
    return "".join(terms(word))


def _look_alike(said: Sentence, one: list[_Word], found: Sentence, other: list[_Word]) -> bool:
    """Whether they may be forms of one word that the stemmer keeps apart: "lose" and "lost"."""
    pair = said.document.wording.words[one[0].first], found.document.wording.words[other[0].first]
    shortest = min(map(len, pair))
    return len(one) == len(other) == 1 and len(commonprefix(pair)) >= max(shortest - 1, 3)
