"""Match the members of an answer with those of its gold. A single value is a set of one."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from lastro.grading.fields.marks import Mark
from lastro.grading.graded import AnyReason

Item = TypeVar("Item")

_BEST_FIRST = ("exact", "variant", "partial", "undecided", "abstained", "wrong")


def compare_sets(
    given: Sequence[Item],
    wanted: Sequence[Item],
    compare: Callable[[Item, Item], Mark],
    show: Callable[[Item], str],
) -> Mark:
    """Part of the gold is partial. A member that the gold lacks makes the whole wrong."""
    if len(given) == len(wanted) == 1:
        return compare(given[0], wanted[0])
    places = {show(item): at for at, item in enumerate(wanted)}
    matches: list[tuple[Mark, int]] = []
    for item in given:
        same = places.get(show(item))
        marks = ((compare(item, wanted[at]), at) for at in _candidates(same, len(wanted)))
        taken = {at for found, at in matches if found.correct}
        matches.append(min(marks, key=lambda m: (_BEST_FIRST.index(m[0].outcome), m[1] in taken)))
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


def _candidates(same: int | None, size: int) -> Sequence[int]:
    return range(size) if same is None else [same]


def _reasons(matches: Sequence[tuple[Mark, int]], outcome: str) -> tuple[AnyReason, ...]:
    own = (reason for found, _ in matches if found.outcome == outcome for reason in found.reasons)
    return tuple(dict.fromkeys(own))
