"""The steps of `lastro run`: plan, and then export, count the cost or carry it out."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from typing import Any

import msgspec

from lastro._errors import InputError
from lastro.cli.running import Run
from lastro.comparing.replies import ReplySummary
from lastro.experiments.cite import Cite
from lastro.experiments.design import Design
from lastro.experiments.saved_replies import prompt_id, prompt_lines, read_replies
from lastro.experiments.setups import VARIED
from lastro.experiments.study import Replier, Study
from lastro.experiments.summary import StudySummary
from lastro.files.disk import replace_file
from lastro.files.inputs import Input, without_sheet
from lastro.files.questions import QuestionRow
from lastro.files.rows import BadRow
from lastro.files.runs import signature
from lastro.languages import message
from lastro.models.asking import Model, open_model
from lastro.models.cache import Cache
from lastro.models.chat import ModelOptions
from lastro.models.hub import revisions_in
from lastro.report.experiments import StudyReport
from lastro.report.terminal import Terminal, print_error
from lastro.report.waiting import counting

REPLIES = "replies.jsonl"
_BYTES_A_TOKEN = 4


@dataclass(frozen=True)
class ModelSet:
    """Whom a run asks: models, each with its address, or files of their replies."""

    specs: Sequence[str]
    urls: Sequence[str | None]
    options: ModelOptions
    cache: Path | None
    replies: Sequence[Path]

    def models(self) -> list[Model]:
        """The distinct models. Those of one name are told apart by their servers."""
        if not self.specs:
            raise InputError("run.no_model")
        cache = Cache(self.cache)
        models = [
            open_model(spec, msgspec.structs.replace(self.options, base_url=url), cache)
            for spec, url in dict.fromkeys(zip(self.specs, self.urls, strict=True))
        ]
        names = Counter(model.spec for model in models)
        for model in models:
            if names[model.spec] > 1:
                model.spec += "@" + str(model.backend.identity["server"]).rpartition("://")[2]
        return models

    def repliers(self) -> Sequence[Replier]:
        """Return the files of saved replies, if any were given, or else the models."""
        if not self.replies:
            return self.models()
        if len(self.specs) > len(self.replies):
            raise InputError("run.more_models")
        names = [*self.specs, *(path.stem for path in self.replies[len(self.specs) :])]
        pairs = zip(self.replies, names, strict=False)
        return [own for path, name in pairs for own in read_replies(Input(path), name)]


def fitted_to_replies(design: Design) -> Design:
    """The design, with the `varied` setup if it names none and its replies are to those prompts."""
    if design.protocol != "distract" or design.setup_name or not design.replies:
        return design
    paths = filter(None, [design.questions, *design.replies, *design.distractors])
    if not all(without_sheet(path)[0].is_file() for path in paths):  # A pipe is read only once.
        return design
    with suppress(InputError):  # Planning tells what is wrong.
        answered = {
            id
            for path in design.replies
            for saved in read_replies(Input(path), "")
            for id in saved.replies
        }
        varied = replace(design, setup_name=VARIED.name)
        if _count_answered(varied, answered) > _count_answered(design, answered):
            print_error(message(design.lang, "run.replies_to_varied"))
            return varied
    return design


def _count_answered(design: Design, ids: set[str]) -> int:
    experiment = design.experiment()
    questions = (row for _, row in design.rows() if isinstance(row, QuestionRow))
    return sum(prompt_id(t.request) in ids for own in questions for t in experiment.trials(own))


def planned(design: Design, run: Run) -> Study[Any]:
    """Return the study with every prompt made, so that a bad row is told before any call."""
    study = Study(design.experiment(), run.lang)

    def rows() -> Iterator[QuestionRow | BadRow]:
        for line, row in design.rows():
            try:
                if isinstance(row, QuestionRow):
                    study.plan(row)
            except InputError as error:
                row = BadRow(row.id, "", error if error.file else error.at(design.title, line))
            yield row

    run.count_rows(rows(), design.title, keep_going=False)
    if design.drawn:
        about = {"count": len(design.drawn[0]), "total": design.drawn[1], "seed": design.seed}
        print_error(message(run.lang, "run.sampled", **about))
    for reason, ids in study.set_aside.items():
        why, some = message(run.lang, f"run.{reason}"), ", ".join(map(str, ids[:5]))
        print_error(message(run.lang, "run.set_aside", count=len(ids), why=why, ids=some))
    if isinstance(study.experiment, Cite) and (ids := study.experiment.without_evidence):
        some = ", ".join(map(str, ids[:5]))
        print_error(message(run.lang, "run.gold_not_found", count=len(ids), ids=some))
    if not study:
        raise InputError("run.nothing_to_ask").at(design.title)
    return study


def export(study: Study[Any], path: Path, run: Run) -> None:
    """Write the study's prompts to a file, for a model that runs elsewhere."""
    lines = list(prompt_lines(study.trials))
    if path.exists() and not run.overwrite and path.read_bytes() != b"".join(lines):
        raise InputError("run.other_file").at(str(path))
    replace_file(path, b"".join(lines))
    Terminal(run.lang).line(message(run.lang, "run.exported", count=len(lines), path=path))
    if any(request.system for request in study.requests):
        Terminal(run.lang).line(message(run.lang, "run.send_the_system"))


def print_cost(study: Study[Any], asked: ModelSet, run: Run) -> None:
    """Print each model's calls still to make and their tokens, and make none."""
    terminal = Terminal(run.lang)
    for model in asked.models():
        calls = model.unanswered(study.requests)
        counts = [model.backend.count_tokens(request) for request in calls]
        guesses = (ceil(len(request.prompt.encode()) / _BYTES_A_TOKEN) for request in calls)
        cost = {
            "model": model.spec,
            "calls": len(calls),
            "saved": len(set(study.requests)) - len(calls),
            "input_tokens": sum(n or guess for n, guess in zip(counts, guesses, strict=True)),
            "most_output_tokens": sum(request.max_tokens for request in calls),
        }
        if run.as_json:
            sys.stdout.buffer.write(msgspec.json.encode(cost | {"exact": all(counts)}) + b"\n")
        else:
            terminal.line(terminal.words.say("run.cost" if all(counts) else "run.guess", **cost))


def ask_and_score(study: Study[Any], design: Design, asked: ModelSet, run: Run) -> None:
    """Ask each model, score its replies, and write the run."""
    models = asked.repliers()
    specs = [model.spec for model in models]
    prompts = Counter((t.question.id, t.condition, t.prompt) for t in study.trials)
    repeated = [name for name, n in Counter(specs).items() if n > 1]
    if repeated := repeated or [key[2] for key, n in prompts.items() if n > 1]:
        raise InputError("run.repeated_name", name=repeated[0])
    settings = design.settings() | {
        "backends": [model.backend.identity for model in models if isinstance(model, Model)],
        "replies": [Input(path).digest for path in asked.replies],
    }

    def answers() -> Iterator[list[Any]]:
        for model in models:
            if isinstance(model, Model) and (count := model.of_unknown_ending(study.requests)):
                about = {"model": model.spec, "count": count}
                print_error(message(run.lang, "models.unknown_ending", **about))
            with counting(model.spec, len(model.unanswered(study.requests))) as advance:
                study.ask(model, advance)
        yield from study.results()

    run.execute(
        answers(),
        len(study),
        signature(
            design.input_hash,
            settings,
            tuple(specs),
            design.seed,
            revisions_in(design.opened_judge.name) if design.opened_judge else None,
        ),
        StudySummary(study, specs),
        StudyReport(run.lang, Path(design.title).name, run.groups.tags if run.by else None),
        {REPLIES: lambda file: file.writelines(study.reply_lines())},
        for_groups=ReplySummary(design.protocol),
    )
