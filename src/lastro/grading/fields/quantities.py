"""Dates and amounts, and how the facts of a field are read."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from lastro.facts.compare import compare
from lastro.facts.extract import read_facts
from lastro.facts.moments import serial_date
from lastro.facts.scan import Scan
from lastro.facts.types import Fact, Moment, Quantity
from lastro.grading.fields.marks import FieldType, GradedField, Mark, Member, mark, mark_of
from lastro.grading.fields.wording import content_words, types_named
from lastro.text.folding import Folded

_COMPACT_DATE = re.compile(r"\s*(?:((?:19|20)\d\d)([01]\d)([0-3]\d)|(\d\d)(\d\d)(\d{4}))\s*")
_TIME = re.compile(r"(?<![\d:+-])(\d\d?)[:h](\d\d)(?::[\d.]+)?(?:Z|[+-]\d\d:?\d\d)?")


@lru_cache(maxsize=4096)
def facts_in(text: str, language: str | None) -> tuple[Fact, ...]:
    """Return the figures, dates and references of a value."""
    folded = Folded(text)
    facts = read_facts(Scan(folded, language))
    return tuple(facts or read_facts(Scan(folded, language), with_doubtful=True))


def are_all_it_says(facts: Sequence[Fact], text: str, field: GradedField) -> bool:
    """Return whether the facts are all of a text: "10% do valor da causa" is more than its 10%."""
    rest, at = [], 0
    for fact in facts:
        rest.append(text[at : fact.start])
        at = max(at, fact.end)
    return bool(facts) and not content_words(" ".join([*rest, text[at:]]), field)


def _as_a_date(text: str) -> str:
    """20180222, 22022018 and a spreadsheet's 43153 as dates are written, with no time of day."""
    if serial := serial_date(text):
        return str(serial)
    found = _COMPACT_DATE.fullmatch(text)
    if not found:
        return re.sub(r"(?<=\d)T$", "", _TIME.sub("", text))
    return "-".join(found.group(1, 2, 3)) if found[1] else "/".join(found.group(4, 5, 6))


def _moments(text: str, field: GradedField) -> list[Fact]:
    return [fact for fact in facts_in(_as_a_date(text), field.language) if isinstance(fact, Moment)]


def _is_a_date(gold: str, field: GradedField) -> bool:
    # Bare digits may be any number.
    named = field.type == "date" or "date" in types_named(field.name)
    return (named or not gold.strip().isdigit()) and are_all_it_says(
        _moments(gold, field), _as_a_date(gold), field
    )


def _dates(text: str, field: GradedField) -> list[Member]:
    found = _moments(text, field)
    return [Member(text if len(found) == 1 else fact.text, fact) for fact in found]


def _time_of(text: str) -> tuple[int, int] | None:
    """Exports write midnight for a date with no time."""
    found = _TIME.search(text)
    time = (int(found[1]), int(found[2])) if found else None
    return None if time == (0, 0) else time


def _compare_dates(answer: Member, gold: Member, _: GradedField) -> Mark:
    assert isinstance(answer.fact, Moment) and isinstance(gold.fact, Moment)
    times = _time_of(answer.text), _time_of(gold.text)
    if None not in times and times[0] != times[1]:
        return mark("wrong", "value")
    comparison = compare(answer.fact, gold.fact)
    adds_a_year = comparison.agrees and answer.fact.year and not gold.fact.year
    if (comparison.reason == "precision" or adds_a_year) and compare(gold.fact, answer.fact).agrees:
        lost_the_year = gold.fact.year and not answer.fact.year
        return (
            mark("partial", "less_specific") if lost_the_year else mark("variant", "more_specific")
        )
    return mark_of(comparison)


def _quantities(text: str, field: GradedField) -> list[Fact]:
    facts = facts_in(text, field.language)
    if found := [fact for fact in facts if isinstance(fact, Quantity)]:
        return list(found)
    # A lone 2000 reads as a year.
    years = (fact for fact in facts if fact.kind == "period" and fact.text.isdigit())
    return [
        Quantity(
            "number", f.text, f.start, f.end, f.value, amount=(n := Decimal(f.value)), figure=n
        )
        for f in years
    ]


def _is_an_amount(gold: str, field: GradedField) -> bool:
    return are_all_it_says(_quantities(gold, field), gold, field)


def _amounts(text: str, field: GradedField) -> list[Member]:
    return [Member(fact.text, fact) for fact in _quantities(text, field)]


def _compare_amounts(answer: Member, gold: Member, _: GradedField) -> Mark:
    given, wanted = answer.fact, gold.fact
    assert isinstance(given, Quantity) and isinstance(wanted, Quantity)
    comparison = compare(given, wanted)
    if comparison.agrees and given.per != wanted.per:
        return mark("partial", "less_specific") if wanted.per else mark("undecided", "extra_words")
    if comparison.agrees and given.bound != wanted.bound:
        if {given.bound, wanted.bound} != {"about", None}:
            return mark("wrong", "bound")
        if comparison.reason is None:
            return mark("variant", "hedged")
    # A column of amounts leaves its unit to the header.
    unstated = comparison.reason in ("unit_unstated", "kind", "unit") and None in (
        given.unit,
        wanted.unit,
    )
    if unstated and (given.amount, given.bound) == (wanted.amount, wanted.bound):
        counts_things = given.counts or wanted.counts
        return mark("wrong", "unit") if counts_things else mark("variant", "format")
    return mark_of(comparison)


DATE = FieldType(_is_a_date, _dates, _compare_dates)
AMOUNT = FieldType(_is_an_amount, _amounts, _compare_amounts)
