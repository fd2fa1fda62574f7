"""A sentence of a document, and a word of a sentence."""

from typing import TYPE_CHECKING, Any, NamedTuple

from lastro._cached import cached
from lastro.results.types import Span
from lastro.text.terms import terms

if TYPE_CHECKING:
    from lastro.documents.blocks import Block
    from lastro.documents.document import Document


class Sentence:
    """`Document.sentence` makes one object for each sentence, which keeps what is read in it."""

    def __init__(self, document: "Document", number: int) -> None:
        self.document, self.number = document, number
        self.start, self.end = document.sentences[number]
        self.readings: dict[object, Any] = {}

    @property
    def text(self) -> str:
        """Its text as it is written."""
        return self.document.text[self.start : self.end]

    def span(self) -> Span:
        """Where it stands."""
        return self.document.span(self.start, self.end)

    @cached
    def block(self) -> "Block":
        """The block that it starts in."""
        return self.document.block_at(self.start)

    @cached
    def words(self) -> range:
        """The numbers of its words in the document."""
        wording = self.document.wording
        return range(wording.word_at(self.start), wording.word_at(self.end))

    @cached
    def terms(self) -> list[str]:
        """The stems of its content words, in order."""
        return terms(self.text)

    @property
    def previous(self) -> "Sentence | None":
        """The sentence before it, if there is one."""
        return self.document.sentence(self.number - 1) if self.number else None

    def following(self, count: int) -> list["Sentence"]:
        """Up to so many sentences after it, in order."""
        return self.document.sentences_between(self.number + 1, self.number + 1 + count)

    def preceding(self, count: int) -> list["Sentence"]:
        """Up to so many sentences before it, the nearest first."""
        return self.document.sentences_between(self.number - count, self.number)[::-1]

    def around(self, reach: int) -> list["Sentence"]:
        """It and its neighbours, in order."""
        return self.document.sentences_between(self.number - reach, self.number + reach + 1)


class Word(NamedTuple):
    """A word of a sentence, by its number in the document."""

    sentence: Sentence
    number: int

    @property
    def document(self) -> "Document":
        """The document that it stands in."""
        return self.sentence.document

    @property
    def position(self) -> int:
        """Where it starts, in characters."""
        return self.sentence.document.wording.span(self.number, self.number + 1)[0]
