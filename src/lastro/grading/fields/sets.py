"""Match the members of an answer with those of its gold. A single value is a set of one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from rapidfuzz import process

from lastro.grading.fields.marks import Mark
from lastro.grading.graded import AnyReason
from lastro.text.folding import fold

Item = TypeVar("Item")

_BEST_FIRST = ("exact", "variant", "partial", "undecided", "abstained", "wrong")
# Where comparing is slow and the gold is large, a member is tried against its likest only.
_LARGEST_TRIED_WHOLE, _NEAREST = 40, 5


def compare_sets(
    given: Sequence[Item],
    wanted: Sequence[Item],
    compare: Callable[[Item, Item], Mark],
    show: Callable[[Item], str],
    slow: bool = True,
) -> Mark:
    """Part of the gold is partial. A member that the gold lacks makes the whole wrong."""
    if len(given) == len(wanted) == 1:
        return compare(given[0], wanted[0])
    places = {show(item): at for at, item in enumerate(wanted)}
    matches: list[tuple[Mark, int]] = []
    taken: set[int] = set()
    for item in given:
        marks = ((compare(item, wanted[at]), at) for at in _candidates(show(item), places, slow))
        best = min(marks, key=lambda m: (_BEST_FIRST.index(m[0].outcome), m[1] in taken))
        matches.append(best)
        if best[0].correct:
            taken.add(best[1])
    covered = {show(wanted[at]) for found, at in matches if found.correct}
    missing = tuple(name for name in places if name not in covered)
    extra = tuple(
        show(item)
        for item, (found, _) in zip(given, matches, strict=True)
        if found.outcome in ("wrong", "abstained")
    )
    outcomes = {found.outcome for found, _ in matches}
    if extra:
        wholly = len(extra) == len(given)
        return Mark("wrong", ("different" if wholly else "extra_members",), missing, extra)
    if "undecided" in outcomes:
        return Mark("undecided", _reasons(matches, "undecided"), missing)
    if missing or "partial" in outcomes:
        return Mark("partial", _reasons(matches, "partial") or ("part_of_set",), missing)
    order = [at for _, at in matches]
    reordered: tuple[AnyReason, ...] = ("order",) if order != sorted(order) else ()
    return Mark("variant", (*_reasons(matches, "variant"), *reordered) or ("format",))


def _candidates(name: str, places: Mapping[str, int], slow: bool) -> Iterable[int]:
    if name in places:
        return [places[name]]
    if not slow or len(places) <= _LARGEST_TRIED_WHOLE:
        return places.values()
    nearest = process.extract(name, list(places), processor=fold, limit=_NEAREST)
    return [places[other] for other, _, _ in nearest]


def _reasons(matches: Sequence[tuple[Mark, int]], outcome: str) -> tuple[AnyReason, ...]:
    own = (reason for found, _ in matches if found.outcome == outcome for reason in found.reasons)
    return tuple(dict.fromkeys(own))
