"""Which files of a folder are the user's documents."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lastro.files.exported import EARLIER_EXPORTS, EXPORT
from lastro.files.inputs import Input
from lastro.files.labels import FOLDER as LABELS
from lastro.files.outputs import holds_a_run, is_an_output, is_shared

_LABEL_FILES = ("history.jsonl", "sample.json", "same_content.json")


class FolderListing(NamedTuple):
    """A folder's files, less hidden ones and links that lead out of it."""

    documents: list[Path]
    # What Lastro wrote, and whatever lies in a run folder.
    outputs: list[Path]


def list_folder(folder: Path) -> FolderListing:
    """The files at any depth, in order."""
    root, listing, is_a_run = folder.resolve(), FolderListing([], []), cache(holds_a_run)
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        if not is_hidden and path.is_file() and (real := path.resolve()).is_relative_to(root):
            is_ours = _belongs_to_a_run(real, root, is_a_run) or is_an_output(real)
            (listing.outputs if is_ours else listing.documents).append(path)
    return listing


def _belongs_to_a_run(path: Path, root: Path, is_a_run: Callable[[Path], bool]) -> bool:
    """A run folder is the run's whole, unless it is the folder listed or was first the user's."""
    for folder in filter(is_a_run, path.parents[: len(path.parts) - len(root.parts)]):
        first, *rest = path.relative_to(folder).parts
        if (
            (folder != root and not is_shared(folder))
            or first in (EXPORT, EARLIER_EXPORTS)
            or (first == LABELS and "/".join(rest) in _LABEL_FILES)
        ):
            return True
    return False


def files_under(folder: Path) -> list[Path]:
    """The user's documents in a folder."""
    return list_folder(folder).documents


def same_file_as(file: Input) -> Callable[[Path], bool]:
    """A test for the paths and links that lead to an input. A pipe is known only by its bytes."""
    if file.name != "<stdin>" and file.path.is_file():
        identity = _identity(file.path)
        return lambda path: _identity(path) == identity
    with file.open_bytes() as piped:
        digest, size = hashlib.file_digest(piped, "sha256").digest(), piped.seek(0, os.SEEK_END)
    return lambda path: (
        path.stat().st_size == size and hashlib.sha256(path.read_bytes()).digest() == digest
    )


def _identity(path: Path) -> tuple[int, ...] | None:
    """With its size and time, as some network drives give every file the same number."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns
