"""`lastro review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lastro._errors import InputError
from lastro.cli import options
from lastro.languages import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from lastro.report.terminal import Terminal
    from lastro.review.session import ReviewSession

_MOST_PROBLEMS_TOLD = 20


def review(
    run: Annotated[
        Path, typer.Argument(metavar="RUN", help="The folder of a check, a grade or a run.")
    ],
    reviewer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who labels. Default: the page asks.")
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="How many items. Default: 100, or as before."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The sample's seed. Default: 0, or as before.")
    ] = None,
    unblind: Annotated[
        bool, typer.Option("--unblind", help="Show Lastro's verdict and other reviewers' labels.")
    ] = False,
    settle: Annotated[
        bool, typer.Option("--settle", help="The last pass: decide where reviewers disagree.")
    ] = False,
    export: Annotated[
        Path | None,
        typer.Option(metavar="FILE.xlsx", help="Write the sample as a spreadsheet to fill in."),
    ] = None,
    imports: Annotated[
        list[Path] | None,
        typer.Option("--import", metavar="FILE", help="Take in a filled spreadsheet. Repeatable."),
    ] = None,
    sources: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The run's source files, to read them whole on the page."),
    ] = None,
    index: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The run's index, to read decisions whole on the page."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="Default: a free one, or as before."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the page's address, and open no browser.")
    ] = False,
    lang: options.RunsLang = None,
) -> None:
    """Label a sample of a run by hand, on a local page or in a spreadsheet."""
    from lastro._home import default_library
    from lastro.corpus.index import Index
    from lastro.files.folder import SourceFolder
    from lastro.files.labels.store import draw_sample
    from lastro.files.runs import RunReader
    from lastro.report.terminal import Terminal
    from lastro.review.session import ReviewSession, reviewer_name
    from lastro.review.shell import quoted
    from lastro.review.whole_sources import WholeSources

    with options.errors_explained(lang or DEFAULT_LANGUAGE):
        reader = RunReader(run)
    lang = lang or reader.lang
    with options.errors_explained(lang):
        terminal = Terminal(lang)
        say = terminal.words.say
        name = None if reviewer is None else reviewer_name(reviewer)
        if reader.signature.get("settings", {}).get("index_hash"):
            index = index or default_library(index, sources)
        whole = WholeSources(
            SourceFolder(sources) if sources else None, Index(index) if index else None
        )
        session = ReviewSession(
            draw_sample(reader, sample, seed), terminal.words, not unblind, settle, whole
        )
        if imports:
            _import_sheets(terminal, session, imports, name)
        _show_progress(terminal, session)
        if settle and not session.items(session.store.labels()):
            terminal.line(say("review.no_disputes"))
        elif export:
            from lastro.review.sheet_export import export_sheet

            count = export_sheet(session, export, name)
            terminal.line(
                say("review.exported", count=count, file=quoted(export), folder=quoted(run))
            )
        elif not imports:
            _open_page(terminal, session, name, port, not no_browser)


def _import_sheets(
    terminal: "Terminal", session: "ReviewSession", files: list[Path], name: str | None
) -> None:
    from lastro.report.terminal import print_error
    from lastro.review.sheet_import import BadRows, import_sheets

    try:
        for told in import_sheets(session.store, files, name, terminal.words.lang):
            terminal.line(terminal.words.say("review.imported", **told._asdict()))
    except BadRows as bad:
        for problem in bad.problems[:_MOST_PROBLEMS_TOLD]:
            print_error(problem)
        raise InputError("review.nothing_imported", count=len(bad.problems)) from None


def _show_progress(terminal: "Terminal", session: "ReviewSession") -> None:
    say, store = terminal.words.say, session.store
    labels, size = store.labels(), len(store.items)
    seed = str(store.sample.seed)
    terminal.line(say("review.sample", size=size, total=len(store.verdicts), seed=seed))
    for name in labels.reviewers:
        done = sum(name in given for given in labels.given.values())
        terminal.line(name, ": ", say("review.progress", done=done, total=size), indent=2)
    if disputed := list(filter(labels.disputes, store.items)):
        left = sum(bool(labels.unsettled(key)) for key in disputed)
        terminal.line(say("review.disputes", count=len(disputed), left=left))
    if labels.stale:
        terminal.line((say("labels.stale", count=len(labels.stale)), "yellow"))
    if labels.torn_lines:
        lines = ", ".join(map(str, labels.torn_lines))
        terminal.line((say("labels.torn", file=store.history.path, lines=lines), "yellow"))


def _open_page(
    terminal: "Terminal", session: "ReviewSession", name: str | None, port: int | None, browse: bool
) -> None:
    import webbrowser
    from threading import Thread
    from urllib.parse import urlencode

    try:
        from lastro.review.serving import serve
    except ModuleNotFoundError:
        raise InputError("models.needs_extra", what="lastro review", extra="review") from None

    def on_ready(address: str) -> None:
        address += f"?{urlencode({'reviewer': name})}" if name else ""
        terminal.line(terminal.words.say("review.serving"))
        terminal.line((address, "bold"))
        if browse:  # A browser in the terminal would not return before the page had loaded.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(session, port, on_ready)
    terminal.line()
    _show_progress(terminal, session)
