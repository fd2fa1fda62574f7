"""The calculations that Lastro knows, each a formula over statements."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from lastro.reading.statements import Statement

# An `amount` has its operands' unit and scale, and a `difference` too, though that of percentages
# is points. An amount for `each` has only the unit.
Outcome = Literal["amount", "difference", "each", "percent", "ratio"]
Amounts = Sequence[Decimal]


class Formula(NamedTuple):
    """`written` has {0}, {1}… for the operands. A change's sign is its direction."""

    written: str
    compute: Callable[[Amounts], Decimal]
    outcome: Outcome
    is_a_change: bool = False


CHANGE = Formula("{0} − {1}", lambda x: x[0] - x[1], "difference", True)
GROWTH = Formula("({0} − {1}) ÷ {1}", lambda x: (x[0] - x[1]) / abs(x[1]) * 100, "percent", True)
CHANGE_OF_AVERAGES = Formula(
    "({0} + {1}) ÷ 2 − ({1} + {2}) ÷ 2", lambda x: (x[0] - x[2]) / 2, "difference", True
)
GROWTH_TO_A_MIDPOINT = Formula(
    "(({0} + {1}) ÷ 2 − {2}) ÷ {2}",
    lambda x: GROWTH.compute([(x[0] + x[1]) / 2, x[2]]),
    "percent",
    True,
)
LESS = Formula("{0} − {1}", lambda x: x[0] - x[1], "amount")
REST = Formula("100% − {0}", lambda x: 100 - x[0], "amount")
BASE_OF_A_RISE = Formula("{0} ÷ (1 + {1})", lambda x: x[0] / (1 + abs(x[1]) / 100), "amount")
BASE_OF_A_FALL = Formula("{0} ÷ (1 − {1})", lambda x: x[0] / (1 - abs(x[1]) / 100), "amount")
SIZE_OF_A_RISE = Formula(
    "{0} − {0} ÷ (1 + {1})", lambda x: x[0] - BASE_OF_A_RISE.compute(x), "difference", True
)
SIZE_OF_A_FALL = Formula(
    "{0} − {0} ÷ (1 − {1})", lambda x: x[0] - BASE_OF_A_FALL.compute(x), "difference", True
)
SHARE = Formula("{0} ÷ {1}", lambda x: x[0] / x[1] * 100, "percent")
EACH = Formula("{0} ÷ {1}", lambda x: x[0] / x[1], "each")
RATIO = Formula("{0} ÷ {1}", lambda x: x[0] / x[1], "ratio")
MARGIN_OVER_COST = Formula(
    "({0} − {1}) ÷ {0}", lambda x: (x[0] - abs(x[1])) / x[0] * 100, "percent"
)
CHANGE_OF_SHARES = Formula(
    "{0} ÷ {1} − {2} ÷ {3}", lambda x: (x[0] / x[1] - x[2] / x[3]) * 100, "percent", True
)


def total(count: int) -> Formula:
    """The sum of so many operands."""
    return Formula(
        " + ".join(f"{{{n}}}" for n in range(count)), lambda x: sum(x, Decimal(0)), "amount"
    )


def average(count: int) -> Formula:
    """The mean of so many operands; of a range's two ends, its midpoint."""
    return Formula(
        f"({total(count).written}) ÷ {count}", lambda x: sum(x, Decimal(0)) / count, "amount"
    )


def times(count: int) -> Formula:
    """A rate over so many periods."""
    return Formula(f"{{0}} × {count}", lambda x: x[0] * count, "amount")


def compound_growth(years: int) -> Formula:
    """The yearly rate that leads from the second operand to the first."""
    return Formula(
        f"({{0}} ÷ {{1}}) ^ (1 ÷ {years}) − 1",
        lambda x: ((x[0] / x[1]) ** (Decimal(1) / years) - 1) * 100,
        "percent",
        True,
    )


def amount_of(statement: Statement) -> Decimal:
    """Its amount, which is negative if its words call it a loss."""
    amount = statement.fact.amount
    return (
        -amount
        if amount > 0 and not statement.mention.cell and "loss" in statement["sign"]
        else amount
    )


class Derivation(NamedTuple):
    """A formula with its operands. It is named if the claim's words can mean no other."""

    formula: Formula
    operands: tuple[Statement, ...]
    is_named: bool = False

    def result(self, amounts: Amounts | None = None) -> Decimal | None:
        """What it comes to, or None if that cannot be worked out."""
        try:
            return self.formula.compute(amounts or [amount_of(own) for own in self.operands])
        except ArithmeticError:
            return None

    def slack(self) -> Decimal:
        """How far the rounding of its operands may move the result."""
        amounts, slack = [amount_of(own) for own in self.operands], Decimal(0)
        for at, operand in enumerate(self.operands):
            moved = [*amounts[:at], amounts[at] + operand.fact.step / 2, *amounts[at + 1 :]]
            slack += abs((self.result(moved) or Decimal(0)) - (self.result() or Decimal(0)))
        return slack

    @property
    def unit(self) -> str | None:
        """The unit of its result."""
        unit, outcome = self.operands[0].fact.unit, self.formula.outcome
        if outcome in ("percent", "ratio"):
            return "%" if outcome == "percent" else None
        return "pp" if unit == "%" and outcome == "difference" else unit

    def written(self) -> str:
        """The formula with the operands as their document writes them."""
        return self.formula.written.format(*(" ".join(o.fact.text.split()) for o in self.operands))
