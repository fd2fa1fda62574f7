"""How large an input may be. `docs/limits.md` states each of these."""

from typing import IO, TYPE_CHECKING

from lastro._errors import InputError

if TYPE_CHECKING:
    from zipfile import ZipFile

MIB = 2**20
# A CSV or JSON table, which is read a row at a time.
LARGEST_FILE = 8192 * MIB
# Any other file, standard input, and one value in a `.json` file.
LARGEST_IN_MEMORY = 256 * MIB
LARGEST_ROW = 64 * MIB
# Each value takes many times the memory of its text; more so when Python's syntax spells it.
MOST_VALUES_IN_A_ROW = 5_000_000
MOST_VALUES_IN_A_CELL = 500_000
DEEPEST_NESTING = 64
LARGEST_UNPACKED = 512 * MIB
# A DOCX file's XML is held as a tree, which takes many times its size.
LARGEST_DOCX_XML = 64 * MIB
MOST_CELLS = 10_000_000


def too_large(what: str, limit: int) -> InputError:
    """The error for something over `limit` bytes. `what` chooses the message."""
    return InputError(f"errors.large_{what}", limit=limit // MIB)


def refuse_many_values(text: str, line: int | None, limit: int = MOST_VALUES_IN_A_ROW) -> None:
    """Raise InputError if a text has more than `limit` separators."""
    if len(text) > limit and sum(map(text.count, ",;\t|")) > limit:
        raise InputError("errors.many_values", limit=limit).at(None, line)


def open_package(data: IO[bytes]) -> "ZipFile":
    """A DOCX, XLSX or ODS file, if it is safe to unpack."""
    from zipfile import ZipFile

    package = ZipFile(data)
    if sum(entry.file_size for entry in package.infolist()) > LARGEST_UNPACKED:
        raise too_large("unpacked", LARGEST_UNPACKED)
    return package
