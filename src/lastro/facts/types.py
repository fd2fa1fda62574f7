"""The facts that Lastro reads in a text."""

from decimal import Decimal
from typing import Literal

import msgspec

FactKind = Literal[
    "number", "money", "percent", "date", "period", "case", "sumula", "tema", "provision"
]
Bound = Literal["about", "more", "less", "at_least", "at_most"]
# What a hedge or a bound says besides. "Nearly" is `just_under`. "Is up to" is `reached`: a cap, or
# the end of a rise. "Did not exceed" is `observed`: it tells what happened, and sets no cap.
Shade = Literal["just_under", "just_over", "exact", "reached", "observed"]


class Fact(msgspec.Struct, frozen=True, gc=False):
    """A fact and where it stands: `text` is the original text from `start` to `end`.

    A quantity's `value` is an exact decimal at full scale; any other is a canonical spelling.
    """

    kind: FactKind
    text: str
    start: int
    end: int
    value: str
    unit: str | None = None
    bound: Bound | None = None
    per: str | None = None

    def to_dict(self) -> dict[str, object]:
        """The fact as `lastro facts` writes it."""
        fields = {name: getattr(self, name) for name in Fact.__struct_fields__}
        return {name: v for name, v in fields.items() if v is not None or name == "unit"}

    def __repr__(self) -> str:
        shown = ", ".join(f"{k}={v!r}" for k, v in self.to_dict().items() if v is not None)
        return f"Fact({shown})"


class Quantity(Fact, frozen=True, gc=False):
    """A number, an amount of money or a percentage."""

    amount: Decimal = Decimal(0)
    # The worth of the last written digit: 10,000,000 in "1.52 billion".
    step: Decimal = Decimal(1)
    # The figure as written, before any scale: 1.52 in "1.52 billion".
    figure: Decimal = Decimal(0)
    # It has no unit and a noun follows it, so it counts things and is no amount of money.
    counts: bool = False
    # "Two thirds", which a percentage may back.
    fraction: bool = False
    # "One" or "uma", which may be a pronoun or an article; or a paraphrase.
    doubtful: bool = False
    # "Quinquenal" or "a third of": words that stand for a figure.
    paraphrase: bool = False
    shade: Shade | None = None
    # A wrongly decoded word is beside it, so its scale and unit are not known: "5 bilh?es".
    damaged: bool = False


class Moment(Fact, frozen=True, gc=False):
    """A date or a period. A part that the text leaves out is None."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    quarter: int | None = None
    half: int | None = None
    # The length of a period such as "the first nine months".
    months: int | None = None
    # The first year of "the 1980s".
    decade: int | None = None
