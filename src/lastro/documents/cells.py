"""Tell what a table's cell holds: a value, a part of one, or words."""

import re

from lastro.documents.layout import GridCell

CURRENCY = r"(?:[A-Z]{0,3}\$|[€£¥₹])"
# A dash is nil. The others say that there is no value.
NIL = re.compile(rf"{CURRENCY}? ?[-–—−]{{1,3}} ?%?")
_NO_VALUE = r"(?i:n[./]?[am]\.?|n/d)|[#*]{1,2}"
_UNIT = r"(?i:%|x|bps?|pts?|pp|p\.p\.|[kmb]|mm|bn|mi|bi|mil|[mb]illion|thousand|[mb]ilh(?:ão|ões))"
_NUMBER = r"(?:\d+(?:[.,]\d+)*|\.\d+)"
_SIGN = r"(?:[-−–+]|\( ?)"
VALUE = (
    rf"(?:{_SIGN}?(?:{CURRENCY} {{0,9}})?{_SIGN}?{_NUMBER}(?: ?\))?(?: ?{_UNIT}(?![\w.]))?\)?"
    rf"|(?:{CURRENCY} {{0,9}})?[-–—−]{{1,3}}(?: ?%)?|(?:{_NO_VALUE})(?: ?%)?)"
)
# Only a whole cell shows that "4 820" is one figure, and "15-" a negative one.
_WHOLE_CELL = rf"-?\d{{1,3}}(?: \d{{3}})+(?:[.,]\d+)?|{_NUMBER}-"
_VALUE = re.compile(rf"(?:{VALUE}|{_WHOLE_CELL})(?: ?(?:\(\w\)|[*†⁰¹²³⁴-⁹]+))?")
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?(?:\(\w\)|\*+))?|[$€£]?['’]?000|\(\d\)")
_OPENS = re.compile(rf"{CURRENCY}? ?\(?")
_CLOSES = re.compile(r"\)? ?(?:%|bps|pts?|x)?\)?")


def is_value(text: str) -> bool:
    """Whether a cell is a bare figure, a dash or an "n/a"."""
    return len(text) < 40 and _VALUE.fullmatch(text) is not None


def is_amount(text: str) -> bool:
    """Whether a cell is a figure that cannot head a column, as a year or "$000" can."""
    return is_value(text) and not _YEAR.fullmatch(text) and any(map(str.isdigit, text))


def joined(row: list[GridCell]) -> list[GridCell]:
    """The row, with each "$", ")" or "%" that has a cell of its own put back on its figure."""
    cells: list[GridCell] = []
    for cell in row:
        last = cells[-1] if cells else None
        if last and (
            (_OPENS.fullmatch(last.text) and is_value(cell.text))
            or (_CLOSES.fullmatch(cell.text) and is_amount(last.text) and "%" not in last.text)
            or (cell.text == "%" and NIL.fullmatch(last.text))
        ):
            # The figure's own column stands, as other rows may have no sign beside theirs.
            place = last if is_value(last.text) else cell
            cells[-1] = place._replace(text=last.text + cell.text, start=last.start, end=cell.end)
        else:
            cells.append(cell)
    return cells
