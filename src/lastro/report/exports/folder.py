"""`--export`: which files are wanted, and writing them all or none."""

import filecmp
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from lastro._errors import InputError
from lastro.files.disk import draft_for, locked
from lastro.files.exported import EARLIER_EXPORTS, EXPORT, Exported
from lastro.files.runs import RunReader
from lastro.report.drawing import svg
from lastro.report.exports import TABLE_FORMATS
from lastro.report.exports.results import results_sheet
from lastro.report.exports.sheets import write_csv
from lastro.report.exports.workbook import as_xlsx, tables_as_xlsx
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


class Written(NamedTuple):
    """How many files were exported, and where the changed ones that they replace were moved."""

    files: int
    kept: Path | None


class Export:
    """What `--export` asks for. Each of `asked` is a list of formats, or a folder."""

    def __init__(self, asked: Sequence[str], run: RunReader) -> None:
        self._run = run
        self.folder = run.folder / EXPORT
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

    def write(self, page: Page, overwrite: bool) -> Written:
        """Write the files, and say how many. The caller holds the run folder's lock."""
        exported, folder = Exported(self._run.folder), self.folder.resolve()
        is_beside_the_run = exported.covers(folder)
        lock = nullcontext() if folder == self._run.folder.resolve() else locked(self.folder)
        with lock, draft_for(self.folder) as draft:
            self._write_into(draft, page)
            moves = [(file, folder / file.name) for file in sorted(draft.iterdir())]
            in_the_way = [
                old
                for new, old in moves
                if old.exists()
                and not filecmp.cmp(old, new, shallow=False)
                and not exported.is_unchanged(old)
            ]
            if in_the_way and not overwrite:
                key = "output.export_changed" if is_beside_the_run else "page.would_replace"
                refusal = InputError(key, kept=self._run.folder / EARLIER_EXPORTS)
                raise refusal.at(str(self.folder / in_the_way[0].name))
            folder.mkdir(exist_ok=True)
            kept = None
            if is_beside_the_run:
                exported.note(moves)
                kept = exported.set_aside(in_the_way)
            for new, old in moves:
                new.replace(old)
        return Written(len(moves), kept)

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
            results = as_xlsx([results_sheet(self._run, words)], scratch=folder)
            (folder / "results.xlsx").write_bytes(results)
