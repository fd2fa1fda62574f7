"""Writes that are whole or absent, and folders that one command writes at a time."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from lastro._errors import InputError

_DISK_IS_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other commands out of a folder, new or not. Raises InputError if one is in it.

    The lock is the operating system's, so it ends with its process.
    """
    from filelock import FileLock, Timeout

    if folder.exists() and not folder.is_dir():
        raise InputError("errors.output_is_a_file").at(str(folder))
    inside, beside = _hidden(folder, "lock")
    with ExitStack() as stack:

        def hold(path: Path) -> None:
            try:
                with reporting_a_full_disk(folder):
                    stack.enter_context(FileLock(path, blocking=False))
            except Timeout:
                raise InputError("output.busy").at(str(folder)) from None
            # Delete it while it is held: later it may be another's. Windows does so on release.
            stack.callback(_if_possible, path.unlink)

        for parent in reversed(beside.parents):
            if not parent.exists():
                stack.callback(_if_possible, parent.rmdir)
        # Whoever found no folder still holds the outer lock once the folder is made.
        if not folder.exists() or beside.exists():
            hold(beside)
        if folder.exists():
            hold(inside)
        yield


@contextmanager
def draft_for(folder: Path) -> Iterator[Path]:
    """A hidden folder from which finished files move into a locked one without being copied."""
    inside, beside = _hidden(folder, "draft")
    for left_by_a_kill in (inside, beside):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    draft = inside if folder.exists() else beside
    try:
        with reporting_a_full_disk(folder):
            draft.mkdir(parents=True)
            yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _hidden(folder: Path, use: str) -> tuple[Path, Path]:
    """A name inside the folder, whose parent may be read-only; and one beside it, for a new
    folder, which appears only with its files."""
    real = folder.resolve()
    return real / f".lastro-{use}", real.parent / f".lastro-{real.name}.{use}"


def _if_possible(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()


@contextmanager
def reporting_a_full_disk(path: Path) -> Iterator[None]:
    """Turn a full disk into an InputError that names what was being written."""
    try:
        yield
    except OSError as error:
        if error.errno not in _DISK_IS_FULL:
            raise
        raise InputError("output.no_room", reason=error.strerror).at(str(path)) from None


def append_line(path: Path, line: bytes) -> None:
    """Append a line in one write, so that the lines of two processes never mix."""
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
    with reporting_a_full_disk(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
    try:
        replace_file(path, content)
    except BaseException:
        path.unlink()
        raise


def replace_file(path: Path, content: bytes | Iterable[bytes], mode: int = 0o666) -> None:
    """Write a file whole, or leave the one that was there."""
    parts = [content] if isinstance(content, bytes) else content
    with reporting_a_full_disk(path):
        if path.exists() and not path.is_file():  # A pipe or a device must stay what it is.
            path.write_bytes(b"".join(parts))
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".lastro-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode)
            with draft.open("wb") as file:
                file.writelines(parts)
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
