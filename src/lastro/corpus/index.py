"""Look up records and articles in an index."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.corpus.contents import Contents
from lastro.corpus.schema import (
    LEADS,
    as_input_errors,
    decoded,
    read_contents,
    search_words,
    version_of,
)
from lastro.documents.document import Document
from lastro.law.decisions.records import Decision
from lastro.law.statutes.articles import Article
from lastro.text.folding import fold

_LONGEST_PHRASE = 60
_SHORT_PHRASE = 4
_MOST_HITS = 12
# How many statutes, and how many catalogues, stay in memory.
_MOST_CACHED = 32
_URL = (
    "coalesce((SELECT url FROM origins JOIN downloads USING (file)"
    " WHERE origins.digest = own.digest ORDER BY fetched DESC, url LIMIT 1), '')"
)


class Index:
    """An index to read from, in any thread or process. An empty one is refused."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        if not self.path.is_file():
            raise InputError("errors.no_such_file").at(str(path))
        self._local = threading.local()
        self.digest: str = self._query("SELECT digest FROM contents")[0][0]
        self._version = int(self._query("PRAGMA user_version")[0][0])
        self._url = _URL if self._version > 1 else "''"
        self.has_statutes = self._version > 1 and bool(
            self._query("SELECT 1 FROM articles LIMIT 1")
        )
        if not (self.has_statutes or self._query("SELECT 1 FROM records LIMIT 1")):
            raise InputError("index.empty").at(str(path))
        self.articles = lru_cache(_MOST_CACHED)(self._articles)
        self.statements = lru_cache(_MOST_CACHED)(self._statements)

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return Index, (self.path.absolute(),)

    def contents(self) -> Contents:
        """What it holds, and since when."""
        with as_input_errors(self.path):
            return read_contents(self._connection(), self._version)

    def sources(self) -> dict[str, int]:
        """Each source that was downloaded, and how many articles, entries or decisions it gave."""
        sql = (
            "SELECT source, count(DISTINCT subject) FROM downloads JOIN origins USING (file)"
            " GROUP BY source"
        )
        return {name: int(count) for name, count in self._query(sql)} if self._version > 1 else {}

    def find(self, key: str) -> Sequence[Decision]:
        """The records that have a reference with this key."""
        return self._records("keys JOIN records AS own ON id = keys.record WHERE key = ?", key)

    def led_by(self, key: str) -> Sequence[Decision]:
        """The temas whose leading case has this key."""
        return self.find(LEADS + key)

    def _statements(self, series: str, court: str | None) -> Sequence[Decision]:
        prefix = fold(series).replace(" ", "_")
        records = self._records(
            "keys JOIN records AS own ON id = keys.record WHERE key > ? AND key < ? ORDER BY key",
            f"{prefix}:",
            f"{prefix};",
        )
        # A label names no court if that is not known, or if only the STF has its series.
        named = "" if series == "Súmula Vinculante" else court or ""
        return [record for record in records if record.label.partition("/")[2] == named]

    def _articles(self, key: str) -> Sequence[Article]:
        sql = (
            f"SELECT statute, number, text, former, {self._url} FROM articles AS own"
            " WHERE key = ? ORDER BY number"
        )
        return [Article(*row) for row in self._query(sql, key)] if self.has_statutes else []

    def digests(self) -> list[str]:
        """A name for each record that does not depend on the order in which they were added."""
        found = self._query("SELECT hex(digest) FROM records ORDER BY digest")
        return [digest for (digest,) in found]

    def record(self, digest: str) -> Decision:
        """The record with one of the `digests`."""
        return self._records("records AS own WHERE digest = ?", bytes.fromhex(digest))[0]

    def may_hold(self, quote: Document) -> Iterator[Decision]:
        """The records worth searching for a quote, the likeliest first."""
        seen = set()
        for query in _queries(quote):
            for id, record, url in self._query(
                f"SELECT id, record, {self._url}"
                " FROM words CROSS JOIN records AS own ON id = words.rowid"
                f" WHERE words MATCH ? LIMIT {_MOST_HITS}",
                query,
            ):
                if id not in seen:
                    seen.add(id)
                    yield replace(decoded(record), url=url)

    def _records(self, clauses: str, *values: str | bytes) -> list[Decision]:
        """`clauses` follow FROM, and call the table of records `own`."""
        found = self._query(f"SELECT own.record, {self._url} FROM {clauses}", *values)
        return [replace(decoded(record), url=url) for record, url in found]

    def _query(self, sql: str, *values: str | bytes) -> list[tuple[str, ...]]:
        with as_input_errors(self.path):
            return self._connection().execute(sql, values).fetchall()

    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            # Not read-only: after an interrupted write, the next reader rolls it back.
            connection = sqlite3.connect(
                f"{self.path.absolute().as_uri()}?mode=rw", uri=True, check_same_thread=False
            )
            weakref.finalize(self, connection.close)
            version_of(connection, self.path)
            self._local.connection = connection
        opened: sqlite3.Connection = self._local.connection
        return opened


def _queries(quote: Document) -> Iterator[str]:
    """The whole quote; then short runs of it, since a record's words may be glued or split."""
    pieces = [search_words(quote.span_of_words(*piece).text) for piece in quote.wording.pieces()]
    longest = max(pieces, key=len, default=[])
    if not longest:
        return
    whole = " AND ".join(_phrase(words[:_LONGEST_PHRASE]) for words in pieces[:8] if words)
    yield f"summary: ({whole})"
    starts = {
        0,
        max(len(longest) // 2 - _SHORT_PHRASE // 2, 0),
        max(len(longest) - _SHORT_PHRASE, 0),
    }
    runs = [_phrase(longest[start : start + _SHORT_PHRASE]) for start in sorted(starts)]
    yield from (f"summary: {run}" for run in runs)
    yield f"text: ({whole})"
    yield from (f"text: {run}" for run in runs)


def _phrase(words: list[str]) -> str:
    return f'"{" ".join(words)}"'
