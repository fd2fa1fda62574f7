"""An expression as a tree, and its value. Nothing is run as code, and no number grows unbounded."""

import cmath
import math
import zlib
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

Number = Fraction | complex

RELATIONS = ("=", "≠", "<", "≤", ">", "≥", "∈")
# A pair or an interval is named by its brackets.
BRACKETS = ("()", "(]", "[)", "[]")
_MOST_BITS = 20_000
_LARGEST_FACTORIAL = 1000
_CONSTANTS = {"π": complex(math.pi), "e": complex(math.e), "i": 1j}
_FUNCTIONS: dict[str, Callable[[complex], complex]] = {
    "sin": cmath.sin, "cos": cmath.cos, "tan": cmath.tan, "exp": cmath.exp, "ln": cmath.log,
    "log": cmath.log10, "abs": abs, "cot": lambda z: 1 / cmath.tan(z),
    "sec": lambda z: 1 / cmath.cos(z), "csc": lambda z: 1 / cmath.sin(z),
}  # fmt: skip


class MathExpression(NamedTuple):
    """An operator and its operands. A "number", a "symbol" and what is "unread" have a `text`."""

    operator: str
    operands: tuple["MathExpression", ...] = ()
    text: str = ""

    def walk(self) -> Iterator["MathExpression"]:
        """Yield this expression and each one inside it."""
        yield self
        for operand in self.operands:
            yield from operand.walk()

    @property
    def variables(self) -> set[str]:
        """The symbols that stand for no known constant."""
        return {own.text for own in self.walk() if own.operator == "symbol"} - {*_CONSTANTS, "∞"}


class NoValue(Exception):
    """The expression is too large, undefined or not understood."""


def number(value: object) -> MathExpression:
    """Return the expression of a decimal number."""
    return MathExpression("number", text=str(value))


def evaluate(expression: MathExpression, point: int = 0) -> Number:
    """Return the value, exact if it is rational. Each `point` gives the variables other values."""
    try:
        value = _value(expression, point)
    except (ArithmeticError, ValueError) as error:
        raise NoValue from error
    if isinstance(value, complex) and not cmath.isfinite(value):
        raise NoValue
    return value


def _value(expression: MathExpression, point: int) -> Number:
    operator, _, text = expression
    if operator == "number":
        return Fraction(text)
    if operator == "symbol" and text != "∞":
        return _CONSTANTS.get(text) or _variable(text, point)
    values = [_value(operand, point) for operand in expression.operands]
    match operator, values:
        case "-", [value]:
            return -value
        case "+", _:
            return _bounded(sum(values, Fraction(0)))
        case "*", [left, right]:
            return _bounded(left * right)
        case "/", [left, right]:
            return _bounded(left / right)
        case "^", [base, exponent]:
            return _power(base, exponent)
        case "sqrt", [value]:
            return _power(value, Fraction(1, 2))
        case "!", [Fraction() as n] if n.denominator == 1 and n <= _LARGEST_FACTORIAL:
            return Fraction(math.factorial(int(n)))
        case name, [value] if name in _FUNCTIONS:
            return complex(_FUNCTIONS[name](complex(value)))
    raise NoValue


def _variable(name: str, point: int) -> Fraction:
    """A value between 0.5 and 3 that no two names share, negative at odd points."""
    value = Fraction(zlib.crc32(f"{point}{name}{point}".encode()) % 24_989 + 5000, 10_007)
    return -value if point % 2 else value


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _bounded(value: Number) -> Number:
    if isinstance(value, Fraction) and _bits(value) > _MOST_BITS:
        raise NoValue
    return value


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        if exponent.denominator == 1:
            if _bits(base) * abs(exponent) > _MOST_BITS:
                raise NoValue
            return base ** int(exponent)
        if base < 0 and exponent.denominator % 2:  # the real cube root
            root = _power(-base, exponent)
            return -root if exponent.numerator % 2 else root
    value = complex(base) ** complex(exponent)
    if base and not value:  # too small for a float
        raise NoValue
    return value
