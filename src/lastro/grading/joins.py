"""Read the values that span several tokens and that the readers of facts leave in pieces."""

from decimal import Decimal
from itertools import pairwise

from lastro.facts.types import Moment
from lastro.grading.lexicon import values
from lastro.grading.tokens import AnswerToken


def join_numbers(tokens: list[AnswerToken]) -> None:
    """Give the tokens of a number in several words their one value, in place."""
    for at, (before, token) in enumerate(pairwise(tokens), start=1):
        if before.number is None or (token.fact and token.fact is before.fact):
            continue
        if token.number and _ends_a_range_of_years(before, token):
            token.number, token.fact = before.number // 100 * 100 + token.number, None
        elif token.gap in ("", " ", "-") and (whole := _whole(before, token)):
            parts = [part for part in tokens[at : at + 2] if token.fact and part.fact is token.fact]
            for part in (before, token, *parts):
                part.number, part.fact = whole, None


def _whole(before: AnswerToken, token: AnswerToken) -> Decimal | None:
    """The value of "5 लाख", "twenty-first", "décimo segundo" or "nineteen forty-five"."""
    first = before.number or Decimal(0)
    if token.word in values("scales") and not token.fact:
        return first * values("scales")[token.word]
    if not (before.word.isalpha() and token.word.isalpha() and token.number):
        return None
    if values("ordinals").get(token.word, 10) < 10 and not token.fact:
        return first + token.number if first in range(10, 100, 10) else None
    spelled = before.fact and token.fact and not token.fact.unit
    is_a_year = spelled and first in range(11, 21) and token.number in range(10, 100)
    return first * 100 + token.number if is_a_year else None


def _ends_a_range_of_years(before: AnswerToken, token: AnswerToken) -> bool:
    """The "52" of "1951–52"."""
    if token.gap not in ("-", "–", "/") or isinstance(token.fact, Moment):
        return False
    digits = before.word + token.word
    return (
        (len(before.word), len(digits)) == (4, 6) and digits.isdigit() and digits[2:4] < digits[4:]
    )


def join_dates(tokens: list[AnswerToken], text: str) -> None:
    """Give their date, in place, to tokens in a language not read in full: "20 जुलाई 1969"."""
    for at, (token, following) in enumerate(pairwise(tokens)):
        month = values("months").get(token.word)
        if not month or len(following.word) != 4 or not following.word.isdecimal():
            continue
        before = tokens[at - 1].word if at else ""
        day = int(before) if len(before) < 3 and before.isdecimal() else None
        parts = tokens[at - 1 if day else at : at + 2]
        start, end, year = parts[0].start, following.end, int(following.word)
        value = f"{year}-{month:02}" + (f"-{day:02}" if day else "")
        date = Moment(
            "date" if day else "period",
            text[start:end],
            start,
            end,
            value,
            year=year,
            month=month,
            day=day,
        )
        for part in parts:
            part.fact, part.number = date, None
