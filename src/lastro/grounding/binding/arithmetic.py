"""A figure worked out from others, with the working."""

from decimal import Decimal
from typing import NamedTuple

from lastro.grounding.binding.conflicts import Conflict
from lastro.reading.figures import Figure


class Derivation(NamedTuple):
    operands: tuple[Figure, ...]
    # With {0}, {1}… for the operands.
    formula: str
    amount: Decimal
    unit: str | None
    # The claim has the size right, and the direction wrong.
    conflict: Conflict | None = None

    def working(self, decimal_mark: str) -> str:
        """ "$410 million − $385 million". A rate also shows its result, which the claim rounds."""
        shown = self.formula.format(*(" ".join(o.fact.text.split()) for o in self.operands))
        if "÷" not in self.formula:
            return shown
        return f"{shown} = " + f"{self.amount:.2f}%".replace(".", decimal_mark)
