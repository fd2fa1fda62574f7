"""Read files and folders into an index, and count what became of each record."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from lastro._errors import InputError
from lastro.corpus.headings import read_decision
from lastro.corpus.index import IndexWriter, writing
from lastro.corpus.planalto import read_planalto
from lastro.corpus.tables import Columns, rows_in
from lastro.files.column_map import ColumnMap
from lastro.files.documents import DOCUMENT_SUFFIXES, read_document
from lastro.files.folder import files_under
from lastro.files.inputs import Input, without_sheet
from lastro.files.records import TABLE_SUFFIXES, read_records
from lastro.law.decisions.records import Decision
from lastro.law.statutes.articles import Article

_EXAMPLES_OF_A_REASON = 3


@dataclass
class Tally:
    added: int = 0
    already_there: int = 0
    in_the_index: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    # The first few places where each reason came up.
    examples: dict[str, list[InputError]] = field(default_factory=dict)

    def add(self, record: Decision | Article | InputError, writer: IndexWriter) -> None:
        if isinstance(record, InputError):
            self.skipped[record.key] += 1
            examples = self.examples.setdefault(record.key, [])
            if len(examples) < _EXAMPLES_OF_A_REASON:
                examples.append(record)
        elif writer.add(record):
            self.added += 1
        else:
            self.already_there += 1


def add_records(index: Path, records: Iterable[Decision | Article | InputError]) -> Tally:
    tally = Tally()
    with writing(index) as writer:
        for record in records:
            tally.add(record, writer)
        tally.in_the_index = len(writer)
    return tally


def files_named(paths: Iterable[Path], index: Path) -> list[Path]:
    files: list[Path] = []
    for path in paths:
        if not without_sheet(path)[0].exists() and str(path) != "-":
            raise InputError("errors.no_such_file").at(str(path))
        files += files_under(path) if path.is_dir() else [path]
    own = (index.resolve(), Path(f"{index.resolve()}-journal"))
    return [file for file in files if file.resolve() not in own]


def records_in(
    files: Iterable[Path], columns: Columns
) -> Iterator[Decision | Article | InputError]:
    """Each record, or the reason why a record or a whole file is skipped."""
    for path in files:
        try:
            yield from _records(Input(path, ColumnMap(columns.mapped)), columns)
        except InputError as error:
            yield error.at(str(path), error.line)


def _records(file: Input, columns: Columns) -> Iterator[Decision | Article | InputError]:
    if file.suffix in (".html", ".htm") and (articles := read_planalto(file.text)):
        yield from articles
        return
    if file.suffix in DOCUMENT_SUFFIXES:
        document = read_document(file)
        decision = read_decision(document.text, document.page_starts)
        yield decision or InputError("index.no_heading").at(file.name)
        return
    if file.suffix not in TABLE_SUFFIXES and str(file.path) != "-":
        raise InputError("index.unknown_file")
    records = read_records(file, columns.headers)
    first = next(records, None)
    if first is None:
        raise InputError("errors.no_rows")
    for line, value in chain([first], records):
        try:
            if isinstance(value, InputError):
                raise value
            for row in rows_in(value):
                yield columns.record(row, file.path.name)
        except InputError as error:
            yield error.at(file.name, line)
