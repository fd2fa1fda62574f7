"""`lastro questions`."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from lastro._errors import InputError
from lastro.cli import options


def questions(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Transcripts or decisions.")],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help="The JSONL file to write.")
    ],
    seed: Annotated[int, typer.Option(help="The same seed gives the same set.")] = 0,
    per_document: Annotated[
        int, typer.Option(min=1, metavar="N", help="At most N questions from a document.")
    ] = 5,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="At most N questions in all.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace FILE if it holds other work.")
    ] = False,
    language: options.Language = None,
    lang: options.Lang = "en",
) -> None:
    """Build a question set from documents."""
    from lastro.experiments.questions.building import Tally, build
    from lastro.experiments.questions.saving import save
    from lastro.experiments.questions.sources import from_folder
    from lastro.report.terminal import Terminal, progress

    with options.errors_explained(lang):
        terminal, tally = Terminal(lang), Tally()
        say = terminal.words.say
        sources = progress(from_folder(folder, language, seed), None, say("working"))
        built = [q for q, _ in islice(build(sources, seed, per_document, tally), limit)]
        if not built:
            raise InputError("questions.none").at(str(folder))
        save(built, output, overwrite)
        asked = len({question.source for question in built})
        terminal.line(
            say("questions.done", path=output, count=len(built), asked=asked, read=tally.documents)
        )
