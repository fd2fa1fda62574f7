"""A trial: one question, put in one way, and what every protocol does with it."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from lastro.files.questions import QuestionRow
from lastro.grading.graded import GradeResult
from lastro.languages import DEFAULT_LANGUAGE
from lastro.models.chat import Reply, Request
from lastro.results.types import Result
from lastro.stats.paired import PairedTally, RateDifference, holm
from lastro.text.folding import fold
from lastro.text.language import detect_language

Scored = TypeVar("Scored", Result, GradeResult)
# For each measure that applies to a trial: how many count, and out of how many.
Counts = dict[str, tuple[int, int]]


class SetAside(Exception):
    """A sound question that a protocol cannot use. Its argument says why."""


class Trial(msgspec.Struct, frozen=True):
    """A question, put with one prompt in one condition."""

    question: QuestionRow
    prompt: str
    condition: str
    request: Request
    # The document or the distractor, and the choices in their order, as the model gets them.
    shown: str = ""
    choices: tuple[str, ...] = ()


class Figures(Protocol[Scored]):
    """What adds a protocol's results up."""

    def add(self, trials: Sequence[list[Scored]], /) -> None:
        """Count the trials of one question that were scored, each given as its results."""

    def figures(self) -> dict[str, Any]:
        """Return its entries of `summary.json`."""


class Experiment(Protocol[Scored]):
    """A protocol: how it asks a question, and how it scores the reply."""

    name: str
    # The measures on which each system is tested against the first.
    compared: tuple[str, ...]

    def trials(self, question: QuestionRow) -> list[Trial]:
        """Return a question's trials. Raises InputError if it lacks what the protocol needs."""

    def score(self, trial: Trial, reply: Reply) -> list[Scored]:
        """Results whose `meta` has the trial's `outcome`, and all that its figures need."""

    def counts(self, result: Scored) -> Counts:
        """What a trial adds to the `compared` measures, from the first of its results."""

    def failed(self, trial: Trial, reason: str) -> Scored:
        """Return the result of a trial that got no usable reply."""

    def new_figures(self) -> Figures[Scored]:
        """Return an empty set of this protocol's figures."""


def language_of(question: QuestionRow) -> str:
    """Return the language that a question states, or else the one that it is written in."""
    return question.language or detect_language(fold(question.text)) or DEFAULT_LANGUAGE


def seeded_random(seed: int, question: QuestionRow, purpose: str) -> random.Random:
    """Return a generator that draws the same for a question, whatever else is run."""
    return random.Random(f"{seed} {purpose} {question.text}")


def holm_adjusted(tallies: Mapping[str, PairedTally]) -> dict[str, RateDifference]:
    """Each tally's difference, with its `p_holm` in the family that they make."""
    changes = {name: tally.difference() for name, tally in tallies.items()}
    tested = {name: change.p for name, change in changes.items() if change.p is not None}
    adjusted = dict(zip(tested, holm(list(tested.values())), strict=True))
    return {name: replace(change, p_holm=adjusted.get(name)) for name, change in changes.items()}
