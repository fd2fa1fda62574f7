"""What grading returns."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import msgspec

Outcome = Literal["exact", "variant", "partial", "wrong", "abstained", "undecided"]
Reason = Literal[
    # exact
    "identical",
    # variant
    "case", "accents", "punctuation", "spelling", "inflection", "format", "rounded",
    "more_specific", "script", "language", "alias", "abbreviation", "word_order", "name_form",
    "surname", "wording", "in_sentence", "hedged", "judge", "final_answer", "choice",
    # partial
    "less_specific", "part_of_set",
    # wrong
    "different", "near_neighbour", "value", "unit", "denied", "mentioned", "several_guesses",
    "other_order", "other_choice",
    # abstained
    "declined", "empty", "only_reasoning",
    # undecided
    "possible_translation", "possible_paraphrase", "no_gold", "not_comparable", "choice_unclear",
]  # fmt: skip


class AnswerSpan(msgspec.Struct, frozen=True):
    """A piece of the answer. Offsets count code points, and `end` is exclusive."""

    start: int
    end: int
    text: str


class Grade(msgspec.Struct, frozen=True):
    """The outcome of a short answer, with its reasons, script and language."""

    outcome: Outcome
    reasons: tuple[Reason, ...]
    script: str
    # None when the answer is too short to tell.
    language: str | None
    # From the question's or, with no question, from the gold's.
    script_switched: bool
    language_switched: bool
    # The gold that the answer was matched with, or that it denies or comes near.
    alias: str | None
    span: AnswerSpan | None
    # A normalised alias is in the answer: the usual string test, right or not.
    contains: bool

    @property
    def correct(self) -> bool:
        """Whether the outcome is `exact` or `variant`."""
        return self.outcome in ("exact", "variant")


class Verdict(NamedTuple):
    """A grade's own part, before the answer's script and language are added."""

    outcome: Outcome
    reasons: tuple[Reason, ...]
    alias: str | None = None
    span: tuple[int, int] | None = None


class Match(NamedTuple):
    """The answer's tokens from `first` to `last`, inclusive, and how they stand to a gold."""

    first: int
    last: int
    reasons: tuple[Reason, ...] = ()
    outcome: Outcome = "variant"


def distinct(reasons: Iterable[Reason | None]) -> tuple[Reason, ...]:
    """Return the reasons in order, each once, with no None."""
    return tuple(dict.fromkeys(filter(None, reasons)))
