"""What the page sends to be checked. It is read in memory, and never written anywhere."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal

import msgspec

from lastro._errors import InputError
from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.files.check_input import read_whole
from lastro.files.documents import DOCUMENT_SUFFIXES
from lastro.files.inputs import SHEET_SUFFIXES, Input
from lastro.service.limits import MOST_FILES

SOURCE_SUFFIXES = (*DOCUMENT_SUFFIXES, *SHEET_SUFFIXES, ".csv", ".tsv")


class File(msgspec.Struct):
    """A dropped file. In JSON its content is in base 64."""

    name: Annotated[str, msgspec.Meta(min_length=1, max_length=500)]
    content: bytes

    @property
    def title(self) -> str:
        """Its name, less any folder."""
        return PureWindowsPath(self.name).name or self.name

    def read(self, suffixes: tuple[str, ...]) -> Layout:
        """Its text and layout. Raises InputError unless it has one of these suffixes."""
        file = Input(Path(self.title), content=self.content)
        if file.suffix not in suffixes:
            raise InputError("documents.save_as_docx").at(self.title)
        return read_whole(file)


class Submission(msgspec.Struct):
    """A text or a file, and what to check it against. `example` is the fictional index."""

    against: Literal["library", "sources", "folder", "example"]
    text: str = ""
    file: File | None = None
    question: str = ""
    source_text: str = ""
    source_files: Annotated[list[File], msgspec.Meta(max_length=MOST_FILES)] = []


class GivenSources:
    """The sources that came with a submission, for a pipeline to take as it takes a folder."""

    def __init__(self, layouts: Mapping[str, Layout]) -> None:
        self._documents = {name: Document(layout, name=name) for name, layout in layouts.items()}

    def __contains__(self, name: str) -> bool:
        return name in self._documents

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents)

    def require(self, name: str) -> None:
        """Raise InputError unless the name is of one of them."""
        if name not in self:
            raise InputError("serve.no_such_source", name=name[:200])

    def open(self, name: str, language: str | None) -> Document:
        """The named source, whose own words tell its language."""
        self.require(name)
        return self._documents[name]

    def may_hold(self, quote: Document) -> Iterable[Document]:
        """All the sources, since they are few enough to search for a quote."""
        return self._documents.values()
