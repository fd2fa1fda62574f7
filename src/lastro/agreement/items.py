"""What `lastro agree` returns: an item, and what everyone said of it."""

from collections import Counter
from collections.abc import Mapping

import msgspec

from lastro.grading.graded import GradeResult
from lastro.results.types import Result


class Votes(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The answers to one question about an item."""

    # Reviewer -> label.
    labels: dict[str, str]
    # What the people hold: one label; those that tie; or none, if they could not tell.
    people: tuple[str, ...]
    # Whether `people` is the word of the last pass.
    settled: bool = False
    # In a run: Lastro's verdict, and that of the paper's metric.
    lastro: str | None = None
    paper: str | None = None

    @property
    def disputed(self) -> bool:
        """Whether two reviewers gave different labels."""
        return len(set(self.labels.values())) > 1


class LabelledItem(Votes, frozen=True, kw_only=True, omit_defaults=True):
    """An item with its labels: a line of `results.jsonl`."""

    id: str | int
    key: str
    notes: dict[str, str] = {}
    # In a table: the columns that say what the item is.
    texts: dict[str, str] = {}
    # In a run: the stratum that it was drawn from, and its result there.
    stratum: int | None = None
    relations: dict[str, Votes] = {}
    checked: Result | None = None
    graded: GradeResult | None = None


def condition_of(result: Result | GradeResult) -> tuple[str, str]:
    """The system and the condition of an experiment's result."""
    return str(result.meta.get("system", "")), str(result.meta.get("condition", ""))


def majority(
    labels: Mapping[str, str], settled: str | None = None, unsure: str | None = None
) -> tuple[str, ...]:
    """The settled label or else those with the most votes. To be `unsure` is no vote."""
    votes = Counter(
        label for label in ([settled] if settled else labels.values()) if label != unsure
    )
    most = max(votes.values(), default=0)
    return tuple(sorted(label for label, count in votes.items() if count == most))
