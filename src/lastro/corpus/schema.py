"""The index's format: one SQLite file, with its version in `user_version`.

records      each decision, súmula or tema as JSON, with its SHA-256
articles     each article under its statute's key, with its text and former wordings
keys         each number's look-up key, such as `resp:9100001`; `leads:` marks a tema's leading case
words        an FTS5 index of the folded texts, to find who else holds a quote
contents     a digest of all the records, for a run's signature
files        each file that was indexed; `origins` has the records that it gave, and when
downloads    a fetched file's address, date and SHA-256
description  what the index holds, as JSON, for `coverage`

Version 1 has only records, keys, words and contents. No release wrote version 2.
"""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from lastro._errors import InputError
from lastro.corpus.contents import Contents, Fetched, HeldStatute, describe
from lastro.corpus.litigants import DecisionWithParties
from lastro.law.decisions.records import Decision, Precedent, ScannedDecision
from lastro.text.folding import fold

# Version 2 was in no release.
_FORMAT_VERSION, _OLDER_VERSION = 3, 1
# Before a case's key, it makes that of the temas which the case leads.
LEADS = "leads:"
_APPLICATION_ID = int.from_bytes(b"Lstr")
_VERSION_1 = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = 1;
CREATE TABLE records (id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, record TEXT NOT NULL);
CREATE TABLE keys (key TEXT, record INTEGER REFERENCES records, PRIMARY KEY (key, record))
    WITHOUT ROWID;
CREATE VIRTUAL TABLE words USING fts5(summary, text, content='');
CREATE TABLE contents (digest TEXT NOT NULL);
INSERT INTO contents VALUES ('0')
"""
# An index of version 1 is read as it is, and gains this when it is added to.
_VERSION_3 = """
PRAGMA user_version = 3;
CREATE TABLE articles (key TEXT, number TEXT, digest BLOB NOT NULL UNIQUE, statute TEXT NOT NULL,
    text TEXT NOT NULL, former TEXT NOT NULL, PRIMARY KEY (key, number));
CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY, path BLOB NOT NULL, name BLOB NOT NULL,
    sheet TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS origins (file INTEGER REFERENCES files, digest BLOB,
    subject TEXT NOT NULL, wording BLOB NOT NULL, indexed TEXT NOT NULL, PRIMARY KEY (file, digest))
    WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS downloads (file INTEGER PRIMARY KEY REFERENCES files,
    source TEXT NOT NULL, url TEXT NOT NULL, fetched TEXT NOT NULL, sha256 TEXT NOT NULL,
    is_revised INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS description (contents TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS files_by_path ON files (path);
CREATE INDEX IF NOT EXISTS origins_by_digest ON origins (digest);
CREATE INDEX IF NOT EXISTS origins_by_subject ON origins (subject);
CREATE INDEX IF NOT EXISTS keys_by_record ON keys (record)
"""
# Words that nearly every record has would make a search as slow as the index is large.
# This list is part of the format.
_SEARCH_WORD = re.compile(r"\b(?!(?:que|dos|das|com|por|para|pelo|pela|art)\b)[a-z0-9]{3,}")
# In bytes: the start of a record, which holds all its numbers.
_HEAD = 2048
_STATEMENTS = tuple(f'{{"numbers":["{series}'.encode() for series in ("Súmula", "Tema"))
_DECISIONS = msgspec.json.Decoder(Decision)
# The other kinds of record, each under a key that only it has.
_KINDS: dict[str, msgspec.json.Decoder[Any]] = {
    '"leading_cases":': msgspec.json.Decoder(Precedent),
    '"appellant":': msgspec.json.Decoder(DecisionWithParties),
    '"ocr_pages":': msgspec.json.Decoder(ScannedDecision),
}


def decoded(record: str) -> Decision:
    """A record, from its JSON."""
    decoder = next((decoder for key, decoder in _KINDS.items() if key in record), _DECISIONS)
    decision: Decision = decoder.decode(record)
    return decision


def search_words(text: str) -> list[str]:
    """The words of a text as the table `words` has them."""
    return _SEARCH_WORD.findall(fold(text))


@contextmanager
def as_input_errors(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ours."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        not_ours = error.sqlite_errorcode == sqlite3.SQLITE_NOTADB
        key = "index.not_an_index" if not_ours else "index.failed"
        raise InputError(key, reason=str(error)).at(str(path)) from None


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """The index's format version. Raises InputError unless it is an index that we can read."""
    if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise InputError("index.not_an_index").at(str(path))
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version not in (_FORMAT_VERSION, _OLDER_VERSION):
        key = "index.newer_format" if version > _FORMAT_VERSION else "index.unreleased_format"
        raise InputError(key, version=version).at(str(path))
    return version


def bring_up_to_date(connection: sqlite3.Connection, path: Path, is_new: bool) -> None:
    """Create the tables that it lacks, within the open transaction."""
    is_blank = is_new and not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    version = 0 if is_blank else version_of(connection, path)
    for script in (_VERSION_1, _VERSION_3)[version:]:
        for statement in script.split(";"):  # `executescript` would commit.
            connection.execute(statement)


def store_contents(connection: sqlite3.Connection, digest: int) -> None:
    """Store the digest of all the records, and their description."""
    connection.execute("UPDATE contents SET digest = ?", (f"{digest:x}",))
    indexed = "(SELECT max(indexed) FROM origins WHERE origins.digest = own.digest)"
    records = connection.execute(f"SELECT id, {indexed} FROM records AS own")
    sql = f"SELECT max(statute), count(*), max({indexed}) FROM articles AS own GROUP BY key"
    statutes = [HeldStatute(*row) for row in connection.execute(sql)]
    contents = describe(((_head(connection, id), day) for id, day in records), statutes)
    contents = msgspec.structs.replace(contents, fetched=_fetched(connection))
    connection.execute("DELETE FROM description")
    sql = "INSERT INTO description VALUES (?)"
    connection.execute(sql, (msgspec.json.encode(contents).decode(),))


def _fetched(connection: sqlite3.Connection) -> Fetched | None:
    """A decision does not age as a statute does, so it counts only if there is nothing else."""
    sql = "SELECT min(fetched), max(fetched) FROM downloads GROUP BY is_revised"
    days = connection.execute(f"{sql} ORDER BY is_revised DESC").fetchone()
    return Fetched(*days) if days else None


def read_contents(connection: sqlite3.Connection, version: int) -> Contents:
    """What the index holds. Version 1 stores no description, and no dates of indexing."""
    if version > 1:
        (stored,) = connection.execute("SELECT contents FROM description").fetchone()
        return msgspec.json.decode(stored, type=Contents)
    ids = connection.execute("SELECT id FROM records")
    return describe(((_head(connection, id), None) for (id,) in ids), ())


def _head(connection: sqlite3.Connection, id: int) -> Decision:
    """A súmula or a tema whole. Of a case, which may run to megabytes, only its numbers."""
    with connection.blobopen("records", "record", id, readonly=True) as blob:
        head = blob.read(_HEAD)
        if head.startswith(_STATEMENTS):
            return decoded((head + blob.read()).decode())
    return decoded(head.partition(b"]")[0].decode() + "]}")
