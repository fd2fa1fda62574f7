"""`lastro facts`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from lastro.cli import options, work_options


def facts(
    input: Annotated[
        Path,
        typer.Argument(
            metavar="INPUT",
            help="A document, a folder of them, or rows with `text`; - for standard input.",
        ),
    ],
    mapping: options.Map = None,
    output: options.Out = None,
    as_json: options.Json = False,
    gate: options.Gates = None,
    jobs: work_options.Jobs = None,
    scheduler: work_options.Scheduler = None,
    keep_going: options.KeepGoing = False,
    overwrite: options.Overwrite = False,
    language: options.Language = None,
    lang: options.Lang = "en",
) -> None:
    """Show the facts that Lastro reads in a text."""
    from lastro._fact_rows import facts_of_row
    from lastro._parallel import Workers
    from lastro.cli.running import Run
    from lastro.facts.summary import FactsSummary
    from lastro.files.column_map import ColumnMap
    from lastro.files.runs import signature
    from lastro.files.texts import Texts
    from lastro.report.facts import FactsReport

    run = Run("facts", lang, output, overwrite, as_json, gate)
    with options.errors_explained(lang), run:
        texts = Texts(input, ColumnMap.parse(mapping))
        report = FactsReport(lang, Path(texts.name).name)
        total = run.count_rows(texts, texts.name, keep_going)
        signed = signature(texts.digest(), {"language": language, "lang": lang})
        results = Workers(jobs, scheduler).map(partial(facts_of_row, language, lang), texts, total)
        run.execute(results, total, signed, FactsSummary(), report)
