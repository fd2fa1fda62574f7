"""`--map FIELD=COLUMN`: the columns that hold fields under names that Lastro does not know."""

from collections.abc import Iterable, Mapping
from typing import Any

from lastro._errors import InputError
from lastro.files.fields import field_called, field_names, plain_name

_ABSENT = object()


class ColumnMap(dict[str, str]):
    """From each field to its column. It may serve two tables, such as answers and their golds."""

    def __init__(self, mapped: Mapping[str, str] | None = None) -> None:
        super().__init__(mapped or {})
        self._found: set[str] = set()

    @classmethod
    def parse(cls, written: Iterable[str] | None) -> "ColumnMap":
        """The map for some `FIELD=COLUMN` arguments. Raises InputError on a bad or repeated one."""
        columns = cls()
        for pair in written or ():
            field, _, column = (part.strip() for part in pair.partition("="))
            if not field or not column:
                raise InputError("errors.bad_map", written=pair)
            if columns.setdefault(field, column) != column:
                raise InputError("errors.mapped_twice", field=field)
        return columns

    def refuse_unknown_fields(self, headers: frozenset[str]) -> None:
        """Raise InputError if a mapped field is not one that Lastro reads."""
        for field in self:
            if not field_called(field) and plain_name(field) not in headers:
                known = sorted(name for name in field_names() if plain_name(name) in headers)
                raise InputError("errors.unknown_field", field=field, known=", ".join(known))

    def refuse_missing_columns(self, names: Iterable[str]) -> None:
        """Raise InputError if no row so far had a mapped column. `names` are those it did have."""
        for field, column in self.items():
            if field not in self._found:
                known = ", ".join(filter(None, names))
                raise InputError("errors.no_such_column", column=column, known=known[:600])

    def renamed(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """The row with each mapped column under its field's name.

        A column that had a mapped field's name is kept, as `unmapped_NAME`.
        """
        mapped, used = {}, set()
        for field, column in self.items():
            key = _key(row, column)
            value = _at_path(row, column) if key is None else row[key]
            if value is not _ABSENT:
                self._found.add(field)
                mapped[field] = value
                used.add(key)
        fields = {_meaning(field) for field in mapped}
        return mapped | {
            f"unmapped_{name}" if _meaning(name) in fields else name: value
            for name, value in row.items()
            if name not in used
        }


def _meaning(name: str) -> str:
    return field_called(name) or plain_name(name)


def _key(row: Mapping[str, Any], column: str) -> str | None:
    if column in row:
        return column
    return next((key for key in row if plain_name(key) == plain_name(column) != ""), None)


def _at_path(value: Any, path: str) -> Any:
    """`doc.passages.0` reaches into a JSON row."""
    for step in path.split("."):
        if isinstance(value, Mapping) and (key := _key(value, step)) is not None:
            value = value[key]
        elif isinstance(value, list) and step in map(str, range(len(value))):
            value = value[int(step)]
        else:
            return _ABSENT
    return value
