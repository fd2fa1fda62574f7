"""The results of `lastro facts`, and their totals."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

import msgspec

from lastro.facts.types import Fact, FactKind

_MARGIN = 60


class FactsResult(msgspec.Struct, frozen=True):
    """One row's facts, or the error that kept it from being read."""

    id: str | int
    key: str
    facts: list[dict[str, Any]] = []
    meta: dict[str, Any] = {}
    error: str | None = None
    # For each fact, the words before it and after it.
    around: list[tuple[str, str]] = []


def words_around(text: str, fact: Fact) -> tuple[str, str]:
    """The words before a fact and those after it, with an ellipsis where they are cut."""
    before = text[max(0, fact.start - _MARGIN) : fact.start]
    after = text[fact.end : fact.end + _MARGIN]
    if fact.start > _MARGIN:
        before = f"…{before.split(' ', 1)[-1]}"
    if fact.end + _MARGIN < len(text):
        after = f"{after.rsplit(' ', 1)[0]}…"
    return before, after


class FactsSummary:
    """Counts rows, errors and facts of each kind."""

    def __init__(self) -> None:
        self._rows = self._errors = 0
        self._kinds = Counter(dict.fromkeys(get_args(FactKind), 0))

    def add(self, results: Sequence[FactsResult]) -> None:
        """Count these results."""
        for result in results:
            self._rows += 1
            self._errors += result.error is not None
            self._kinds.update(fact["kind"] for fact in result.facts)

    def figures(self) -> dict[str, Any]:
        """The totals, as `summary.json` has them."""
        total, kinds = self._kinds.total(), dict(self._kinds)
        return {"rows": self._rows, "errors": self._errors, "facts": total, "kinds": kinds}
