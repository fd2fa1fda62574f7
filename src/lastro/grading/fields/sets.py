"""Match the members of an answer with those of its gold. A single value is a set of one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from rapidfuzz import process

from lastro.grading.fields.marks import Mark
from lastro.grading.graded import AnyReason
from lastro.text.folding import fold

Item = TypeVar("Item")

BEST_FIRST = ("exact", "variant", "partial", "undecided", "abstained", "wrong")
# Where comparing is slow and the gold is large, a member is tried against its likest only.
_LARGEST_TRIED_WHOLE, _NEAREST = 40, 5
# A list has this limit when it is read. A text is only now cut into members.
MOST_MEMBERS = 1000


def compare_sets(
    given: Sequence[Item],
    wanted: Sequence[Item],
    compare: Callable[[Item, Item], Mark],
    show: Callable[[Item], str],
    slow: bool = True,
) -> Mark:
    """Return a set's mark: part of the gold is partial, and a member too many is wrong."""
    if len(given) == len(wanted) == 1:
        return compare(given[0], wanted[0])
    if min(len(given), len(wanted)) > MOST_MEMBERS:
        return Mark("undecided", ("too_many_members",))
    places = {show(item): at for at, item in enumerate(wanted)}
    matches: list[tuple[Mark, int]] = []
    taken: set[int] = set()
    narrowed = slow and len(places) > _LARGEST_TRIED_WHOLE
    spellings = {at: fold(name) for name, at in places.items()} if narrowed else None
    for item in given:
        tried = _candidates(show(item), places, spellings)
        marks = ((compare(item, wanted[at]), at) for at in tried)
        best = min(marks, key=lambda m: (BEST_FIRST.index(m[0].outcome), m[1] in taken))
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


def _candidates(
    name: str, places: Mapping[str, int], spellings: Mapping[int, str] | None
) -> Iterable[int]:
    if name in places:
        return [places[name]]
    if spellings is None:
        return places.values()
    return [at for _, _, at in process.extract(fold(name), spellings, limit=_NEAREST)]


def _reasons(matches: Sequence[tuple[Mark, int]], outcome: str) -> tuple[AnyReason, ...]:
    own = (reason for found, _ in matches if found.outcome == outcome for reason in found.reasons)
    return tuple(dict.fromkeys(own))
