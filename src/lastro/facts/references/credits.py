"""Read the judges and the dates that a citation credits a decision to."""

import re
from functools import cache
from typing import Literal

from lastro.facts.references.courts import read_court, states
from lastro.facts.references.panels import read_panel
from lastro.facts.references.wording import (
    SPACE,
    ReferenceText,
    cited_year,
    compiled,
    loosely,
    words,
)
from lastro.facts.types import Moment
from lastro.languages import LANGUAGES, table
from lastro.text.patterns import any_of

DateRole = Literal["judged", "published", "dated"]

# An initial keeps its stop; any other stop ends the name.
_NAME_WORD = r"(?:[a-z]\.|[a-z][a-z'-]{0,30}+(?<!-))"
_LONGEST_NAME = 9
_YEAR = r"(?:19|20)\d\d(?!\d|[./-]\d)"
# A line of a list of details: "Órgão julgador: …".
LABELLED = r"[a-z][a-z .()/]{2,30}:"


class _CreditPatterns:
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
            rf"{SPACE}(?:,\s)?(?:(?:realizada\s|monocraticamente\s)?em|de|do\sdia|data|on|of|in)?{SPACE}(?:[:.-]{SPACE})?"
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
            rf"(?:(?P<month>{month})\.?{mark}|(?P<figure>0?[1-9]|1[0-2])/)(?P<year>{_YEAR})",
            rf"(?P<year>{_YEAR})",
        )
        self.before_a_date = rf"(?:{loosely(listed['before_a_date'])}{SPACE})?"


@cache
def _patterns() -> _CreditPatterns:
    return _CreditPatterns()


def read_judge(text: ReferenceText, at: int) -> tuple[bool, int, int] | None:
    """Whether the judge is named for the acórdão, and the span of the name without its titles."""
    lead = text.match(_patterns().judge, at)
    if not lead or not (lead["role"] or lead["title"]):
        return None
    start, end = lead.end(), _end_of_a_name(text, lead.end())
    return (bool(lead["writer"] or lead["for_the_decision"]), start, end) if end > start else None


def has_a_role(text: ReferenceText, at: int) -> bool:
    """Whether a role such as "relator" stands at `at`, and not only a judge's title."""
    lead = text.match(_patterns().judge, at)
    return bool(lead and lead["role"])


def read_bare_name(text: ReferenceText, at: int) -> int | None:
    """The end of a name with no title, which only the panel or date after it shows a judge's."""
    end = _end_of_a_name(text, at)
    name = compiled("[a-z]+").findall(text.text, at, end)
    if not 2 <= len(name) <= 6 or not set(name).isdisjoint(words("attribution")["not_names"]):
        return None
    if text.is_lower_case or read_court(text, at) or text.match(states().pattern + r"\s*[,|]", at):
        return None
    gap = text.match(r"\s*[,|]\s*", end)
    return end if gap and (read_panel(text, gap.end()) or read_date(text, gap.end())) else None


def _end_of_a_name(text: ReferenceText, start: int) -> int:
    at = end = start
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
        if gap and "\n" in gap[0] and text.match(LABELLED, at):
            break
    return end


def _ends_a_name(text: ReferenceText, at: int) -> bool:
    """Where commas are missing, the next field ends it. "J." before a word is an initial."""
    if text.match(r"j\.\s?(?!em\b)[a-z]", at):
        return False
    return bool(text.match(_patterns().ends_a_name, at) or read_panel(text, at))


def read_date(text: ReferenceText, at: int) -> tuple[DateRole, Moment, int] | None:
    """A labelled date, month or year, and where it ends."""
    label = text.match(_patterns().date_label, at)
    found = _match_date(text, label.end()) if label else None
    if not label or not found:
        return None
    # "DJe 2019" may be the gazette's issue.
    if found[0].isdigit() and len(found[0]) == 4 and not re.search(r"(?:em|in|:)\s*$", label[0]):
        return None
    return "judged" if label["judged"] else "published", _moment(text, found), found.end()


def read_bare_date(text: ReferenceText, at: int) -> tuple[DateRole, Moment, int] | None:
    """A date with no label. It must close the citation, or it may be the next clause's."""
    lead = text.match(_patterns().before_a_date, at)
    found = _match_date(text, lead.end()) if lead else None
    if not found or not text.match(r"[ \t]*(?:[.;)\]|\r\n]|\Z)", found.end()):
        return None
    return "dated", _moment(text, found), found.end()


def _match_date(text: ReferenceText, at: int) -> re.Match[str] | None:
    return next(filter(None, (text.match(pattern, at) for pattern in _patterns().dates)), None)


def _moment(text: ReferenceText, found: re.Match[str]) -> Moment:
    """Courts write the day first in any language."""
    parts, place = found.groupdict(), text.place(*found.span())
    year, written = cited_year(found["year"]), parts.get("month") or parts.get("figure")
    if not written:
        return Moment("period", *place, str(year), year=year)
    month = _patterns().months.get(written) or int(written)
    if "day" not in parts:
        return Moment("period", *place, f"{year}-{month:02}", year=year, month=month)
    day = int(found["day"])
    if month > 12 >= day:
        day, month = month, day
    return Moment("date", *place, f"{year}-{month:02}-{day:02}", year=year, month=month, day=day)
