"""What passes between the two stages of a check, and what a judge must offer. All of it pickles."""

from collections.abc import Sequence
from typing import Protocol

import msgspec

from lastro.results.accounts import Account
from lastro.results.decide import Footing, Policy
from lastro.results.types import Meaning, Relation, Result, Span


class Excerpt(msgspec.Struct, frozen=True):
    """A sentence of evidence. `text` is what the judge reads: on one line, with its speaker."""

    span: Span
    text: str


class Question(msgspec.Struct, frozen=True):
    """Does `evidence`, which is in the source's order, back one statement of a claim?"""

    relation: Relation
    span: Span
    statement: str
    evidence: tuple[Excerpt, ...]
    # The statement's content words that the whole source lacks.
    unseen: frozenset[str] = frozenset()
    # Of both texts. None if they differ in it or do not show it: shared words then tell nothing.
    language: str | None = None
    # Whether the sentence that backs it may have been passed over, being in another language.
    blind: bool = False

    @property
    def premise(self) -> str:
        return " ".join(excerpt.text for excerpt in self.evidence)


class Ruling(msgspec.Struct, frozen=True):
    meaning: Meaning
    score: float | None = None
    evidence: tuple[Span, ...] = ()
    # Why there is no ruling.
    detail: str = ""


class Judge(Protocol):
    @property
    def name(self) -> str:
        """The model, for the run's signature."""

    @property
    def room(self) -> int:
        """How many characters of evidence a question should hold."""

    def rule(self, questions: Sequence[Question]) -> Sequence[Ruling]: ...


class Point(msgspec.Struct, frozen=True):
    """One statement, against its citation and against the source. It has one or both."""

    cited: Question | None
    sourced: Question | None
    # To be told if the court's own words do not settle it: the nearest words are another's.
    doubt: Account | None = None


class Pending(msgspec.Struct, frozen=True):
    """A result by the rules alone, and what a judge may still be asked about it."""

    result: Result
    points: tuple[Point, ...] = ()
    # The stretches of source around all that evidence.
    passages: tuple[Span, ...] = ()
    # Whether the judge's silence is no fault: the claim may speak of what the source cannot know.
    lenient: bool = False
    # What the result was decided from, to be decided again with the judge's accounts.
    accounts: tuple[Account, ...] = ()
    footing: Footing = Footing()
    policy: Policy = Policy()


class Prepared(msgspec.Struct, frozen=True):
    """A row after the first stage."""

    claims: list[Pending]
    answer: str | None = None
