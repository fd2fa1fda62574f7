"""`lastro check`."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from lastro._errors import InputError
from lastro.cli import model_options, options, work_options

if TYPE_CHECKING:
    from lastro.corpus.index import Index


def check(
    input: Annotated[
        Path,
        typer.Argument(
            metavar="INPUT",
            help="Rows in JSONL, JSON, CSV, XLSX or ODS, or a document; - for stdin.",
        ),
    ],
    sources: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The folder of files that rows name in `source`."),
    ] = None,
    index: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="An index from `lastro index`. Default, with no --sources: your library.",
        ),
    ] = None,
    fetch_missing: Annotated[
        bool,
        typer.Option(
            "--fetch-missing",
            help="First download the cited statutes and CARF acórdãos that the index lacks.",
        ),
    ] = False,
    closed: Annotated[
        bool,
        typer.Option("--closed", help="The index is complete: a decision not in it is a fault."),
    ] = False,
    judge: model_options.Judge = None,
    base_url: model_options.BaseUrl = None,
    cache: model_options.CacheFile = None,
    timeout: model_options.Timeout = None,
    mapping: options.Map = None,
    replies: options.Replies = None,
    output: options.Out = None,
    as_json: options.Json = False,
    by: options.By = None,
    gate: options.Gates = None,
    require_citation: Annotated[
        bool, typer.Option("--require-citation", help="Count a claim with no citation as a fault.")
    ] = False,
    jobs: work_options.Jobs = None,
    scheduler: work_options.Scheduler = None,
    keep_going: options.KeepGoing = False,
    overwrite: options.Overwrite = False,
    language: options.Language = None,
    lang: options.Lang = "en",
) -> None:
    """Check claims and citations against their sources."""
    # Commands import their work when they run, so that `--help` starts quickly.
    from lastro._api import (
        checkable_rows,
        index_at,
        judge_named,
        pipeline_for,
        prepare_rows,
        source_of,
    )
    from lastro._home import chosen_judge, default_library
    from lastro._parallel import Workers, digests
    from lastro.answers.rows import Row, Settings
    from lastro.cli.running import Run, judged_signature
    from lastro.engine.coverage import Coverage, pages_of
    from lastro.engine.judging import judged
    from lastro.files.check_input import as_document, claim_records, document_row
    from lastro.files.column_map import ColumnMap
    from lastro.files.folder import SourceFolder
    from lastro.files.inputs import Input
    from lastro.files.rows import BadRow
    from lastro.files.runs import ANSWERS, AnswerLines
    from lastro.report.claims import ClaimsReport
    from lastro.results.answers import AnswerResult
    from lastro.results.summary import CheckSummary
    from lastro.results.types import Result

    run = Run("check", lang, output, overwrite, as_json, gate, by)
    with options.errors_explained(lang), run:
        file = Input(input, ColumnMap.parse(mapping))
        batch = Input(replies) if replies else None
        folder = SourceFolder(sources).without(file, batch) if sources else None
        if closed and not index:
            raise InputError("errors.closed_needs_an_index")
        if fetch_missing and sources and not index:
            raise InputError("fetch.needs_no_sources")
        document = None if batch else as_document(file)
        if fetch_missing:
            from lastro.cli.fetch import fetch_what_is_cited

            fetch_what_is_cited(file, batch, document, index, lang)
        library, catalog = default_library(index, sources), index_at(index)
        judge = chosen_judge(judge, base_url)
        model = judge_named(judge, base_url, cache, timeout, lang)
        pipeline = pipeline_for(
            Settings(language, lang, require_citation, closed), folder, catalog, library, model
        )

        def rows() -> Iterable[Row | BadRow]:
            if document:
                row = document_row(file, document, folder, bool(library or catalog))
                pipeline.validate(row)
                return [row]
            return checkable_rows(claim_records(file, batch), pipeline, file.name)

        total = run.count_rows(rows(), file.name, keep_going)
        # The library is open, and is part of the run, only if a row has needed it.
        catalog = cast("Index | None", pipeline.catalog)
        brief = document.text if document and catalog else None
        settings = {
            "language": language,
            "lang": lang,
            "require_citation": require_citation,
            "closed": closed,
            "index_hash": catalog.digest if catalog else None,
            "sources_hash": folder.digest() if folder and output else None,
            **({"replies_hash": batch.digest} if batch else {}),
        }
        # A judge is the slow part, and uses the cores itself.
        workers = Workers(jobs or (1 if model else None), scheduler)
        work = partial(prepare_rows, pipeline, keep_going)
        inputs = partial(digests, folder, catalog)
        prepared = workers.map_batches(work, rows(), total, inputs, source_of)
        contents = catalog.contents() if catalog else None
        fetched = contents.fetched.oldest if contents and contents.fetched else None
        report = ClaimsReport(lang, Path(file.name).name, run.groups.tags if by else None)
        lines = AnswerLines()

        def noted(answers: Iterable[AnswerResult]) -> Iterator[list[Result]]:
            for answer in answers:
                if output:
                    lines.add(answer)
                report.add_answer(answer)
                yield list(answer.claims)

        run.execute(
            noted(judged(prepared, model)),
            total,
            judged_signature(file.digest, settings, judge, model.name if model else None),
            CheckSummary(brief, judged=model is not None),
            report,
            {ANSWERS: lines.write_to},
            Coverage(contents, pages_of(document) if document else (), fetched),
        )
