"""The index: one SQLite file. docs/formats.md describes its tables."""

import hashlib
import re
import sqlite3
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from os import PathLike
from pathlib import Path

import msgspec

from lastro._errors import InputError
from lastro.corpus.contents import Contents, HeldStatute, describe
from lastro.documents.document import Document
from lastro.law.decisions.records import Decision, Precedent, citable
from lastro.law.statutes.articles import Article
from lastro.text.folding import fold

FORMAT_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"Lstr")
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = 1;
CREATE TABLE records (id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, record TEXT NOT NULL);
CREATE TABLE keys (key TEXT, record INTEGER REFERENCES records, PRIMARY KEY (key, record))
    WITHOUT ROWID;
CREATE VIRTUAL TABLE words USING fts5(summary, text, content='');
CREATE TABLE contents (digest TEXT NOT NULL);
INSERT INTO contents VALUES ('0');
COMMIT;
"""
# What version 2 adds. An index of version 1 is read as it is, and gains this when it is added to.
_ARTICLES = """
CREATE TABLE articles (key TEXT, number TEXT, statute TEXT NOT NULL, text TEXT NOT NULL,
    former TEXT NOT NULL, PRIMARY KEY (key, number))
"""
_LEADS = "leads:"
# Words that nearly every record has would make a search as slow as the index is large.
# This list is part of the format.
_SEARCH_WORD = re.compile(r"\b(?!(?:que|dos|das|com|por|para|pelo|pela|art)\b)[a-z0-9]{3,}")
_LONGEST_PHRASE = 60
_SHORT_PHRASE = 4
_MOST_HOLDERS = 12
# How many statutes, and how many catalogues, stay in memory.
_MOST_KEPT = 32
# In bytes: the start of a record, which holds all its numbers.
_HEAD = 2048
_STATEMENTS = tuple(f'{{"numbers":["{series}'.encode() for series in ("Súmula", "Tema"))
_DECISIONS, _PRECEDENTS = msgspec.json.Decoder(Decision), msgspec.json.Decoder(Precedent)


def _decoded(record: str) -> Decision:
    return (_PRECEDENTS if '"leading_cases":' in record else _DECISIONS).decode(record)


def _described(connection: sqlite3.Connection) -> Contents:
    """Reads only the head of a case's record, which has its numbers."""

    def records() -> Iterator[tuple[Decision, str | None]]:
        for (id,) in connection.execute("SELECT id FROM records"):
            with connection.blobopen("records", "record", id, readonly=True) as blob:
                head = blob.read(_HEAD)
                is_a_statement = head.startswith(_STATEMENTS)
                whole = head + blob.read() if is_a_statement else head.partition(b"]")[0] + b"]}"
            yield _decoded(whole.decode()), None

    sql = "SELECT max(statute), count(*) FROM articles GROUP BY key"
    has_articles = connection.execute("PRAGMA user_version").fetchone()[0] > 1
    statutes = connection.execute(sql).fetchall() if has_articles else []
    return describe(records(), (HeldStatute(*row) for row in statutes))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        not_ours = error.sqlite_errorcode == sqlite3.SQLITE_NOTADB
        key = "index.not_an_index" if not_ours else "index.failed"
        raise InputError(key, reason=str(error)).at(str(path)) from None


def _require_our_format(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise InputError("index.not_an_index").at(str(path))
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if not 1 <= version <= FORMAT_VERSION:
        raise InputError("index.newer_format", version=version).at(str(path))


class Index:
    """An index to read from, in any thread or process."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        if not self.path.is_file():
            raise InputError("errors.no_such_file").at(str(path))
        self._local = threading.local()
        self.digest: str = self._query("SELECT digest FROM contents")[0][0]
        has_the_table = int(self._query("PRAGMA user_version")[0][0]) > 1
        self.has_statutes = has_the_table and bool(self._query("SELECT key FROM articles LIMIT 1"))
        self.articles = lru_cache(_MOST_KEPT)(self._articles)
        self.statements = lru_cache(_MOST_KEPT)(self._statements)

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return Index, (self.path.absolute(),)

    def contents(self) -> Contents:
        """What it holds, and since when."""
        with _explained(self.path):
            return _described(self._connection())

    def find(self, key: str) -> Sequence[Decision]:
        found = self._query(
            "SELECT records.record FROM keys JOIN records ON id = keys.record WHERE key = ?", key
        )
        return [_decoded(record) for (record,) in found]

    def led_by(self, key: str) -> Sequence[Decision]:
        """The temas whose leading case has this key."""
        return self.find(_LEADS + key)

    def _statements(self, series: str, court: str | None) -> Sequence[Decision]:
        prefix = fold(series).replace(" ", "_")
        found = self._query(
            "SELECT records.record FROM keys JOIN records ON id = keys.record"
            " WHERE key > ? AND key < ? ORDER BY key",
            f"{prefix}:",
            f"{prefix};",
        )
        # A label names no court if that is not known, or if only the STF has its series.
        named = "" if series == "Súmula Vinculante" else court or ""
        records = (_decoded(record) for (record,) in found)
        return [own for own in records if own.label.partition("/")[2] == named]

    def _articles(self, key: str) -> Sequence[Article]:
        sql = "SELECT statute, number, text, former FROM articles WHERE key = ? ORDER BY number"
        return [Article(*row) for row in self._query(sql, key)] if self.has_statutes else []

    def digests(self) -> list[str]:
        """A name for each record that does not depend on the order in which they were added."""
        found = self._query("SELECT hex(digest) FROM records ORDER BY digest")
        return [digest for (digest,) in found]

    def record(self, digest: str) -> Decision:
        found = self._query("SELECT record FROM records WHERE digest = ?", bytes.fromhex(digest))
        return _decoded(found[0][0])

    def may_hold(self, quote: Document) -> Iterator[Decision]:
        seen = set()
        for query in _queries(quote):
            for id, record in self._query(
                "SELECT id, record FROM records WHERE id IN"
                f" (SELECT rowid FROM words WHERE words MATCH ? LIMIT {_MOST_HOLDERS})",
                query,
            ):
                if id not in seen:
                    seen.add(id)
                    yield _decoded(record)

    def _query(self, sql: str, *values: str | bytes) -> list[tuple[str, ...]]:
        with _explained(self.path):
            return self._connection().execute(sql, values).fetchall()

    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            # Not read-only: after an interrupted write, the next reader rolls it back.
            connection = sqlite3.connect(
                f"{self.path.absolute().as_uri()}?mode=rw", uri=True, check_same_thread=False
            )
            weakref.finalize(self, connection.close)
            _require_our_format(connection, self.path)
            self._local.connection = connection
        own: sqlite3.Connection = self._local.connection
        return own


def _queries(quote: Document) -> Iterator[str]:
    """The whole quote; then short runs of it, since a record's words may be glued or split."""
    pieces = [_search_words(quote.span_of_words(*piece).text) for piece in quote.wording.pieces()]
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


def _search_words(text: str) -> list[str]:
    return _SEARCH_WORD.findall(fold(text))


def _phrase(words: list[str]) -> str:
    return f'"{" ".join(words)}"'


class IndexWriter:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.contents = int(connection.execute("SELECT digest FROM contents").fetchone()[0], 16)

    def add(self, record: Decision | Article) -> bool:
        """Whether the record was new."""
        return self._add_article(record) if isinstance(record, Article) else self._add(record)

    def _add_article(self, article: Article) -> bool:
        """A new wording replaces the old."""
        execute, place = self._connection.execute, (article.key, article.number)
        sql = "SELECT statute, number, text, former FROM articles WHERE key = ? AND number = ?"
        older = [Article(*row) for row in execute(sql, place)]
        if article in older:
            return False
        execute(
            "INSERT OR REPLACE INTO articles VALUES (?, ?, ?, ?, ?)",
            (*place, article.statute, article.text, article.former),
        )
        for own in (*older, article):
            self.contents ^= int.from_bytes(hashlib.sha256(msgspec.json.encode(own)).digest())
        return True

    def _add(self, decision: Decision) -> bool:
        """Two records of one decision that differ are both kept."""
        record = msgspec.json.encode(decision)
        digest = hashlib.sha256(record).digest()
        execute = self._connection.execute
        if execute("SELECT 1 FROM records WHERE digest = ?", (digest,)).fetchone():
            return False
        id = execute("INSERT INTO records VALUES (NULL, ?, ?)", (digest, record.decode())).lastrowid
        leading = decision.leading_cases if isinstance(decision, Precedent) else ()
        leads = {_LEADS + reference.key for case in leading for reference in citable(case)}
        for key in leads.union(reference.key for reference in decision.references):
            execute("INSERT INTO keys VALUES (?, ?)", (key, id))
        summary = " ".join(_search_words(f"{decision.ementa}\n{decision.ruling}"))
        text = " ".join(_search_words(decision.text))
        execute("INSERT INTO words (rowid, summary, text) VALUES (?, ?, ?)", (id, summary, text))
        self.contents ^= int.from_bytes(digest)  # the same whatever the order of the records
        return True

    def __len__(self) -> int:
        sql = "SELECT (SELECT count(*) FROM records) + (SELECT count(*) FROM articles)"
        count: int = self._connection.execute(sql).fetchone()[0]
        return count


@contextmanager
def writing(path: Path) -> Iterator[IndexWriter]:
    """One transaction: a run that stops early adds nothing, and the index stays as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _explained(path), closing(sqlite3.connect(path, isolation_level=None)) as connection:
        if not connection.execute("PRAGMA page_count").fetchone()[0]:
            connection.executescript(_SCHEMA)
        _require_our_format(connection, path)
        connection.execute("BEGIN IMMEDIATE")
        if connection.execute("PRAGMA user_version").fetchone()[0] == 1:
            connection.execute(_ARTICLES)
            connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        writer = IndexWriter(connection)
        before = writer.contents
        yield writer
        if writer.contents != before:
            connection.execute("UPDATE contents SET digest = ?", (f"{writer.contents:x}",))
        connection.execute("COMMIT")
