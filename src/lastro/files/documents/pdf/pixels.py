"""A page as it is painted, which shows what its text layer cannot: hidden words, and scans."""

import re
from collections.abc import Iterable
from contextlib import closing
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from lastro.files.documents.pdf.words import Word

_LEAST_CONTRAST = 16
_LONGEST_SIDE = 5000
# Other scripts may have no font here, and so leave no mark.
_ALWAYS_DRAWN = re.compile("[!-\u017f]")
# A row of pixels across a line of print meets at least this many strokes.
_STROKES_IN_A_LINE = 10


class Picture(NamedTuple):
    """Grey pixels, from the top row down. `scale` is how many there are to a point."""

    pixels: bytes
    width: int
    height: int
    scale: float

    def shows(self, word: Word) -> bool:
        """False if its place is all of one shade: it is covered, clipped or white on white."""
        pixels, width, height, scale = self
        left = max(int(word.left * scale) + 1, 0)
        right = min(int(word.right * scale), width)
        middle = int(height - (word.base + 0.3 * word.size) * scale)
        row = pixels[middle * width + left : middle * width + right]
        if len(row) < 3 or max(row) - min(row) >= _LEAST_CONTRAST:
            return True
        top = max(int(height - (word.base + 0.75 * word.size) * scale), 0)
        # Letters stand on the line, but an underscore lies below it.
        below = 0 if any(map(str.isalnum, word.text)) else 0.25 * word.size * scale + 1
        rows = range(top, min(int(height - word.base * scale + below), height))
        place = b"".join(pixels[y * width + left : y * width + right] for y in rows) or row
        return max(place) - min(place) >= _LEAST_CONTRAST or not _ALWAYS_DRAWN.match(word.text)

    def print_heights(self) -> list[float]:
        """The height in points of each stripe that is as busy as print, the margins left out."""
        pixels, width, height, scale = self
        sample = sorted(pixels[::211])
        paper = sample[len(sample) // 2]
        ink = bytes(abs(shade - paper) > 50 for shade in range(256))
        marks, edge = pixels.translate(ink), width // 16
        busy = (
            marks.count(b"\0\1", y * width + edge, (y + 1) * width - edge) >= _STROKES_IN_A_LINE
            for y in range(height // 16, height - height // 16)
        )
        return [len(list(rows)) / scale for is_busy, rows in groupby(busy) if is_busy]

    def as_pgm(self) -> bytes:
        """The bytes of an image file."""
        return b"P5 %d %d 255\n" % (self.width, self.height) + self.pixels


def paint(page: Any, scale: float = 1, quarters: int = 0) -> Picture:
    """The page without its annotations. A huge one is painted smaller."""
    scale = min(scale, _LONGEST_SIDE / max(page.get_size()))
    options = {"grayscale": True, "draw_annots": False, "may_draw_forms": False}
    with closing(page.render(scale, 90 * quarters, **options)) as bitmap:
        return Picture(bytes(bitmap.buffer), bitmap.stride, bitmap.height, scale)


def hide(text_objects: Iterable[Any]) -> None:
    """Leave a page's own text out of its later pictures."""
    for drawn in text_objects:
        pdfium.FPDFTextObj_SetTextRenderMode(drawn, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
