"""A text made ready for the readers of facts."""

import re

from lastro.facts.vocabulary import vocabulary
from lastro.languages import DEFAULT_LANGUAGE
from lastro.text.folding import Folded
from lastro.text.language import detect_language

_SURROUNDINGS = 150
_TILDE = re.compile("[çÇ][ãõÃÕ]")


class Scan:
    """A folded text, with its language and that language's quantity words.

    Positions count in `text`, the folded text.

    `stated` is the language that the user named. It settles 1.234 and 03/07/2019, while words are
    read in the language they are written in. `fallback` serves a text too short to tell.
    """

    __slots__ = ("folded", "language", "stated", "text", "words")

    def __init__(self, folded: Folded, stated: str | None, fallback: str | None = None) -> None:
        self.folded = folded
        self.text = folded.text
        self.stated = stated
        # A table may have no word that tells, and still have a tilde.
        self.language = (
            detect_language(self.text)
            or stated
            or fallback
            or ("pt" if _TILDE.search(folded.original) else DEFAULT_LANGUAGE)
        )
        self.words = vocabulary(self.language)

    def conventions_at(self, position: int) -> str:
        """The language whose conventions settle an ambiguous number or date here."""
        if self.stated or len(self.text) <= 2 * _SURROUNDINGS:
            return self.stated or self.language
        near = self.text[max(0, position - _SURROUNDINGS) : position + _SURROUNDINGS]
        return detect_language(near) or self.language

    def word_before(self, position: int) -> str:
        """The last word before a position, with its punctuation. Empty at the start."""
        words = self.text[max(0, position - 24) : position].split()
        return words[-1] if words else ""

    def written(self, position: int) -> str:
        """The character at a position, as the original has it."""
        return self.folded.original[self.folded.position(position)]

    def place(self, start: int, end: int) -> tuple[str, int, int]:
        """A span's text, start and end in the original."""
        start, end = self.folded.span(start, end)
        return self.folded.original[start:end], start, end
