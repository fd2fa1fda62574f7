"""`lastro index`."""

from pathlib import Path
from typing import Annotated

import typer

from lastro._errors import InputError
from lastro.cli import options


def index(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Tables, PDF, DOCX, HTML or text files, or folders of them."
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="The index to create or add to. Default: your library.",
        ),
    ] = None,
    mapping: options.Map = None,
    court: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The court of súmulas and temas, if the table does not say."
        ),
    ] = None,
    lang: options.Lang = "en",
) -> None:
    """Index decisions, súmulas and temas, to check citations against."""
    from lastro._home import library_path
    from lastro.corpus.building import RecordReader, add_records, files_named
    from lastro.corpus.tables import UNREAD_DATE, Columns
    from lastro.files.column_map import ColumnMap
    from lastro.report.terminal import Terminal, progress

    with options.errors_explained(lang):
        output = output or library_path()
        columns = Columns(ColumnMap.parse(mapping), court and court.upper())
        records = RecordReader(files_named(files, output), columns)
        terminal = Terminal(lang)
        say = terminal.words.say
        tally = add_records(output, records, lambda own: progress(own, None, say("working")))
        skipped = tally.skipped.total()
        terminal.line(
            say(
                "index.done",
                path=output,
                added=tally.added,
                known=tally.already_there,
                skipped=skipped,
                total=tally.in_the_index,
            )
        )
        if tally.removed:
            terminal.line(say("index.removed", count=tally.removed))
        if tally.unread_dates:
            terminal.line((say("index.unread_dates", count=tally.unread_dates), "yellow"))
            for error in tally.examples[UNREAD_DATE]:
                terminal.line((error.explain(lang), "dim"), indent=2)
        for reason, count in tally.skipped.most_common():
            examples = tally.examples[reason]
            terminal.line(
                (say("index.skipped", count=count, reason=examples[0].reason(lang)), "yellow")
            )
            for error in examples:
                terminal.line((error.place(lang), "dim"), indent=2)
        if not tally.added + tally.already_there:
            raise InputError("index.nothing_read")
