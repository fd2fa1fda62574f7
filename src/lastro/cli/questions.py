"""`lastro questions`."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lastro._errors import InputError
from lastro.cli import model_options, options

if TYPE_CHECKING:
    from lastro.experiments.questions.building import BuildCounts
    from lastro.experiments.questions.types import BuiltQuestion
    from lastro.experiments.questions.wording import Rewording
    from lastro.report.terminal import Terminal

_UNREAD_TOLD = 5


def questions(
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help="The JSONL file to write.")
    ],
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A folder of transcripts or decisions.")
    ] = None,
    index: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An index of decisions, in place of DIR.")
    ] = None,
    seed: model_options.Seed = 0,
    per_document: Annotated[
        int, typer.Option(min=1, metavar="N", help="At most N questions from a document.")
    ] = 5,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="At most N questions in all.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="SPEC", help="Have openai:NAME, anthropic:NAME or hf:NAME word the questions."
        ),
    ] = None,
    base_url: model_options.BaseUrl = None,
    prompt: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own template for the model's prompt.")
    ] = None,
    max_tokens: Annotated[
        int, typer.Option(min=1, metavar="N", help="The longest reply, in tokens.")
    ] = 100,
    temperature: Annotated[
        str, typer.Option(metavar="T", help="A number, or 'default' for the server's own.")
    ] = "0",
    concurrency: model_options.Concurrency = None,
    cache: model_options.CacheFile = None,
    timeout: model_options.Timeout = None,
    dry_run: model_options.DryRun = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace FILE if it holds other work.")
    ] = False,
    language: options.Language = None,
    lang: options.Lang = "en",
) -> None:
    """Build a question set from transcripts or decisions."""
    from lastro.experiments.questions.building import BuildCounts, build
    from lastro.experiments.questions.saving import has_wording_of, save
    from lastro.experiments.questions.sources import open_sources
    from lastro.experiments.questions.wording import Rewording
    from lastro.files.inputs import Input
    from lastro.models.asking import open_model
    from lastro.models.cache import Cache
    from lastro.models.chat import ModelOptions
    from lastro.report.terminal import Terminal, print_error, progress

    with options.errors_explained(lang):
        if not model and (base_url or prompt or dry_run):
            raise InputError("questions.needs_a_model")
        terminal, totals, rewording = Terminal(lang), BuildCounts(), None
        say = terminal.words.say
        if model:
            sampling = _temperature(temperature)
            settings = ModelOptions(base_url, sampling, seed, concurrency, timeout, lang=lang)
            rewording = Rewording(open_model(model, settings, Cache(cache)), prompt, max_tokens)
        found = open_sources(folder, index, language, seed, *([Input(prompt)] if prompt else []))
        sources = progress(found, None, say("working"))
        chosen = list(islice(build(sources, seed, per_document, totals), limit))
        _tell_unread(totals, lang)
        if not chosen:
            raise InputError("questions.none").at(str(folder or index))
        if rewording and dry_run:
            terminal.line(say("questions.dry_run", **rewording.cost(chosen)._asdict()))
            return
        built = rewording.reword(chosen) if rewording else [question for question, _ in chosen]
        failed = rewording.failed if rewording else {}
        if has_wording_of(output, failed):
            print_error(say("models.earlier_kept", path=output))
        else:
            save(built, output, overwrite)
            _tell(terminal, output, built, totals, rewording)
        if failed:
            *_, last = failed.values()
            print_error(say("models.failed_wordings", count=len(failed), detail=last.reason(lang)))
            raise typer.Exit(options.CALL_FAILED)


def _temperature(written: str) -> float | None:
    try:
        return None if written == "default" else float(written)
    except ValueError:
        raise typer.BadParameter("a number or 'default'", param_hint="--temperature") from None


def _tell_unread(totals: "BuildCounts", lang: str) -> None:
    from lastro.report.terminal import Terminal

    terminal = Terminal(lang, to_stderr=True)
    if totals.unread:
        terminal.line((terminal.words.say("questions.unread", count=len(totals.unread)), "yellow"))
    for error in totals.unread[:_UNREAD_TOLD]:
        terminal.line((error.explain(lang), "dim"), indent=2)


def _tell(
    terminal: "Terminal",
    output: Path,
    built: list["BuiltQuestion"],
    totals: "BuildCounts",
    rewording: "Rewording | None",
) -> None:
    say, number = terminal.words.say, terminal.words.number
    asked = len({question.source for question in built})
    terminal.line(
        say("questions.done", path=output, count=len(built), asked=asked, read=totals.documents)
    )
    sections: dict[str, Sequence[tuple[str, int]]] = {
        "kinds": Counter(str(question.kind) for question in built).most_common(),
        "dropped": totals.dropped.most_common(),
        "wordings": rewording.outcomes.most_common() if rewording else [],
    }
    for title, counts in sections.items():
        if counts:
            terminal.heading(say(f"questions.{title}"))
            rows = ([number(count), say(f"questions.{title}_{name}")] for name, count in counts)
            terminal.table(rows, right=[0])
