"""The sample as an XLSX file with drop-downs, for a reviewer who is elsewhere."""

import io
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import xlsxwriter
from msgspec.structs import replace

from lastro._errors import InputError
from lastro.files.disk import create_file
from lastro.files.labels.counted import Labels
from lastro.files.labels.items import LABELS, STANDINGS, SampleItem
from lastro.files.labels.sample import read_sample, write_sample
from lastro.files.outputs import MARK
from lastro.report.words import Words
from lastro.results.types import RELATIONS
from lastro.review.cards import label_meanings, relation_questions, relations_of
from lastro.review.session import ReviewSession
from lastro.review.sheet_layout import RowCode, key_digest

# Excel holds 32,767 UTF-16 units in a cell.
_LONGEST_CELL = 32_000
# A row is 409 points high at most.
_LINE_HEIGHT, _MOST_LINES, _WIDEST = 15, 27, 120
_WIDTHS: dict[str, int] = {
    "column_item": 12, "question": 26, "field": 16, "reference": 20, "claim": 36, "answer": 36,
    "citation": 36, "source": 64, "gold": 36, "reviewers_say": 36, "lastro_says": 36,
    "column_asked": 30, "column_label": 17, **dict.fromkeys(RELATIONS, 15), "note": 30,
    "column_code": 18,
}  # fmt: skip
_TO_FILL = ("column_label", *RELATIONS, "note")
_TEXT = {"num_format": "@", "quote_prefix": True, "text_wrap": True, "valign": "top"}
_BOX = {"border": 1, "border_color": "#C9CED3"}
_INPUT = _TEXT | _BOX | {"bg_color": "#FFF9E0"}


def export_sheet(session: ReviewSession, path: Path, reviewer: str | None) -> int:
    """Write the items of the session's pass to a new file. Returns how many they are."""
    if path.suffix.lower() != ".xlsx":
        raise InputError("review.not_xlsx").at(str(path))
    labels = session.store.labels()
    items = session.items(labels)
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"comments": MARK})
        _write_instructions(book, session.words, items, reviewer)
        _write_items(book, session.words, items, [_cells(session, labels, item) for item in items])
    try:
        create_file(path, content.getvalue())
    except FileExistsError as error:  # It may hold an afternoon of labels.
        raise InputError("review.sheet_exists").at(error.filename) from None
    if sample := read_sample(session.store.run.folder):
        write_sample(session.store.run.folder, replace(sample, exported=True))
    return len(items)


def _cells(session: ReviewSession, labels: Labels, item: SampleItem) -> dict[str, str]:
    card = session.card(item)
    cells = {"column_item": item.key}
    for role in dict.fromkeys(section.role for section in card.sections):
        plain = session.words.say(f"review.{role}")
        texts = [
            section.text if section.heading == plain else f"[{section.heading}]\n{section.text}"
            for section in card.sections
            if section.role == role
        ]
        cells[role] = "\n\n".join(texts)
    if others := session.others(labels, item.key):
        cells["reviewers_say"] = "\n".join(others)
    cells["column_asked"] = card.question
    if session.settling and (disputed := [r for r in labels.disputes(item.key) if r in RELATIONS]):
        columns = " ".join(f"“{session.words.say(f'review.{name}')}”" for name in disputed)
        cells["column_asked"] += "\n" + session.words.say("review.settle_too", relations=columns)
    if card.opinion:
        cells["lastro_says"] = "\n".join(card.opinion)
    code = RowCode(session.blind, session.settling, key_digest(item.name), item.hash)
    return (
        cells
        | dict.fromkeys(("column_label", *card.relations, "note"), "")
        | {"column_code": str(code)}
    )


def _write_instructions(
    book: Any, words: Words, items: Sequence[SampleItem], name: str | None
) -> None:
    sheet = book.add_worksheet(words.say("review.sheet_start"))
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 22)
    sheet.set_column(1, 1, 80)
    text, bold = book.add_format(_TEXT), book.add_format(_TEXT | {"bold": True})
    _write(sheet, 0, 0, words.say("review.name_cell"), bold)
    _write(sheet, 0, 1, name or "", book.add_format(_INPUT))
    rows = [("", ""), (words.say("review.what_to_do"), words.say("review.sheet_instructions"))]
    for meanings in dict.fromkeys(tuple(label_meanings(item, words).items()) for item in items):
        rows.append(("", ""))
        rows += ((words.say(f"review.label_{label}"), meaning) for label, meaning in meanings)
    reworded = {
        header: question
        for item in items
        for relation, question in relation_questions(item, words).items()
        if (header := words.say(f"review.{relation}")) != question
    }
    rows += [("", ""), *reworded.items()] if reworded else []
    for number, (term, meaning) in enumerate(rows, 1):
        _write(sheet, number, 0, term, bold)
        _write(sheet, number, 1, meaning, text)
        _fit_row(sheet, number, [(term, 22), (meaning, 80)])


def _write_items(
    book: Any, words: Words, items: Sequence[SampleItem], rows: Sequence[dict[str, str]]
) -> None:
    sheet = book.add_worksheet(words.say("review.sheet_items"))
    columns = [name for name in _WIDTHS if any(name in row for row in rows)]
    header = book.add_format(_TEXT | _BOX | {"bold": True, "bg_color": "#E8EBEE"})
    text, to_fill = book.add_format(_TEXT | _BOX), book.add_format(_INPUT)
    quiet = book.add_format(_TEXT | _BOX | {"font_color": "#777777", "font_size": 8})
    titles = {name: words.say(f"review.{name}") for name in columns}
    widths = {name: _width(name, rows) for name in columns}
    for number, row in enumerate([titles, *rows]):
        _fit_row(sheet, number, ((row.get(name, ""), widths[name]) for name in columns))
    for at, name in enumerate(columns):
        sheet.set_column(at, at, widths[name])
        _write(sheet, 0, at, titles[name], header)
        style = to_fill if name in _TO_FILL else quiet if name == "column_code" else text
        for number, row in enumerate(rows, 1):
            _write(sheet, number, at, row.get(name, ""), style if name in row else text)
    for number, item in enumerate(items, 1):
        choices = {
            "column_label": LABELS[item.kind],
            **dict.fromkeys(relations_of(item), STANDINGS),
        }
        for name, labels in choices.items():
            source = [words.say(f"review.label_{label}") for label in labels]
            cell = number, columns.index(name)
            # A warning, since Excel would refuse a label typed in another case.
            rule = {"validate": "list", "source": source, "error_type": "warning"}
            sheet.data_validation(*cell, *cell, rule)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(columns) - 1)


def _width(column: str, rows: Sequence[dict[str, str]]) -> int:
    longest = max(len(row.get(column, "")) for row in rows)
    return min(max(_WIDTHS[column], longest * 4 // (3 * _MOST_LINES)), _WIDEST)


def _fit_row(sheet: Any, row: int, cells: Iterable[tuple[str, int]]) -> None:
    """To its texts and their widths. LibreOffice would leave it one line high."""
    lines = max(
        sum(math.ceil(1.2 * (len(line) + 1) / width) for line in text.split("\n"))
        for text, width in cells
    )
    sheet.set_row(row, min(lines, _MOST_LINES) * _LINE_HEIGHT + 3)


def _write(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    units = text.encode("utf-16-le")
    if len(units) > 2 * _LONGEST_CELL:
        text = units[: 2 * _LONGEST_CELL].decode("utf-16-le", errors="ignore") + " […]"
    if text.startswith("<r>") and text.endswith("</r>"):
        text += " "  # XlsxWriter would take it for its own markup, and leave it unescaped.
    if text:
        sheet.write_string(row, column, text, style)
    else:
        sheet.write_blank(row, column, None, style)
