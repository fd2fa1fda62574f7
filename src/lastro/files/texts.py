"""The input of `lastro facts`: rows of text, one document, or a folder of documents."""

import hashlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from lastro._errors import InputError
from lastro.files.column_map import ColumnMap
from lastro.files.documents import DOCUMENT_SUFFIXES, read_document
from lastro.files.fields import Fields, headers_for
from lastro.files.inputs import Input
from lastro.files.listing import files_under
from lastro.files.records import TABLE_SUFFIXES, NoHeader, Record, read_records
from lastro.files.rows import BadRow, parse_rows

_HEADERS = headers_for(["text"])


class TextRow(NamedTuple):
    """A text to read facts from."""

    id: str | int
    text: str
    language: str | None
    meta: dict[str, Any]


class Texts:
    """The rows of a table, of one document, or of each document in a folder."""

    def __init__(self, path: Path, columns: ColumnMap | None = None) -> None:
        self._file = None if path.is_dir() else Input(path, columns)
        self._paths = [] if self._file else files_under(path)
        self._whole: str | None = None
        self.name = self._file.name if self._file else str(path)

    def __iter__(self) -> Iterator[TextRow | BadRow]:
        if self._file:
            yield from parse_rows(self._records(self._file), parse_text_row, self.name)
        yield from self._documents

    def digest(self) -> str:
        """The SHA-256 of the input, or of all the folder's files."""
        if self._file:
            return self._file.digest
        return hashlib.sha256("".join(Input(p).digest for p in self._paths).encode()).hexdigest()

    @cached_property
    def _documents(self) -> list[TextRow | BadRow]:
        """Kept, as the rows are gone through twice."""
        rows: list[TextRow | BadRow] = []
        for path in self._paths:
            name = path.relative_to(self.name).as_posix()
            try:
                rows.append(TextRow(name, read_document(Input(path)).text, None, {}))
            except InputError as error:
                rows.append(BadRow(name, name, error))
        return rows

    def _records(self, file: Input) -> Iterator[Record]:
        if file.suffix not in DOCUMENT_SUFFIXES or (file.columns and file.suffix == ".txt"):
            try:
                yield from read_records(file, _HEADERS)
                return
            except NoHeader:
                if file.suffix in TABLE_SUFFIXES or file.columns:
                    raise
        if self._whole is None:
            self._whole = read_document(file).text
        yield Record(1, {"id": Path(file.name).name, "text": self._whole})


def parse_text_row(id: str | int, fields: Fields) -> TextRow:
    """The row's text, language and other fields. Raises InputError if it has no text."""
    text = fields.text("text")
    if text is None:
        raise InputError("errors.no_text")
    return TextRow(id, text, fields.language(), fields.rest())
