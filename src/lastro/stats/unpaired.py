"""The ids that stand on one side of a join only."""

from typing import Any

# The summary names this many. Each has its own line in the results.
_MOST_NAMED = 1000


class Unpaired:
    """Counts such ids, and keeps the first of them."""

    def __init__(self) -> None:
        self._count = 0
        self._ids: list[str | int] = []

    def add(self, id: str | int) -> None:
        """Count an id."""
        self._count += 1
        if self._count <= _MOST_NAMED:
            self._ids.append(id)

    def figures(self) -> dict[str, Any]:
        """Return their `count`, and the `ids` that were kept."""
        return {"count": self._count, "ids": self._ids}
