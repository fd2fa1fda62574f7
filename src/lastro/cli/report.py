"""`lastro report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lastro.cli import options

if TYPE_CHECKING:
    from lastro.files.runs import RunReader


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
    by: options.By = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace files of the same names in DIR.")
    ] = False,
    lang: options.RunsLang = None,
) -> None:
    """Draw a run's report again, and export it for a spreadsheet or a paper."""
    from lastro.cli.groups import Groups
    from lastro.files.disk import locked
    from lastro.files.runs import REPORT, RunReader
    from lastro.languages import DEFAULT_LANGUAGE
    from lastro.report.exports.folder import Export
    from lastro.report.groups import show_groups
    from lastro.report.html import html_parts
    from lastro.report.redrawing import damage_explained, redraw
    from lastro.report.terminal import Terminal

    with options.errors_explained(lang or DEFAULT_LANGUAGE):
        finished = RunReader(run)
    lang = lang or finished.lang
    with options.errors_explained(lang), locked(finished.folder):
        finished = RunReader(run)  # Another run may have moved in before the lock was taken.
        wanted = Export(export, finished) if export else None
        terminal, groups = Terminal(lang), Groups(finished.command, ())
        with damage_explained(finished):
            if by:
                finished.summary |= _grouped(finished, by)
                show_groups(terminal, finished.summary)
            groups.restore(finished.summary.get("by", {}))
        page = redraw(finished, lang, groups.tags)
        say = terminal.words.say
        if wanted:
            count, kept = wanted.write(page, overwrite)
            terminal.line(say("page.exported", count=count, path=wanted.folder))
            if kept:
                terminal.line(say("output.exports_kept", path=kept))
        finished.replace_report(html_parts(page))
        terminal.line(say("report_at", path=finished.folder / REPORT))


def _grouped(run: "RunReader", fields: list[str]) -> dict[str, Any]:
    """The entry `by` that the run's summary would have, had it been made with these fields."""
    import msgspec

    from lastro._errors import InputError
    from lastro.cli.groups import Groups
    from lastro.report.redrawing import parts_of, rows_of

    parts = parts_of(run)
    if not (parts and parts.new_summary):
        raise InputError("statistics.no_groups", command=run.command).at(str(run.folder))
    groups = Groups(run.command, fields)
    for results in rows_of(run, parts.result_type):
        for result in results:
            groups.note(result)
        groups.add(results, parts.new_summary)
    groups.refuse_unknown_fields()
    figures: dict[str, Any] = msgspec.to_builtins(groups.figures())
    return figures
