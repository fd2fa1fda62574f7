"""Compare a figure with what arithmetic gives, and write that as the claim would."""

import re
from decimal import Decimal

from lastro.facts.types import Quantity

_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_SIGNS = re.compile(r"[-−–()]")


def written_like(claimed: Quantity, amount: Decimal, language: str) -> str:
    """An amount in the claimed figure's scale and unit, to its decimals or, for a rate, two."""
    scale = abs(claimed.amount / claimed.figure) if claimed.figure else Decimal(1)
    figure = abs(amount) / scale
    decimals = max(-int(claimed.figure.as_tuple().exponent), 0)
    while decimals < (2 if figure < 100 else 1) and (
        round(figure, decimals) != figure or claimed.unit == "%"
    ):
        decimals += 1
    digits = f"{figure:,.{decimals}f}"
    if language == "pt":
        digits = digits.translate(str.maketrans(",.", ".,"))
    plain = " ".join(_SIGNS.sub("", claimed.text).replace("\u200b", "").replace("*", "").split())
    shown, count = _DIGITS.subn(digits, plain, count=1)
    return "−" * (amount < 0) + (shown if count else digits)
