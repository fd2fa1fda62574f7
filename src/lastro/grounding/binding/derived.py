"""Figures that follow from the evidence: a difference, a growth rate, a sum.

The search is narrow, since among all pairs of figures some would give any number by chance.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, permutations
from typing import NamedTuple

from msgspec.structs import replace

from lastro.facts.compare import compare
from lastro.grounding.binding.conflicts import Conflict, clash
from lastro.grounding.binding.directions import ways
from lastro.grounding.binding.figures import Figure
from lastro.grounding.binding.periods import period_conflict
from lastro.grounding.binding.subjects import subject_conflict
from lastro.grounding.binding.tokens import FACETS, MEASURES

# With more figures of the claim's subject than this, it is not clear which are meant.
_MOST_OPERANDS = 8
# "More than 6%" may stand for a worked-out figure up to this much beyond it.
_BOUND_SLACK = Decimal("0.2")


class Derivation(NamedTuple):
    operands: tuple[Figure, ...]
    # With {0}, {1}… for the operands.
    formula: str
    amount: Decimal
    unit: str | None
    conflict: Conflict | None = None

    @property
    def arithmetic(self) -> str:
        return self.formula.format(*(" ".join(o.fact.text.split()) for o in self.operands))


def may_be_derived(claimed: Figure) -> bool:
    return claimed.role in ("change", "unclear") or claimed.summed or len(claimed.terms) > 2


def derive(claimed: Figure, evidence: Sequence[Figure]) -> Derivation | None:
    """The first derivation that gives the claimed figure, one with no conflict if there is any."""
    amounts = [f for f in evidence if f.role != "change" and f.fact.bound not in ("more", "less")]
    found = [
        d for d in (*_changes(claimed, amounts), *_sums(claimed, amounts)) if _gives(d, claimed)
    ]
    return min(found, key=lambda derivation: derivation.conflict is not None, default=None)


def _gives(derivation: Derivation, claimed: Figure) -> bool:
    fact, amount = claimed.fact, derivation.amount
    if derivation.unit != fact.unit or not amount:
        return False
    fact = replace(fact, amount=abs(fact.amount), per=None)
    result = replace(fact, amount=amount, figure=amount, bound=None, shade=None, text="")
    comparison = compare(fact, result)
    near = abs(amount - fact.amount) <= fact.amount * _BOUND_SLACK
    return comparison.agrees and near


def _changes(claimed: Figure, amounts: Sequence[Figure]) -> Iterator[Derivation]:
    if claimed.role not in ("change", "unclear"):
        return
    about_it = [f for f in amounts if _shares_a_subject(claimed, f)]
    for now, base in permutations(about_it, 2) if len(about_it) <= _MOST_OPERANDS else ():
        if now.fact.unit != base.fact.unit or not _follows(now, base):
            continue
        if subject_conflict(claimed, now) or _is_of_other_periods(claimed, now, base):
            continue
        signs = [-1 if "loss" in f["sign"] and f.fact.amount > 0 else 1 for f in (now, base)]
        if signs[0] != signs[1] and base["sign"]:
            continue
        change = now.fact.amount - base.fact.amount
        conflict = _other_way(claimed, now, base, "up" if change > 0 else "down")
        larger_first = (now, base) if change > 0 else (base, now)
        unit = "pp" if now.fact.unit == "%" else now.fact.unit
        yield Derivation(larger_first, "{0} − {1}", abs(change), unit, conflict)
        if base.fact.amount > 0:
            formula = "({0} − {1}) ÷ {1}" if change > 0 else "({0} − {1}) ÷ {0}"
            yield Derivation(
                larger_first, formula, abs(change) / base.fact.amount * 100, "%", conflict
            )


def _shares_a_subject(claimed: Figure, figure: Figure) -> bool:
    return not claimed.terms or not figure.loose_terms.isdisjoint(claimed.terms)


def _follows(now: Figure, base: Figure) -> bool:
    """Whether the two are one subject at two times, `base` the earlier."""
    if now.role == "base":
        return False
    if now.statement is base.statement and base.role == "base":
        return True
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
    for slot in ("year", "part", "shift"):
        said, found = claimed[f"base_{slot}"], base[slot]
        if said and found and said.keys().isdisjoint(found):
            return True
    # "Year over year" is not from the third quarter to the fourth.
    if "last_year" in claimed["base_shift"] and base["part"] and not base.has(("year", "shift")):
        return True
    conflict = period_conflict(claimed, now)
    return bool(conflict) and len(claimed["year"]) < 2 and len(claimed["part"]) < 2


def _other_way(claimed: Figure, now: Figure, base: Figure, way: str) -> Conflict | None:
    said = ways(claimed)
    if not said or way in said:
        return None
    found = now.span()
    if now.document is base.document and now.sentence == base.sentence:
        facts = now.fact, base.fact
        found = now.document.span(min(f.start for f in facts), max(f.end for f in facts))
    return Conflict("wrong_direction", "other_way", next(iter(said.values())), found)


def _sums(claimed: Figure, amounts: Sequence[Figure]) -> Iterator[Derivation]:
    if claimed.role == "change" or claimed.fact.kind == "percent":
        return
    parts = [
        f
        for f in amounts
        if f.fact.unit == claimed.fact.unit and f.role != "base" and _shares_a_subject(claimed, f)
    ]
    for size in (2, 3, 4) if len(parts) <= _MOST_OPERANDS else ():
        for chosen in combinations(parts, size):
            if _are_the_parts(claimed, chosen, every=size == len(parts)):
                total = sum((figure.fact.amount for figure in chosen), Decimal(0))
                formula = " + ".join(f"{{{n}}}" for n in range(size))
                yield Derivation(chosen, formula, total, claimed.fact.unit)


def _are_the_parts(claimed: Figure, chosen: Sequence[Figure], every: bool) -> bool:
    """The claim names each part; or it speaks of a total, and these are all of its measure."""
    if len({("loss" in f["sign"], "forecast" in f["status"]) for f in chosen}) > 1:
        return False
    common = set.intersection(*(set(figure.terms) for figure in chosen))
    if all(claimed.loose_terms & figure.terms.keys() - common for figure in chosen):
        return not any(period_conflict(claimed, figure) for figure in chosen)
    measures = {token.value for token in claimed.tokens(MEASURES | FACETS)}
    named = claimed["word"].keys() & {term for f in chosen for term in f.terms} - common
    apart = not any(
        clash(*pair, slot)
        for pair in combinations(chosen, 2)
        for slot in ("length", "basis", "level")
    )
    return (
        claimed.summed and every and apart and not named and bool(measures) and measures <= common
    )
