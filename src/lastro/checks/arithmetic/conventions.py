"""The ways in which writers carry scales, percent signs and constants through their working."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from msgspec.structs import replace

from lastro.checks.arithmetic.expressions import Expression
from lastro.facts.types import Quantity
from lastro.reading.values import is_unscaled, scaled, with_amount

# What formulas are made of: counts of terms, periods in a year, percent, and steps of scale.
_CONSTANTS = frozenset(
    map(Decimal, (*range(13), "0.5", 30, 52, 90, 100, 360, 365, 366, 10**3, 10**4, 10**6, 10**9))
)
SCALES = (10**3, 10**6, 10**9)
Amounts = Callable[[Quantity], Decimal]


def ways_to_read(
    one: Expression, other: Expression, amounts: dict[Quantity, Decimal | None]
) -> Iterator[tuple[Amounts, Amounts]]:
    """Pairs of readings for an equation's two sides, with and without scales and percent signs."""
    yield as_written, as_written
    yield _with_percent, _with_percent
    has_a_scale = (
        other.is_a_figure
        and other.figures[0].kind != "percent"
        and other.figures[0].amount != other.figures[0].figure
    )
    is_scaled = any(f.kind != "percent" and abs(f.amount) != abs(f.figure) for f in one.figures)
    if has_a_scale and not is_scaled and all(amounts.get(f) is not None for f in one.figures):
        yield (lambda figure: amounts[figure] or Decimal(0)), as_written
    elif (
        not (has_a_scale and is_scaled)
        or len({abs(f.amount / f.figure) for f in one.figures if f.figure and not is_a_constant(f)})
        > 1
    ):
        yield _bare, _bare
    if (
        has_a_scale
        and not is_scaled
        and len(one.figures) > 1
        and any(s.kind == "÷" for s in one.symbols)
        and any(f.amount >= 1000 and is_a_constant(f) for f in one.figures)
    ):
        yield _bare, _bare


def as_written(figure: Quantity) -> Decimal:
    """A figure's amount, with a percentage as a fraction."""
    return figure.amount / 100 if figure.kind == "percent" else figure.amount


def _with_percent(figure: Quantity) -> Decimal:
    return figure.amount


def _bare(figure: Quantity) -> Decimal:
    return abs(figure.figure).copy_sign(figure.amount)


def nudged(amount_of: Amounts, moved: Quantity) -> Amounts:
    """With one figure larger by its last digit."""
    step = moved.step * (amount_of(moved) / moved.amount if moved.amount else 1)
    return lambda figure: amount_of(figure) + (step if figure is moved else 0)


def forms(result: Quantity, claimed: Quantity) -> Iterator[Quantity]:
    """A step's result in each scale and unit that a later figure may give it."""
    if claimed.kind == "percent" and result.kind != "percent":
        yield replace(scaled(result, 100), kind="percent", unit=claimed.unit)
    if "percent" in (claimed.kind, result.kind) or not (result.unit and claimed.unit):
        result = replace(result, kind=claimed.kind, unit=claimed.unit)
    yield result
    if is_unscaled(result):
        yield from (scaled(result, scale) for scale in SCALES)
    elif is_unscaled(claimed):
        yield replace(with_amount(result, abs(result.figure)), step=claimed.step)


def is_a_constant(figure: Quantity) -> bool:
    """Whether a figure is one that formulas are made of, such as 100 or 365."""
    return figure.amount in _CONSTANTS and (
        not figure.unit or (figure.amount == 100 and figure.unit == "%")
    )


def is_subtracted(figure: Quantity, formula: Expression) -> bool:
    """A small number in a sum is a figure like any other, but for the 1 of "a ÷ b − 1"."""
    at = [symbol.figure for symbol in formula.symbols].index(figure)
    beside = {symbol.kind for symbol in formula.symbols[max(at - 1, 0) : at + 2]}
    return figure.amount not in (0, 1, 100) and beside.isdisjoint("×÷^")
