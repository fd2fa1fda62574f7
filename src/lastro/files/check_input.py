"""The input of `lastro check`: a table of rows, or one document."""

import re
from collections.abc import Iterator
from pathlib import Path

from lastro._errors import InputError
from lastro.answers.rows import Row
from lastro.documents.layout import Layout
from lastro.files.claims import CLAIM_HEADERS
from lastro.files.documents import DOCUMENT_SUFFIXES, read_document
from lastro.files.fields import plain_name
from lastro.files.folder import SourceFolder
from lastro.files.inputs import Input
from lastro.files.records import TABLE_SUFFIXES, Record, read_records
from lastro.files.tools.batches import with_replies


def as_document(file: Input) -> Layout | None:
    """The file's text, unless it is a table. Text and standard input may be either."""
    may_be_either = file.suffix == ".txt" or file.suffix not in DOCUMENT_SUFFIXES
    if file.suffix in TABLE_SUFFIXES or (may_be_either and _is_a_table(file)):
        return None
    return read_whole(file)


def read_whole(file: Input) -> Layout:
    """A document's text, which must not be empty."""
    layout = read_document(file)
    if not layout.text.strip():
        raise InputError("documents.empty").at(file.name)
    return layout


def _is_a_table(file: Input) -> bool:
    """A line of a document may happen to be "Contexto"; a header names two columns at least."""
    if file.columns:
        return True
    with file.open() as text:
        start = text.read(10_000)
    lines = (re.split(r"[,;\t|]", line) for line in start.splitlines()[:30])
    named = (CLAIM_HEADERS.intersection(map(plain_name, cells)) for cells in lines)
    return bool(re.match(r"\s*(?:\{|\[\s*[{\]])", start)) or any(len(known) > 1 for known in named)


def claim_records(file: Input, replies: Input | None = None) -> Iterator[Record]:
    """The file's records. With `replies`, a batch's output, each has its answer from there."""
    records = read_records(file, CLAIM_HEADERS)
    return with_replies(records, replies) if replies else records


def document_row(
    file: Input, layout: Layout, sources: SourceFolder | None, has_an_index: bool
) -> Row:
    """The row that checks a document against its cited case law or, with no index, all files."""
    names = () if has_an_index or not sources else tuple(sources.other_than(layout))
    if not has_an_index and not names:
        if sources:
            raise InputError("output.no_sources").at(str(sources.folder))
        raise InputError("errors.nothing_to_check_against").at(file.name)
    return Row(Path(file.name).name, (), sources=names, prose=layout, answer=layout)
