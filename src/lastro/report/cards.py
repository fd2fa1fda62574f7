"""One example on a page: its outcome, what was found, and its texts with their highlights."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from lastro.grading.graded import as_shown
from lastro.report.tables import Label
from lastro.results.messages import excerpt
from lastro.text.folding import fold

_LONGEST_PIECE = 3000
_MOST_FIELDS_SHOWN = 12
_MOST_WORDS_COMPARED = 40
# With the dots and commas inside a number.
_WORD = re.compile(r"[^\s/;,.()]+(?:[.,]\d+)*")


class Piece(NamedTuple):
    """A stretch of text with one highlight, or none."""

    text: str
    # The style of its highlight: fault, backing or quoted; empty for none.
    mark: str = ""


class Text(Struct, frozen=True):
    """`source` is set off as a quotation, and `quiet` is what Lastro says in place of a text."""

    heading: str
    pieces: Sequence[Piece]
    style: Literal["own", "source", "quiet"] = "own"
    # A table's rows in place of `pieces`: the header first, and in each row its label first.
    grid: Sequence[Sequence[Piece]] = ()
    url: str | None = None

    @property
    def link(self) -> str | None:
        """Its address, if that is on the web. A run's files may have been edited."""
        return self.url if self.url and self.url.startswith(("http://", "https://")) else None


class Card(Struct, frozen=True):
    """One example: what it is, what was found, and the texts to set side by side."""

    key: str
    # Its outcome; or, for a move, the outcomes before and after.
    badges: Sequence[Label]
    caption: str = ""
    # What was found: a name, and a sentence in `note`.
    remarks: Sequence[Label] = ()
    left: Sequence[Text] = ()
    right: Sequence[Text] = ()
    # Texts that open on a click, such as a model's raw reply.
    folded: Sequence[Text] = ()
    # Small print: a name, and its value in `note`.
    footer: Sequence[Label] = ()


def highlighted(
    text: str, marks: Iterable[tuple[int, int, str]] = (), offset: int = 0
) -> list[Piece]:
    """Cut a text that starts at `offset` at its marks. Where marks overlap, the last one wins."""
    inside = [
        (max(start - offset, 0), min(end - offset, len(text)), mark)
        for start, end, mark in marks
        if start < end and start < offset + len(text) and end > offset
    ]
    cuts = sorted({0, len(text), *(edge for start, end, _ in inside for edge in (start, end))})
    return [
        Piece(
            _shortened(text[a:b]),
            next((mark for start, end, mark in reversed(inside) if start <= a < end), ""),
        )
        for a, b in pairwise(cuts)
    ]


def with_differences(one: str, other: str) -> tuple[list[Piece], list[Piece]]:
    """Two texts with the words that only one has highlighted, if they have others in common."""
    words = [{word.span(): fold(word[0]) for word in _WORD.finditer(t)} for t in (one, other)]
    shared = {*words[0].values()} & {*words[1].values()}
    first, second = (
        highlighted(text, [(*span, "fault") for span, word in own.items() if word not in shared])
        if shared and len(own) <= _MOST_WORDS_COMPARED
        else highlighted(text)
        for text, own in zip((one, other), words, strict=True)
    )
    return first, second


def _shortened(text: str) -> str:
    """Its two ends, which are what stands beside a highlight."""
    half = _LONGEST_PIECE // 2
    return text if len(text) <= _LONGEST_PIECE else f"{text[:half]} […] {text[-half:]}"


def carried_fields(meta: Mapping[str, Any]) -> list[Label]:
    """A row's other fields, for the small print, where a search finds them."""
    fields = list(meta.items())[:_MOST_FIELDS_SHOWN]
    return [Label(name, excerpt(shown)) for name, value in fields if (shown := as_shown(value))]
