"""`lastro check`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from lastro._errors import InputError
from lastro.cli import options


def check(
    input: Annotated[
        Path,
        typer.Argument(
            metavar="INPUT", help="Rows in JSONL, JSON or CSV, or a document; - for standard input."
        ),
    ],
    sources: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The folder of files that rows name in `source`."),
    ] = None,
    index: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The index of decisions, from `lastro index`."),
    ] = None,
    closed: Annotated[
        bool,
        typer.Option("--closed", help="The index is complete: a decision not in it is a fault."),
    ] = False,
    output: options.Out = None,
    as_json: options.Json = False,
    by: options.By = None,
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
    from lastro.corpus.index import Index
    from lastro.files.check_input import as_document, claim_records, document_row
    from lastro.files.folder import SourceFolder
    from lastro.files.inputs import Input
    from lastro.files.rows import BadRow
    from lastro.files.runs import signature
    from lastro.grounding.checker import Checker
    from lastro.grounding.rows import Row, Settings
    from lastro.grounding.summary import CheckSummary
    from lastro.report.claims import ClaimsReport

    with options.errors_explained(lang):
        run = Run("check", lang, output, overwrite, as_json, gate, by)
        file = Input(input)
        folder = SourceFolder(sources) if sources else None
        if closed and not index:
            raise InputError("errors.closed_needs_an_index")
        catalog = Index(index) if index else None
        checker = Checker(Settings(language, lang, require_citation, closed), folder, catalog)
        document = as_document(file)

        def rows() -> Iterable[Row | BadRow]:
            if document:
                return [document_row(file, document, folder or (), catalog is not None)]
            return checkable_rows(claim_records(file), checker, file.name)

        total = run.count_rows(rows(), file.name, keep_going)
        brief = document.text if document and catalog else None
        settings = {
            "language": language,
            "lang": lang,
            "require_citation": require_citation,
            "closed": closed,
            "index_hash": catalog.digest if catalog else None,
            "sources_hash": folder.digest() if folder and output else None,
        }
        run.execute(
            (check_row(checker, keep_going, row) for row in rows()),
            total,
            signature(file.digest, settings),
            CheckSummary(brief),
            ClaimsReport(lang, Path(file.name).name),
        )
