"""`lastro fetch`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lastro._errors import InputError
from lastro.cli import options

if TYPE_CHECKING:
    from lastro.documents.layout import Layout
    from lastro.files.inputs import Input
    from lastro.library import FetchOutcome
    from lastro.library.sources import OfficialSource

_MOST_MISSING = 50
_STYLES = {"fetched": "green", "unchanged": "dim"}


def fetch(
    what: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WHAT...]",
            help="A statute (CTN, 'Lei 9.430/1996'), a CARF acórdão (9101-002.402),"
            " espelhos/PANEL/YYYY-MM, statutes, stj, stf, carf, or judge (1.4 GB)."
            " Default: the main statutes, súmulas and temas.",
        ),
    ] = None,
    lang: options.Lang = "en",
) -> None:
    """Download official texts into your library, or the local judge."""
    from lastro._home import library_path
    from lastro.library.fetching import planned
    from lastro.report.terminal import Terminal

    with options.errors_explained(lang):
        sources, terminal = planned(what or ()), Terminal(lang)
        ended = fetch_with_progress(sources, library_path(), lang)
        if any(sources) and library_path().exists():
            terminal.line(terminal.words.say("fetch.library_at", path=library_path()))
        if failed := sum(own.status == "failed" for own in ended):
            raise InputError("fetch.some_failed", count=failed, total=len(ended))


def fetch_what_is_cited(
    file: "Input", replies: "Input | None", document: "Layout | None", index: Path | None, lang: str
) -> None:
    """`check --fetch-missing`. What cannot be had is told, and the check goes on without it."""
    from lastro._api import index_at
    from lastro._home import library_path
    from lastro.answers.rows import Row
    from lastro.files.check_input import claim_records, document_row
    from lastro.files.claims import parse_claim_row
    from lastro.files.rows import parse_rows
    from lastro.library.missing import missing_sources
    from lastro.report.terminal import Terminal

    rows = (
        [document_row(file, document, None, has_an_index=True)]
        if document
        else parse_rows(claim_records(file, replies), parse_claim_row, file.name)
    )
    # An index that is named must exist, as with no fetch. The library may not yet.
    catalog = index_at(index or (library_path() if library_path().exists() else None))
    missing = missing_sources((row for row in rows if isinstance(row, Row)), catalog)
    if len(missing) > _MOST_MISSING:
        terminal = Terminal(lang, to_stderr=True)
        said = terminal.words.say("fetch.only_the_first", count=len(missing), limit=_MOST_MISSING)
        terminal.line((said, "yellow"))
    fetch_with_progress(missing[:_MOST_MISSING], index or library_path(), lang, to_stderr=True)


def fetch_with_progress(
    sources: Sequence["OfficialSource | None"], index: Path, lang: str, to_stderr: bool = False
) -> list["FetchOutcome"]:
    """Return each source's outcome, printing a line for it, and a bar on a terminal."""
    from rich import progress as bars
    from rich.console import Console

    from lastro.library import Progress
    from lastro.library.fetching import outcomes
    from lastro.report.terminal import Terminal

    terminal, ended = Terminal(lang, to_stderr), []
    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.DownloadColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )

    def show(now: Progress) -> None:
        if not bar.task_ids:
            label = terminal.words.say(
                "fetch.fetching", name=f"{now.name} ({now.step}/{now.steps})"
            )
            bar.add_task(label, total=None)
            if sys.stderr.isatty():
                bar.start()
            else:
                Terminal(lang, to_stderr=True).line(label)
        bar.update(bar.task_ids[0], completed=now.received, total=now.size)

    try:
        for outcome in outcomes(sources, index, show, None, lang):
            bar.live.stop()
            for task in bar.task_ids:
                bar.remove_task(task)
            style = _STYLES.get(outcome.status, "yellow")
            terminal.line((f"{outcome.name}: ", "bold"), (outcome.message, style))
            ended.append(outcome)
    finally:
        bar.live.stop()
    return ended
