"""Survey an XLSX workbook (ECMA-376, SpreadsheetML)."""

import posixpath
import re
from array import array
from functools import lru_cache
from zipfile import ZipFile

from lastro.files.sheets.survey import ERROR, MONTH, PERCENT, Survey, walk

_BUILT_IN_FORMATS = {"9": PERCENT, "10": PERCENT, "17": MONTH}
# Quoted and escaped characters are shown as they are; brackets hold a colour or a locale.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_MASK = re.compile(r"0{2,}(?:[-./]0+)*")


def survey_xlsx(package: ZipFile) -> Survey:
    """The size, formats and merged cells of each sheet of an XLSX file."""
    parts = {name.lower(): name for name in package.namelist()}
    targets, names = {}, {}

    def on_tag(tag: str, attributes: dict[str, str]) -> None:
        if tag == "Relationship":
            targets[attributes["Id"]] = posixpath.join("/xl", attributes["Target"])[1:]
        elif tag == "sheet":
            ids = [value for name, value in attributes.items() if name.endswith(":id")]
            names[attributes["name"]] = ids[0]

    walk(package, parts["xl/_rels/workbook.xml.rels"], on_tag)
    walk(package, parts["xl/workbook.xml"], on_tag)
    formats = _formats(package, parts.get("xl/styles.xml"))
    lengths = _string_lengths(package, parts.get("xl/sharedstrings.xml"))
    survey = Survey()
    for name, relation in names.items():
        survey.start_sheet(name)
        if part := parts.get(targets.get(relation, "").lower()):
            cells = _XlsxHandler(survey, formats, lengths)
            walk(package, part, cells.on_tag, cells.on_text)
    return survey


class _XlsxHandler:
    def __init__(self, survey: Survey, formats: dict[str, str], lengths: "array[int]") -> None:
        self._survey, self._formats, self._lengths = survey, formats, lengths
        self._row = self._column = -1
        self._cell: dict[str, str] = {}
        self._names_a_string = False

    def on_tag(self, tag: str, attributes: dict[str, str]) -> None:
        self._names_a_string = False
        if tag == "c":
            self._cell = attributes
            place = attributes.get("r")
            self._row, self._column = _place(place) if place else (self._row, self._column + 1)
        elif tag in ("v", "is"):
            self._survey.note_value(self._row, self._column)
            kind = self._cell.get("t")
            self._names_a_string = kind == "s"
            if format := ERROR if kind == "e" else self._formats.get(self._cell.get("s", "0")):
                self._survey.note_format(self._row, self._column, format)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self._survey.note_merge(*_place(first), _place(last or first)[0])

    def on_text(self, text: str) -> None:
        if self._names_a_string and text.isdecimal():
            self._survey.note_text(self._lengths[int(text)])


def _place(name: str) -> tuple[int, int]:
    letters = name.rstrip("0123456789")
    return int(name[len(letters) :]) - 1, _column(letters[:8])


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    return sum((ord(c) - 64) * 26**place for place, c in enumerate(letters.upper()[::-1])) - 1


def _formats(package: ZipFile, part: str | None) -> dict[str, str]:
    """The styles that change what a number means, by their place in the list of cell styles."""
    known: dict[str, str | None] = dict(_BUILT_IN_FORMATS)
    styles: list[str | None] = []
    section = ""

    def on_tag(tag: str, attributes: dict[str, str]) -> None:
        nonlocal section
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            known[attributes["numFmtId"]] = _format(attributes["formatCode"][:255])
        elif (section, tag) == ("cellXfs", "xf"):
            styles.append(known.get(attributes.get("numFmtId", "")))

    if part:
        walk(package, part, on_tag)
    return {str(index): format for index, format in enumerate(styles) if format}


def _format(code: str) -> str | None:
    symbols = _LITERAL.sub("", code).partition(";")[0].lower()
    if "%" in symbols:
        return PERCENT
    if set(symbols) & set("dhmy") == set("my"):
        return MONTH
    shown = re.sub(r'["\\]', "", code)
    return shown if _MASK.fullmatch(shown) and set(symbols) <= set("0-") else None


def _string_lengths(package: ZipFile, part: str | None) -> "array[int]":
    lengths = array("L")

    def on_tag(tag: str, _: object) -> None:
        if tag == "si":
            lengths.append(0)

    def on_text(text: str) -> None:
        if lengths:
            lengths[-1] += len(text)

    if part:
        walk(package, part, on_tag, on_text)
    return lengths
