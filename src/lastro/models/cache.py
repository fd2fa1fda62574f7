"""What models have already said, so that nothing is paid for twice."""

import hashlib
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from lastro._errors import InputError

Saved = TypeVar("Saved")

FORMAT_VERSION = 1
# In place of a file: nothing is saved.
NO_CACHE = Path(os.devnull)
_JOURNALS = ("-wal", "-shm", "-journal")
_SECONDS_TO_WAIT_FOR_ANOTHER_RUN = 60


def default_cache() -> Path:
    """Return `LASTRO_CACHE`, or else `lastro/models.sqlite` in the user's cache folder."""
    if named := os.environ.get("LASTRO_CACHE"):
        return Path(named)
    folder = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(folder) / "lastro" / "models.sqlite"


def cache_key(*parts: object) -> str:
    """Return the SHA-256 of some values, in hexadecimal."""
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()


class Cache:
    """Values by key, in one SQLite file that a user's threads and runs share, and no one else."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_cache()
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def prepare(self) -> None:
        """Make the file if need be. Raises InputError if nothing could be saved in it."""
        if self.path == NO_CACHE:
            return
        with self._open() as database:
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def get(self, key: str, kind: type[Saved]) -> Saved | None:
        """The value, unless there is none or it is damaged."""
        if self.path == NO_CACHE or not self.path.exists():
            return None
        with self._open() as database:
            row = database.execute("SELECT value FROM entries WHERE key = ?", (key,)).fetchone()
        try:
            return msgspec.json.decode(row[0], type=kind) if row else None
        except (msgspec.DecodeError, TypeError, ValueError):
            return None

    def put(self, key: str, value: object) -> None:
        """Save a value so that it outlives a kill."""
        if self.path == NO_CACHE:
            return
        row = (key, msgspec.json.encode(value))
        with self._open() as database:
            database.execute("INSERT OR REPLACE INTO entries VALUES (?, ?)", row)

    def close(self) -> None:
        """Close the file. It opens again on the next use."""
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def __del__(self) -> None:
        self.close()

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                self._connection = self._connection or self._connect()
                yield self._connection
        except (sqlite3.Error, OSError) as error:
            raise InputError("models.cache_unusable", detail=error).at(str(self.path)) from None

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(0o600)  # SQLite gives its journals the same mode.
        database = sqlite3.connect(
            self.path,
            timeout=_SECONDS_TO_WAIT_FOR_ANOTHER_RUN,
            isolation_level=None,
            check_same_thread=False,
        )
        database.execute("BEGIN IMMEDIATE")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_schema")]
        if not tables:
            database.execute("CREATE TABLE entries (key TEXT PRIMARY KEY, value BLOB NOT NULL)")
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        database.execute("COMMIT")
        if tables and (version != FORMAT_VERSION or "entries" not in tables):
            database.close()
            raise InputError("models.not_a_cache", known=FORMAT_VERSION).at(str(self.path))
        _make_private(self.path.resolve())
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        return database


def _make_private(cache: Path) -> None:
    """Replies quote their sources, and a cache that exists may be open to all."""
    for path in (cache, *(cache.with_name(cache.name + ending) for ending in _JOURNALS)):
        with suppress(FileNotFoundError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
