"""Process numbers that a spreadsheet program took for quantities or dates, and so damaged."""

import re
from collections.abc import Callable
from decimal import Decimal

from lastro._errors import InputError
from lastro.facts.references.numbers import ANY_SHAPE, Number, shaped_number
from lastro.files.fields import field_called, words_of
from lastro.languages import LANGUAGES, table, words_of_all_languages

_DIGITS_KEPT = 15
_CNJ_DIGITS = 20
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d\d")
# As long as a process number, and with more digits than a round quantity has.
_SCIENTIFIC_AND_LONG = re.compile(r"\d[.,]\d{4,}[eE]\+1[5-9]")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d(?: [\d:]+)?|\d\d?/\d\d?/\d{4}|(?:\d\d?[/-])?(?P<month>[a-z]{3})(?:[ /-]\d+)?"
)

Test = Callable[[object], InputError | None]


def cell_name(row: int, column: int) -> str:
    """A cell's name in a spreadsheet, from its row and column counted from 0: AB1 for (0, 27)."""
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def damage_test(column: str) -> Test | None:
    """The test for damage to a column's cells, or None if it needs none.

    Only in a column of process numbers is a date a sign of damage.
    """
    words = words_of(column)
    naming = words_of_all_languages("fields", "process_words")
    if words & naming and words <= naming | words_of_all_languages("fields", "process_links"):
        return _in_a_process_number
    field = field_called(column)
    if field in ("id", "source"):
        return _in_an_identifier
    return _in_a_value if field in (None, "gold", "answer", "prediction") else None


def _in_a_process_number(cell: object) -> InputError | None:
    if damage := _in_an_identifier(cell):
        return damage
    if isinstance(cell, float):
        return InputError("errors.damage_decimal", value=cell)
    text = str(cell).strip()
    date = _DATE.fullmatch(text.lower())
    if date and (not date["month"] or _is_a_month(date["month"])):
        return InputError("errors.damage_date", value=text)
    return _ends_in_lost_digits(text) or _lost_zeros(text)


def _in_an_identifier(cell: object) -> InputError | None:
    if isinstance(cell, str):
        found = _SCIENTIFIC.fullmatch(cell.strip())
        return InputError("errors.damage_scientific", value=found[0]) if found else None
    return _too_long_for_a_cell(cell)


def _in_a_value(cell: object) -> InputError | None:
    if isinstance(cell, str):
        found = _SCIENTIFIC_AND_LONG.fullmatch(cell)
        return InputError("errors.damage_scientific", value=cell) if found else None
    if isinstance(cell, int) and _SCIENTIFIC_AND_LONG.fullmatch(f"{Decimal(cell).normalize():e}"):
        return _too_long_for_a_cell(cell)
    return None


def _too_long_for_a_cell(cell: object) -> InputError | None:
    if isinstance(cell, int) and cell >= 10**_DIGITS_KEPT and not _checked(str(cell)):
        return InputError("errors.damage_digits", value=cell)
    return None


def _ends_in_lost_digits(text: str) -> InputError | None:
    """A sound number may end in zeros too, and its check digits then say so."""
    if re.fullmatch(r"[1-9]\d{14}0{2,5}", text) and not _checked(text):
        return _lost_zeros(text) or InputError("errors.damage_digits", value=text)
    return None


def _lost_zeros(text: str) -> InputError | None:
    if re.fullmatch(r"\d{14,19}", text) and not _checked(text):
        whole = _checked(text.zfill(_CNJ_DIGITS))
        if whole:
            return InputError("errors.damage_zeros", value=text, whole=whole.spelling)
    return None


def _checked(digits: str) -> Number | None:
    """The process number with these digits, if its check digits are right."""
    found = re.fullmatch(ANY_SHAPE, digits)
    number = shaped_number(found) if found else None
    return number if number and number.check_fails is False else None


def _is_a_month(name: str) -> bool:
    return any(name in table(language, "calendar")["months"] for language in LANGUAGES)
