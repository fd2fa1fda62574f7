"""`lastro report`."""

from pathlib import Path
from typing import Annotated

import typer

from lastro.cli import options


def report(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A folder that -o wrote.")],
    export: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FORMATS|DIR",
            help="Also write tables, charts and results: any of csv,xlsx,md,tex,svg or all, into"
            " RUN/export; or a folder for them. Repeatable.",
        ),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace files of the same names in DIR.")
    ] = False,
    lang: options.RunsLang = None,
) -> None:
    """Draw a run's report again, and export it for a spreadsheet or a paper."""
    from lastro.files.disk import locked
    from lastro.files.runs import REPORT, RunReader
    from lastro.languages import DEFAULT_LANGUAGE
    from lastro.report.exports.folder import Export
    from lastro.report.html import html
    from lastro.report.redrawing import redraw
    from lastro.report.terminal import Terminal

    with options.errors_explained(lang or DEFAULT_LANGUAGE):
        finished = RunReader(run)
    lang = lang or finished.lang
    with options.errors_explained(lang), locked(finished.folder):
        finished = RunReader(run)  # Another run may have moved in before the lock was taken.
        wanted = Export(export, finished) if export else None
        page = redraw(finished, lang)
        terminal = Terminal(lang)
        say = terminal.words.say
        if wanted:
            count, kept = wanted.write(page, overwrite)
            terminal.line(say("page.exported", count=count, path=wanted.folder))
            if kept:
                terminal.line(say("output.exports_kept", path=kept))
        finished.replace_report(html(page))
        terminal.line(say("report_at", path=finished.folder / REPORT))
