"""What a check returns: an account of one part of a claim. Only `decide` makes a verdict of it."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

import msgspec

from lastro.results.types import (
    FAULT_KINDS,
    Difference,
    FindingKind,
    Meaning,
    Relation,
    Span,
)

# `conflict`: the evidence says otherwise. `absent`: it does not say it.
Status = Literal["backed", "conflict", "absent", "unsure"]
Method = Literal["quote", "fact", "arithmetic", "words", "record", "judge"]
# What it takes for a judge to lift a doubt, or an accusation that rests on a guess: to be `sure`
# of the claim, or to find too that a word of it is a `synonym` of the source's.
Lift = Literal["sure", "synonym"]

_ABSENT = frozenset({"quote_missing", "missing_fact", "not_entailed", "uncited", "nonexistent"})
_UNSURE = frozenset({"unknown_decision", "ambiguous_reference", "unconfirmed"})


class Reason(NamedTuple):
    """A message yet to be written. A value may be a span, or a reason of its own."""

    key: str
    values: Mapping[str, object] = {}


class Reasons(NamedTuple):
    """Several messages in a row."""

    parts: tuple[Reason, ...]
    separator: str = " "


def because(key: str, **values: object) -> Reason:
    """The reason under `key`, which is in `findings.toml` unless it names another file."""
    return Reason(key if "." in key else f"findings.{key}", values)


class Account(msgspec.Struct, frozen=True, kw_only=True):
    """How one span of a claim or citation stands to its evidence."""

    status: Status
    by: Method
    relation: Relation
    span: Span
    evidence: Span | None = None
    # The finding that tells of it. Plain backing needs none.
    kind: FindingKind | None = None
    reason: Reason | Reasons | None = None
    # All the places that it rests on.
    backing: tuple[Span, ...] = ()
    differences: tuple[Difference, ...] = ()
    formula: str | None = None
    operands: tuple[Span, ...] = ()
    suggestions: tuple[str, ...] = ()
    lift: Lift | None = None
    # A doubt that rests on structure or on the very same words. A judge who shares it accuses.
    firm: bool = False
    # A doubt that stands in the way of `supported`, but is too slight for that of `matched`.
    only_if_read: bool = False
    # Whether a figure was tied to its subject, period and direction.
    bound: bool = False
    # A judge's ruling, the sentences that it read, and how well it found the claim backed.
    meaning: Meaning | None = None
    sentences: tuple[Span, ...] = ()
    score: float | None = None

    @property
    def is_a_fault(self) -> bool:
        """Whether it makes its claim `unsupported`."""
        return self.status in ("conflict", "absent")

    @property
    def is_a_sure_fault(self) -> bool:
        """Whether it is a fault that no judge may lift."""
        return self.is_a_fault and not self.lift


def status_of(kind: FindingKind) -> Status:
    """What a kind of finding says of its claim."""
    if kind in FAULT_KINDS:
        return "absent" if kind in _ABSENT else "conflict"
    return "unsure" if kind in _UNSURE else "backed"


class Accounts(list[Account]):
    """The accounts that one check gives of one claim."""

    def __init__(self, by: Method) -> None:
        super().__init__()
        self.by: Method = by

    def add(
        self,
        kind: FindingKind,
        relation: Relation,
        span: Span,
        evidence: Span | None = None,
        *,
        key: str | Reasons | None = None,
        differences: tuple[Difference, ...] = (),
        suggestions: tuple[str, ...] = (),
        lift: Lift | None = None,
        firm: bool = False,
        **values: object,
    ) -> None:
        """A finding. Its message may name `{said}` and `{found}`, the two spans, and `{where}`."""
        self.append(
            Account(
                status=status_of(kind),
                by=self.by,
                relation=relation,
                span=span,
                evidence=evidence,
                kind=kind,
                reason=key if isinstance(key, Reasons) else because(key or kind, **values),
                differences=differences,
                suggestions=suggestions,
                lift=None if firm else lift,
                firm=firm,
            )
        )

    def back(
        self, relation: Relation, span: Span, backing: Iterable[Span], *, bound: bool = False
    ) -> None:
        """Evidence for a span, with nothing to remark."""
        self.append(
            Account(
                status="backed",
                by=self.by,
                relation=relation,
                span=span,
                backing=tuple(backing),
                bound=bound,
            )
        )
