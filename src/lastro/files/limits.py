"""How large an input may be. `docs/limits.md` states each of these."""

import zipfile
from typing import IO

from lastro._errors import InputError

MIB = 2**20
# A table in UTF-8, which is read a row at a time.
LARGEST_FILE = 8192 * MIB
# Any other file, standard input, and one value in a `.json` file.
LARGEST_IN_MEMORY = 256 * MIB
LARGEST_ROW = 64 * MIB
DEEPEST_NESTING = 64
LARGEST_UNPACKED = 512 * MIB
# A DOCX file's XML is held as a tree, which takes many times its size.
LARGEST_DOCX_XML = 64 * MIB
MOST_CELLS = 10_000_000


def too_large(what: str, limit: int) -> InputError:
    return InputError(f"errors.large_{what}", limit=limit // MIB)


def open_package(data: IO[bytes]) -> zipfile.ZipFile:
    """A DOCX, XLSX or ODS file, if it is safe to unpack."""
    package = zipfile.ZipFile(data)
    if sum(entry.file_size for entry in package.infolist()) > LARGEST_UNPACKED:
        raise too_large("unpacked", LARGEST_UNPACKED)
    return package
