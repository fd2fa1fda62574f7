"""A folder of source files that rows name."""

import hashlib
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Self

from lastro._errors import InputError
from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.documents.store import DOCUMENTS, BoundedCache
from lastro.files.documents import read_document
from lastro.files.inputs import Input
from lastro.files.listing import list_folder, same_file_as
from lastro.text.finder import Finder
from lastro.text.folding import Folded, fold
from lastro.text.wording import Wording

# Each file's text, or why it has none. A text is small beside what is parsed of it, and slow to
# get from a PDF, so it is kept after its document has left the cache.
_TEXTS: BoundedCache[Layout | InputError] = BoundedCache(500_000_000)
_TEXT_OVERHEAD = 1000
# A path, and the time and size that tell whether the file has changed.
_Version = tuple[str, int, int]


class SourceFolder:
    """The user's documents in a folder. Nothing that Lastro wrote is among them."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError("errors.no_such_folder").at(str(folder))
        self.folder = folder
        documents, outputs = list_folder(folder)
        # Absolute, as a worker on a cluster has another working directory.
        self._paths = {p.relative_to(folder).as_posix(): p.absolute() for p in documents}
        self._spellings = _spellings(self._paths)
        self._left_out = _spellings(p.relative_to(folder).as_posix() for p in outputs)
        # Rows name the same few files again and again.
        self._found: dict[str, str] = {}

    def without(self, *inputs: Input | None) -> Self:
        """The folder less the files that are being checked, which would back themselves."""
        tests = [same_file_as(file) for file in inputs if file]
        names = {name for name, path in self._paths.items() if any(test(path) for test in tests)}
        if not names:
            return self
        rest = copy(self)
        rest._paths = {name: path for name, path in self._paths.items() if name not in names}
        rest._spellings, rest._found = _spellings(rest._paths), {}
        rest._left_out = self._left_out | _spellings(names)
        vars(rest).pop("_finder", None)
        return rest

    def other_than(self, answer: Layout) -> Iterator[str]:
        """The files' names, less those of an answer's copies, such as its PDF."""
        words = Wording(Folded(answer.text)).joined
        for name in self._paths:
            text = _text(self._version(name), name).text
            is_as_long = len(text) < 2 * len(answer.text) < 4 * len(text)
            if not (is_as_long and Wording(Folded(text)).joined == words):
                yield name

    def __contains__(self, name: str) -> bool:
        return bool(self._files_called(name, self._spellings))

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def _files_called(self, name: str, spellings: dict[str, list[str]]) -> list[str]:
        written = fold(name.replace("\\", "/").removeprefix("./"))
        inside = written.removeprefix(f"{fold(self.folder.name)}/")
        return spellings.get(written) or spellings.get(inside, [])

    def require(self, name: str) -> None:
        """Raise InputError unless the name is of one file, which can be read."""
        found = self._file_called(name)
        _text(self._version(found), found)

    def open(self, name: str, language: str | None) -> Document:
        """The named source. Raises InputError if there is none."""
        return self._document(self._file_called(name), language)

    def _file_called(self, name: str) -> str:
        if name not in self._found:
            self._found[name] = self._only_file_called(name)
        return self._found[name]

    def _only_file_called(self, name: str) -> str:
        written = name.replace("\\", "/").removeprefix("./")
        found = self._files_called(name, self._spellings)
        if len(found) > 1 and written not in found:
            raise InputError("errors.ambiguous_source", name=name, names=", ".join(found[:5]))
        if not found and self._files_called(name, self._left_out):
            raise InputError("output.never_a_source", name=name)
        if not found:
            from rapidfuzz import fuzz, process

            names = self._paths.keys()
            near = process.extractOne(written[:200], names, scorer=fuzz.ratio, score_cutoff=80)
            key = "errors.missing_source_near" if near else "errors.missing_source"
            raise InputError(
                key, name=name[:200], folder=self.folder, nearest=near[0] if near else None
            )
        return written if written in found else found[0]

    def may_hold(self, quote: Document) -> Iterator[Document]:
        """The sources worth searching for a quote."""
        runs = [quote.wording.run(*piece) for piece in quote.wording.pieces()]
        for name in self._finder.holding(runs):
            yield self._document(name, None)

    def digest(self) -> str:
        """A hash of the sources' names and bytes."""
        total = hashlib.sha256()
        for name, path in self._paths.items():
            with path.open("rb") as file:
                total.update(
                    hashlib.file_digest(file, "sha256").digest() + name.encode(errors="replace")
                )
        return total.hexdigest()

    @cached_property
    def _finder(self) -> Finder:
        """Every file's words, read only once some quote is not in its own source."""
        words = {}
        for name in self._paths:
            try:
                words[name] = Wording(Folded(_text(self._version(name), name).text)).joined
            except InputError:
                continue  # No row names it, or that row is reported.
        return Finder(words)

    def _document(self, name: str, language: str | None) -> Document:
        version = self._version(name)
        return DOCUMENTS.get(
            (version, name, language),
            lambda: Document(_text(version, name), name=name, language=language),
        )

    def _version(self, name: str) -> _Version:
        path = self._paths[name]
        try:
            status = path.stat()
        except OSError as error:
            raise InputError("errors.unreadable_source", name=name, reason=error.strerror) from None
        return str(path), status.st_mtime_ns, status.st_size


def _spellings(names: Iterable[str]) -> dict[str, list[str]]:
    """A name may leave out the subfolder or the extension, and be in another letter case."""
    spellings: dict[str, list[str]] = {}
    for name in names:
        path = PurePosixPath(fold(name))
        for spelling in {str(path), path.name, path.stem, str(path.with_suffix(""))}:
            spellings.setdefault(spelling, []).append(name)
    return spellings


def _text(version: _Version, name: str) -> Layout:
    read = _TEXTS.get(version)
    if read is None:
        try:
            read = read_document(Input(Path(version[0])))
        except InputError as error:
            read = copy(error)  # Without its traceback, which holds the file's bytes.
        except OSError as error:
            raise InputError("errors.unreadable_source", name=name, reason=error.strerror) from None
        _TEXTS.put(
            version, read, _TEXT_OVERHEAD + (len(read.text) if isinstance(read, Layout) else 0)
        )
    if isinstance(read, InputError):
        raise InputError("errors.bad_source", name=name, reason=read)
    return read
