"""Read a page's picture with Tesseract."""

import os
import subprocess
from collections.abc import Callable
from statistics import median
from typing import NamedTuple
from xml.etree import ElementTree

from lastro.files.documents.pdf.pixels import Picture
from lastro.files.documents.pdf.words import PdfWord

SECONDS_A_PAGE = 120
# Tesseract's confidence in a word, of 100.
_SURE = 70


class OcrResult(NamedTuple):
    """What OCR read on a page of this size. `sure` counts the level words that it is sure of."""

    width: float
    height: float
    words: list[PdfWord]
    sure: int
    # How far the page was turned to read it.
    quarters: int = 0

    @property
    def is_legible(self) -> bool:
        """Whether OCR is sure of most of the words."""
        return 2 * self.sure > len(self.words)


def recognise(picture: Callable[[int], Picture]) -> OcrResult | None:
    """The page's words, in the rotation that reads best. None if Tesseract is missing or fails.

    `picture(n)` is the page turned by n quarters.
    """
    try:
        best = _read(picture(0))
        for quarters in (1, 3, 2):  # A sheet may have been scanned on its side, or upside down.
            if best.is_legible or not best.words:
                break
            turned = _read(picture(quarters))._replace(quarters=quarters)
            best = max(best, turned, key=lambda reading: reading.sure)
    except (OSError, subprocess.SubprocessError, ElementTree.ParseError):
        return None
    return best


def _read(picture: Picture) -> OcrResult:
    dpi = str(round(72 * picture.scale))
    done = subprocess.run(
        ["tesseract", "stdin", "stdout", "-l", "por+eng", "--dpi", dpi, "hocr"],
        input=picture.as_pgm(),
        capture_output=True,
        check=True,
        timeout=SECONDS_A_PAGE,
        # Pages are read side by side, and its own threads would only contend with each other.
        env={**os.environ, "OMP_THREAD_LIMIT": "1"},
    )
    return _from_hocr(ElementTree.fromstring(done.stdout), picture)


def _properties(element: ElementTree.Element) -> dict[str, list[float]]:
    parts = (part.split() for part in element.get("title", "").split(";"))
    return {name: list(map(float, values)) for name, *values in parts}


def _from_hocr(root: ElementTree.Element, picture: Picture) -> OcrResult:
    _, width, height, scale = picture
    lines = [
        (element, _properties(element))
        for element in root.iter()
        if "x_size" in element.get("title", "")
    ]
    level = [line for _, line in lines if "baseline" in line]
    slope = median([line["baseline"][0] for line in level] or [0])
    usual = median([line["x_size"][0] for line in level] or [0])
    words, sure = [], 0
    for element, line in lines:
        left, top, right, bottom = line["bbox"]
        is_level = "baseline" in line and "textangle" not in line
        own_slope, offset = line.get("baseline", (0, 0))
        # Each line is set level, as if the sheet had been straight.
        base = (
            bottom + offset + (own_slope - slope) * (right - left) / 2 - slope * (left - width / 2)
        )
        shift = slope * ((top + bottom) / 2 - height / 2)
        # A line's height depends on its letters, so only a clear difference is one of size.
        size = usual if 0.84 * usual < line["x_size"][0] < 1.5 * usual else line["x_size"][0]
        for word in element:
            if text := "".join(word.itertext()).strip():
                found = _properties(word)
                is_sure = found["x_wconf"][0] >= _SURE
                sure += is_level and is_sure
                start, _, end, _ = ((edge + shift) / scale for edge in found["bbox"])
                words.append(
                    PdfWord(
                        text,
                        start,
                        end,
                        (height - base) / scale,
                        size / scale,
                        painted=is_level,
                        sure=is_sure,
                    )
                )
    return OcrResult(width / scale, height / scale, words, sure)
