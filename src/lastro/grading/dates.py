"""Dates that the reader of facts leaves in pieces: spelled out, or as a spreadsheet counts them."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from lastro.facts.types import Fact, Moment
from lastro.grading.lexicon import tables
from lastro.languages import LANGUAGES, table
from lastro.text.folding import Folded
from lastro.text.patterns import any_of

_WORD = re.compile(r"[a-z]+|\d+")
_YEARS = range(1000, 2200)
_SERIAL, _SERIAL_DAY_ZERO = re.compile(r"\s*[2-5]\d{4}\s*"), date(1899, 12, 30)


class _Calendar(NamedTuple):
    month: re.Pattern[str]
    patterns: list[re.Pattern[str]]
    months: dict[str, int]
    numbers: dict[str, int]


def serial_date(text: str) -> str | None:
    """2018-02-22 for 43153."""
    return str(_SERIAL_DAY_ZERO + timedelta(int(text))) if _SERIAL.fullmatch(text) else None


def with_spelled_dates(facts: Sequence[Fact], folded: Folded) -> list[Fact]:
    """The facts, with each spelled date in place of the pieces that were read of it."""
    dates: list[Fact] = []
    for found in sorted(_dates(folded), key=lambda fact: (fact.start, -fact.end)):
        if not dates or dates[-1].end <= found.start:
            dates.append(found)
    if not dates:
        return list(facts)
    taken = {at for fact in dates for at in range(fact.start, fact.end)}
    kept = (fact for fact in facts if taken.isdisjoint(range(fact.start, fact.end)))
    return sorted([*kept, *dates], key=lambda fact: fact.start)


def _dates(folded: Folded) -> Iterator[Moment]:
    for calendar in map(_calendar, LANGUAGES):
        if not calendar.month.search(folded.text):
            continue
        for found in (f for pattern in calendar.patterns for f in pattern.finditer(folded.text)):
            if found["day"][0].isdigit() and (found["year"] or "0").isdigit():
                continue  # in figures, which the reader of facts has read
            day, month = _value(found["day"], calendar), calendar.months[found["month"]]
            year = _value(found["year"], calendar) if found["year"] else None
            if 0 < day <= 31 and (year is None or year in _YEARS):
                start, end = folded.span(*found.span())
                value = f"{year or '-'}-{month:02}-{day:02}"
                text = folded.original[start:end]
                yield Moment("date", text, start, end, value, year=year, month=month, day=day)


def _value(spelled: str, calendar: _Calendar) -> int:
    parts = _WORD.findall(spelled)
    if parts[0].isdigit():
        return int(parts[0])
    total = 0
    for number in (calendar.numbers[part] for part in parts if part in calendar.numbers):
        if number == 1000 or (number == 100 and total < 100):
            total = (total or 1) * number
        elif 10 < total <= 20 and number >= 10:  # "nineteen sixty"
            total = total * 100 + number
        else:
            total += number
    return total


@cache
def _calendar(language: str) -> _Calendar:
    own, months = tables()[language], table(language, "calendar")["months"]
    cardinals = table(language, "quantities")["numbers"] | own["numbers"] | own["year_scales"]
    numbers = {word: int(number) for word, number in (cardinals | own["ordinals"]).items()}
    space = rf"[\s-]+(?:(?:{any_of(own['conjunctions'])})\s+)?"
    small = any_of(word for word, number in numbers.items() if number < 32)
    tens = any_of(word for word, number in numbers.items() if number in (10, 20, 30))
    cardinal = any_of(cardinals)
    opening = any_of(w for w in cardinals if numbers[w] in (2, 1000, *range(11, 21)))
    figures = r"\d\d?(?:st|nd|rd|th|o)?"
    parts = {
        "{day}": rf"(?P<day>{figures}|(?:(?:{tens}){space})?(?:{small}))",
        "{ordinal}": rf"(?P<day>{figures}|(?:(?:{tens}){space})?(?:{any_of(own['ordinals'])}))",
        "{month}": rf"(?P<month>{any_of(months)})",
        "{year}": rf"(?P<year>\d{{4}}|(?:{opening})(?:{space}(?:{cardinal})\b){{1,4}})",
    }
    patterns = []
    for pattern in own["spelled_dates"]:
        filled = re.sub(r"\{[a-z]+\}", lambda name: parts[name[0]], pattern.replace(" ", r"\s+"))
        patterns.append(re.compile(rf"\b{filled}\b"))
    return _Calendar(re.compile(rf"\b(?:{any_of(months)})\b"), patterns, months, numbers)
