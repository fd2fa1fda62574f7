"""Sums of figures that the claim names one by one, or as the total of their measure."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, permutations

from lastro.grounding.binding.arithmetic import Derivation
from lastro.grounding.binding.conflicts import clash
from lastro.grounding.binding.ledger import ledger
from lastro.grounding.binding.periods import period_conflict
from lastro.grounding.binding.subjects import measure_conflict
from lastro.reading.figures import Figure
from lastro.reading.lexicon import exclusions

_MOST_PARTS = 5


def sums(claimed: Figure, amounts: Sequence[Figure]) -> Iterator[Derivation]:
    if claimed.role == "change" or claimed.fact.kind == "percent":
        return
    parts = [f for f in amounts if f.fact.unit == claimed.fact.unit and f.role != "base"]
    if sum(figure.fact.amount < claimed.fact.amount for figure in parts) < 2:
        return
    parts = [
        f for f in parts if not measure_conflict(claimed, f) and not period_conflict(claimed, f)
    ]
    for size in range(2, min(len(parts), _MOST_PARTS) + 1):
        for chosen in combinations(parts, size):
            common = set.intersection(*(set(figure.terms) for figure in chosen))
            whole = size == len(parts) and _is_their_total(claimed, chosen, common)
            if _can_be_added(chosen) and (whole or _names_each(claimed, chosen, common)):
                total = sum((figure.fact.amount for figure in chosen), Decimal(0))
                formula = " + ".join(f"{{{n}}}" for n in range(size))
                yield Derivation(chosen, formula, total, claimed.fact.unit)


def _can_be_added(chosen: Sequence[Figure]) -> bool:
    """Not a loss and a profit, a forecast and a result, or two ways to count one thing."""
    kinds = {("loss" in f["sign"], "forecast" in f["status"], bool(f["share"])) for f in chosen}
    return len(kinds) == 1 and not any(
        clash(one, other, slot) or one.slots is other.slots
        for one, other in combinations(chosen, 2)
        for slot in ("length", "basis", "level")
    )


def _names_each(claimed: Figure, chosen: Sequence[Figure], common: set[str]) -> bool:
    named = [claimed.loose_terms & figure.terms.keys() - common for figure in chosen]
    dated = [
        {t.value for t in f.tokens(("part", "year")) if t.value in claimed[t.slot]} for f in chosen
    ]
    return any(
        all(names) and len(set(map(frozenset, names))) == len(chosen) for names in (named, dated)
    )


def _is_their_total(claimed: Figure, chosen: Sequence[Figure], common: set[str]) -> bool:
    one_measure = len({frozenset(figure["metric"]) for figure in chosen}) == 1
    of_one_part = any(claimed.terms.keys() & figure.terms.keys() - common for figure in chosen)
    return (
        claimed.summed and one_measure and not of_one_part and not common.isdisjoint(claimed.terms)
    )


def remainders(claimed: Figure, amounts: Sequence[Figure]) -> Iterator[Derivation]:
    """ "Excluding $5 of aid, EBITDA was $124", from "EBITDA was $129, which included $5 of aid"."""
    if claimed.role != "level" or claimed.fact.kind != "money" or not leaves_out(claimed):
        return
    named = ledger(claimed.document)[claimed.sentence].terms
    money = [f for f in amounts if f.fact.unit == claimed.fact.unit and f.role == "level"]
    for whole, part in permutations(money, 2):
        if (
            whole.sentence == part.sentence
            and whole.fact.start < part.fact.start
            and whole["share"].keys() == part["share"].keys()
            and not claimed["metric"].keys().isdisjoint(whole["metric"])
            and not named.isdisjoint(part.terms.keys() - whole.terms.keys())
            and not (leaves_out(whole) or "loss" in whole["sign"])
            and not (measure_conflict(claimed, whole) or period_conflict(claimed, whole))
        ):
            # A charge had lowered the earnings, so to leave it out raises them.
            costs = "expense" in part["metric"] or "loss" in part["sign"]
            sign = 1 if costs and "expense" not in whole["metric"] else -1
            amount = whole.fact.amount + sign * part.fact.amount
            formula = "{0} + {1}" if sign > 0 else "{0} − {1}"
            yield Derivation((whole, part), formula, amount, claimed.fact.unit)


def leaves_out(figure: Figure) -> bool:
    document = figure.document
    start, end = map(document.wording.word_at, document.sentences[figure.sentence])
    return not exclusions().isdisjoint(document.wording.words[start:end])
