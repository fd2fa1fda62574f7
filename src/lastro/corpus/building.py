"""Read files and folders into an index, and count what became of each record."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict

from lastro._errors import InputError
from lastro.corpus.court_pages import may_be_the_booklet, rows_of_booklet, rows_of_page
from lastro.corpus.headings import read_decision
from lastro.corpus.planalto import read_planalto
from lastro.corpus.tables import UNREAD_DATE, Columns, rows_in
from lastro.corpus.writing import writing
from lastro.files.column_map import ColumnMap
from lastro.files.documents import DOCUMENT_SUFFIXES, read_document
from lastro.files.inputs import Input, without_sheet
from lastro.files.listing import files_under
from lastro.files.records import TABLE_SUFFIXES, Record, read_records
from lastro.law.decisions.records import Decision, ScannedDecision
from lastro.law.statutes.articles import Article
from lastro.results.messages import page_ranges

_EXAMPLES_OF_A_REASON = 3
_PAGE_SUFFIXES = (".html", ".htm", ".asp")
_RecordOrError = Decision | Article | InputError


class EndOfFile(NamedTuple):
    """Follows a file's last record. It `is_whole` unless an error cut its reading short."""

    path: Path
    is_whole: bool


@dataclass
class IndexingCounts:
    """What became of the records, and of the dates in them."""

    added: int = 0
    already_there: int = 0
    # Those that only an earlier version of their file had.
    removed: int = 0
    in_the_index: int = 0
    unread_dates: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    # The first few places where each reason came up.
    examples: dict[str, list[InputError]] = field(default_factory=dict)

    def note(self, error: InputError) -> None:
        """Count a record or a file that is skipped, or a date that is left out."""
        if error.key == UNREAD_DATE:
            self.unread_dates += 1
        else:
            self.skipped[error.key] += 1
        examples = self.examples.setdefault(error.key, [])
        if len(examples) < _EXAMPLES_OF_A_REASON:
            examples.append(error)


class RecordReader:
    """Each record of some files, or the reason why a date, a record or a file is left out."""

    def __init__(self, files: Iterable[Path], columns: Columns) -> None:
        self._files, self._columns = list(files), columns

    def __iter__(self) -> Iterator[_RecordOrError]:
        return (item for item in self.with_ends() if not isinstance(item, EndOfFile))

    def with_ends(self) -> Iterator[_RecordOrError | EndOfFile]:
        """The same, with each file's end after its records."""
        for path in self._files:
            try:
                yield from _records(Input(path, ColumnMap(self._columns.mapped)), self._columns)
            except InputError as error:
                yield error.at(str(path), error.line)
                yield EndOfFile(path, is_whole=False)
            else:
                yield EndOfFile(path, is_whole=True)


def add_records(
    index: Path, records: RecordReader, watch: Callable[[Iterator[Any]], Iterator[Any]] = iter
) -> IndexingCounts:
    """Add to an index, or create it, and return what became of the records.

    `watch` passes the records on, and may show the progress.
    """
    counts = IndexingCounts()
    with writing(index) as writer:
        for record in watch(records.with_ends()):
            if isinstance(record, EndOfFile):
                counts.removed += writer.end_file(*record)
            elif isinstance(record, InputError):
                counts.note(record)
            elif writer.add(record):
                counts.added += 1
            else:
                counts.already_there += 1
        counts.in_the_index = len(writer)
    return counts


def files_named(paths: Iterable[Path], index: Path) -> list[Path]:
    """The files among some paths and under them, less the index's own."""
    files: list[Path] = []
    for path in paths:
        if not without_sheet(path)[0].exists() and str(path) != "-":
            raise InputError("errors.no_such_file").at(str(path))
        files += files_under(path) if path.is_dir() else [path]
    index_files = (index.resolve(), Path(f"{index.resolve()}-journal"))
    return [file for file in files if file.resolve() not in index_files]


def _records(file: Input, columns: Columns) -> Iterator[_RecordOrError]:
    if _is_a_page(file):
        if articles := read_planalto(file.text):
            yield from articles
            return
        if rows := rows_of_page(file.text):
            yield from _from_rows(file, ((None, row) for row in rows), columns)
            return
    if file.suffix in DOCUMENT_SUFFIXES:
        document = read_document(file)
        if file.suffix == ".pdf" and may_be_the_booklet(document.text):
            from lastro.files.documents.pdf import read_every_line

            # A súmula's title at the top of a page has been dropped as a running head.
            if rows := rows_of_booklet(read_every_line(file)):
                yield from _from_rows(file, ((None, row) for row in rows), columns)
                return
        if document.unread_pages:  # A quote from one of them would be called invented.
            raise InputError("documents.unread_pages", pages=page_ranges(document.unread_pages))
        decision = read_decision(document.text, document.page_starts)
        if decision and document.ocr_pages:
            decision = ScannedDecision(
                **asdict(decision),
                ocr_pages=document.ocr_pages,
                unsure_words=tuple(sorted(document.unsure_words)),
            )
        yield decision or InputError("index.no_heading").at(file.name)
        return
    if file.suffix not in TABLE_SUFFIXES and str(file.path) != "-":
        raise InputError("index.unknown_file")
    records = read_records(file, columns.headers)
    first = next(records, None)
    if first is None:
        raise InputError("errors.no_rows")
    yield from _from_rows(file, chain([first], records), columns)


def _is_a_page(file: Input) -> bool:
    """The STF saves a page under the name of a workbook."""
    if file.suffix != ".xls":
        return file.suffix in _PAGE_SUFFIXES
    with file.open_bytes() as content:
        return b"<html" in content.read(1024).lower()


def _from_rows(
    file: Input, rows: Iterable[Record | tuple[None, object]], columns: Columns
) -> Iterator[_RecordOrError]:
    for line, value in rows:
        try:
            if isinstance(value, InputError):
                raise value
            for row in rows_in(value):
                record = columns.record(row, file.path.name)
                yield record
                for notice in columns.unread_dates(row, record):
                    yield notice.at(file.name, line)
        except InputError as error:
            yield error.at(file.name, line)
