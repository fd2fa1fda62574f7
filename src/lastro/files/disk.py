"""Writes that are whole or absent, and folders that one command writes at a time."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lastro._errors import InputError

_LOCK, _DRAFT = ".lastro.lock", ".lastro-draft"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder and keep other commands out of it. Raises InputError if one is in it.

    The lock is the operating system's, so it ends with its process. A folder that was made here
    and stayed empty is removed.
    """
    from filelock import FileLock, Timeout

    if folder.exists() and not folder.is_dir():
        raise InputError("errors.output_is_a_file").at(str(folder))
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        with room_for(folder):
            folder.mkdir(parents=True, exist_ok=True)
            lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError("output.busy").at(str(folder)) from None
    try:
        with lock:
            try:
                yield
            finally:
                # While it is held, or it might be the next holder's. Windows does it on release.
                with suppress(OSError):
                    (folder / _LOCK).unlink()
    finally:
        for path in made:
            with suppress(OSError):
                path.rmdir()


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A hidden folder in a locked one, from which finished files move in without being copied."""
    draft = folder / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)  # A command that was killed left it.
    try:
        with room_for(folder):
            draft.mkdir(parents=True)
            yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def room_for(path: Path) -> Iterator[None]:
    """Turn a full disk into an InputError that names what was being written."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise InputError("output.no_room", reason=error.strerror).at(str(path)) from None


def append_line(path: Path, line: bytes) -> None:
    """One write to the file's end, so that lines of two processes never mix."""
    is_new = not path.exists()
    with path.open("a+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1, 0))
        torn = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * torn + line + b"\n")
        file.flush()
        os.fsync(file.fileno())
    if is_new:
        _sync_folder(path.parent)


def create_file(path: Path, content: bytes) -> None:
    """Write a new file whole, or leave none. Raises FileExistsError if the name is taken."""
    with room_for(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
    try:
        replace_file(path, content)
    except BaseException:
        path.unlink()
        raise


def replace_file(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Write a file whole, or leave the one that was there."""
    with room_for(path):
        if path.exists() and not path.is_file():  # A pipe or a device must stay what it is.
            path.write_bytes(content)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".lastro-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
