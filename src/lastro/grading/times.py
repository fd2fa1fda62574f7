"""Read and compare times of day: 6:30 pm, 18:30, 18h30, "seis da tarde", noon."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lastro.grading.lexicon import phrase_pattern, values
from lastro.grading.results import Outcome, Reason
from lastro.languages import LANGUAGES, table
from lastro.text.folding import Folded
from lastro.text.patterns import any_of

_HALF_DAY = 12 * 60


class ClockTime(NamedTuple):
    """A time, and its span. "7:30" has no `half_of_day`, and "19:30" and "7:30 am" have."""

    minutes: int
    seconds: int
    half_of_day: bool
    may_be_a_length: bool
    start: int
    end: int


def find_times(folded: Folded) -> Iterator[ClockTime]:
    """Yield each time of day in a text, in order."""
    for found in _pattern().finditer(folded.text):
        named, written = values("named_hours").get(found["named"] or ""), found["hour"] or "0"
        hour = int(written) if written.isdigit() else _hours()[written]
        minutes = int(found["minutes"] or 0) + values("past_the_hour").get(found["past"] or "", 0)
        minutes += values("around_the_hour").get(found["around"] or "", 0)
        marked = found["am"] or found["pm"] or found["minutes"] or found["oclock"]
        timed = found["at"] and (found["hours"] or found["past"])
        if hour > 24 or not (marked or timed or found["named"] or found["h"] or found["around"]):
            continue
        if found["am"] or found["pm"]:
            is_late = found["pm"] and not (hour == 12 and found["pm"].endswith(("noite", "night")))
            hour = hour if hour > 12 else hour % 12 + 12 * bool(is_late)
        in_24_hours = hour > 12 or written[0] == "0" or found["h"] or found["hours"]
        total = ((hour if named is None else named) * 60 + minutes) % (2 * _HALF_DAY)
        known = bool(in_24_hours or found["am"] or found["pm"])
        is_a_length = bool(found["h"] or found["hours"]) and not (found["am"] or found["pm"])
        span = folded.span(found.start("time"), found.end())
        yield ClockTime(total, int(found["seconds"] or 0), known, is_a_length, *span)


def compare_times(given: ClockTime, gold: ClockTime) -> tuple[Outcome, Reason]:
    """Return how a time stands to its gold, and why."""
    if given.seconds != gold.seconds or (given.minutes - gold.minutes) % _HALF_DAY:
        return "wrong", "value"
    if given.minutes == gold.minutes:
        return "variant", "format"
    if not gold.half_of_day:
        return "variant", "more_specific"
    return ("wrong", "value") if given.half_of_day else ("partial", "less_specific")


@cache
def _hours() -> dict[str, int]:
    spelled = (table(language, "quantities")["numbers"] for language in LANGUAGES)
    numbers = {word: int(n) for own in spelled for word, n in own.items()} | values("numbers")
    return {word: n for word, n in numbers.items() if 0 < n <= 12}


@cache
def _pattern() -> re.Pattern[str]:
    at, am, pm, oclock, hours = (
        phrase_pattern(key).pattern.removeprefix(r"(?<!\w)")
        for key in ("at_a_time", "am", "pm", "oclock", "hours")
    )
    named, past, around = (
        any_of(values(key)) for key in ("named_hours", "past_the_hour", "around_the_hour")
    )
    return re.compile(
        rf"(?<![\w:.,/$])(?P<at>{at} )?(?P<time>(?:(?P<around>{around}) )?"
        rf"(?:(?:12(?::00)? )?(?P<named>{named})\b|(?P<hour>\d\d?(?!\d)|(?:{any_of(_hours())})\b)"
        rf"(?:(?::|(?P<h> ?h)|\.(?=\d\d ?[ap]\.?m\b))"
        r"(?:(?P<minutes>[0-5]\d)(?::(?P<seconds>[0-5]\d)| ?min\b|h\b)?|(?<=h))(?![\d:]|[.,]\d))?"
        rf"(?: ?(?:(?P<oclock>{oclock})|(?P<hours>{hours})))?)"
        rf"(?: (?P<past>{past})\b)?(?: ?(?:(?P<am>{am})|(?P<pm>{pm})))?)(?!\w)"
    )
