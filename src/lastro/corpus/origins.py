"""Which file each record came from, so that a corrected file replaces what it gave before."""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Set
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

    def note(self, given: Path, entries: Set[FileEntry], is_whole: bool) -> list[bytes]:
        """Note what a file gives now. Returns the digests that no file gives any more.

        A file that was not read whole replaces only the records that it has anew. So does one
        that has little in common with the last at its path, such as another download.
        """
        path, sheet = without_sheet(given)
        # Standard input and a pipe have no path, and are never the same file twice.
        real = os.fsencode(path.resolve()) if str(path) != "-" and path.is_file() else b""
        name, sheet = os.fsencode(path.resolve().name.lower()), (sheet or "").casefold()
        subjects = {entry.subject for entry in entries}
        id = None
        stale: list[bytes] = []
        for file in self._earlier_files(real, name, subjects):
            sql = "SELECT digest, subject, wording FROM origins WHERE file = ?"
            older = {FileEntry(*row) for row in self._execute(sql, (file.id,))}
            is_a_version = _have_most_in_common(older, entries)
            is_another_sheet = sheet and file.sheet not in ("", sheet)
            if is_another_sheet or not (is_a_version or file.path == real):
                continue
            if file.path != real:
                self._execute("UPDATE files SET path = ? WHERE id = ?", (real, file.id))
            id = file.id if is_a_version and file.sheet == sheet else id
            is_replaced = is_a_version and is_whole and sheet in ("", file.sheet)
            for entry in older - entries:
                if is_replaced or entry.subject in subjects:
                    sql = "DELETE FROM origins WHERE file = ? AND digest = ?"
                    self._execute(sql, (file.id, entry.digest))
                    stale.append(entry.digest)
        if not id:
            sql = "INSERT INTO files VALUES (NULL, ?, ?, ?)"
            id = self._execute(sql, (real, name, sheet)).lastrowid
        self._insert(id, entries, str(date.today()))
        return self._orphans(stale)

    def note_downloads(
        self, source: str, pages: Mapping[Download, Set[FileEntry]], is_revised: bool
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
            self._insert(id, entries, page.fetched)
        return self._orphans(stale)

    def _insert(self, file: int | None, entries: Set[FileEntry], day: str) -> None:
        sql = "INSERT OR IGNORE INTO origins VALUES (?, ?, ?, ?, ?)"
        for entry in entries:
            self._execute(sql, (file, *entry, day))

    def _orphans(self, digests: list[bytes]) -> list[bytes]:
        sql = "SELECT 1 FROM origins WHERE digest = ?"
        return [digest for digest in digests if not self._execute(sql, (digest,)).fetchone()]

    def _earlier_files(self, real: bytes, name: bytes, subjects: Set[str]) -> Iterator[_File]:
        if not real:
            return
        sql = "SELECT id, path, sheet FROM files WHERE path = ?"
        yield from map(_File._make, self._execute(sql, (real,)).fetchall())
        sql = (
            "SELECT id, path, sheet FROM origins JOIN files ON id = file"
            " WHERE subject = ? AND name = ? AND path NOT IN (?, x'')"
        )
        namesakes = {
            row for subject in subjects for row in self._execute(sql, (subject, name, real))
        }
        for file in map(_File._make, sorted(namesakes)):
            former = Path(os.fsdecode(file.path))
            if not os.access(former, os.F_OK) or former.samefile(os.fsdecode(real)):
                yield file


def _have_most_in_common(older: Set[FileEntry], newer: Set[FileEntry]) -> bool:
    """By their numbers or, as it may be those that were corrected, by their words."""
    subjects = {entry.subject for entry in older}
    wordings = {entry.wording for entry in older} - {b""}
    shared = sum(entry.subject in subjects or entry.wording in wordings for entry in newer)
    return shared > 0 and 2 * shared >= min(len(older), len(newer))
