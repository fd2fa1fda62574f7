"""`--export`: which files are wanted, and writing them all or none."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from lastro._errors import InputError
from lastro.files.runs import RunReader
from lastro.report.drawing import svg
from lastro.report.exports import TABLE_FORMATS
from lastro.report.exports.results import results_sheet
from lastro.report.exports.sheets import tables_as_xlsx, write_csv, write_xlsx
from lastro.report.pages import Page
from lastro.report.words import Words

_FORMATS = (*TABLE_FORMATS, "xlsx", "svg")
_NAMES: dict[str, tuple[str, ...]] = {name: (name,) for name in _FORMATS} | {
    "all": _FORMATS,
    "excel": ("xlsx",),
    "latex": ("tex",),
    "markdown": ("md",),
}
# Whoever types these wants a format, not a folder of that name.
_OTHER_FORMATS = {"docx", "html", "json", "ods", "pdf", "png", "tsv", "xls"}


class Export:
    """Each of `asked` is a list of formats, or a folder."""

    def __init__(self, asked: Sequence[str], run: RunReader) -> None:
        self._run = run
        self.folder = self._own_folder = run.folder / "export"
        formats: set[str] = set()
        for text in asked:
            names = [name.strip().lower().lstrip(".") for name in text.split(",")]
            if _OTHER_FORMATS.isdisjoint(names) and _NAMES.keys().isdisjoint(names):
                self.folder = Path(text)
                continue
            for name in filter(None, names):
                if name not in _NAMES:
                    raise InputError("page.unknown_format", format=name, known=", ".join(_FORMATS))
                formats.update(_NAMES[name])
        self._formats = formats or set(_FORMATS)
        if self.folder.is_file():
            raise InputError("page.export_is_a_file").at(str(self.folder))

    def write(self, page: Page, overwrite: bool) -> int:
        """Returns how many files it wrote."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".lastro-", dir=self.folder) as draft:
            self._write_into(Path(draft), page)
            moves = [(file, self.folder / file.name) for file in sorted(Path(draft).iterdir())]
            if not overwrite and self.folder != self._own_folder:
                for new, old in moves:
                    if old.exists() and old.read_bytes() != new.read_bytes():
                        raise InputError("page.would_replace").at(str(old))
            for new, old in moves:
                new.replace(old)
        return len(moves)

    def _write_into(self, folder: Path, page: Page) -> None:
        words, formats = Words(page.lang), self._formats
        for suffix in formats & TABLE_FORMATS.keys():
            for table in page.tables():
                text = TABLE_FORMATS[suffix](table, words)
                (folder / f"{table.name}.{suffix}").write_bytes(text.encode())
        for chart in page.charts() if "svg" in formats else ():
            (folder / f"{chart.name}.svg").write_bytes(svg(chart, words).encode())
        if "csv" in formats:
            with (folder / "results.csv").open("w", encoding="utf-8", newline="") as file:
                write_csv(file, results_sheet(self._run, words), words)
        if "xlsx" in formats:
            (folder / "tables.xlsx").write_bytes(tables_as_xlsx(page.tables(), words))
            write_xlsx(folder / "results.xlsx", [results_sheet(self._run, words)])
