"""A file, or standard input, as text."""

import hashlib
import io
import sys
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, TextIO

from lastro._errors import InputError
from lastro.files.column_map import ColumnMap
from lastro.files.limits import LARGEST_FILE, LARGEST_IN_MEMORY, MIB, too_large

SHEET_SUFFIXES = (".xlsx", ".xlsm", ".ods")
# Those that English and Portuguese are saved in.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman", "cp850",
)  # fmt: skip
_BLOCK, _BLOCKS_SHOWN = 4096, 256


def without_sheet(path: Path) -> tuple[Path, str | None]:
    """A workbook's path and the sheet, if any, that it names: `answers.xlsx#March`."""
    for suffix in SHEET_SUFFIXES:
        end = path.name.lower().find(f"{suffix}#") + len(suffix)
        if end >= len(suffix) and not path.exists():
            return path.with_name(path.name[:end]), path.name[end + 1 :]
    return path, None


class Input:
    """A file or a pipe that can be read more than once, as rows are all validated before any is
    checked.
    """

    def __init__(
        self, path: Path, columns: ColumnMap | None = None, content: bytes | None = None
    ) -> None:
        """With `content`, the path is only a name, and the disk is not looked at."""
        path, self.sheet = without_sheet(path) if content is None else (path, None)
        self.path = path
        self.columns = columns or ColumnMap()
        self.suffix = path.suffix.lower()
        self.name = "<stdin>" if str(path) == "-" else str(path)
        self._piped = content
        if content is not None:
            return
        if str(path) == "-":
            self._piped = self._read_all(sys.stdin.buffer)
        elif not path.exists():
            raise InputError("errors.no_such_file").at(self.name)
        elif path.is_dir():
            raise InputError("errors.is_a_folder").at(self.name)
        elif not path.is_file():
            with path.open("rb") as pipe:
                self._piped = self._read_all(pipe)
        self.require_at_most(LARGEST_FILE, "file")

    def _read_all(self, pipe: IO[bytes]) -> bytes:
        data = io.BytesIO()
        while chunk := pipe.read(MIB):
            if data.tell() + data.write(chunk) > LARGEST_IN_MEMORY:
                raise too_large("in_memory", LARGEST_IN_MEMORY).at(self.name)
        return data.getvalue()

    def require_at_most(self, limit: int = LARGEST_IN_MEMORY, what: str = "in_memory") -> None:
        """Raise InputError if the file has more than `limit` bytes. `what` chooses the message."""
        if self._piped is None and self.path.stat().st_size > limit:
            raise too_large(what, limit).at(self.name)

    def open_bytes(self) -> io.BufferedReader | io.BytesIO:
        """Its bytes, open at their start."""
        return self.path.open("rb") if self._piped is None else io.BytesIO(self._piped)

    def open(self) -> TextIO:
        """Its text, read as it is asked for. A byte that does not fit its encoding is U+FFFD."""
        encoding = self._encoding
        return io.TextIOWrapper(self.open_bytes(), encoding, errors="replace", newline="")

    @cached_property
    def _encoding(self) -> str:
        import chardet

        with self.open_bytes() as file:
            blocks = iter(lambda: file.read(_BLOCK), b"")
            # Plain ASCII reads alike in all, and gigabytes of it may stand before the first accent.
            telling = (block for block in blocks if not block.isascii() or b"\0" in block)
            shown = b"".join(islice(telling, _BLOCKS_SHOWN))
        found = chardet.detect(shown, include_encodings=_ENCODINGS, max_bytes=MIB)["encoding"]
        if found is None:
            raise InputError("errors.not_text").at(self.name)
        return found

    @cached_property
    def text(self) -> str:
        """All its text, held in memory."""
        self.require_at_most()
        with self.open() as file:
            return file.read()

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of its bytes, and of any sheet or `--map` that chooses what is read."""
        with self.open_bytes() as file:
            digest = hashlib.file_digest(file, "sha256")
        if self.sheet or self.columns:
            digest.update(ascii((self.sheet, sorted(self.columns.items()))).encode())
        return digest.hexdigest()
