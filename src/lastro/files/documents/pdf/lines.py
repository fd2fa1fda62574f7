"""Words with no wide gap between them make a piece, and the pieces at one height make a line."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter

from lastro.files.documents.pdf.words import PdfWord
from lastro.text.superscripts import SUPERSCRIPTS

# As shares of the type size: the gap that may be a gutter, and the least that is a space.
_GAP, _SPACE = 0.75, 0.15
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_BULLETS = "•◦▪■●☐☒"


class TextPiece:
    """Words that were drawn one after another and stand together. `order` is that of drawing."""

    __slots__ = ("base", "left", "order", "pale", "right", "size", "text", "words")

    def __init__(self, words: list[PdfWord], order: int) -> None:
        self.words, self.order = words, order
        self.text = " ".join(word.text for word in words)
        self.left = min(word.left for word in words)
        self.right = max(word.right for word in words)
        main = _main(words)
        self.base, self.size, self.pale = main.base, main.size, main.pale

    def is_over(self, other: "TextPiece") -> bool:
        """Whether the two share some of the page's width."""
        return self.left < other.right and other.left < self.right


class PdfLine:
    """A line as it is read. `left` counts as if its column were the page's first."""

    __slots__ = ("base", "column", "left", "size", "starts", "text", "words")

    def __init__(self, pieces: Sequence[TextPiece], column: float = 0) -> None:
        words = [word for piece in pieces for word in piece.words]
        # A word may have been drawn later, into a gap that was left for it.
        if any(a.right > b.right for a, b in pairwise(pieces)):
            words.sort(key=attrgetter("left"))
        main = _main(words)
        self.words, self.column = words, column
        self.left, self.base, self.size = pieces[0].left - column, main.base, main.size
        # Where each word starts in the text.
        self.starts: list[int] = []
        text, before, low = "", words[0], min(word.base for word in words) + 0.5
        for at, word in enumerate(words):
            if at and (before.spaced or _gap(before, word) > _SPACE * max(word.size, before.size)):
                text += " "
            self.starts.append(len(text))
            is_raised = word.base > low and _is_raised(word, words[max(at - 1, 0) : at + 2])
            text += word.text.translate(SUPERSCRIPTS) if is_raised else word.text
            before = word
        self.text = text


def _main(words: Sequence[PdfWord]) -> PdfWord:
    """The word that gives the rest their size and height: not a mark, a bullet or an initial."""
    longest = max(words, key=lambda word: len(word.text))
    if len(longest.text) > 2 and any(map(str.isalpha, longest.text)):
        return longest
    return max(words, key=lambda word: (word.text not in _BULLETS, word.size, -word.base))


def _gap(before: PdfWord, word: PdfWord) -> float:
    return max(word.left - before.right, before.left - word.right)


def _is_raised(word: PdfWord, neighbours: Sequence[PdfWord]) -> bool:
    """Whether it stands above a word beside it, in smaller type or else touching it."""
    return any(
        word.base - other.base > 0.15 * other.size
        and word.size < 1.05 * other.size
        and _gap(other, word) < (2 if word.size < 0.9 * other.size else _SPACE) * other.size
        for other in neighbours
    )


def pieces_of(words: Iterable[PdfWord]) -> list[TextPiece]:
    """The words as they were drawn, cut at each wide gap and each change of line."""
    runs: list[list[PdfWord]] = []
    for word in words:
        if runs and _goes_on(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [TextPiece(run, order) for order, run in enumerate(runs)]


def _goes_on(before: PdfWord, word: PdfWord) -> bool:
    small, large = sorted((word.size, before.size))
    if abs(word.base - before.base) > 0.6 * large or large > 2.5 * small:
        return False
    if word.left < before.left and not _RIGHT_TO_LEFT.search(before.text + word.text):
        return False
    return _gap(before, word) < _GAP * large


def rows_of(pieces: Iterable[TextPiece]) -> list[list[TextPiece]]:
    """The pieces at each height, from the top down and from the left."""
    rows: list[list[TextPiece]] = []
    for piece in sorted(pieces, key=lambda piece: -piece.base):
        if rows and is_level(rows[-1][0], piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=attrgetter("left")) for row in rows]


def is_level(one: TextPiece, other: TextPiece) -> bool:
    """Whether two pieces may be of one line, a superscript included."""
    small, large = sorted((one.size, other.size))
    return abs(one.base - other.base) < min(0.5 * large, 0.9 * small)
