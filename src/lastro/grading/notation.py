"""Make one token of each expression and of each time of day, so that no part passes for it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from lastro.facts.extract import read_facts
from lastro.facts.scan import Scan
from lastro.facts.types import Fact, Quantity
from lastro.grading.maths.equality import solved
from lastro.grading.maths.expressions import NoValue, evaluate
from lastro.grading.maths.parser import ExpressionSpan, find_expressions
from lastro.grading.times import ClockTime, find_times
from lastro.grading.tokens import AnswerToken
from lastro.text.folding import Folded
from lastro.text.scripts import LATIN

_DIGITS_ONLY = re.compile(r"[\d/ -]+")
_AFTER_A_FIGURE = re.compile(r"\d ?°?\Z")
_SURROUNDINGS = 24
_STAND_IN = 7


def join_notation(tokens: list[AnswerToken], scan: Scan) -> list[AnswerToken]:
    """Return the tokens, with one in place of those of each expression and of each time."""
    text = scan.folded.original
    language = scan.stated or scan.language
    found: list[ExpressionSpan | ClockTime] = [
        *find_times(scan.folded),
        *find_expressions(text, language),
    ]
    found.sort(key=lambda own: own.start)
    starts, ends = [token.start for token in tokens], [token.end for token in tokens]
    joined: list[AnswerToken] = []
    at = reached = 0
    for own in found:
        first, after = max(at, bisect_right(ends, own.start)), bisect_left(starts, own.end)
        parts = tokens[first:after]
        if own.start < reached or _is_something_else(own, parts, text):
            continue
        joined += tokens[at:first]
        joined.append(token := _token(own, parts, joined[-1] if joined else None, scan))
        at, reached = max(first, after), own.end
        # The unit after a figure is part of it.
        while token.fact and at < len(tokens) and tokens[at].start < token.fact.end:
            at += 1
        if at < len(tokens):
            tokens[at].gap = text[max(own.end, tokens[at - 1].end * (at > 0)) : tokens[at].start]
    return joined + tokens[at:]


def _is_something_else(
    found: ExpressionSpan | ClockTime, parts: Sequence[AnswerToken], text: str
) -> bool:
    """Part of a date or of a reference, or a unit such as m/s²."""
    if isinstance(found, ClockTime):
        return any(part.fact and part.fact.kind == "date" for part in parts)
    if _DIGITS_ONLY.fullmatch(text, found.start, found.end):
        return any(part.fact and not isinstance(part.fact, Quantity) for part in parts[1:])
    follows = _AFTER_A_FIGURE.search(text, max(0, found.start - 3), found.start)
    return follows is not None and text[found.start].isalpha()


def _token(
    own: ExpressionSpan | ClockTime,
    parts: list[AnswerToken],
    before: AnswerToken | None,
    scan: Scan,
) -> AnswerToken:
    text = scan.folded.original
    written = text[own.start : own.end]
    gap = text[before.end if before else 0 : own.start]
    sentence = parts[0].sentence if parts else before.sentence if before else 1
    opens = parts[0].opens_sentence if parts else before is None
    word = "".join(written.split())
    token = AnswerToken(
        word, written, own.start, own.end, gap, sentence, opens, LATIN, filler=False
    )
    if isinstance(own, ExpressionSpan):
        token.expression, token.fact = own.expression, _quantity(own, scan)
    else:
        token.time = own
        token.fact = _length(own, written) if own.may_be_a_length else None
    return token


def _length(time: ClockTime, written: str) -> Fact:
    """The length of time that "2h30" may also be."""
    hours, minutes = divmod(time.minutes, 60)
    said = f"{hours or (0 if minutes else 24)} hours" + (
        f" and {minutes} minutes" if minutes else ""
    )
    fact = read_facts(Scan(Folded(said), "en"))[0]
    return replace(fact, text=written, start=time.start, end=time.end)


def _quantity(found: ExpressionSpan, scan: Scan) -> Fact | None:
    """A constant's value, with the currency, scale and unit that stand around it."""
    constant = solved(found.expression)
    try:
        value = evaluate(constant)
        size = abs(complex(value))
        if constant.variables or value.imag or not 1e-60 < size < 1e60:
            return None
    except (NoValue, OverflowError):
        return None
    exact = Fraction(value.real)
    figure = Decimal(exact.numerator) / exact.denominator
    text = scan.folded.original
    before = text[max(0, found.start - _SURROUNDINGS) : found.start]
    around = f"{before}{_STAND_IN}{text[found.end : found.end + _SURROUNDINGS]}"
    for fact in read_facts(Scan(Folded(around), scan.stated, scan.language)):
        if isinstance(fact, Quantity) and fact.start <= len(before) < fact.end:
            amount = figure * fact.amount / _STAND_IN
            start = found.start - (len(before) - fact.start)
            end = found.end + (fact.end - len(before) - 1)
            step = Decimal(1).scaleb(amount.adjusted() - 6)
            placed = replace(fact, text=text[start:end], start=start, end=end)
            return replace(placed, value=str(amount), amount=amount, figure=figure, step=step)
    return None
