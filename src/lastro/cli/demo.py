"""`lastro demo`."""

from pathlib import Path
from typing import Annotated

import typer

from lastro.cli import model_options, options
from lastro.cli.check import check
from lastro.cli.grade import grade
from lastro.cli.index import index
from lastro.languages import DEFAULT_LANGUAGE, message

EXAMPLES = Path(__file__).parent.parent / "examples"


def demo(
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="DIR", help="Where the runs go.")
    ] = Path("lastro-demo"),
    judge: model_options.Judge = None,
    overwrite: options.Overwrite = False,
    lang: Annotated[
        str | None,
        typer.Option(
            metavar="en|pt",
            callback=options.language_code,
            help="Run one language's examples only.",
        ),
    ] = None,
) -> None:
    """Check and grade the bundled, fictional examples in English and Portuguese, offline."""
    from lastro.files.disk import locked

    with options.errors_explained(lang or DEFAULT_LANGUAGE), locked(output):
        _check_and_grade(output, judge, overwrite, lang)
        _check_the_brief(output, judge, overwrite, lang or "pt")


def _check_and_grade(output: Path, judge: str | None, overwrite: bool, lang: str | None) -> None:
    for language in [lang] if lang else ["en", "pt"]:
        folder = EXAMPLES / language
        print(message(language, "report.demo", folder=folder), end="\n\n")
        check(
            folder / "answers.jsonl",
            sources=folder / "sources",
            judge=judge,
            output=output / language,
            overwrite=overwrite,
            lang=language,
        )
        print()
        grade(
            folder / "grades.jsonl",
            judge=judge,
            output=output / f"{language}-grade",
            overwrite=overwrite,
            lang=language,
        )
        print()


def _check_the_brief(output: Path, judge: str | None, overwrite: bool, lang: str) -> None:
    folder, database = EXAMPLES / "brief", output / "juris.db"
    print(message(lang, "report.demo", folder=folder), end="\n\n")
    index([folder / "acordaos"], database, lang=lang)
    print()
    check(
        folder / "peticao.md",
        index=database,
        judge=judge,
        output=output / "brief",
        overwrite=overwrite,
        lang=lang,
    )
