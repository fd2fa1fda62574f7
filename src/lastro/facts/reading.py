"""A quantity while it is being read."""

from decimal import Decimal

import msgspec

from lastro.facts.numerals import ONE, Numeral
from lastro.facts.scan import Scan
from lastro.facts.types import Bound, Quantity, Shade
from lastro.facts.vocabulary import Unit


class QuantityReading(msgspec.Struct, gc=False):
    """A quantity while it is read: its neighbour in a range may still lend it a scale or unit."""

    numeral: Numeral
    # Where the hedge or sign before it starts, where the quantity starts, and where it ends.
    lead: int
    start: int
    end: int
    scale: Decimal = ONE
    unit: Unit | None = None
    per: str | None = None
    bound: Bound | None = None
    negative: bool = False
    # Its minus is a dash, which may turn out to join a range.
    dashed: bool = False
    # The rest are as in `Quantity`.
    counts: bool = False
    doubtful: bool = False
    paraphrase: bool = False
    shade: Shade | None = None
    damaged: bool = False

    def amount(self) -> Decimal:
        """Its size so far, with its scale applied and without its sign."""
        size = self.numeral.value * self.scale
        return size * self.unit.factor if self.unit else size

    def finish(self, scan: Scan) -> Quantity:
        """The finished fact, with its offsets in the original text."""
        unit, numeral = self.unit, self.numeral
        factor = self.scale * unit.factor if unit else self.scale
        amount = numeral.value * factor
        if self.negative:
            amount = -amount
        text, start, end = scan.place(self.start, self.end)
        return Quantity(
            unit.kind if unit else "number",
            text,
            start,
            end,
            f"{amount.normalize():f}",
            unit.name if unit else None,
            self.bound,
            self.per,
            amount,
            numeral.step * factor,
            numeral.value,
            self.counts and not unit,
            numeral.fraction and not unit and self.scale == ONE,
            self.paraphrase or self.damaged or (self.doubtful and not unit),
            self.paraphrase,
            self.shade,
            self.damaged,
        )
