"""What a workbook's XML says that calamine does not: number formats, merges and true size.

calamine sets memory aside for every cell up to the farthest, so the size is found first.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

from lastro._errors import InputError
from lastro.files.damaged import cell_name
from lastro.files.limits import LARGEST_UNPACKED, MOST_CELLS, too_large

# A cell's format is one of these, or a mask of zeros such as 00000.000000/0000-00.
PERCENT, MONTH, ERROR = "percent", "month", "error"


@dataclass
class SheetSurvey:
    """A sheet's size, number formats and merged cells. Rows and columns count from 0."""

    name: str
    height: int = 0
    width: int = 0
    formats: dict[int, dict[int, str]] = field(default_factory=dict)
    # For a merged cell's top row: its column, and its bottom row.
    merged: dict[int, dict[int, int]] = field(default_factory=dict)


class Survey:
    """The surveys of a workbook's sheets, filled in as its XML is walked."""

    def __init__(self) -> None:
        self.sheets: dict[str, SheetSurvey] = {}
        self.sheet = SheetSurvey("")
        self._earlier_cells = self._characters = 0

    def start_sheet(self, name: str) -> None:
        """Make this the sheet that the next notes are on."""
        self._earlier_cells += self.sheet.height * self.sheet.width
        self.sheet = self.sheets[name] = SheetSurvey(name)

    def note_value(self, row: int, column: int) -> None:
        """Note a filled cell. Raises InputError if the workbook then has too many cells."""
        sheet = self.sheet
        if row >= sheet.height or column >= sheet.width:
            sheet.height, sheet.width = max(sheet.height, row + 1), max(sheet.width, column + 1)
            if self._earlier_cells + sheet.height * sheet.width > MOST_CELLS:
                cell = cell_name(row, column)
                raise InputError("errors.many_cells", sheet=sheet.name, cell=cell, limit=MOST_CELLS)

    def note_format(self, row: int, column: int, format: str) -> None:
        """Note a cell's number format."""
        self.sheet.formats.setdefault(row, {})[column] = format

    def note_merge(self, top: int, column: int, bottom: int) -> None:
        """Note a cell that is merged down to the row `bottom`."""
        if bottom > top:
            self.sheet.merged.setdefault(top, {})[column] = bottom

    def note_text(self, length: int) -> None:
        """Count a cell's characters, as a text stored once is unpacked for each cell that has it.

        Raises InputError past the limit.
        """
        self._characters += length
        if self._characters > LARGEST_UNPACKED:
            raise too_large("unpacked", LARGEST_UNPACKED)


def walk(
    package: ZipFile,
    part: str,
    on_tag: Callable[[str, dict[str, str]], object],
    on_text: Callable[[str], object] | None = None,
) -> None:
    """Go through a part without holding it. Tags lose their prefixes; attributes keep theirs."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, attributes: on_tag(tag.rpartition(":")[2], attributes)
    parser.CharacterDataHandler = on_text
    with package.open(part) as xml:
        while chunk := xml.read(2**20):
            parser.Parse(chunk)
    parser.Parse(b"", True)
