"""What the types of field share: the field being graded, a value's members, and a mark."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from lastro.facts.compare import Comparison
from lastro.facts.types import Fact
from lastro.grading.graded import AnyReason
from lastro.grading.results import Outcome
from lastro.grading.translation import TranslationJudge


class GradedField(NamedTuple):
    """The field being graded, and the user's settings for it."""

    name: str
    # What settles 1.234 and 03/07/2019.
    language: str | None = None
    # The user's choice of type. None has it inferred.
    type: str | None = None
    # From each of the user's spellings, made plain, to the name of its group.
    synonyms: Mapping[str, str] = {}
    judge: TranslationJudge | None = None


class Member(NamedTuple):
    """One value. A field holds one, or a set of them."""

    text: str
    fact: Fact | None = None
    # Its type could not read it.
    unread: bool = False


class Mark(NamedTuple):
    """A field's outcome, its reasons and, of a set, the members that differ."""

    outcome: Outcome
    reasons: tuple[AnyReason, ...]
    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()

    @property
    def correct(self) -> bool:
        """Whether the outcome is `exact` or `variant`."""
        return self.outcome in ("exact", "variant")


class FieldType(NamedTuple):
    """`fits` tells whether a gold is wholly of the type; `compare` takes the answer first."""

    fits: Callable[[str, GradedField], bool]
    members: Callable[[str, GradedField], list[Member]]
    compare: Callable[[Member, Member, GradedField], Mark]


def mark(outcome: Outcome, *reasons: AnyReason) -> Mark:
    """Return a mark with no members."""
    return Mark(outcome, reasons)


def mark_of(comparison: Comparison) -> Mark:
    """Return a comparison's mark. To extract is to copy, so a value that only agrees is partial."""
    reason = comparison.reason
    if reason is None:
        return mark("variant", "format")
    if reason == "detail_unstated":
        return mark("variant", "more_specific")
    if reason == "rounded":
        return mark("partial", "rounded")
    if reason == "within_bound" or reason == "less_specific" or reason == "unit_unstated":
        return mark("partial", "less_specific")
    return mark("wrong", reason)
