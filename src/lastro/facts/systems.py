"""Metric and customary units, between which writers convert roughly: 350°F is "175°C"."""

from decimal import Decimal

from lastro.facts.types import Fact, Quantity

# Each customary unit, with its size in the metric units that stand for it.
_SIZES = {
    "mi": {"km": "1.609344"},
    "ft": {"m": "0.3048", "cm": "30.48"},
    "ft²": {"m²": "0.09290304"},
    "lb": {"kg": "0.45359237", "g": "453.59237"},
    "oz": {"g": "28.349523", "ml": "29.57353"},
    "gal": {"l": "3.785412"},
    "°F": {"°C": "0.555556"},
}
_UNITS = {*_SIZES, *(unit for sizes in _SIZES.values() for unit in sizes)}
_FREEZING = 32
_SLACK = Decimal("0.03")


def has_another_system(fact: Fact) -> bool:
    """Whether its unit has a counterpart in the other system, metric or customary."""
    return fact.unit in _UNITS


def converts_roughly(claimed: Quantity, evidence: Fact) -> bool:
    """Whether the claim is the evidence in the other system, to its last digit or within 3%."""
    if not isinstance(evidence, Quantity) or claimed.per != evidence.per:
        return False
    mine, theirs = claimed.unit or "", evidence.unit or ""
    if size := _SIZES.get(theirs, {}).get(mine):
        amount = (evidence.amount - _FREEZING * (theirs == "°F")) * Decimal(size)
    elif size := _SIZES.get(mine, {}).get(theirs):
        amount = evidence.amount / Decimal(size) + _FREEZING * (mine == "°F")
    else:
        return False
    return abs(claimed.amount - amount) <= max(claimed.step / 2, abs(amount) * _SLACK)
