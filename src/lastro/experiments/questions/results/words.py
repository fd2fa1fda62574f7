"""A sentence's words, each with the tokens that the core read in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from lastro._cached import once
from lastro.documents.document import Document
from lastro.documents.sentence import Sentence
from lastro.experiments.questions.results.vocabulary import listed
from lastro.reading.ledger import reading_of
from lastro.reading.tokens import BASE_PERIOD, FACETS, MEASURES, PERIOD, Token, is_a_name
from lastro.reading.turns import speaker

_JOINERS = ("", "-", "&", "/", ".")


@dataclass
class Lexeme:
    """A word, or a phrase that is read as one: "net sales", "the quarter", "$5 million"."""

    folded: str
    start: int
    end: int
    tokens: list[Token]
    language: str
    # Whether a comma or the like stands before it.
    follows_a_pause: bool
    is_a_name: bool
    is_an_acronym: bool

    def has(self, *slots: str) -> bool:
        """Whether it fills one of the slots."""
        return any(token.slot in slots for token in self.tokens)

    def marks(self, *values: str) -> bool:
        """Whether it is a preposition or a link with one of the meanings."""
        return any(t.slot in ("mark", "link") and t.value in values for t in self.tokens)

    @property
    def is_a_period(self) -> bool:
        """Whether it dates a figure or its base."""
        return self.has(*PERIOD, *BASE_PERIOD)

    def is_listed(self, *lists: str) -> bool:
        """Whether one of the lists in `questions.toml` has it."""
        return any(self.folded in listed(self.language, name) for name in lists)


def words_in(sentence: Sentence) -> list[Lexeme]:
    """Its words in order, less a speaker's name, hesitations and stammers."""
    found: list[Lexeme] = []
    hesitated = False
    for word in _lexemes(sentence):
        word.follows_a_pause &= not hesitated
        hesitated = word.is_listed("hesitations")
        if found and word.folded == "s":
            found[-1].end = word.end
        elif found and word.folded == found[-1].folded and not word.has("figure"):
            found[-1].start, found[-1].end = word.start, word.end
        elif not hesitated and (word.tokens or word.folded[0].isalnum()):
            found.append(word)
    return found


def _lexemes(sentence: Sentence) -> Iterator[Lexeme]:
    document, wording = sentence.document, sentence.document.wording
    language, end = document.scan.language, sentence.words.stop
    starting: dict[int, list[Token]] = {}
    for token in reading_of(sentence).tokens:
        starting.setdefault(token.first, []).append(token)
    at = _first_word(sentence)
    while at < end:
        # A pause is a token of no words.
        pauses = [token for token in starting.get(at, []) if token.last <= at]
        tokens = [token for token in starting.get(at, []) if token.last > at]
        last = max((token.last for token in tokens), default=at + 1)
        if at + 1 < end and " ".join(wording.words[at : at + 2]) in _set_phrases(language):
            last, tokens = at + 2, []
        start, stop = wording.span(at, last)
        text = document.text[start:stop]
        words = (token for token in tokens if token.slot in ("word", "weak"))
        is_named = any(is_a_name(document, token) or text in _names(document) for token in words)
        folded = " ".join(wording.words[at:last])
        yield Lexeme(folded, start, stop, tokens, language, bool(pauses), is_named, text.isupper())
        at = last


@cache
def _set_phrases(language: str) -> frozenset[str]:
    """Those of two words that are read as one: "you know", "more than"."""
    phrases = listed(language, "hesitations") | listed(language, "padding")
    return frozenset(phrase for phrase in phrases if " " in phrase)


def _first_word(sentence: Sentence) -> int:
    """After the speaker's name. A label such as "Revenue:" is no speaker's."""
    document, first = sentence.document, sentence.words.start
    label = speaker(document, sentence.block)
    after = max(document.wording.word_at(label.end), first) if label else first
    measures = (token for token in reading_of(sentence).tokens if token.slot == "metric")
    return first if any(token.first < after for token in measures) else after


@once
def _names(document: Document) -> frozenset[str]:
    """The words that have a capital wherever they stand, and so are names at a sentence's start."""
    words = document.text.split()
    inner = {b.strip(".,;:") for a, b in pairwise(words) if a.islower() and a[-1].isalpha()}
    lower = {word.strip(".,;:") for word in words if word.islower()}
    return frozenset(word for word in inner if word[:1].isupper() and word.lower() not in lower)


def written(document: Document, words: Sequence[Lexeme]) -> str:
    """The words as they stand, on one line, with what joins them: "pre-tax", "G&A"."""
    text = ""
    for before, word in zip([None, *words], words, strict=False):
        gap = document.text[before.end : word.start] if before else ""
        text += (gap if gap.strip() in _JOINERS else " ") + document.text[word.start : word.end]
        text = text if before or word.is_a_name else _uncapitalised(text, words)
    return " ".join(text.split())


def _uncapitalised(opening: str, words: Sequence[Lexeme]) -> str:
    """A capital that only opens the sentence is dropped."""
    goes_on_as_a_name = any(word.is_a_name and not word.is_an_acronym for word in words[1:3])
    is_plain = opening[1:2].islower() and not (
        goes_on_as_a_name and not words[0].has(*FACETS, *MEASURES)
    )
    return opening[0].lower() + opening[1:] if is_plain else opening
