"""The one comparison: how a claimed fact stands to a fact of the evidence."""

from decimal import Decimal
from operator import attrgetter
from typing import Literal, NamedTuple

from lastro.facts.bounds import exclude_each_other, leaning, side
from lastro.facts.numerals import FRACTION_PLACES
from lastro.facts.references.differences import HARMLESS, Difference, could_be_confused, difference
from lastro.facts.references.types import Reference
from lastro.facts.types import Fact, Moment, Quantity

Agreement = Literal["identical", "other_form", "compatible", "different"]
Reason = Difference | Literal[
    # compatible
    "rounded", "within_bound", "unit_unstated",
    # different
    "sign", "bound", "scale", "currency", "unit",
]  # fmt: skip

# Units that convert exactly, with their size in the smallest of their family.
_FAMILIES = (
    {"month": 1, "quarter": 3, "year": 12, "decade": 120},
    {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800},
    {"mm": 1, "cm": 10, "m": 1000, "km": 10**6},
    {"mcg": 1, "mg": 1000, "g": 10**6, "kg": 10**9, "t": 10**12},
    {"ml": 1, "l": 1000},
    {"m²": 1, "ha": 10**4, "km²": 10**6},
    {"kW": 1, "MW": 1000, "GW": 10**6},
    {"kWh": 1, "MWh": 1000, "GWh": 10**6},
)
_CONVERSIONS = {unit: (family, size) for family in _FAMILIES for unit, size in family.items()}
_DURATIONS = {*_FAMILIES[0], *_FAMILIES[1], "business day"}
_PERCENT_STEP = Decimal("0.01")
_PARTS = ("year", "month", "day", "quarter", "half", "months")
_CALENDAR = attrgetter(*_PARTS)


class Comparison(NamedTuple):
    """How far two facts agree, and why they do not agree fully."""

    agreement: Agreement
    reason: Reason | None = None

    @property
    def agrees(self) -> bool:
        """Whether the evidence backs the claimed fact."""
        return self.agreement != "different"


IDENTICAL = Comparison("identical")
OTHER_FORM = Comparison("other_form")


def compare(claimed: Fact, evidence: Fact) -> Comparison:
    """How far the evidence agrees with a claimed fact.

    Not symmetric: a claim may round its evidence or say less, but may not add precision.
    """
    if isinstance(claimed, Quantity) and isinstance(evidence, Quantity):
        result = _compare_quantities(claimed, evidence)
    elif isinstance(claimed, Moment) and isinstance(evidence, Moment):
        result = _compare_moments(claimed, evidence)
    elif isinstance(claimed, Reference) and isinstance(evidence, Reference):
        result = _compare_references(claimed, evidence)
    elif claimed.value == evidence.value and claimed.unit is evidence.unit is None:
        result = OTHER_FORM  # "2000" read once as a year and once as a number
    else:
        result = Comparison("different", "kind")
    return IDENTICAL if result is OTHER_FORM and claimed.text == evidence.text else result


def may_agree(claimed: Fact, evidence: Fact) -> bool:
    """False only if the two surely disagree, signs aside: a quick test before `compare`."""
    if isinstance(claimed, Quantity) and isinstance(evidence, Quantity):
        if claimed.bound or claimed.fraction or evidence.fraction or claimed.unit in _CONVERSIONS:
            return True
        return abs(abs(claimed.amount) - abs(evidence.amount)) <= claimed.step
    if isinstance(claimed, Moment) and isinstance(evidence, Moment):
        return claimed.year == evidence.year or not (claimed.year and evidence.year)
    return claimed.value == evidence.value or isinstance(claimed, Reference)


def agree_at_some_scale(claimed: Quantity, evidence: Quantity) -> bool:
    """Whether the two would agree if one had another scale or unit."""
    amount = evidence.amount
    is_alike = claimed.figure == evidence.figure
    return is_alike or _rounds(claimed, amount) or _is_rescaled(claimed, amount)


def same_dimension(one: Fact, other: Fact) -> bool:
    """Whether one could be a misstatement of the other: two sums of money, two durations."""
    if one.kind != other.kind:
        return _is_a_share(one) and _is_a_share(other)
    if isinstance(one, Reference) and isinstance(other, Reference):
        return could_be_confused(one, other)
    if one.kind != "number" or one.unit == other.unit:
        return True
    return {one.unit, other.unit} <= _DURATIONS or _conversion(one.unit, other.unit) is not None


def commensurable(one: Fact, other: Fact) -> bool:
    """Whether both are shares of a whole, or have units that convert."""
    if one.unit in (None, "%"):
        return _is_a_share(one) and _is_a_share(other)
    return one.unit == other.unit or _conversion(one.unit, other.unit) is not None


def _is_a_share(fact: Fact) -> bool:
    return isinstance(fact, Quantity) and (fact.fraction or fact.unit == "%")


def _compare_references(claimed: Reference, evidence: Reference) -> Comparison:
    if (reason := difference(claimed, evidence)) is None:
        return OTHER_FORM
    return Comparison("compatible" if reason in HARMLESS else "different", reason)


def _conversion(unit: str | None, into: str | None) -> tuple[int, int] | None:
    family, size = _CONVERSIONS.get(unit or "", ({}, 0))
    return (size, family[into]) if into in family else None


def _rates_conflict(one: str | None, other: str | None) -> bool:
    """A price may be both per ton and per year."""
    return bool(one and other and one != other and (one in _DURATIONS) == (other in _DURATIONS))


def _compare_quantities(claimed: Quantity, evidence: Quantity) -> Comparison:
    if claimed.damaged or evidence.damaged:
        return Comparison("different", "kind")
    if claimed.per and _rates_conflict(claimed.per, evidence.per):
        return Comparison("different", "unit" if claimed.figure == evidence.figure else "value")
    if claimed.unit == evidence.unit:
        return _compare_amounts(claimed, evidence, evidence.amount)
    if sizes := _conversion(evidence.unit, claimed.unit):
        result = _compare_amounts(claimed, evidence, evidence.amount * sizes[0] / sizes[1])
        # "2 years" does not round "18 months", unless it hedges.
        if result is OTHER_FORM or (result.agrees and claimed.bound):
            return result
    elif claimed.fraction and evidence.unit == "%":
        return _compare_fraction(claimed, evidence)
    elif evidence.fraction and claimed.unit == "%":
        return _compare_amounts(claimed, evidence, evidence.amount * 100)
    elif _may_share_a_unit(claimed, evidence):
        result = _compare_amounts(claimed, evidence, evidence.amount)
        return Comparison("compatible", "unit_unstated") if result.agrees else result
    same_figure = claimed.figure == evidence.figure or _rounds(claimed, evidence.amount)
    if claimed.kind == evidence.kind == "money":
        return Comparison("different", "currency" if same_figure else "value")
    if same_figure:
        return Comparison("different", "unit")
    return Comparison("different", "value" if same_dimension(claimed, evidence) else "kind")


def _compare_fraction(claimed: Quantity, percentage: Quantity) -> Comparison:
    """A fraction has no last digit to round to, so it gets some points of slack."""
    if claimed.step > FRACTION_PLACES:  # A score such as 0.913 does have one.
        return _compare_amounts(claimed, percentage, percentage.amount / 100)
    excess = percentage.amount / 100 - claimed.amount
    points = (3 if claimed.bound else 1) + 2 * claimed.paraphrase
    close = abs(excess) < points * _PERCENT_STEP
    if excess * (side(claimed) or leaning(claimed)) < -_PERCENT_STEP / 2 or (
        close and exclude_each_other(claimed, percentage) and abs(excess) < _PERCENT_STEP
    ):
        return Comparison("different", "bound" if close else "value")
    if close:
        return Comparison("compatible", "rounded")
    if side(claimed) and side(claimed) * side(percentage) >= 0 and percentage.amount <= 100:
        return Comparison("compatible", "within_bound")
    return Comparison("different", "value")


def _may_share_a_unit(one: Quantity, other: Quantity) -> bool:
    """Speakers drop the unit: "revenue of 43.6 million". But "2.4 million shares" is no money."""
    bare, named = (one, other) if one.unit is None else (other, one)
    if bare.unit is not None or bare.doubtful or named.unit in _DURATIONS or named.unit == "pp":
        return False
    # What has decimals and no scale counts nothing, whatever noun follows it.
    counts = bare.counts and not (
        bare.step < 1 and bare.amount == bare.figure and named.kind != "money"
    )
    return not counts or (named.kind == "number" and named.unit != "x")


def _compare_amounts(claimed: Quantity, evidence: Quantity, amount: Decimal) -> Comparison:
    if claimed.amount == amount:
        opposed = exclude_each_other(claimed, evidence)
        return Comparison("different", "bound") if opposed else OTHER_FORM
    if bounded := side(claimed):
        if bounded * side(evidence) < 0:
            return Comparison("different", "value")
        if (amount - claimed.amount) * bounded > 0 and _is_a_fair_bound(claimed, evidence, amount):
            return Comparison("compatible", "within_bound")
        if _rounds(claimed, amount):
            return Comparison("different", "bound")
    elif _rounds(claimed, amount):
        if (abs(amount) - abs(claimed.amount)) * leaning(claimed) < 0:
            near = abs(claimed.amount - amount) * 2 <= claimed.step
            return Comparison("different", "bound" if near else "value")
        return Comparison("compatible", "rounded")
    if claimed.amount == -amount or _rounds(claimed, -amount):
        return Comparison("different", "sign")
    if claimed.figure == evidence.figure or _is_rescaled(claimed, amount):
        return Comparison("different", "scale")
    if claimed.step < evidence.step and abs(claimed.amount - amount) * 2 <= evidence.step:
        return Comparison("different", "precision")
    return Comparison("different", "value")


def _is_a_fair_bound(claimed: Quantity, evidence: Quantity, amount: Decimal) -> bool:
    """Whether a bound is near enough to the amount to be backed by it.

    A cap, or a bound that the source sets too, may only be rounded. Any other must be within ten
    times the amount, since every large sum is "more than $1 million".
    """
    if (claimed.bound == "at_most" and claimed.shade != "observed") or side(evidence):
        return abs(claimed.amount - amount) < _last_significant_place(claimed)
    return abs(claimed.amount) < abs(amount) * 10 and abs(amount) < abs(claimed.amount) * 10


def _last_significant_place(claimed: Quantity) -> Decimal:
    """Trailing zeros aside. To write "10.0" is to mean ten, and not some tens."""
    if not claimed.amount or not claimed.figure:
        return claimed.step
    place = Decimal(1).scaleb(int(claimed.amount.normalize().as_tuple().exponent))
    if int(claimed.figure.as_tuple().exponent) < 0:
        place = min(place, abs(claimed.amount) / claimed.figure)
    return max(place, claimed.step)


def _tolerance(claimed: Quantity) -> Decimal:
    return (_last_significant_place(claimed) if claimed.bound == "about" else claimed.step) / 2


def _rounds(claimed: Quantity, amount: Decimal) -> bool:
    return abs(claimed.amount - amount) <= _tolerance(claimed)


def _is_rescaled(claimed: Quantity, amount: Decimal) -> bool:
    if not claimed.amount or not amount:
        return False
    thousands = round((claimed.amount.adjusted() - amount.adjusted()) / 3)
    return thousands != 0 and _rounds(claimed, amount.scaleb(3 * thousands))


def _calendar_parts(moment: Moment) -> dict[str, int]:
    return {name: value for name in _PARTS if (value := getattr(moment, name)) is not None}


def _years(moment: Moment) -> set[int]:
    if moment.decade is None:
        return {moment.year} if moment.year else set()
    # "The 1900s" may be a century.
    return set(range(moment.decade, moment.decade + (10 if moment.decade % 100 else 100)))


def _compare_with_a_decade(claimed: Moment, evidence: Moment) -> Comparison:
    mine, theirs = _years(claimed), _years(evidence)
    if not mine or not theirs:
        return Comparison("different", "kind")
    if mine >= theirs:
        return OTHER_FORM if mine == theirs else Comparison("compatible", "less_specific")
    return Comparison("different", "precision" if mine < theirs else "value")


def _compare_moments(claimed: Moment, evidence: Moment) -> Comparison:
    if claimed.decade or evidence.decade:
        return _compare_with_a_decade(claimed, evidence)
    if _CALENDAR(claimed) == _CALENDAR(evidence):
        return OTHER_FORM
    mine, theirs = _calendar_parts(claimed), _calendar_parts(evidence)
    shared = mine.keys() & theirs.keys()
    if any(mine[name] != theirs[name] for name in shared):
        return Comparison("different", "value")
    if not shared:
        return Comparison("different", "kind")
    # Texts leave out the year that goes without saying. Any other part is added precision.
    if mine.keys() - theirs.keys() - {"year"}:
        return Comparison("different", "precision")
    return Comparison("compatible", "less_specific")
