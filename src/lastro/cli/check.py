"""`lastro check`."""

from pathlib import Path
from typing import Annotated

import typer

from lastro.cli import options


def check(
    input: Annotated[
        Path,
        typer.Argument(metavar="INPUT", help="Rows in JSONL, JSON or CSV; - for standard input."),
    ],
    sources: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The folder of files that rows name in `source`."),
    ] = None,
    output: options.Out = None,
    as_json: options.Json = False,
    gate: options.Gates = None,
    require_citation: Annotated[
        bool, typer.Option("--require-citation", help="Count a claim with no citation as a fault.")
    ] = False,
    keep_going: options.KeepGoing = False,
    overwrite: options.Overwrite = False,
    language: options.Language = None,
    lang: options.Lang = "en",
) -> None:
    """Check claims and citations against their sources."""
    # Commands import their work when they run, so that `--help` starts quickly.
    from lastro._api import check_row, checkable_rows
    from lastro.cli.running import Run
    from lastro.files.claims import CLAIM_HEADERS
    from lastro.files.folder import SourceFolder
    from lastro.files.inputs import Input
    from lastro.files.records import read_records
    from lastro.files.runs import signature
    from lastro.grounding.checker import Checker
    from lastro.grounding.rows import Settings
    from lastro.grounding.summary import CheckSummary
    from lastro.report.claims import ClaimsReport

    with options.errors_explained(lang):
        run = Run("check", lang, output, overwrite, as_json, gate)
        file = Input(input)
        folder = SourceFolder(sources) if sources else None
        checker = Checker(Settings(language, lang, require_citation), folder)
        rows = checkable_rows(read_records(file, CLAIM_HEADERS), checker, file.name)
        total = run.count_rows(rows, file.name, keep_going)
        rows = checkable_rows(read_records(file, CLAIM_HEADERS), checker, file.name)
        settings = {
            "language": language,
            "lang": lang,
            "require_citation": require_citation,
            "sources_hash": folder.digest() if folder and output else None,
        }
        run.execute(
            (check_row(checker, keep_going, row) for row in rows),
            total,
            signature(file.digest, settings),
            CheckSummary(),
            ClaimsReport(lang, Path(file.name).name),
        )
