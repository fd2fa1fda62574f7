"""Read the judges and the dates that a citation credits a decision to."""

from functools import cache
from typing import Literal

from lastro.facts.references.panels import read_panel
from lastro.facts.references.wording import SPACE, Text, full_year, loosely, words
from lastro.facts.types import Moment
from lastro.languages import LANGUAGES, table
from lastro.text.patterns import any_of

DateRole = Literal["judged", "published"]

# An initial keeps its stop; any other stop ends the name.
_NAME_WORD = r"(?:[a-z]\.|[a-z][a-z'-]{0,30}+(?<!-))"
_LONGEST_NAME = 9


class _Words:
    def __init__(self) -> None:
        listed = words("attribution")
        word = {
            name: loosely(listed[name])
            for name in ("rapporteur", "writer", "for_the_decision", "titles", "courtesies")
        }
        gap = rf"{SPACE}(?:(?:\.?:|\.){SPACE})?"
        self.judge = (
            rf"(?:(?P<role>{word['rapporteur']}|(?P<writer>{word['writer']})){gap}"
            rf"(?P<for_the_decision>{word['for_the_decision']}{gap})?(?:,\s)?(?:d?[oa]\s{SPACE})?)?"
            rf"(?:{word['courtesies']}{SPACE}){{0,3}}(?P<title>{word['titles']}{gap})?"
            rf"(?:(?:{word['titles']}|{word['courtesies']}){gap}){{0,4}}"
        )
        judged, published = loosely(listed["judged"]), loosely(listed["published"])
        self.date_label = (
            # The STF prints its notes with no comma before the gazette.
            rf"(?:{loosely(listed['notes'])}[\s-]{{1,4}}){{0,3}}(?:(?P<judged>{judged})|{published})"
            # "publicado no DJe de", "DJe-213 DIVULG 12-11-2009 PUBLIC", "DJEN DATA:"
            rf"(?:{SPACE}(?:n[oa]\s|[/:])?{SPACE}{published})?"
            rf"(?:[\s-]?(?:\d{{1,3}}|s/n){SPACE}divulg{SPACE}[\d-]{{8,10}}{SPACE}public)?"
            rf"{SPACE}(?:,\s)?(?:(?:realizada\s|monocraticamente\s)?em|de|do\sdia|data|on|of)?{SPACE}(?:[:.-]{SPACE})?"
        )
        self.ends_a_name = "|".join((judged, published, word["rapporteur"], word["writer"]))
        self.months = {
            m: n for code in LANGUAGES for m, n in table(code, "calendar")["months"].items()
        }
        month, mark = any_of(self.months), rf"{SPACE}(?:[./-]|de\b)?{SPACE}"
        self.dates = (
            r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)(?!\d)",
            r"(?P<day>\d\d?)[o°]?\s?[./-]\s?(?P<month>\d\d?)\s?[./-]\s?(?P<year>\d\.?\d{3}|\d\d)(?!\d)",
            # Scrapers drop the hyphens.
            r"(?P<day>[0-3]\d)(?P<month>[01]\d)(?P<year>(?:19|20)\d\d)(?!\d)",
            rf"(?P<day>\d\d?)\.?[o°]?{mark}(?P<month>{month})\.?{mark}(?P<year>\d\.?\d{{3}})(?!\d)",
            rf"(?P<month>{month})\.?\s(?P<day>\d\d?),?\s(?P<year>\d{{4}})(?!\d)",
        )


@cache
def _words() -> _Words:
    return _Words()


def read_judge(text: Text, at: int) -> tuple[bool, int, int] | None:
    """Whether the judge is named for the acórdão, and the span of the name without its titles."""
    lead = text.match(_words().judge, at)
    if not lead or not (lead["role"] or lead["title"]):
        return None
    start = at = end = lead.end()
    particles = words("attribution")["particles"]
    for _ in range(_LONGEST_NAME):
        word = text.match(_NAME_WORD, at)
        if not word or (at > start and _ends_a_name(text, at)):
            break
        if word[0] not in particles:
            if not text.written(*word.span())[0].isupper() and not text.is_lower_case:
                break
            end = word.end()
        gap = text.match(r"[ \t]{0,4}\r?\n?[ \t]{0,4}", word.end())
        at = gap.end() if gap else word.end()
    return (bool(lead["writer"] or lead["for_the_decision"]), start, end) if end > start else None


def _ends_a_name(text: Text, at: int) -> bool:
    """Where commas are missing, the next field ends it. "J." before a word is an initial."""
    if text.match(r"j\.\s?(?!em\b)[a-z]", at):
        return False
    return bool(text.match(_words().ends_a_name, at) or read_panel(text, at))


def read_date(text: Text, at: int) -> tuple[DateRole, Moment, int] | None:
    """A labelled date and where it ends. Courts write the day first in any language."""
    known = _words()
    label = text.match(known.date_label, at)
    found = (
        next(filter(None, (text.match(p, label.end()) for p in known.dates)), None)
        if label
        else None
    )
    if not label or not found:
        return None
    year, day = full_year(found["year"]), int(found["day"])
    month = known.months.get(found["month"]) or int(found["month"])
    if month > 12 >= day:
        day, month = month, day
    value = f"{year}-{month:02}-{day:02}"
    moment = Moment("date", *text.place(*found.span()), value, year=year, month=month, day=day)
    return "judged" if label["judged"] else "published", moment, found.end()
