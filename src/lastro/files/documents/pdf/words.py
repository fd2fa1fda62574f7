"""The words that a person sees on a page, each with its place and size."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, c_uint
from typing import Any, NamedTuple

import msgspec
import pypdfium2.raw as pdfium

# PDFium joins the halves of a broken word, and leaves one of these where the line ended.
_BREAKS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s\0{_BREAKS}]+[{_BREAKS}]?|[{_BREAKS}]")
_BREAK = re.compile(f"[{_BREAKS}]")
_SMALLEST_LEGIBLE_POINTS = 1.5
# Text may slant by this many degrees, as on a crooked scan, and still run along a line.
_MOST_SKEW = 8
_PALE = 0.35


class PdfWord(msgspec.Struct, gc=False):
    """A word and its place, in points, on the page turned so that the word is upright.

    `base` is the height of its baseline above the foot of the page.
    """

    text: str
    left: float
    right: float
    base: float
    size: float
    # Whether a space follows it, however narrow.
    spaced: bool = True
    pale: bool = False
    # False for text that is never painted, such as the OCR layer of a scan.
    painted: bool = True
    # False for a word that OCR doubts.
    sure: bool = True


# A page's words, by the quarter turns that set them upright.
TextLayer = dict[int, list[PdfWord]]


class PageFrame(NamedTuple):
    """A page's visible box, turned clockwise by some quarters."""

    box: tuple[float, float, float, float]
    quarters: int

    @property
    def size(self) -> tuple[float, float]:
        """Its width and height."""
        left, bottom, right, top = self.box
        return (top - bottom, right - left) if self.quarters % 2 else (right - left, top - bottom)

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the page stands, from the lower left corner."""
        left, bottom, right, top = self.box
        if self.quarters < 2:
            return (y - bottom, right - x) if self.quarters else (x - left, y - bottom)
        return (right - x, top - y) if self.quarters == 2 else (top - y, x - left)

    def rectangle(self, *edges: float) -> tuple[float, float, float, float]:
        """Where a rectangle of the page stands: its left, bottom, right and top."""
        (a, b), (c, d) = self.point(*edges[:2]), self.point(*edges[2:])
        return min(a, c), min(b, d), max(a, c), max(b, d)


class _Style(NamedTuple):
    # None for text that runs at a slant, as only stamps and watermarks do.
    quarters: int | None
    size: float
    pale: bool
    painted: bool


def read_upright(page: Any) -> tuple[PageFrame, TextLayer]:
    """The page's frame and its words, with the page turned so that its main text is upright."""
    shown = PageFrame(page.get_bbox(), page.get_rotation() // 90)
    layer = _read(page, shown)
    weights = {shown.quarters: 0}
    for quarters, words in layer.items():
        height = shown._replace(quarters=quarters).size[1]
        # A stamp along an edge may be longer than all else on its page.
        inner = sum(len(word.text) for word in words if 0.1 < word.base / height < 0.9)
        weights[quarters] = inner * (3 if quarters == shown.quarters else 1)
    frame = shown._replace(quarters=max(weights, key=weights.__getitem__))
    if frame == shown:
        return frame, layer
    # PDFium orders and spaces the letters of a line as the page is shown.
    page.set_rotation(90 * frame.quarters)
    return frame, _read(page, frame)


def _read(page: Any, frame: PageFrame) -> TextLayer:
    with closing(page.get_textpage()) as characters:
        return _TextLayerReader(characters, frame).layer()


class _TextLayerReader:
    """Asks PDFium about each word, and about each letter only where a word changes its style."""

    def __init__(self, characters: Any, frame: PageFrame) -> None:
        self._raw = characters.raw
        self._frames = [frame._replace(quarters=quarters) for quarters in range(4)]
        count = characters.count_chars()
        self._text: str = characters.get_text_range()
        if len(self._text) != count:  # It leaves out control codes, and joins surrogates.
            codes = (pdfium.FPDFText_GetUnicode(self._raw, at) for at in range(count))
            self._text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
        self._styles: dict[bytes, _Style] = {}
        self._x, self._y, self._box = c_double(), c_double(), pdfium.FS_RECTF()

    def layer(self) -> TextLayer:
        words: TextLayer = {}
        for found in _WORD.finditer(self._text):
            for start, end, style in self._runs(*found.span()):
                if style.quarters is not None and style.size >= _SMALLEST_LEGIBLE_POINTS:
                    word = self._word(start, end, style, self._frames[style.quarters])
                    if word:
                        words.setdefault(style.quarters, []).append(word)
        return words

    def _runs(self, start: int, end: int) -> Iterator[tuple[int, int, _Style]]:
        style = self._style(start)
        if end - start > 1 and self._style(end - 1) is not style:
            place = self._origin(start, style)
            for at in range(start + 1, end):
                next_style = self._style(at)
                if next_style is style:
                    continue
                before, place = place, self._origin(at, next_style)
                if next_style != style or abs(place[1] - before[1]) > 0.15 * next_style.size:
                    yield start, at, style
                    start = at
                style = next_style
        yield start, end, style

    def _origin(self, at: int, style: _Style) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._raw, at, self._x, self._y)
        return self._frames[style.quarters or 0].point(self._x.value, self._y.value)

    def _word(self, start: int, end: int, style: _Style, frame: PageFrame) -> PdfWord | None:
        """None if it is off the page."""
        left, base = self._origin(start, style)
        box = self._box
        pdfium.FPDFText_GetLooseCharBox(self._raw, end - 1, box)
        last, _, right, _ = frame.rectangle(box.left, box.bottom, box.right, box.top)
        if last < left - 0.3 * style.size:  # Written from right to left.
            left, right = last, left + style.size / 2
        width, height = frame.size
        if not (right > 0 and left < width and -style.size / 2 < base < height):
            return None
        text = self._text[start:end]
        if not text.isprintable():
            # The same codes may be glyphs that their font does not name.
            sign = "-" if pdfium.FPDFText_IsHyphen(self._raw, end - 1) else "\ufffd"
            text = (
                _BREAK.sub(sign, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            )
        spaced = self._text[end : end + 1] in (" ", "\xa0")
        return PdfWord(text, left, right, base, style.size, spaced, style.pale, style.painted)

    def _style(self, at: int) -> _Style:
        drawn = pdfium.FPDFText_GetTextObject(self._raw, at)
        key = bytes(drawn)
        if key not in self._styles:
            self._styles[key] = self._read_style(at, drawn)
        return self._styles[key]

    def _read_style(self, at: int, drawn: Any) -> _Style:
        matrix, box = pdfium.FS_MATRIX(), self._box
        pdfium.FPDFText_GetMatrix(self._raw, at, matrix)
        size = pdfium.FPDFText_GetFontSize(self._raw, at)
        angle = math.degrees(math.atan2(matrix.b * size, matrix.a * size))
        quarters = round(angle / 90)
        area = abs(matrix.a * matrix.d - matrix.b * matrix.c)
        size = abs(size) * area / (math.hypot(matrix.a, matrix.b) or 1)
        if size < 4:  # A Type 3 font may hold its scale in its glyphs.
            pdfium.FPDFText_GetLooseCharBox(self._raw, at, box)
            height = box.right - box.left if quarters % 2 else box.top - box.bottom
            size = height if height > 3 * size else size
        mode = pdfium.FPDFTextObj_GetTextRenderMode(drawn)
        is_outline = mode == pdfium.FPDF_TEXTRENDERMODE_STROKE
        colour = pdfium.FPDFText_GetStrokeColor if is_outline else pdfium.FPDFText_GetFillColor
        red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint(255)
        colour(self._raw, at, red, green, blue, alpha)
        darkness = (1 - (red.value + green.value + blue.value) / 765) * alpha.value / 255
        return _Style(
            quarters % 4 if abs(angle - 90 * quarters) <= _MOST_SKEW else None,
            round(size, 1),
            darkness < _PALE,
            alpha.value > 0 and mode != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE,
        )
