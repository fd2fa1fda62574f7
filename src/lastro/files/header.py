"""A table's header, in a CSV file or a sheet: find it, and name each row's cells by it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from lastro._errors import InputError
from lastro.files.column_map import ColumnMap
from lastro.files.damaged import cell_name, damage_test
from lastro.files.fields import names_of, plain_name

ROWS_ABOVE_A_HEADER = 30
_LONGEST_NAME = 80


class NoHeader(InputError):
    """The file is not a table of the kind wanted."""


class Wanted(NamedTuple):
    """What a command seeks in a table. See `read_records`."""

    headers: frozenset[str]
    columns: ColumnMap
    any_field: bool
    mapped_in_full: bool
    # How many of a row's cells name columns that no list of names could hold.
    count_others: Callable[[Collection[str]], int] | None = None

    def score(self, cells: Iterable[object]) -> float:
        """How many known columns a row names. "Source:" is more likely a note above the table."""
        names = {plain_name(c): c for c in cells if isinstance(c, str) and len(c) < _LONGEST_NAME}
        known = self.headers.intersection(names)
        is_a_note = any(names[name].strip().endswith(":") for name in known)
        others = self.count_others(names.values()) if self.count_others else 0
        return len(known) + others - is_a_note / 2


class Header:
    """A table's column names.

    Raises InputError if one in use is repeated, or a mapped one is missing.
    """

    def __init__(self, cells: Sequence[object], wanted: Wanted) -> None:
        self.names = [str(cell).strip() for cell in cells]
        counts = Counter(plain_name(name) or name for name in self.names)
        fields = {plain_name(column): field for field, column in wanted.columns.items()}
        self._tests = []
        for index, name in enumerate(self.names):
            plain = plain_name(name)
            if name and (wanted.any_field or plain in wanted.headers or plain in names_of("id")):
                if counts[plain or name] > 1:
                    raise InputError("errors.repeated_column", name=name)
                if test := damage_test(fields.get(plain, name)):
                    self._tests.append((index, test))
        if wanted.columns and wanted.mapped_in_full:
            wanted.columns.renamed(dict.fromkeys(self.names))
            wanted.columns.refuse_missing_columns(self.names)

    def is_data(self, cells: Sequence[Any]) -> bool:
        """Whether a row is data: not empty, nor the header again, nor the end of a code fence."""
        if len(cells) == 1 and cells[0] == "```":
            return False
        for cell in cells:
            if text := str(cell).strip():
                return text not in self.names or [str(c).strip() for c in cells] != self.names
        return False

    def row(self, cells: Sequence[Any], number: int) -> dict[str, Any] | InputError:
        """The cells by column name, or the error of a damaged one.

        `number` is the row's, as a spreadsheet program shows it.
        """
        for index, test in self._tests:
            if index < len(cells) and (damage := test(cells[index])):
                place = {"cell": cell_name(number - 1, index), "column": self.names[index]}
                return InputError("errors.damaged_number", damage=damage, **place)
        return {name: cell for name, cell in zip(self.names, cells, strict=False) if name}
