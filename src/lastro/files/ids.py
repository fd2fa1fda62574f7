"""Refuse a repeated id, in memory that does not grow with the input."""

from typing import TYPE_CHECKING

from lastro._errors import InputError, SheetRow

if TYPE_CHECKING:
    import sqlite3

_MOST_IN_MEMORY = 50_000


class Ids:
    """The ids seen so far, each with its line. Past a limit, they are kept on disk."""

    def __init__(self) -> None:
        self._lines: dict[str, int] = {}
        self._on_disk: sqlite3.Connection | None = None

    def add(self, id: str | int, line: int) -> None:
        """Note an id. Raises InputError if it was seen before."""
        name = str(id)
        first = self._lines.get(name)
        if first is None and len(self._lines) < _MOST_IN_MEMORY:
            self._lines[name] = line
            return
        if first is None:
            first = self._add_on_disk(name, line)
        if first is None:
            return
        if isinstance(first, SheetRow) and first.sheet != getattr(line, "sheet", None):
            raise InputError("errors.repeated_in_sheets", id=id, sheet=first.sheet)
        raise InputError("errors.repeated_id", id=id, first=first)

    def _add_on_disk(self, name: str, line: int) -> int | None:
        """The id's earlier line, if it has one."""
        if self._on_disk is None:
            import sqlite3

            # With no name, SQLite makes a file that goes when the connection does.
            self._on_disk = sqlite3.connect("", check_same_thread=False)
            self._on_disk.execute("CREATE TABLE ids (id PRIMARY KEY, line, sheet) WITHOUT ROWID")
        key = name.encode(errors="surrogatepass")
        row = key, int(line), getattr(line, "sheet", None)
        if self._on_disk.execute("INSERT OR IGNORE INTO ids VALUES (?, ?, ?)", row).rowcount:
            return None
        found = self._on_disk.execute("SELECT line, sheet FROM ids WHERE id = ?", (key,))
        first, sheet = found.fetchone()
        return int(first) if sheet is None else SheetRow.of(sheet, first)

    def close(self) -> None:
        """Delete what was kept on disk."""
        if self._on_disk:
            self._on_disk.close()
