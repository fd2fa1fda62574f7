"""What passes between the two stages of a check, and what a judge must offer. All of it pickles."""

from collections.abc import Sequence
from typing import Protocol

import msgspec

from lastro.results.accounts import Account
from lastro.results.decide import ClaimCircumstances, Policy
from lastro.results.types import Meaning, Relation, Result, Span


class Excerpt(msgspec.Struct, frozen=True):
    """A sentence of the source, and the `text` that the judge reads for it."""

    span: Span
    text: str
    # Whether it bears on the statement itself, and is not there only as context.
    is_core: bool = True


class ExchangedWord(msgspec.Struct, frozen=True):
    """A word that the claim has for another, and the source's sentence with each of the two."""

    said: str
    found: str
    altered: str
    original: str


class JudgeQuestion(msgspec.Struct, frozen=True):
    """Does `evidence`, which is in the source's order, back one statement of a claim?"""

    relation: Relation
    span: Span
    statement: str
    evidence: tuple[Excerpt, ...]
    # What the statement answers, and the headings that it stands under.
    asked: str = ""
    headings: tuple[str, ...] = ()
    # Whether it has no subject without them.
    is_terse: bool = False
    # The heading that names what it is about, if only that can.
    topic: str = ""
    # The statement's content words that the whole source lacks.
    unseen: frozenset[str] = frozenset()
    # Of both texts. None if they differ in it or do not show it: shared words then tell nothing.
    language: str | None = None
    # Whether the evidence is all of the source or citation, so that its silence proves something.
    sees_all: bool = True
    # Whether it is short, and has neither facts nor measures.
    is_plain: bool = False
    # Whether its source is a legal text, or it has a reference or a legal term of the lexicon.
    is_legal: bool = False
    # Whether the rules have found a figure of it in the evidence.
    is_bound: bool = False
    # Whether it restates the súmula, tema or article that it cites.
    restates: bool = False
    exchange: ExchangedWord | None = None

    @property
    def premise(self) -> str:
        """The evidence on one line."""
        return " ".join(excerpt.text for excerpt in self.evidence)

    @property
    def hypothesis(self) -> str:
        """The statement after as much of its frame as it needs: more misleads a small model."""
        frame = self.asked * self.is_terse, self.topic and f"{self.topic}:"
        return " ".join(filter(None, (*frame, self.statement)))

    @property
    def core(self) -> tuple[Span, ...]:
        """The sentences that bear on the statement."""
        return tuple(excerpt.span for excerpt in self.evidence if excerpt.is_core)


class Ruling(msgspec.Struct, frozen=True):
    """What a judge makes of one question."""

    meaning: Meaning
    score: float | None = None
    evidence: tuple[Span, ...] = ()
    # Why there is no ruling.
    detail: str = ""
    # Whether the two words of the question's `exchange` were shown to mean the same.
    same_meaning: bool = False


class Judge(Protocol):
    """A model that reads whether evidence backs a statement."""

    @property
    def name(self) -> str:
        """The model, for the run's signature."""

    @property
    def max_evidence_chars(self) -> int:
        """How many characters of evidence a question should hold."""

    def rule(self, questions: Sequence[JudgeQuestion]) -> Sequence[Ruling]:
        """A ruling for each question, in order."""


class JudgedSentence(msgspec.Struct, frozen=True):
    """One statement, against its citation and against the source. It has one or both."""

    cited: JudgeQuestion | None
    sourced: JudgeQuestion | None
    # To be told if the court's own words do not settle it: the nearest words are another's.
    doubt: Account | None = None
    # Whether the judge's silence is no fault: it may not have read what backs the statement.
    lenient: bool = False


class Pending(msgspec.Struct, frozen=True):
    """A result by the rules alone, and what a judge may still be asked about it."""

    result: Result
    points: tuple[JudgedSentence, ...] = ()
    # The stretches of source around all that evidence.
    passages: tuple[Span, ...] = ()
    # What the result was decided from, to be decided again with the judge's accounts.
    accounts: tuple[Account, ...] = ()
    circumstances: ClaimCircumstances = ClaimCircumstances()
    policy: Policy = Policy()


class Prepared(msgspec.Struct, frozen=True):
    """A row after the first stage."""

    claims: list[Pending]
    answer: str | None = None
