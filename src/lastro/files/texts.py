"""The input of `lastro facts`: rows of text, one document, or a folder of documents."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lastro._errors import InputError
from lastro.files.column_map import ColumnMap
from lastro.files.documents import DOCUMENT_SUFFIXES, read_document
from lastro.files.fields import Fields, headers_for
from lastro.files.folder import files_under
from lastro.files.inputs import Input
from lastro.files.records import TABLE_SUFFIXES, NoHeader, Record, read_records
from lastro.files.rows import BadRow, parse_rows

_HEADERS = headers_for(["text"])


class TextRow(NamedTuple):
    id: str | int
    text: str
    language: str | None
    meta: dict[str, Any]


class Texts:
    def __init__(self, path: Path, columns: ColumnMap | None = None) -> None:
        self._folder = path if path.is_dir() else None
        self._file = None if self._folder else Input(path, columns)
        self.name = self._file.name if self._file else str(path)

    def __iter__(self) -> Iterator[TextRow | BadRow]:
        if self._file:
            yield from parse_rows(_records(self._file), _parse, self.name)
        for name, file in self._documents():
            try:
                yield TextRow(name, read_document(file).text, None, {})
            except InputError as error:
                yield BadRow(name, name, error)

    def digest(self) -> str:
        if self._file:
            return self._file.digest
        return hashlib.sha256("".join(f.digest for _, f in self._documents()).encode()).hexdigest()

    def _documents(self) -> Iterator[tuple[str, Input]]:
        if self._folder:
            for path in files_under(self._folder):
                yield path.relative_to(self._folder).as_posix(), Input(path)


def _records(file: Input) -> Iterator[Record]:
    if file.suffix not in DOCUMENT_SUFFIXES or (file.columns and file.suffix == ".txt"):
        try:
            yield from read_records(file, _HEADERS)
            return
        except NoHeader:
            if file.suffix in TABLE_SUFFIXES or file.columns:
                raise
    yield Record(1, {"id": Path(file.name).name, "text": read_document(file).text})


def _parse(id: str | int, fields: Fields) -> TextRow:
    text = fields.text("text")
    if text is None:
        raise InputError("errors.no_text")
    return TextRow(id, text, fields.language(), fields.rest())
