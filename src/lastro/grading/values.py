"""Grade one figure or date of an answer against a gold's, through the one comparison."""

from decimal import Decimal

from lastro.facts.compare import compare
from lastro.facts.moments import serial_date
from lastro.facts.types import Fact, Moment, Quantity
from lastro.grading.maths.equality import are_equal, solved
from lastro.grading.maths.expressions import MathExpression
from lastro.grading.results import Outcome, Reason
from lastro.grading.times import compare_times
from lastro.grading.tokens import AnswerToken

# Rounding that moves a figure further than this loses part of the answer: 3 for 3.4.
_CLOSE = Decimal("0.02")
# A decimal stands for a fraction or a root only with two places or more.
_FEWEST_PLACES = Decimal("0.01")
_OPEN_BOUNDS = ("more", "less")

Standing = tuple[Outcome, Reason]
_SAME: Standing = ("variant", "format")
_OTHER: Standing = ("wrong", "value")


def compare_values(given: AnswerToken, gold: AnswerToken) -> Standing:
    """Return how a value stands to its gold, and why."""
    if given.time and gold.time:
        return compare_times(given.time, gold.time)
    if given.expression or gold.expression:
        return _compare_expressions(given, gold)
    if given.fact and gold.fact:
        if isinstance(given.fact, Quantity) and isinstance(gold.fact, Quantity):
            return _compare_quantities(given.fact, gold.fact)
        if not isinstance(given.fact, Quantity) and not isinstance(gold.fact, Quantity):
            return _compare_others(given.fact, gold.fact)
    if given.number is not None and given.number == gold.number:
        # "The third" is 3, but not 3% or $3.
        kinds = {token.fact.kind for token in (given, gold) if token.fact}
        spelled = any(not token.fact and not token.word.isdigit() for token in (given, gold))
        return ("wrong", "unit") if spelled and kinds & {"money", "percent"} else _SAME
    if _is_its_serial(given, gold) or _is_its_serial(gold, given):
        return _SAME
    # A year under 1900 is read as a number when it stands alone.
    if isinstance(given.fact, Moment) and _is_its_year(gold, given.fact):
        return "variant", "more_specific"
    if isinstance(gold.fact, Moment) and _is_its_year(given, gold.fact):
        return "partial", "less_specific"
    if _is_in_its_decade(given, gold):
        return "variant", "more_specific"
    if _is_in_its_decade(gold, given):
        return "partial", "less_specific"
    unread = not gold.fact and gold.number is None
    return _SAME if unread and given.word == gold.word else _OTHER


def _compare_expressions(given: AnswerToken, gold: AnswerToken) -> Standing:
    one, other = given.as_expression, gold.as_expression
    if not one or not other:
        return _OTHER
    mine, theirs = given.fact, gold.fact
    quantities = [fact for fact in (mine, theirs) if isinstance(fact, Quantity)]
    if isinstance(mine, Quantity) and isinstance(theirs, Quantity):
        scaled = any(fact.amount != fact.figure or fact.bound for fact in quantities)
        if scaled or (mine.unit and theirs.unit and mine.unit != theirs.unit):
            return _compare_quantities(mine, theirs)
    same = are_equal(one, other)
    if same is None:
        return "undecided", "not_comparable"
    if same:
        return _SAME
    decimals = [_decimal_places(own) for own in (one, other)]
    if len(quantities) < 2 or decimals == [None, None]:
        return _OTHER
    # One side is a decimal, which may be the other rounded, or a percentage of it.
    is_given = decimals[0] is not None
    decimal, exact = quantities if is_given else quantities[::-1]
    step = Decimal(1).scaleb(-(decimals[not is_given] or 0))
    for scale in (1, 100) if decimal.kind == "percent" and not exact.unit else (1,):
        error = abs(decimal.amount - exact.amount * scale)
        if scale > 1 and not error:
            return _SAME
        if step <= _FEWEST_PLACES * scale and error <= min(step / 2, abs(decimal.amount) * _CLOSE):
            return "variant", "rounded" if is_given else "more_specific"
    return _OTHER


def _decimal_places(expression: MathExpression) -> int | None:
    """None if the expression is more than a signed decimal."""
    value = solved(expression)
    value = value.operands[0] if value.operator == "-" else value
    is_plain = value.operator == "number" and "e" not in value.text.lower()
    return len(value.text.partition(".")[2]) if is_plain else None


def _is_its_serial(token: AnswerToken, day: AnswerToken) -> bool:
    return isinstance(day.fact, Moment) and str(serial_date(token.word)) == day.fact.value


def _is_in_its_decade(token: AnswerToken, decade: AnswerToken) -> bool:
    year = token.fact.year if isinstance(token.fact, Moment) else token.number
    return year is not None and decade.word == f"{int(year) // 10}0s"


def _is_its_year(token: AnswerToken, moment: Moment) -> bool:
    return token.number is not None and token.number == moment.year


def _compare_quantities(given: Quantity, gold: Quantity) -> Standing:
    forward = compare(given, gold)
    # The reader takes the "m" of "1500m" for millions.
    in_metres = {given.unit, gold.unit} == {"m", None} and given.figure == gold.figure
    if in_metres and (gold if given.unit else given).text.endswith("m"):
        return _SAME
    if given.amount == gold.amount and forward.reason != "bound":
        # The question names the unit that either leaves out: "How old?", "18".
        if not forward.agrees and given.unit and gold.unit:
            return "wrong", "unit"
        if given.bound in _OPEN_BOUNDS and not gold.bound:
            return "partial", "less_specific"
        return _SAME
    if forward.agreement in ("identical", "other_form") or _is_as_a_decimal(given, gold):
        return _SAME
    close = abs(given.amount - gold.amount) <= abs(gold.amount) * _CLOSE
    if forward.agrees:
        fits = close or (given.unit != gold.unit and forward.reason == "rounded")
        return ("variant", "rounded") if fits else ("partial", "less_specific")
    if compare(gold, given).agrees and (close or gold.bound):
        return "variant", "more_specific"
    return ("wrong", "unit") if forward.reason in ("scale", "currency", "unit") else _OTHER


def _is_as_a_decimal(one: Quantity, other: Quantity) -> bool:
    """Whether one is a percentage and the other its decimal: 25% and 0.25."""
    percent, plain = (one, other) if one.unit == "%" else (other, one)
    is_a_decimal = plain.unit is None and plain.step < 1 and not (one.bound or other.bound)
    return percent.unit == "%" and is_a_decimal and percent.amount == 100 * plain.amount


def _compare_others(given: Fact, gold: Fact) -> Standing:
    forward, backward = compare(given, gold), compare(gold, given)
    if forward.agreement in ("identical", "other_form"):
        return _SAME
    # The comparison lets either side leave out the year. An answer that does says less.
    lacks_year = (
        isinstance(given, Moment) and isinstance(gold, Moment) and gold.year and not given.year
    )
    if backward.agrees and not lacks_year:
        return "variant", "more_specific"
    return ("partial", "less_specific") if forward.agrees else _OTHER
