"""A page as it is painted, which shows what its text layer cannot: hidden words, and scans."""

import re
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from lastro.files.documents.pdf.words import PdfWord

_LEAST_CONTRAST = 16
_LONGEST_SIDE = 5000
# Other scripts may have no font here, and so leave no mark.
_ALWAYS_DRAWN = re.compile("[!-\u017f]")


class Picture(NamedTuple):
    """Grey pixels, from the top row down. `scale` is how many there are to a point."""

    pixels: bytes
    width: int
    height: int
    scale: float

    def across(self, word: PdfWord, rise: float = 0.3) -> bytes:
        """The row of pixels through a word, at this share of its size above the line."""
        pixels, width, height, scale = self
        start = int(height - (word.base + rise * word.size) * scale) * width
        left, right = max(int(word.left * scale) + 1, 0), min(int(word.right * scale), width)
        return pixels[start + left : start + right] if start >= 0 else b""

    def shows(self, word: PdfWord) -> bool:
        """Whether a word can be seen.

        If all of one shade, it is covered, clipped or white on white.
        """
        row = self.across(word)
        if len(row) < 3 or max(row) - min(row) >= _LEAST_CONTRAST:
            return True
        # Letters stand on the line, but an underscore lies below it.
        lowest = 2 if any(map(str.isalnum, word.text)) else -6
        place = b"".join(self.across(word, step / 20) for step in range(lowest, 15))
        return max(place) - min(place) >= _LEAST_CONTRAST or not _ALWAYS_DRAWN.match(word.text)

    def strokes(self, margin: float) -> list[int]:
        """How many strokes each row of pixels meets, less a share of them at top and bottom."""
        pixels, width, height, _ = self
        sample = sorted(pixels[::211])
        paper = sample[len(sample) // 2]
        marks = pixels.translate(bytes(abs(shade - paper) > 50 for shade in range(256)))
        edge, skipped = width // 16, int(margin * height)
        return [
            marks.count(b"\0\1", y * width + edge, (y + 1) * width - edge)
            for y in range(skipped, height - skipped)
        ]

    def as_pgm(self) -> bytes:
        """The bytes of an image file."""
        return b"P5 %d %d 255\n" % (self.width, self.height) + self.pixels


def paint(page: Any, scale: float = 1, quarters: int = 0) -> Picture:
    """The page without its annotations. A huge one is painted smaller."""
    scale = min(scale, _LONGEST_SIDE / max(page.get_size()))
    options = {"grayscale": True, "draw_annots": False, "may_draw_forms": False}
    with closing(page.render(scale, 90 * quarters, **options)) as bitmap:
        return Picture(bytes(bitmap.buffer), bitmap.stride, bitmap.height, scale)


def hide_text(page: Any) -> None:
    """Leave a page's own text out of its later pictures."""
    for drawn in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
        pdfium.FPDFTextObj_SetTextRenderMode(drawn, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
