"""A folder of source files that rows name."""

import hashlib
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

from lastro._errors import InputError
from lastro.documents.document import Document
from lastro.files.documents import read_document
from lastro.files.inputs import Input
from lastro.text.finder import Finder
from lastro.text.folding import fold


def files_under(folder: Path) -> list[Path]:
    """The folder's files, less hidden ones and links that lead out of it."""
    root = folder.resolve()
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        and path.resolve().is_relative_to(root)
    )


class SourceFolder:
    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError("errors.no_such_folder").at(str(folder))
        self.folder = folder
        # Absolute, as a worker on a cluster has another working directory.
        self._paths = {p.relative_to(folder).as_posix(): p.absolute() for p in files_under(folder)}
        self._names = list(self._paths)
        # A name may leave out the subfolder or the extension, and be in another letter case.
        self._spellings: dict[str, list[str]] = {}
        for name in self._names:
            path = PurePosixPath(fold(name))
            for spelling in {str(path), path.name, path.stem, str(path.with_suffix(""))}:
                self._spellings.setdefault(spelling, []).append(name)
        # Rows name the same few files again and again.
        self._found: dict[str, str] = {}

    def __contains__(self, name: str) -> bool:
        return bool(self._files_called(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def _files_called(self, name: str) -> list[str]:
        written = fold(name.replace("\\", "/").removeprefix("./"))
        inside = written.removeprefix(f"{fold(self.folder.name)}/")
        return self._spellings.get(written) or self._spellings.get(inside, [])

    def open(self, name: str, language: str | None) -> Document:
        if name not in self._found:
            self._found[name] = self._only_file_called(name)
        return self._read(self._found[name], language)

    def _only_file_called(self, name: str) -> str:
        written, found = name.replace("\\", "/").removeprefix("./"), self._files_called(name)
        if len(found) > 1 and written not in found:
            raise InputError("errors.ambiguous_source", name=name, names=", ".join(found[:5]))
        if not found:
            nearest = get_close_matches(written[:200], self._names[:2000], n=1, cutoff=0.8)
            key = "errors.missing_source_near" if nearest else "errors.missing_source"
            raise InputError(key, name=name[:200], folder=self.folder, nearest="".join(nearest))
        return written if written in found else found[0]

    def may_hold(self, quote: Document) -> Iterator[Document]:
        runs = [quote.wording.run(*piece) for piece in quote.wording.pieces()]
        for name in self._finder.holding(runs):
            yield self._read(name, None)

    def digest(self) -> str:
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
        for name in self._names:
            try:
                words[name] = self._read(name, None).wording.joined
            except InputError:
                continue  # No row names it, or that row is reported.
        return Finder(words)

    def _read(self, name: str, language: str | None) -> Document:
        path = self._paths[name]
        try:
            status = path.stat()
            return _parsed(path, name, language, status.st_mtime_ns, status.st_size)
        except OSError as error:
            raise InputError("errors.unreadable_source", name=name, reason=error.strerror) from None


@lru_cache(maxsize=256)
def _parsed(path: Path, name: str, language: str | None, *version: int) -> Document:
    try:
        layout = read_document(Input(path))
    except InputError as error:
        raise InputError("errors.bad_source", name=name, reason=error) from None
    return Document(layout, name=name, language=language)
