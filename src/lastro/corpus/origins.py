"""Which file each record came from, so that a corrected file replaces what it gave before."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from lastro.files.inputs import without_sheet


class FileEntry(NamedTuple):
    """A record that a file gave: its digest, what it is the record of, and its words' digest."""

    digest: bytes
    subject: str
    wording: bytes


class Download(NamedTuple):
    """A publisher's page: its address, the day when it was last seen there, and its hash."""

    url: str
    fetched: str
    sha256: str


class _File(NamedTuple):
    id: int
    path: bytes
    sheet: str


class Origins:
    """Notes which file or download gave each record.

    A file is known by its real path or, once that is gone, by its name and its records.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute
        # The entries of the file that is being read, which may be too many for memory.
        self._execute("CREATE TEMP TABLE given (digest PRIMARY KEY, subject, wording)")
        # SQLite counts that table's rows among the index's changes.
        self.temporary_changes = 0

    def add(self, entry: FileEntry) -> None:
        """Keep an entry of the file that is being read, until `note`."""
        sql = "INSERT OR IGNORE INTO given VALUES (?, ?, ?)"
        self.temporary_changes += self._execute(sql, entry).rowcount

    def note(self, given: Path, is_whole: bool) -> list[bytes]:
        """Note that a file gave the entries added. Returns the digests that none gives any more.

        A file that was not read whole replaces only the records that it has anew. So does one
        that has little in common with the last at its path, such as another download.
        """
        if not self._execute("SELECT 1 FROM given").fetchone():
            return []
        path, sheet = without_sheet(given)
        # Standard input and a pipe have no path, and are never the same file twice.
        real = os.fsencode(path.resolve()) if str(path) != "-" and path.is_file() else b""
        name, sheet = os.fsencode(path.resolve().name.lower()), (sheet or "").casefold()
        id = None
        stale: list[bytes] = []
        for file in self._earlier_files(real, name):
            is_a_version = self._has_most_in_common(file)
            is_another_sheet = sheet and file.sheet not in ("", sheet)
            if is_another_sheet or not (is_a_version or file.path == real):
                continue
            if file.path != real:
                self._execute("UPDATE files SET path = ? WHERE id = ?", (real, file.id))
            id = file.id if is_a_version and file.sheet == sheet else id
            is_replaced = is_a_version and is_whole and sheet in ("", file.sheet)
            gone = (
                "FROM origins WHERE file = ? AND digest NOT IN (SELECT digest FROM given)"
                " AND (? OR subject IN (SELECT subject FROM given))"
            )
            values = (file.id, is_replaced)
            stale += (digest for (digest,) in self._execute(f"SELECT digest {gone}", values))
            self._execute(f"DELETE {gone}", values)
        if not id:
            sql = "INSERT INTO files VALUES (NULL, ?, ?, ?)"
            id = self._execute(sql, (real, name, sheet)).lastrowid
        self._store_given(id, str(date.today()))
        return self._orphans(stale)

    def note_downloads(
        self, source: str, pages: Mapping[Download, Iterable[FileEntry]], is_revised: bool
    ) -> list[bytes]:
        """Note a source's pages in place of its earlier ones.

        Returns the digests that none gives now.
        """
        files = "(SELECT file FROM downloads WHERE source = ?)"
        sql = f"SELECT DISTINCT digest FROM origins WHERE file IN {files}"
        stale = [digest for (digest,) in self._execute(sql, (source,))]
        for table, column in (("origins", "file"), ("files", "id"), ("downloads", "file")):
            self._execute(f"DELETE FROM {table} WHERE {column} IN {files}", (source,))
        for page, entries in pages.items():
            id = self._execute("INSERT INTO files VALUES (NULL, x'', x'', '')").lastrowid
            sql = "INSERT INTO downloads VALUES (?, ?, ?, ?, ?, ?)"
            self._execute(sql, (id, source, *page, is_revised))
            for entry in entries:
                self.add(entry)
            self._store_given(id, page.fetched)
        return self._orphans(stale)

    def _store_given(self, file: int | None, day: str) -> None:
        self._execute("INSERT OR IGNORE INTO origins SELECT ?, *, ? FROM given", (file, day))
        self.temporary_changes += self._execute("DELETE FROM given").rowcount

    def _orphans(self, digests: list[bytes]) -> list[bytes]:
        sql = "SELECT 1 FROM origins WHERE digest = ?"
        return [digest for digest in digests if not self._execute(sql, (digest,)).fetchone()]

    def _earlier_files(self, real: bytes, name: bytes) -> Iterator[_File]:
        if not real:
            return
        sql = "SELECT id, path, sheet FROM files WHERE path = ?"
        yield from map(_File._make, self._execute(sql, (real,)).fetchall())
        sql = (
            "SELECT DISTINCT id, path, sheet FROM origins CROSS JOIN files ON id = file"
            " WHERE subject IN (SELECT subject FROM given) AND name = ? AND path NOT IN (?, x'')"
        )
        for file in map(_File._make, sorted(self._execute(sql, (name, real)))):
            former = Path(os.fsdecode(file.path))
            if not os.access(former, os.F_OK) or former.samefile(os.fsdecode(real)):
                yield file

    def _has_most_in_common(self, file: _File) -> bool:
        """By the records' numbers or, as it may be those that were corrected, by their words."""
        older = "FROM origins WHERE file = :file"
        sql = (
            f"SELECT (SELECT count(*) {older}), count(*),"
            f" sum(subject IN (SELECT subject {older})"
            f" OR wording IN (SELECT wording {older} AND wording != x'')) FROM given"
        )
        before, now, shared = self._execute(sql, {"file": file.id}).fetchone()
        return bool(shared and 2 * shared >= min(before, now))
