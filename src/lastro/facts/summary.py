"""The results of `lastro facts`, and their totals."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

import msgspec

from lastro.facts.types import FactKind


class FactsResult(msgspec.Struct, frozen=True):
    id: str | int
    key: str
    facts: list[dict[str, Any]] = []
    meta: dict[str, Any] = {}
    error: str | None = None


class FactsSummary:
    def __init__(self) -> None:
        self._rows = self._errors = 0
        self._kinds = Counter(dict.fromkeys(get_args(FactKind), 0))

    def add(self, results: Sequence[FactsResult]) -> None:
        for result in results:
            self._rows += 1
            self._errors += result.error is not None
            self._kinds.update(fact["kind"] for fact in result.facts)

    def figures(self) -> dict[str, Any]:
        total, kinds = self._kinds.total(), dict(self._kinds)
        return {"rows": self._rows, "errors": self._errors, "facts": total, "kinds": kinds}
