"""`lastro agree`."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from lastro._errors import InputError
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
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="DIR",
            help="Write results, summary and report to this folder. For a run, the default is "
            "its `agreement` folder.",
        ),
    ] = None,
    as_json: options.Json = False,
    gate: options.Gates = None,
    overwrite: options.Overwrite = False,
    seed: Annotated[
        int, typer.Option(help="Seed of the one interval that is simulated: Lastro's kappa.")
    ] = 0,
    lang: options.RunsLang = None,
) -> None:
    """Measure how far reviewers agree with each other, and Lastro with them."""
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
    title = run.folder.resolve().name if run else path.name
    is_default = not (output or as_json)
    if run and is_default:
        output = _default_folder(run.folder)
    # Labels grow, so a later measure of the same thing takes the place of the earlier one.
    if output and (earlier := _measured_in(output)):
        overwrite = overwrite or is_default or earlier == title
    agreement = Run("agree", lang, output, overwrite, as_json, gate)
    with options.errors_explained(lang), agreement:
        read: LabelledRun | LabelledTable
        if run:
            if column or mapping:
                raise InputError("agree.only_for_tables")
            if output and output.resolve() == run.folder.resolve():
                raise InputError("agree.output_is_the_run").at(str(output))
            read = LabelledRun(run)
        else:
            table = Input(path, ColumnMap.parse(mapping))
            read = LabelledTable(table, column or ())
        agreement.execute(
            ([item] for item in read.items),
            len(read.items),
            signature(read.digest, {"lang": lang, "columns": column or []}, seed=seed),
            AgreeSummary(read.about, read.population, seed),
            AgreementReport(lang, title),
        )


def _default_folder(run: Path) -> Path | None:
    """`RUN/agreement`, numbered if the user has taken that name. None if the run is read-only."""
    if not os.access(run, os.W_OK):
        return None
    folders = (run / ("agreement" if n == 1 else f"agreement-{n}") for n in count(1))
    return next(own for own in folders if not own.exists() or _measured_in(own))


def _measured_in(folder: Path) -> str | None:
    """The name of the run or table whose agreement a folder holds, if it holds any."""
    from lastro.files.runs import RunReader

    with suppress(InputError, OSError):
        if (earlier := RunReader(folder)).command == "agree":
            return earlier.title
    return None
