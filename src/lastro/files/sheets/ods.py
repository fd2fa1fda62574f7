"""Survey an OpenDocument spreadsheet, where one element may stand for many rows or cells."""

from itertools import product
from zipfile import ZipFile

from lastro.files.sheets.survey import ERROR, PERCENT, Survey, walk


def survey_ods(package: ZipFile) -> Survey:
    """The size, formats and merged cells of each sheet of an ODS file."""
    cells = _OdsHandler()
    walk(package, "content.xml", cells.on_tag, cells.on_text)
    return cells.survey


class _OdsHandler:
    def __init__(self) -> None:
        self.survey = Survey()
        self._rows = self._columns = range(0)

    def on_tag(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table-cell", "covered-table-cell"):
            self._columns = _after(self._columns, attributes.get("table:number-columns-repeated"))
            self._note_cell(attributes)
        elif tag == "table-row":
            self._rows = _after(self._rows, attributes.get("table:number-rows-repeated"))
            self._columns = range(0)
        elif tag == "table":
            self.survey.start_sheet(attributes.get("table:name", ""))
            self._rows = range(0)
        elif tag == "s":  # a run of spaces
            self._note_text(abs(int(attributes.get("text:c", 1))))

    def on_text(self, text: str) -> None:
        if not text.isspace():
            self._note_text(len(text))

    def _note_text(self, length: int) -> None:
        self.survey.note_text(length * len(self._rows) * len(self._columns))

    def _note_cell(self, attributes: dict[str, str]) -> None:
        if not any(name.startswith("office:") or name == "table:formula" for name in attributes):
            return
        top, left = self._rows[0], self._columns[0]
        self.survey.note_value(self._rows[-1], self._columns[-1])
        self._note_text(len(attributes.get("office:string-value", "")))
        self.survey.note_merge(
            top, left, top + int(attributes.get("table:number-rows-spanned", 1)) - 1
        )
        failed = attributes.get("calcext:value-type") == "error"
        if failed or attributes.get("office:value-type") == "percentage":
            for row, column in product(self._rows, self._columns):
                self.survey.note_format(row, column, ERROR if failed else PERCENT)


def _after(earlier: range, repeated: str | None) -> range:
    return range(earlier.stop, earlier.stop + min(max(int(repeated or 1), 1), 2**31))
