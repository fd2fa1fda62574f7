"""Differences and growth rates, between two times of one subject or two subjects of one measure."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, permutations

from lastro.grounding.binding.arithmetic import Derivation
from lastro.grounding.binding.conflicts import Conflict, clash
from lastro.grounding.binding.directions import ways
from lastro.grounding.binding.periods import period_conflict, steps_back
from lastro.grounding.binding.subjects import measure_conflict, subject_conflict
from lastro.reading.figures import Figure
from lastro.reading.tokens import SUBJECT


def changes(claimed: Figure, amounts: Sequence[Figure]) -> Iterator[Derivation]:
    for now, base in permutations(amounts, 2) if claimed.role in ("change", "unclear") else ():
        if now.fact.unit != base.fact.unit or not _follows(now, base):
            continue
        if subject_conflict(claimed, now) or _is_of_other_periods(claimed, now, base):
            continue
        losing = ["loss" in (figure["sign"] or now["sign"]) for figure in (now, base)]
        if losing[0] == losing[1]:
            # A loss that shrinks is an income that grows.
            turned = losing[0] and "loss" not in claimed["sign"] and bool(claimed["sign"])
            yield from _differences(claimed, now, base, turned)
        else:
            size = abs(now.fact.amount) + abs(base.fact.amount)
            conflict = _other_way(claimed, now, base, rose=losing[1])
            yield Derivation((now, base), "{0} + {1}", size, now.fact.unit, conflict)


def gaps(claimed: Figure, amounts: Sequence[Figure]) -> Iterator[Derivation]:
    """ "Hardware exceeded cloud by $240 million": the claim names both."""
    if claimed.role not in ("change", "unclear"):
        return
    named = {token.value: token.first for token in (*claimed.near, *claimed.tokens(SUBJECT))}
    for pair in combinations(amounts, 2):
        one, other = pair
        if one.fact.unit != other.fact.unit or one["metric"].keys() != other["metric"].keys():
            continue
        places = [
            [named[term] for term in mine.terms.keys() - theirs.terms.keys() if term in named]
            for mine, theirs in (pair, pair[::-1])
        ]
        if all(places) and not any(
            measure_conflict(claimed, f) or period_conflict(claimed, f) for f in pair
        ):
            first, second = pair if min(places[0]) < min(places[1]) else pair[::-1]
            yield from _differences(claimed, first, second)


def bases(claimed: Figure, amounts: Sequence[Figure]) -> Iterator[Derivation]:
    """ "Up $40 million to $413 million" says that it was $373 million."""
    if claimed.role != "base" and not claimed["shift"]:
        return
    for now in amounts:
        moves = now.with_role("change") if now.role in ("level", "end") else []
        for change in moves if not subject_conflict(claimed, now) else ():
            way = ways(change).keys()
            since = claimed["shift"].keys() - {"earlier"}
            if since and since != (steps_back(change, "base_") or since):
                continue
            if change.fact.unit == _unit_of_a_change(now) and len(way) == 1:
                sign, formula = (-1, "{0} − {1}") if "up" in way else (1, "{0} + {1}")
                amount = now.fact.amount + sign * abs(change.fact.amount)
                yield Derivation((now, change), formula, amount, now.fact.unit)


def _unit_of_a_change(figure: Figure) -> str | None:
    return "pp" if figure.fact.unit == "%" else figure.fact.unit


def _differences(
    claimed: Figure, now: Figure, base: Figure, turned: bool = False
) -> Iterator[Derivation]:
    change: Decimal = now.fact.amount - base.fact.amount
    conflict = _other_way(claimed, now, base, rose=(change > 0) != turned)
    larger_first = (now, base) if change > 0 else (base, now)
    yield Derivation(larger_first, "{0} − {1}", abs(change), _unit_of_a_change(now), conflict)
    if base.fact.amount > 0:
        formula = "({0} − {1}) ÷ {1}" if change > 0 else "({0} − {1}) ÷ {0}"
        yield Derivation(larger_first, formula, abs(change) / base.fact.amount * 100, "%", conflict)


def _follows(now: Figure, base: Figure) -> bool:
    """Whether the two are one subject at two times, `base` the earlier."""
    if now.role == "base":
        return False
    if base.role == "base":
        return now.statement is base.statement and now["share"].keys() == base["share"].keys()
    if not now.terms or now.terms.keys() != base.terms.keys() or clash(now, base, "length"):
        return False
    if base["shift"] and not now["shift"]:
        return True
    for slot in ("year", "part", "month"):
        if pair := clash(now, base, slot):
            later, earlier = (token.value.zfill(2) for token in pair)
            return later > earlier
    return False


def _is_of_other_periods(claimed: Figure, now: Figure, base: Figure) -> bool:
    pairs = [(set(claimed[f"base_{slot}"]), set(base[slot])) for slot in ("year", "part")]
    pairs.append((steps_back(claimed, "base_"), steps_back(base, "", now)))
    if any(said and found and said.isdisjoint(found) for said, found in pairs):
        return True
    # "Between 2020 and 2021" names both.
    both = len(claimed["year"]) > 1 or len(claimed["part"]) > 1
    return not both and bool(period_conflict(claimed, now))


def _other_way(claimed: Figure, now: Figure, base: Figure, rose: bool) -> Conflict | None:
    said = ways(claimed)
    if not said or ("up" if rose else "down") in said:
        return None
    return Conflict("wrong_direction", "other_way", next(iter(said.values())), now.span_to(base))
