"""`lastro grade`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from lastro.cli import model_options, options, work_options


def grade(
    input: Annotated[
        Path,
        typer.Argument(
            metavar="INPUT",
            help="Rows with `answer` and `gold`, in JSONL, JSON, CSV, XLSX or ODS; - for stdin.",
        ),
    ],
    gold: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Take the golds from this table, joined on `id`."),
    ] = None,
    index: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Take them from the record of each row's `source`."),
    ] = None,
    fields: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file of field types and synonyms.")
    ] = None,
    judge: model_options.TranslationJudge = None,
    base_url: model_options.BaseUrl = None,
    cache: model_options.CacheFile = None,
    timeout: model_options.Timeout = None,
    mapping: options.Map = None,
    output: options.Out = None,
    as_json: options.Json = False,
    by: options.By = None,
    gate: options.Gates = None,
    jobs: work_options.Jobs = None,
    scheduler: work_options.Scheduler = None,
    keep_going: options.KeepGoing = False,
    overwrite: options.Overwrite = False,
    language: options.Language = None,
    lang: options.Lang = "en",
) -> None:
    """Grade short answers and extracted fields: wrong, or right in another form?"""
    from lastro._errors import InputError
    from lastro._grading_api import gradable_rows, grade_row, make_grader, translation_judge
    from lastro._parallel import Workers, digests
    from lastro.cli.running import Run, judged_signature
    from lastro.files.column_map import ColumnMap
    from lastro.files.grades import GRADE_HEADERS
    from lastro.files.inputs import Input
    from lastro.files.records import read_records
    from lastro.files.rows import BadRow
    from lastro.files.sourced import SOURCED_HEADERS, count_record_columns
    from lastro.files.tables import JOINED_HEADERS, GoldTable
    from lastro.grading.grader import GradeRow
    from lastro.grading.summary import GradeSummary
    from lastro.report.grades import GradesReport

    run = Run("grade", lang, output, overwrite, as_json, gate, by)
    with options.errors_explained(lang), run:
        if gold and index:
            raise InputError("grade.gold_and_index")
        model = translation_judge(judge, base_url, cache, timeout, lang)
        spec, name = (model.spec, model.name) if model else (None, None)
        grader = make_grader(language, fields, model, index, by or ())
        columns = ColumnMap.parse(mapping)
        file, golds = Input(input, columns), Input(gold, columns) if gold else None
        table = None
        if golds:
            records = read_records(golds, JOINED_HEADERS, any_field=True, mapped_in_full=False)
            table = GoldTable(records, golds.name, by or ())
        headers = JOINED_HEADERS if gold else SOURCED_HEADERS if index else GRADE_HEADERS

        def rows() -> Iterator[GradeRow | BadRow]:
            others = count_record_columns if index else None
            records = read_records(
                file, headers, any_field=bool(gold or index), count_others=others
            )
            return gradable_rows(records, grader, table, file.name)

        total = run.count_rows(rows(), file.name, keep_going)
        settings = {
            "language": language,
            "lang": lang,
            "gold_hash": golds.digest if golds else None,
            "index_hash": grader.records.digest if grader.records else None,
            "fields_hash": Input(fields).digest if fields else None,
        }
        workers = Workers(jobs or (1 if model else None), scheduler)
        work = partial(grade_row, grader, keep_going, lang)
        run.execute(
            workers.map(work, rows(), total, partial(digests, grader.records)),
            total,
            judged_signature(file.digest, settings, spec, name),
            GradeSummary(),
            GradesReport(lang, Path(file.name).name, run.groups.tags if by else None),
        )
