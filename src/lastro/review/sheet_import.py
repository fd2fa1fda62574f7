"""Take filled spreadsheets back in: all of their labels, or none."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lastro._errors import InputError
from lastro.files.inputs import Input
from lastro.files.labels.history import LabelEntry, not_undone, person
from lastro.files.labels.items import LABELS, STANDINGS
from lastro.files.labels.store import LabelStore
from lastro.files.sheets import read_grids
from lastro.languages import LANGUAGES, message, table
from lastro.results.types import RELATIONS
from lastro.review.cards import relations_of
from lastro.review.session import reviewer_name
from lastro.review.sheet_layout import RowCode, key_digest
from lastro.text.folding import fold

_COLUMNS = ("column_label", *RELATIONS, "note", "column_code")
_ANY_LABEL = (*LABELS["claim"], *LABELS["answer"])
Grid = list[tuple[int, list[str]]]


class Imported(NamedTuple):
    """How many of a file's rows were new, were there already, and were left blank."""

    file: Path
    reviewer: str
    added: int
    known: int
    blank: int


class BadRows(Exception):
    """Each problem names its file, sheet and row."""

    def __init__(self, problems: Sequence[str]) -> None:
        self.problems = problems


class _Row(NamedTuple):
    file: Path
    sheet: str
    number: int
    cells: dict[str, str]


def import_sheets(
    store: LabelStore, files: Sequence[Path], reviewer: str | None, lang: str
) -> list[Imported]:
    """What each file added. `reviewer` stands in for the name that a file has.

    Raises BadRows, and adds nothing, if any row cannot be read.
    """
    reader = _RowReader(store, lang)
    # Against the sheet's own last word, so that an old sheet undoes no later work on the page.
    earlier = {
        _place(e): _said(e) for e in not_undone(store.history.read()[0]) if e.origin == "sheet"
    }
    new: list[LabelEntry] = []
    told = []
    for file in files:
        try:
            grids = _read_grids(file)
            rows = list(_rows(file, grids))
            name = reviewer_name(reviewer or _name_in(grids))
            entries = reader.entries(rows, name)
        except InputError as error:
            raise error.at(str(file)) from None
        added = [entry for entry in entries if earlier.get(_place(entry)) != _said(entry)]
        new += added
        blank = sum(not _is_filled(row) for row in rows)
        told.append(Imported(file, name, len(added), len(entries) - len(added), blank))
    if reader.problems:
        raise BadRows(reader.problems)
    store.history.append(new)
    return told


def _is_filled(row: _Row) -> bool:
    return any(text for column, text in row.cells.items() if column != "column_code")


def _place(entry: LabelEntry) -> tuple[object, ...]:
    return entry.settles, "" if entry.settles else person(entry.reviewer), entry.key, entry.hash


def _said(entry: LabelEntry) -> tuple[object, ...]:
    return entry.label, entry.relations, entry.note.split()


class _RowReader:
    def __init__(self, store: LabelStore, lang: str) -> None:
        self.store, self.lang = store, lang
        self.problems: list[str] = []
        # With the items that a rerun took away, whose labels are kept too.
        self._names = {key_digest(name): name for name in store.as_stored.keys}
        self._seen: dict[tuple[object, ...], tuple[LabelEntry, _Row]] = {}

    def entries(self, rows: Sequence[_Row], reviewer: str) -> list[LabelEntry]:
        if not any(map(self._is_current, rows)):
            raise InputError("review.other_run")
        entries = []
        for row in rows:
            try:
                entry = self._entry(row, reviewer)
                if entry and self._is_first(entry, row):
                    entries.append(entry)
            except InputError as error:
                where = {"file": row.file, "sheet": row.sheet, "row": row.number}
                problem = error.reason(self.lang)
                self.problems.append(message(self.lang, "review.at_cell", **where, problem=problem))
        return entries

    def _is_current(self, row: _Row) -> bool:
        code = RowCode.read(row.cells["column_code"])
        item = code and self.store.named.get(self._names.get(code.key_digest, ""))
        return bool(code and item and code.hash in item.hashes)

    def _is_first(self, entry: LabelEntry, row: _Row) -> bool:
        first, at = self._seen.setdefault(_place(entry), (entry, row))
        if _said(first) != _said(entry):
            raise InputError("review.twice", reviewer=first.reviewer, file=at.file, row=at.number)
        return first is entry

    def _entry(self, row: _Row, reviewer: str) -> LabelEntry | None:
        if not _is_filled(row):
            return None
        cells, code = row.cells, RowCode.read(row.cells["column_code"])
        if code is None or code.key_digest not in self._names:
            raise InputError("review.bad_code")
        key = self._names[code.key_digest]
        item = self.store.named.get(key)
        relations = [relation for relation in RELATIONS if cells.get(relation)]
        for relation in relations:
            if item and code.hash in item.hashes and relation not in relations_of(item):
                raise InputError("review.no_such_relation", column=self._say(relation))
        labels = LABELS[item.kind] if item else _ANY_LABEL
        return LabelEntry(
            reviewer=reviewer,
            key=key,
            hash=code.hash,
            label=self._choice(cells, "column_label", labels) if cells["column_label"] else None,
            relations={name: self._choice(cells, name, STANDINGS) for name in relations},
            note=cells.get("note", ""),
            settles=code.settles,
            blind=code.blind,
            origin="sheet",
        )

    def _choice(self, cells: Mapping[str, str], column: str, choices: Sequence[str]) -> str:
        typed = _plain(cells[column])
        for choice in choices:
            if typed in _spellings(choice):
                return choice
        names = ", ".join(self._say(f"label_{choice}") for choice in choices)
        found = cells[column][:60]
        raise InputError("review.bad_label", found=found, column=self._say(column), choices=names)

    def _say(self, key: str) -> str:
        return message(self.lang, f"review.{key}")


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text[:200])))


@cache
def _in_any_language(key: str) -> frozenset[str]:
    return frozenset(_plain(message(lang, f"review.{key}")) for lang in LANGUAGES)


@cache
def _spellings(label: str) -> frozenset[str]:
    typed = (word for lang in LANGUAGES for word in table(lang, "labels")[label])
    return _in_any_language(f"label_{label}") | {label, *map(_plain, typed)}


def _read_grids(file: Path) -> dict[str, Grid]:
    if file.suffix.lower() not in (".xlsx", ".ods"):
        raise InputError("review.not_a_workbook")
    return {
        name: [(number, [str(cell).strip() for cell in cells]) for number, cells in rows]
        for name, rows in read_grids(Input(file))
    }


def _rows(file: Path, grids: Mapping[str, Grid]) -> Iterator[_Row]:
    """A careless sort may leave the header anywhere among the rows."""
    headers = {sheet: next(filter(None, map(_header, grid)), None) for sheet, grid in grids.items()}
    if not any(headers.values()):
        raise InputError("review.no_items_sheet")
    for sheet, grid in grids.items():
        if columns := headers[sheet]:
            for number, cells in grid:
                own = {name: cells[at] for name, at in columns.items()}
                if any(own.values()) and not _header((number, cells)):
                    yield _Row(file, sheet, number, own)


def _header(row: tuple[int, list[str]]) -> dict[str, int] | None:
    names = list(map(_plain, row[1]))
    columns = {
        column: at
        for column in _COLUMNS
        for at, name in enumerate(names)
        if name in _in_any_language(column)
    }
    return columns if {"column_label", "column_code"} <= columns.keys() else None


def _name_in(grids: Mapping[str, Grid]) -> str:
    for grid in grids.values():
        for _, cells in grid:
            filled = list(filter(None, cells))
            if len(filled) > 1 and _plain(filled[0]) in _in_any_language("name_cell"):
                return filled[1]
    raise InputError("review.no_name")
