"""One page: the words that show on it, and whether it has print that only OCR can read."""

import re
from contextlib import closing
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from lastro.files.documents.pdf.forms import as_word, filled_page
from lastro.files.documents.pdf.pixels import Picture, hide_text, paint
from lastro.files.documents.pdf.words import PageFrame, PdfWord, read_upright

# In pixels to a point. A coarse scan is read best at twice its own resolution, and no more.
_LEAST_OCR_SCALE, _MOST_OCR_SCALE = 2, 300 / 72
# Signature stamps and page numbers come to less than this.
_STAMP_CHARACTERS = 600
# How many strokes one row of pixels meets in a line of print, and all rows in a few words.
_STROKES_ACROSS_A_LINE, _STROKES_IN_A_PHRASE = 20, 200
# What a font gives when it does not say which letters its glyphs are.
_NO_LETTER = re.compile("[\x01-\x1f\ue000-\uf8ff\ufffd]")


class PdfPage(NamedTuple):
    """A page's size and visible words.

    `sideways` is the text that crosses the rest, in one list for each direction.
    """

    width: float
    height: float
    words: list[PdfWord]
    sideways: list[list[PdfWord]]
    # Whether it shows print that is not among its words.
    needs_ocr: bool = False
    # Whether any of its words were read by OCR, here or by whoever made the file.
    by_ocr: bool = False
    # Whether its fonts do not say which letters they draw.
    is_garbled: bool = False

    @property
    def has_only_stamps(self) -> bool:
        """Whether its words are no more than a court or a signer adds to a scan."""
        return sum(len(word.text) for word in self.words) < _STAMP_CHARACTERS


def read_page(pdf: Any, index: int) -> PdfPage:
    """A page's text layer, less what does not show."""
    page, boxes = filled_page(pdf, index)
    with closing(page):
        frame, layer = read_upright(page)
        drawn = layer.pop(frame.quarters, [])
        if 2 * sum(bool(_NO_LETTER.search(word.text)) for word in drawn) > len(drawn):
            return PdfPage(*frame.size, [], [], needs_ocr=True, is_garbled=True)
        picture = paint(page)
        words = [word for word in drawn if word.painted and picture.shows(word)]
        sideways = [_inside(turned, frame, turn, words) for turn, turned in layer.items()]
        images = _images(page, frame)
        area = sum((c - a) * (d - b) for a, b, c, d in images)
        cover = area / max(frame.size[0] * frame.size[1], 1)
        needs_ocr = False
        if cover > 0.08 or sum(len(word.text) for word in words) < _STAMP_CHARACTERS:
            hide_text(page)
            over_images = [word for word in drawn if _is_within(word, images)]
            if recognised := _ocr_layer(page, over_images, picture, len(words)):
                kept = set(map(id, words + recognised))
                return PdfPage(*frame.size, [w for w in drawn if id(w) in kept], [], by_ocr=True)
            needs_ocr = _has_print(paint(page, 1.5), words, cover)
        words += (as_word(box, frame) for box in boxes)
        return PdfPage(*frame.size, words, list(filter(None, sideways)), needs_ocr)


def _ocr_layer(bare_page: Any, words: list[PdfWord], picture: Picture, shown: int) -> list[PdfWord]:
    """Words that add no ink, being unpainted or under an image, and yet stand where print does."""
    if not words:
        return []
    bare = paint(bare_page)
    inkless = [word for word in words if bare.across(word) == picture.across(word)]
    is_a_layer = len(inkless) > shown / 4 and 2 * sum(map(bare.shows, inkless)) > len(inkless)
    return inkless if is_a_layer else []


def picture_for_ocr(pdf: Any, index: int, with_text: bool, quarters: int = 0) -> Picture:
    """The page turned clockwise by some quarters from how it was read."""
    with closing(pdf[index]) as page:
        if not with_text:
            hide_text(page)
        scale = min(max(2 * _resolution(page), _LEAST_OCR_SCALE), _MOST_OCR_SCALE)
        return paint(page, scale, quarters)


def _resolution(page: Any) -> float:
    """The pixels to a point of the page's finest image. With none, as many as one likes."""
    found = []
    for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        found.append(max(image.get_px_size()) / max(right - left, top - bottom, 1))
    return max(found, default=_MOST_OCR_SCALE)


def _images(page: Any, frame: PageFrame) -> list[tuple[float, float, float, float]]:
    """The edges of each image, or of the group that holds it."""
    found = set()
    for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]):
        while image.container:
            image = image.container
        found.add(frame.rectangle(*image.get_bounds()))
    return list(found)


def _is_within(word: PdfWord, images: list[tuple[float, float, float, float]]) -> bool:
    return any(a <= word.right and word.left <= c and b <= word.base <= d for a, b, c, d in images)


def _has_print(picture: Picture, words: list[PdfWord], cover: float) -> bool:
    """Beside real text it takes several lines, or every logo and chart would be a scan."""
    height = picture.height / picture.scale
    inner = sum(len(word.text) for word in words if 0.08 < word.base / height < 0.92)
    if not inner:
        return sum(picture.strokes(0.04)) > _STROKES_IN_A_PHRASE
    rows = picture.strokes(0.14)  # A letterhead may be a picture as large as the page.
    if cover > 0.6 and inner < _STAMP_CHARACTERS:
        return sum(rows) > _STROKES_IN_A_PHRASE
    stripes = groupby(rows, lambda strokes: strokes >= _STROKES_ACROSS_A_LINE)
    heights = (len(list(stripe)) / picture.scale for busy, stripe in stripes if busy)
    return sum(2.5 <= points <= 16 for points in heights) >= 5


def _inside(
    words: list[PdfWord], frame: PageFrame, quarters: int, upright: list[PdfWord]
) -> list[PdfWord]:
    """Of words that run across the page's text, those among it. The rest are margin stamps."""
    turn = (quarters - frame.quarters) % 4
    width, height = frame.size
    if turn == 2:
        return [word for word in words if word.painted and 0.1 < word.base / height < 0.9]
    left = max(min((word.left for word in upright), default=0), 0.08 * width)
    right = min(max((word.right for word in upright), default=width), 0.92 * width)
    return [
        word
        for word in words
        if word.painted and left < (width - word.base if turn == 1 else word.base) < right
    ]
