"""Pair two runs by id, and within an id by key."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from lastro.comparing.items import Item, Kind


class Side(msgspec.Struct, frozen=True):
    """`outcome` is a verdict or an outcome, or None if the row ended in an error."""

    outcome: str | None
    text: str
    gold: str | None
    why: tuple[str, ...]
    figures: tuple[str, ...]


class Pair(msgspec.Struct, frozen=True):
    """A side is None if its run lacks the item."""

    id: str | int
    key: str
    a: Side | None
    b: Side | None

    @property
    def failed(self) -> bool:
        return any(side and side.outcome is None for side in (self.a, self.b))


class Pairing:
    """Gives the pairs of each id: those of A in its order, then those that only B has."""

    def __init__(self, kind: Kind, a: Iterable[Item], b: Iterable[Item]) -> None:
        self._a, self._b = _by_id(a), _by_id(b)
        self._ids = list(self._a | self._b)
        # The third claim of one answer is no counterpart of the third claim of another.
        self._merge = kind.merge if any(map(self._texts_differ, self._ids)) else None
        self.paired_by = "id" if self._merge else "key"

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[list[Pair]]:
        return map(self._pairs, self._ids)

    def _texts_differ(self, id: str) -> bool:
        a, b = self._a.get(id), self._b.get(id)
        if not a or not b or _error(a) or _error(b):
            return False
        return [item.text for item in a] != [item.text for item in b]

    def _pairs(self, id: str) -> list[Pair]:
        sides = self._a.get(id, []), self._b.get(id, [])
        given = (sides[0] or sides[1])[0].id
        if any(map(_error, sides)):
            a, b = (_error(items) or next(iter(items), None) for items in sides)
            return [Pair(given, id, _side(a), _side(b))]
        merge = self._merge
        in_a, in_b = (
            {item.key: item for item in ([merge(items)] if merge and items else items)}
            for items in sides
        )
        return [Pair(given, key, _side(in_a.get(key)), _side(in_b.get(key))) for key in in_a | in_b]


def _by_id(items: Iterable[Item]) -> dict[str, list[Item]]:
    # By its text, as a CSV's id "7" is a JSON file's 7.
    grouped: dict[str, list[Item]] = {}
    for item in items:
        grouped.setdefault(str(item.id), []).append(item)
    return grouped


def _error(items: Sequence[Item]) -> Item | None:
    return next((item for item in items if item.label is None), None)


def _side(item: Item | None) -> Side | None:
    if item is None:
        return None
    return Side(item.label, item.text, item.gold, item.why, tuple(sorted(item.figures)))


def signature_differences(a: Mapping[str, Any], b: Mapping[str, Any]) -> dict[str, list[Any]]:
    """Each entry in which two signatures differ, with its two values."""
    found: dict[str, list[Any]] = {}
    for name in {**a, **b}:
        one, other = a.get(name), b.get(name)
        if isinstance(one, Mapping) and isinstance(other, Mapping):
            inner = signature_differences(one, other)
            found |= {f"{name}.{part}": values for part, values in inner.items()}
        elif one != other:
            found[name] = [one, other]
    return found
