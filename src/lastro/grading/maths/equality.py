"""Tell whether two expressions say the same: True, False, or None where that cannot be told."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from lastro.grading.maths.expressions import BRACKETS, MathExpression, NoValue, Number, evaluate

_POINTS = 6
_TOLERANCE = 1e-11
_MOST_MEMBERS = 30
_INFINITY = MathExpression("symbol", text="∞")
_MINUS_INFINITY = MathExpression("-", (_INFINITY,))
_MIRRORED = str.maketrans("<≤>≥", ">≥<≤")


def are_equal(given: MathExpression, gold: MathExpression) -> bool | None:
    """Return whether two expressions are equal. Formulas are tried at several fixed points."""
    if given == gold:
        return True
    if (one := _unknown(given)) and (other := _unknown(gold)) and one != other:
        return _same_relation(given, gold)
    same = _same_value(solved(given), solved(gold))
    if not same and given.operator == gold.operator == "relation":
        return _same_relation(given, gold) or same
    return same


def solved(expression: MathExpression) -> MathExpression:
    """Return what a statement comes to: 9 of "x = 4 + 5 = 9", and an interval of "x < 9"."""
    if expression.operator != "relation":
        return expression
    sides, signs = expression.operands, expression.text
    if set(signs) <= {"=", "∈"}:
        names = _name(sides[0]) and _name(sides[0]) not in sides[-1].variables
        return sides[-1] if names or signs[1:] or not expression.variables else expression
    if set(signs) <= {">", "≥"}:
        sides, signs = sides[::-1], signs[::-1].translate(_MIRRORED)
    places = [at for at, side in enumerate(sides) if side.variables]
    if not set(signs) <= {"<", "≤"} or len(places) != 1 or not _name(sides[places[0]]):
        return expression
    if places == [0]:
        sides, signs = (_MINUS_INFINITY, *sides), f"<{signs}"
    elif len(sides) == 2:
        sides, signs = (*sides, _INFINITY), f"{signs}<"
    if len(sides) != 3 or not sides[1].variables:
        return expression
    brackets = ("(" if signs[0] == "<" else "[") + (")" if signs[1] == "<" else "]")
    return MathExpression(brackets, (sides[0], sides[2]))


def members(expression: MathExpression) -> Sequence[MathExpression]:
    """Return the values that an expression lists: those of a set or of ±2, or itself alone."""
    value = solved(expression)
    if value.operator in ("set", "∪"):
        return value.operands
    if any(own.operator == "±" for own in value.walk()):
        return _with_sign(value, "+"), _with_sign(value, "-")
    return (expression,)


def _with_sign(expression: MathExpression, sign: str) -> MathExpression:
    operator = sign if expression.operator == "±" else expression.operator
    operands = tuple(_with_sign(operand, sign) for operand in expression.operands)
    return MathExpression(operator, operands, expression.text)


def same_members(given: Sequence[MathExpression], gold: Sequence[MathExpression]) -> bool | None:
    """Return whether two lists hold the same values, in any order."""
    if max(len(given), len(gold)) > _MOST_MEMBERS:
        return None
    table = [[are_equal(one, other) for other in gold] for one in given]
    if not given or not gold:
        return len(given) == len(gold)
    lines = (*table, *zip(*table, strict=True))
    return _all(True if any(line) else None if None in line else False for line in lines)


def same_sequence(given: Sequence[MathExpression], gold: Sequence[MathExpression]) -> bool | None:
    """Return whether two lists hold the same values in the same order."""
    return len(given) == len(gold) and _all(map(are_equal, given, gold))


def _all(results: Iterable[bool | None]) -> bool | None:
    seen = set(results)
    return False if False in seen else None if None in seen else True


def _name(side: MathExpression) -> str | None:
    """The "y" of a side that is only "y", or the "f" of "f(x)"."""
    if side.operator == "*" and side.operands[0].text in ("f", "g", "h", "P"):
        return side.operands[0].text
    return side.text if side.operator == "symbol" and side.variables else None


def _unknown(expression: MathExpression) -> str | None:
    """The variable that a statement is solved for. "f(x)" is another name for any."""
    is_solved = expression.operator == "relation" and solved(expression) is not expression
    names = (side.text for side in expression.operands if side.operator == "symbol")
    return (
        next((name for name in names if name in expression.variables), None) if is_solved else None
    )


def _same_value(given: MathExpression, gold: MathExpression) -> bool | None:
    if given == gold:
        return True
    if any(own.operator == "unread" for own in (*given.walk(), *gold.walk())):
        return None
    if "relation" in (given.operator, gold.operator):
        # An equation that is yet to be solved may or may not come to a value.
        return _same_relation(given, gold) if given.operator == gold.operator else None
    mine, theirs = members(given), members(gold)
    if tuple(mine) != (given,) or tuple(theirs) != (gold,):
        return same_members(mine, theirs)
    if given.operator in BRACKETS or gold.operator in BRACKETS:
        if given.operator != gold.operator and len(gold.operands) <= 2:
            return False
        return given.operator in BRACKETS and same_sequence(given.operands, gold.operands)
    if {given, gold} & {_INFINITY, _MINUS_INFINITY}:
        return False
    try:
        points = range(_POINTS if given.variables | gold.variables else 1)
        agree = [_are_close(evaluate(given, point), evaluate(gold, point)) for point in points]
    except NoValue:
        return None
    # Equal only where the variables are positive, as √(x²) and x are.
    return all(agree) or (None if all(agree[::2]) else False)


def _are_close(one: Number, other: Number) -> bool:
    if isinstance(one, Fraction) and isinstance(other, Fraction):
        return one == other
    try:
        scale = max(abs(complex(one)), abs(complex(other))) if one and other else 1e-3
        return abs(complex(one) - complex(other)) <= _TOLERANCE * scale
    except OverflowError as error:
        raise NoValue from error


def _same_relation(given: MathExpression, gold: MathExpression) -> bool | None:
    """Two relations are the same if one is a multiple of the other, once all is on one side."""
    if len(given.text) != 1 or len(gold.text) != 1:
        return None
    try:
        first, *others = (_gap(given, point) / _gap(gold, point) for point in range(_POINTS))
        if not first or not all(_are_close(first, other) for other in others):
            return False
        sign = given.text if first.real > 0 else given.text.translate(_MIRRORED)
    except (NoValue, ArithmeticError):
        return None
    return sign == gold.text


def _gap(relation: MathExpression, point: int) -> Number:
    left, right = relation.operands
    return evaluate(left, point) - evaluate(right, point)
