"""Pair two runs by id, and within an id by key or, for claims, by their words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, get_args

import msgspec

from lastro.comparing.alignment import align
from lastro.comparing.items import CLAIMS, GRADES, RunItem, Scheme, Side
from lastro.comparing.replies import PROTOCOLS, keyed_by, varied_fields

# In the order in which they are listed. `other` is a change that is neither better nor worse.
Change = Literal["worse", "error", "better", "other", "added", "removed", "unpaired", "same"]
CHANGES: tuple[Change, ...] = get_args(Change)

# Outcomes from best to worst. Those that are not here come last but one.
_TIERS = (
    ("supported", "exact", "variant", "correct", "answered"),
    ("matched",),
    ("abstained", "unverified", "undecided", "partial"),
    (),
    ("unsupported", "wrong", "hallucinated"),
)
_RANKS = {outcome: rank for rank, tier in enumerate(_TIERS) for outcome in tier}
_FAULTY = len(_TIERS) - 1


class Pair(msgspec.Struct, frozen=True):
    """A result in both runs. A side is None if its run lacks it."""

    id: str | int
    key: str
    a: Side | None
    b: Side | None
    change: Change | None = None
    question: str | None = None
    meta: dict[str, Any] = {}

    def __post_init__(self) -> None:
        if self.change is None:
            msgspec.structs.force_setattr(self, "change", _change(self.a, self.b))

    @property
    def source(self) -> str | None:
        """The source that B names or, failing that, A."""
        return next((side.source for side in (self.b, self.a) if side and side.source), None)


def scheme_of(command: str, protocol: str | None = None) -> Scheme | None:
    """How a command's runs are compared, or None if they cannot be."""
    if command == "run":
        return PROTOCOLS.get(protocol or "")
    return {"check": CLAIMS, "grade": GRADES}.get(command)


def rank(side: Side | None) -> tuple[int, bool]:
    """Greater for a worse result. A right reply is worse for a fault in one of its claims."""
    return (_RANKS.get(side.outcome or "", _FAULTY - 1), bool(side.why)) if side else (0, False)


def _change(a: Side | None, b: Side | None) -> Change:
    if any(side and side.outcome is None for side in (a, b)):
        return "error"
    if not (a and b):
        return "unpaired"
    if rank(a) != rank(b):
        return "worse" if rank(b) > rank(a) else "better"
    has_another_fault = bool(a.why) and (a.text, a.figures) != (b.text, b.figures)
    return "other" if a.outcome != b.outcome or has_another_fault else "same"


class RunPairing:
    """Gives the pairs of each id: those of A in its order, then those that only B has."""

    def __init__(self, scheme: Scheme, a: Sequence[RunItem], b: Sequence[RunItem]) -> None:
        # What tells apart the replies to one question. Figures are also given for each value.
        self.strata: list[str] = []
        if scheme.unit == "reply":
            varied = varied_fields(a, b)
            a, b = keyed_by(varied, a), keyed_by(varied, b)
            # The figures of withhold already keep its two conditions apart.
            apart = ("condition",) if "hallucination" in scheme.scores else ()
            self.strata = [field for field in varied if field not in apart]
        self._unit, self._a, self._b = scheme.unit, _by_id(a), _by_id(b)
        self._ids = list(self._a | self._b)
        is_reworded = self._unit == "claim" and any(map(self._texts_differ, self._ids))
        self.paired_by = "text" if is_reworded else "key"

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[list[Pair]]:
        return map(self._pairs, self._ids)

    def _texts_differ(self, id: str) -> bool:
        a, b = self._a.get(id), self._b.get(id)
        if not a or not b or _error(a) or _error(b):
            return False
        return [item.side.text for item in a] != [item.side.text for item in b]

    def _pairs(self, id: str) -> list[Pair]:
        a, b = self._a.get(id, []), self._b.get(id, [])
        if self._unit != "reply" and (_error(a) or _error(b)):
            one, other = (_error(items) or next(iter(items), None) for items in (a, b))
            return [_pair(one, other, id)]
        if self._unit == "claim" and a and b:
            return list(_aligned(a, b))
        in_a, in_b = ({item.key: item for item in items} for items in (a, b))
        return [_pair(in_a.get(key), in_b.get(key), key) for key in in_a | in_b]


def _aligned(a: Sequence[RunItem], b: Sequence[RunItem]) -> Iterator[Pair]:
    """B's claims in their order, and then those that it dropped."""
    counterparts = align([item.side for item in a], [item.side for item in b])
    for at, item in enumerate(b):
        if at in counterparts:
            yield _pair(a[counterparts[at]], item, item.key)
        else:
            yield _pair(None, item, item.key, "worse" if _is_faulty(item) else "added")
    kept = set(counterparts.values())
    for at, item in enumerate(a):
        if at not in kept:  # B may have another claim under its key.
            yield _pair(item, None, f"{item.key}@A", "better" if _is_faulty(item) else "removed")


def _is_faulty(item: RunItem) -> bool:
    return rank(item.side)[0] == _FAULTY


def _pair(a: RunItem | None, b: RunItem | None, key: str, change: Change | None = None) -> Pair:
    items = [item for item in (a, b) if item]
    meta = {name: value for item in items for name, value in item.meta.items()}
    question = items[-1].question or items[0].question
    return Pair(
        items[0].id, key, a.side if a else None, b.side if b else None, change, question, meta
    )


def _by_id(items: Iterable[RunItem]) -> dict[str, list[RunItem]]:
    # By its text, as a CSV's id "7" is a JSON file's 7.
    grouped: dict[str, list[RunItem]] = {}
    for item in items:
        grouped.setdefault(str(item.id), []).append(item)
    return grouped


def _error(items: Sequence[RunItem]) -> RunItem | None:
    return next((item for item in items if item.side.outcome is None), None)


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
