"""A sentence's words, each with the tokens that the core read in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from lastro.documents.document import Document
from lastro.experiments.questions.results.vocabulary import listed
from lastro.reading.ledger import Sentence, ledger
from lastro.reading.tokens import BASE_PERIOD, FACETS, MEASURES, PERIOD, Token, is_a_name
from lastro.reading.turns import speaker

_JOINERS = ("", "-", "&", "/", ".")


@dataclass
class Word:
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


def words_in(document: Document, sentence: int) -> list[Word]:
    """The words in order, less a speaker's name, hesitations and stammers."""
    own, wording, language = ledger(document)[sentence], document.wording, document.scan.language
    hesitations, names = listed(language, "hesitations"), document.once(_names)
    phrases = {phrase for phrase in hesitations | listed(language, "padding") if " " in phrase}
    starting: dict[int, list[Token]] = {}
    for token in own.tokens:
        starting.setdefault(token.first, []).append(token)
    at, end = _first_word(document, own), wording.word_at(own.end)
    found: list[Word] = []
    hesitated = False
    while at < end:
        here = starting.get(at, [])
        tokens = [token for token in here if token.last > at]
        last = max((token.last for token in tokens), default=at + 1)
        for length in (2, 3):
            if " ".join(wording.words[at : at + length]) in phrases and at + length <= end:
                last, tokens, here = at + length, [], [t for t in here if t.last <= at]
        folded, (start, stop) = " ".join(wording.words[at:last]), wording.span(at, last)
        is_named = any(
            is_a_name(document, token) or document.text[start:stop] in names
            for token in tokens
            if token.slot in ("word", "weak")
        )
        paused = len(tokens) < len(here) and not hesitated
        at, hesitated = last, folded in hesitations
        if found and folded == "s":
            found[-1].end = stop
        elif found and folded == found[-1].folded and not found[-1].has("figure"):
            found[-1].start, found[-1].end = start, stop
        elif not hesitated and (tokens or folded[0].isalnum()):
            found.append(Word(folded, start, stop, tokens, language, paused, is_named, document.text[start:stop].isupper()))
    return found


def _first_word(document: Document, sentence: Sentence) -> int:
    """After the speaker's name. A label such as "Revenue:" is no speaker's."""
    first, label = document.wording.word_at(sentence.start), speaker(document, sentence.start)
    after = max(document.wording.word_at(label.end), first) if label else first
    return first if any(t.slot == "metric" and t.first < after for t in sentence.tokens) else after


def _names(document: Document) -> frozenset[str]:
    """The words that have a capital wherever they stand, and so are names at a sentence's start."""
    written = document.text.split()
    inner = {b.strip(".,;:") for a, b in zip(written, written[1:], strict=False) if a.islower() and a[-1].isalpha()}
    lower = {word.strip(".,;:") for word in written if word.islower()}
    return frozenset(word for word in inner if word[:1].isupper() and word.lower() not in lower)


def written(document: Document, words: Sequence[Word]) -> str:
    """The words as they stand, on one line, with what joins them: "pre-tax", "G&A"."""
    text = ""
    for before, word in zip([None, *words], words, strict=False):
        gap = document.text[before.end : word.start] if before else ""
        text += (gap if gap.strip() in _JOINERS else " ") + document.text[word.start : word.end]
        text = text if before or word.is_a_name else _uncapitalised(text, words)
    return " ".join(text.split())


def _uncapitalised(opening: str, words: Sequence[Word]) -> str:
    """A capital that only opens the sentence is dropped."""
    goes_on_as_a_name = any(word.is_a_name and not word.is_an_acronym for word in words[1:3])
    is_plain = opening[1:2].islower() and not (goes_on_as_a_name and not words[0].has(*FACETS, *MEASURES))
    return opening[0].lower() + opening[1:] if is_plain else opening
