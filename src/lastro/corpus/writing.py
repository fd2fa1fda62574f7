"""Add to an index in one transaction: a run that fails or is stopped leaves all as it was."""

import hashlib
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import msgspec

from lastro.corpus import schema
from lastro.corpus.origins import Download, FileEntry, Origins
from lastro.law.decisions.records import Decision, Precedent, citable
from lastro.law.statutes.articles import Article


class IndexWriter:
    """Takes each file's records, and then the file that gave them."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._execute = connection, connection.execute
        self._origins, self._changes_before = Origins(connection), connection.total_changes
        self.digest = int(self._execute("SELECT digest FROM contents").fetchone()[0], 16)
        self.has_read_any = False

    def add(self, record: Decision | Article) -> bool:
        """Add a record of the file that is being read. Returns whether it was new."""
        entry, is_new = self._store(record)
        self._origins.add(entry)
        return is_new

    @property
    def has_changed_any(self) -> bool:
        """Whether anything was written to the index."""
        changes = self._connection.total_changes - self._origins.temporary_changes
        return changes != self._changes_before

    def end_file(self, path: Path, is_whole: bool) -> int:
        """Remove what only an earlier version of the file gave, and return how many records."""
        return sum(map(self._remove, self._origins.note(path, is_whole)))

    def replace_source(
        self, source: str, pages: Mapping[Download, Sequence[Decision | Article]], is_revised: bool
    ) -> None:
        """Hold these pages' records in place of all that the source gave before.

        `is_revised` if its publisher changes it over time, as it does a statute.
        """
        entries = {page: [self._store(own)[0] for own in pages[page]] for page in pages}
        for digest in self._origins.note_downloads(source, entries, is_revised):
            self._remove(digest)

    def _store(self, record: Decision | Article) -> tuple[FileEntry, bool]:
        fields = msgspec.structs.asdict(record)
        del fields["url"]  # It is the download's, and the same record may come from a file too.
        encoded = msgspec.json.encode(fields)
        digest = hashlib.sha256(encoded).digest()
        entry = _entry(record, digest)
        self.has_read_any = True
        table = "articles" if isinstance(record, Article) else "records"
        if self._execute(f"SELECT 1 FROM {table} WHERE digest = ?", (digest,)).fetchone():
            return entry, False
        if isinstance(record, Article):
            self._add_article(record, digest)
        else:
            self._add_decision(record, digest, encoded.decode())
        self.digest ^= int.from_bytes(digest)  # the same whatever the order of the records
        return entry, True

    def _add_article(self, article: Article, digest: bytes) -> None:
        """A new wording replaces the old, from whichever file."""
        place = (article.key, article.number)
        sql = "SELECT digest FROM articles WHERE key = ? AND number = ?"
        for (older,) in self._execute(sql, place).fetchall():
            self._remove(older)
        self._execute(
            "INSERT INTO articles VALUES (?, ?, ?, ?, ?, ?)",
            (*place, digest, article.statute, article.text, article.former),
        )

    def _add_decision(self, decision: Decision, digest: bytes, record: str) -> None:
        summary = " ".join(schema.search_words(f"{decision.ementa}\n{decision.ruling}"))
        text = " ".join(schema.search_words(decision.text))
        # `words` keeps the rows of removed records, so its next number is one that none has had.
        sql = "INSERT INTO words (summary, text) VALUES (?, ?)"
        id = self._execute(sql, (summary, text)).lastrowid
        self._execute("INSERT INTO records VALUES (?, ?, ?)", (id, digest, record))
        leading = decision.leading_cases if isinstance(decision, Precedent) else ()
        leads = {schema.LEADS + reference.key for case in leading for reference in citable(case)}
        for key in leads.union(reference.key for reference in decision.references):
            self._execute("INSERT INTO keys VALUES (?, ?)", (key, id))

    def _remove(self, digest: bytes) -> bool:
        sql = "DELETE FROM keys WHERE record = (SELECT id FROM records WHERE digest = ?)"
        self._execute(sql, (digest,))
        for table in ("records", "articles"):
            if self._execute(f"DELETE FROM {table} WHERE digest = ?", (digest,)).rowcount:
                self.digest ^= int.from_bytes(digest)
                return True
        return False

    def __len__(self) -> int:
        sql = "SELECT (SELECT count(*) FROM records) + (SELECT count(*) FROM articles)"
        count: int = self._execute(sql).fetchone()[0]
        return count


def _entry(record: Decision | Article, digest: bytes) -> FileEntry:
    if isinstance(record, Article):
        subject, words = f"{record.key}, {record.number}", record.text
    else:
        reference = record.references[0]
        subject = " ".join((*getattr(reference, "chain", ()), reference.key, reference.court or ""))
        words = record.ementa or record.ruling or record.text
    return FileEntry(digest, subject, hashlib.sha256(words.encode()).digest()[:8] if words else b"")


@contextmanager
def writing(path: Path) -> Iterator[IndexWriter]:
    """A writer for an index, whose work is committed at the end if it read any record.

    A new index has another name until it is whole.
    """
    real = path.resolve()
    is_new = not (real.exists() and (real.is_dir() or real.stat().st_size))
    draft = real.with_name(f".{real.name}.partial") if is_new else real
    with schema.as_input_errors(path), ExitStack() as undo:
        for folder in reversed([parent for parent in real.parents if not parent.exists()]):
            folder.mkdir(exist_ok=True)
            undo.callback(_remove_if_empty, folder)
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            if is_new:  # Only now, with the lock held, is the draft this run's to remove.
                undo.callback(draft.unlink, missing_ok=True)
            schema.bring_up_to_date(connection, path, is_new)
            writer = IndexWriter(connection)
            yield writer
            if not writer.has_read_any:
                return
            if writer.has_changed_any:
                schema.store_contents(connection, writer.digest)
            connection.execute("COMMIT")
        if is_new:
            # SQLite would roll the journal of a deleted index back into this one.
            Path(f"{real}-journal").unlink(missing_ok=True)
            draft.replace(real)
        undo.pop_all()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
