"""`lastro run`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from lastro.cli import model_options, options


class ProtocolName(StrEnum):
    """The protocols that `lastro run` takes."""

    cite = "cite"
    withhold = "withhold"
    distract = "distract"


class SetupName(StrEnum):
    """The values of `--setup`."""

    paper = "paper"
    varied = "varied"


class ChoiceMode(StrEnum):
    """The values of `--choices`: how a multiple choice is answered."""

    scored = "scored"
    lettered = "lettered"


def _temperature(written: str) -> str:
    try:
        if written == "default" or 0 <= float(written.replace(",", ".")) <= 2:
            return written.replace(",", ".")
    except ValueError:
        pass
    raise typer.BadParameter("0 to 2, or default")


def run(
    protocol: Annotated[ProtocolName, typer.Argument(metavar="cite|withhold|distract")],
    questions: Annotated[
        Path | None,
        typer.Argument(
            metavar="QUESTIONS",
            help="From `lastro questions`, or any table with `question` and `gold`.",
        ),
    ] = None,
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="SPEC", help="openai:NAME, anthropic:NAME or hf:NAME. Repeatable."),
    ] = None,
    base_url: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL",
            help="A model's server, such as http://localhost:11434/v1. One for all, or one for"
            " each remote --model in order; `default` is the provider's own.",
        ),
    ] = None,
    sources: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The documents that questions name.")
    ] = None,
    index: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The index of the decisions that they name.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only the first N questions.")
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="N questions at random. Default: all; for distract, 500."
        ),
    ] = None,
    prompt: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|FILE",
            help="A template file; or, for cite and withhold, claim-first, quote-first,"
            " claim-first-few-shot, quote-first-few-shot or all. Repeatable.",
        ),
    ] = None,
    analysis: Annotated[
        bool,
        typer.Option("--analysis", help="cite: open-ended questions, in place of QUESTIONS."),
    ] = False,
    setup: Annotated[
        SetupName | None,
        typer.Option(
            help="distract: the paper's conditions and prompt (the default), or more languages"
            " with varied texts."
        ),
    ] = None,
    conditions: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B",
            help="distract: in place of the default eight. en, es, fr, de, hi, zh, pt, each also"
            " as en-long and en-undeclared; paragraph, paragraph-en, paragraph-pt; passage,"
            " passage-among.",
        ),
    ] = None,
    distractors: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="distract: one more condition, a text a line. Repeatable."
        ),
    ] = None,
    choices: Annotated[
        ChoiceMode,
        typer.Option(help="distract: score each choice, or have the model pick a letter."),
    ] = ChoiceMode.scored,
    judge: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="distract: settles translations, as in `lastro grade`."),
    ] = None,
    max_tokens: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Of a reply. Default: 1024; for distract, 32."),
    ] = None,
    temperature: Annotated[
        str, typer.Option(metavar="T", callback=_temperature, help="`default` sends none.")
    ] = "0",
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Settles every draw. Default: 0; for distract, 42."),
    ] = None,
    concurrency: model_options.Concurrency = None,
    cache: model_options.CacheFile = None,
    timeout: model_options.Timeout = None,
    dry_run: model_options.DryRun = False,
    export_prompts: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the prompts out, and ask no model.")
    ] = None,
    replies: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Score these replies to exported prompts. Repeatable."),
    ] = None,
    output: options.Out = None,
    as_json: options.Json = False,
    by: options.By = None,
    gate: options.Gates = None,
    mapping: options.Map = None,
    overwrite: options.Overwrite = False,
    language: options.Language = None,
    lang: options.Lang = "en",
) -> None:
    """Put questions to a model: with their sources, with the answer removed, or distracted."""
    from lastro.cli import studies
    from lastro.cli.running import Run
    from lastro.experiments.design import Design
    from lastro.experiments.endpoints import base_urls
    from lastro.models.chat import ModelOptions

    running = Run("run", lang, output, overwrite, as_json, gate, by)
    with options.errors_explained(lang), running:
        specs = model or []
        *urls, judges_url = base_urls([*specs, judge or ""], base_url or [])
        design = Design(
            protocol.value,
            questions,
            mapping or [],
            analysis,
            limit,
            sources,
            index,
            prompt or [],
            [name.strip() for names in conditions or () for name in names.split(",")],
            distractors or [],
            choices == ChoiceMode.lettered,
            judge,
            judges_url,
            cache,
            timeout,
            max_tokens,
            seed,
            language,
            lang,
            replies or [],
            setup.value if setup else None,
            sample,
        )
        sampling = None if temperature == "default" else float(temperature)
        design = studies.fitted_to_replies(design)
        settings = ModelOptions(None, sampling, design.seed, concurrency, timeout, lang=lang)
        asked = studies.ModelSet(specs, urls, settings, cache, replies or [])
        study = studies.planned(design, running)
        if export_prompts:
            studies.export(study, export_prompts, running)
        elif dry_run:
            studies.print_cost(study, asked, running)
        else:
            studies.ask_and_score(study, design, asked, running)
