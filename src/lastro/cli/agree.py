"""`lastro agree`."""

from pathlib import Path
from typing import Annotated

import typer

from lastro.cli import options


def agree(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="RUN_OR_TABLE",
            help="A run labelled with `lastro review`; or a table with id, reviewer and label, or "
            "with id and a column for each reviewer.",
        ),
    ],
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A column that holds one reviewer's labels. Repeatable."),
    ] = None,
    mapping: options.Map = None,
    output: options.Out = None,
    as_json: options.Json = False,
    gate: options.Gates = None,
    overwrite: options.Overwrite = False,
    seed: Annotated[
        int, typer.Option(help="Seed of the one interval that is simulated: Lastro's kappa.")
    ] = 0,
    lang: options.RunsLang = None,
) -> None:
    """Measure how far reviewers agree with each other, and Lastro with them."""
    from lastro._errors import InputError
    from lastro.agreement.summary import AgreeSummary
    from lastro.cli.running import Run
    from lastro.files.column_map import ColumnMap
    from lastro.files.inputs import Input
    from lastro.files.labelled.run import LabelledRun
    from lastro.files.labelled.table import LabelledTable
    from lastro.files.runs import REPORT, RESULTS, SUMMARY, RunReader, signature
    from lastro.languages import DEFAULT_LANGUAGE
    from lastro.report.agreement import AgreementReport

    with options.errors_explained(lang or DEFAULT_LANGUAGE):
        in_a_run = path.name in (RESULTS, REPORT, SUMMARY) and path.with_name(SUMMARY).exists()
        run = RunReader(path) if path.is_dir() or in_a_run else None
    lang = lang or (run.lang if run else DEFAULT_LANGUAGE)
    agreement = Run("agree", lang, output, overwrite, as_json, gate)
    with options.errors_explained(lang), agreement:
        read: LabelledRun | LabelledTable
        if run:
            if column or mapping:
                raise InputError("agree.only_for_tables")
            if output and output.resolve() == run.folder.resolve():
                raise InputError("agree.output_is_the_run").at(str(output))
            read, title = LabelledRun(run), run.folder.resolve().name
        else:
            table = Input(path, ColumnMap.parse(mapping))
            read, title = LabelledTable(table, column or ()), path.name
        agreement.execute(
            ([item] for item in read.items),
            len(read.items),
            signature(read.digest, {"lang": lang, "columns": column or []}, seed=seed),
            AgreeSummary(read.about, read.population, seed),
            AgreementReport(lang, title),
        )
