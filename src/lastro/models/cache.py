"""What models have already said, so that nothing is paid for twice."""

import hashlib
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from lastro._errors import InputError

FORMAT_VERSION = 1
_SECONDS_TO_WAIT_FOR_ANOTHER_RUN = 60


def default_cache() -> Path:
    if named := os.environ.get("LASTRO_CACHE"):
        return Path(named)
    folder = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(folder) / "lastro" / "models.sqlite"


def cache_key(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()


class Cache:
    """Bytes by key, in one SQLite file that threads and runs share. `put` outlives a kill."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_cache()
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def get(self, key: str) -> bytes | None:
        if not self.path.exists():
            return None
        with self._open() as database:
            row = database.execute("SELECT value FROM entries WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def put(self, key: str, value: bytes) -> None:
        with self._open() as database:
            database.execute("INSERT OR REPLACE INTO entries VALUES (?, ?)", (key, value))

    def close(self) -> None:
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
        except sqlite3.Error as error:
            raise InputError("models.cache_unusable", detail=error).at(str(self.path)) from None

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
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
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        return database
