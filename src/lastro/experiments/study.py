"""A protocol, a question set and some models: plan the trials, ask, and score."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Generic, Protocol

from msgspec.structs import replace

from lastro.experiments.saved_replies import reply_lines
from lastro.experiments.trials import Experiment, Scored, SetAside, Trial
from lastro.files.questions import QuestionRow
from lastro.languages import message
from lastro.models.chat import Reply, Request
from lastro.models.chat_judge import JudgeFailed


class Replier(Protocol):
    """A model, or a file of its replies. `spec` is its name in a run."""

    spec: str

    def unanswered(self, requests: Sequence[Request]) -> list[Request]:
        """Return the distinct requests that would cost a call."""

    def ask(self, requests: Sequence[Request], on_reply: Callable[[], object]) -> list[Reply]:
        """Return a reply for each request, calling `on_reply` once for each call made."""


class Study(Generic[Scored]):
    """The trials of one run, and each model's replies to them."""

    def __init__(self, experiment: Experiment[Scored], lang: str) -> None:
        self.experiment: Experiment[Scored] = experiment
        self._lang = lang
        self._by_question: list[list[Trial]] = []
        self._replies: dict[str, list[Reply]] = {}
        self.set_aside: dict[str, list[str | int]] = {}

    def plan(self, question: QuestionRow) -> None:
        """Add a question's trials, or note why it is set aside."""
        try:
            self._by_question.append(self.experiment.trials(question))
        except SetAside as why:
            self.set_aside.setdefault(str(why), []).append(question.id)

    def __len__(self) -> int:
        return len(self._by_question)

    @property
    def trials(self) -> list[Trial]:
        """Every trial, by question."""
        return [trial for trials in self._by_question for trial in trials]

    @property
    def requests(self) -> list[Request]:
        """The request of each trial, in the same order."""
        return [trial.request for trial in self.trials]

    def systems(self, models: Iterable[str]) -> dict[tuple[str, str], str]:
        """A name for each model with each prompt."""
        prompts = list(dict.fromkeys(trial.prompt for trial in self.trials))
        return {
            (model, prompt): f"{model}+{prompt}" if len(prompts) > 1 else model
            for model in models
            for prompt in prompts
        }

    def ask(self, model: Replier, on_reply: Callable[[], object]) -> None:
        """Get and keep a model's reply to every trial."""
        self._replies[model.spec] = model.ask(self.requests, on_reply)

    def versions(self, model: str) -> list[str]:
        """The names that a model's server gave it in its replies."""
        return sorted({reply.model_version for reply in self._replies.get(model, ())} - {""})

    def reply_lines(self) -> Iterator[bytes]:
        """Yield the lines of `replies.jsonl`."""
        for model, replies in self._replies.items():
            yield from reply_lines(model, self.trials, replies)

    def results(self) -> Iterator[list[Scored]]:
        """Each question's results, for every model, prompt and condition."""
        systems = self.systems(self._replies)
        remaining = {model: iter(replies) for model, replies in self._replies.items()}
        for trials in self._by_question:
            row: list[Scored] = []
            several_conditions = len({trial.condition for trial in trials}) > 1
            for model, replies in remaining.items():
                for trial, reply in zip(trials, islice(replies, len(trials)), strict=True):
                    system = systems[model, trial.prompt]
                    key = f"{trial.question.id}#{system}" if len(systems) > 1 else trial.question.id
                    key = f"{key}#{trial.condition}" if several_conditions else str(key)
                    row += self._scored(trial, reply, key, {"system": system, "model": model})
            yield row

    def _scored(self, trial: Trial, reply: Reply, key: str, who: dict[str, str]) -> list[Scored]:
        about = {**who, "prompt": trial.prompt, "condition": trial.condition, "reply": reply.text}
        if reply.failure:
            reason = message(self._lang, f"models.{reply.failure}")
            reason += f" ({reply.detail})" if reply.detail else ""
            results = [self.experiment.failed(trial, reason)]
            about |= {"outcome": "error", "failure": reply.failure}
        else:
            try:
                results = self.experiment.score(trial, reply)
            except JudgeFailed as failure:
                results = [self.experiment.failed(trial, failure.explain(self._lang))]
                about |= {"outcome": "error", "failure": "failed"}
        return [
            replace(
                result,
                key=f"{key}#{number}" if hasattr(result, "claim") else key,
                meta=trial.question.meta | result.meta | about,
            )
            for number, result in enumerate(results, 1)
        ]
