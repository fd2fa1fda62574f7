"""A file, or standard input, as text."""

import hashlib
import io
import sys
from functools import cached_property
from math import inf
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from lastro._errors import InputError

# A larger file is read a line at a time, as UTF-8.
LARGEST_FILE_IN_MEMORY = 16 * 2**20


def decode(data: bytes) -> str:
    readings = from_bytes(data, threshold=inf, cp_isolation=["utf_8", "cp1252", "utf_16"])
    # Any bytes are cp1252, so it is the last choice: by likelihood it takes some UTF-8 for its own.
    text = str(min(readings, key=lambda reading: reading.encoding == "cp1252", default="\0"))
    if "\0" in text:
        raise InputError("errors.not_text")
    return text


class Input:
    """Can be read more than once: rows are all validated before the first is checked."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.suffix = path.suffix.lower()
        self.name = "<stdin>" if str(path) == "-" else str(path)
        self._piped: bytes | None = None
        if str(path) == "-":
            self._piped = sys.stdin.buffer.read()
        elif not path.exists():
            raise InputError("errors.no_such_file").at(self.name)
        elif path.is_dir():
            raise InputError("errors.is_a_folder").at(self.name)
        elif not path.is_file():
            self._piped = path.read_bytes()

    def open_bytes(self) -> io.BufferedReader | io.BytesIO:
        return self.path.open("rb") if self._piped is None else io.BytesIO(self._piped)

    def open(self) -> TextIO:
        if self._piped is None and self.path.stat().st_size > LARGEST_FILE_IN_MEMORY:
            return self.path.open(encoding="utf-8-sig", newline="")
        return io.StringIO(self.text, newline="")

    @cached_property
    def text(self) -> str:
        with self.open_bytes() as file:
            try:
                return decode(file.read())
            except InputError as error:
                raise error.at(self.name) from None

    @cached_property
    def digest(self) -> str:
        with self.open_bytes() as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
