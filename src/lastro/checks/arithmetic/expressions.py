"""A formula of figures, as an answer writes it, and what it comes to."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from lastro.facts.types import Quantity

PRECEDENCE = {"+": 1, "−": 1, "×": 2, "÷": 2, "^": 3}
# A longer run of figures is a list or a table, and a power beyond this is no sum of money.
MOST_SYMBOLS, _LARGEST_POWER = 120, 100


class Symbol(NamedTuple):
    """A `figure`, an operator or bracket, `=`, `is` for that in words, a line's end or `other`."""

    kind: str
    start: int
    end: int
    figure: Quantity | None = None


class Expression(NamedTuple):
    """A well-formed run of symbols. A lone figure is one too."""

    symbols: tuple[Symbol, ...]

    @property
    def figures(self) -> list[Quantity]:
        """Its operands, in order."""
        return [symbol.figure for symbol in self.symbols if symbol.figure]

    @property
    def is_a_figure(self) -> bool:
        """Whether there is nothing in it to work out."""
        return len(self.figures) == 1

    @property
    def stretch(self) -> tuple[int, int]:
        """Where it starts and ends."""
        return self.symbols[0].start, self.symbols[-1].end

    def value(
        self, amount_of: Callable[[Quantity], Decimal], brackets_negate: bool = False
    ) -> Decimal | None:
        """What it comes to, or None if it divides by zero."""
        try:
            return _Evaluator(self.symbols, amount_of, brackets_negate).whole()
        except ArithmeticError:
            return None

    def written(self) -> str:
        """On one line, with plain operators."""
        shown = " ".join(s.figure.text if s.figure else s.kind for s in self.symbols)
        return re.sub(r"(?<=\() | (?=\))|(?:(?<=^−)|(?<=\( −)) ", "", shown)


class _Evaluator:
    """Precedence climbing. A run that is not well formed raises ValueError."""

    def __init__(
        self,
        symbols: Sequence[Symbol],
        amount_of: Callable[[Quantity], Decimal],
        brackets_negate: bool,
    ) -> None:
        self._symbols, self._at = symbols, 0
        self._amount_of, self._brackets_negate = amount_of, brackets_negate

    def whole(self) -> Decimal:
        value = self._expression(1)
        if self._at < len(self._symbols):
            raise ValueError
        return value

    def _peek(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._symbols[at].kind if at < len(self._symbols) else ""

    def _expression(self, lowest: int) -> Decimal:
        value = self._operand()
        while PRECEDENCE.get(operator := self._peek(), 0) >= lowest:
            self._at += 1
            value = _apply(operator, value, self._expression(PRECEDENCE[operator] + 1))
        return value

    def _operand(self) -> Decimal:
        kind, is_bracketed = self._peek(), (self._peek(1), self._peek(2)) == ("figure", ")")
        self._at += 1
        if kind in ("−", "+"):
            return self._operand() * (-1 if kind == "−" else 1)
        if kind == "figure" and (figure := self._symbols[self._at - 1].figure):
            return self._amount_of(figure)
        if kind == "(":
            value = self._expression(1)
            if self._peek() == ")":
                self._at += 1
                return -value if is_bracketed and self._brackets_negate else value
        raise ValueError


def _apply(operator: str, left: Decimal, right: Decimal) -> Decimal:
    if operator == "^":
        if abs(right) > _LARGEST_POWER:
            raise OverflowError
        return left**right
    if operator in "+−":
        return left + right if operator == "+" else left - right
    return left * right if operator == "×" else left / right
