"""A file, or standard input, as text."""

import codecs
import hashlib
import io
import sys
from functools import cached_property
from math import inf
from pathlib import Path
from typing import IO, TextIO

from lastro._errors import InputError
from lastro.files.column_map import ColumnMap
from lastro.files.limits import LARGEST_FILE, LARGEST_IN_MEMORY, MIB, too_large

SHEET_SUFFIXES = (".xlsx", ".xlsm", ".ods")


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    readings = from_bytes(data, threshold=inf, cp_isolation=["utf_8", "cp1252", "utf_16"])
    # Any bytes are cp1252, so it is the last choice: by likelihood it takes some UTF-8 for its own.
    text = str(min(readings, key=lambda reading: reading.encoding == "cp1252", default="\0"))
    if "\0" in text:
        raise InputError("errors.not_text")
    return text


def without_sheet(path: Path) -> tuple[Path, str | None]:
    """`answers.xlsx#March` names one sheet of a workbook."""
    for suffix in SHEET_SUFFIXES:
        end = path.name.lower().find(f"{suffix}#") + len(suffix)
        if end >= len(suffix) and not path.exists():
            return path.with_name(path.name[:end]), path.name[end + 1 :]
    return path, None


class Input:
    """Can be read more than once: rows are all validated before the first is checked."""

    def __init__(self, path: Path, columns: ColumnMap | None = None) -> None:
        path, self.sheet = without_sheet(path)
        self.path = path
        self.columns = columns or ColumnMap()
        self.suffix = path.suffix.lower()
        self.name = "<stdin>" if str(path) == "-" else str(path)
        self._piped: bytes | None = None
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
        if self._piped is None and self.path.stat().st_size > limit:
            raise too_large(what, limit).at(self.name)

    def open_bytes(self) -> io.BufferedReader | io.BytesIO:
        return self.path.open("rb") if self._piped is None else io.BytesIO(self._piped)

    def open(self) -> TextIO:
        """Only a file in UTF-8 is read without being held in memory."""
        data = self.open_bytes() if self._is_utf8 else io.BytesIO(self.text.encode())
        return io.TextIOWrapper(data, encoding="utf-8-sig", newline="")

    @cached_property
    def _is_utf8(self) -> bool:
        with self.open_bytes() as file:
            chunks = codecs.iterdecode(iter(lambda: file.read(MIB), b""), "utf-8")
            try:
                return not any("\0" in chunk for chunk in chunks)
            except UnicodeDecodeError:
                return False

    @cached_property
    def text(self) -> str:
        self.require_at_most()
        with self.open_bytes() as file:
            try:
                return file.read().decode("utf-8-sig") if self._is_utf8 else decode(file.read())
            except InputError as error:
                raise error.at(self.name) from None

    @cached_property
    def digest(self) -> str:
        """Another sheet of the file, or another `--map`, makes another input."""
        with self.open_bytes() as file:
            digest = hashlib.file_digest(file, "sha256")
        if self.sheet or self.columns:
            digest.update(ascii((self.sheet, sorted(self.columns.items()))).encode())
        return digest.hexdigest()
