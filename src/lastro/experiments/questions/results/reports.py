"""Whose results a document reports, and for what period."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from lastro.documents.document import Document
from lastro.experiments.questions.results.vocabulary import section
from lastro.facts.types import Moment
from lastro.reading.calendar import calendar_of

_OPENING = 1500  # characters
# ORR_q3_2021.txt
_FILE_NAME = re.compile(r"(?P<ticker>[A-Z][A-Z.]{0,5})[ _-][qQ](?P<q>[1-4])[ _-](?P<year>\d{4})")


class Disclosure(NamedTuple):
    """Whose results a document reports, and for what period.

    What is not known is None. `quarter` is the one with which its period ends.
    """

    company: str | None
    quarter: int | None
    year: int | None
    # Whether it tells of a half or a year, besides or instead of that quarter.
    is_cumulative: bool
    is_fiscal: bool


def read_report(document: Document) -> Disclosure:
    """What a document's opening, its calendar and its file's name tell of it."""
    filed = _FILE_NAME.match(PurePosixPath(document.name or "").name)
    cues = section(document.scan.language, "opening")
    opening = re.sub(cues["noise"], "", document.text[:_OPENING])
    moments = [fact for fact in document.facts if isinstance(fact, Moment)]
    quarter, year = _quarter_and_year(document, filed, moments)
    is_longer = not filed and bool(re.search(cues["longer"], opening, re.IGNORECASE))
    return Disclosure(
        _company(opening, cues["company"], cues["no_company"]) or (filed and filed["ticker"]),
        quarter,
        year,
        quarter in (4, None) or is_longer,
        sum(bool(re.search("(?i)fiscal|fy", moment.text)) for moment in moments) > 1,
    )


def _quarter_and_year(
    document: Document, filed: re.Match[str] | None, moments: Sequence[Moment]
) -> tuple[int | None, int | None]:
    counts = Counter(moment.quarter for moment in moments if moment.quarter)
    quarter = max(counts, key=counts.__getitem__, default=None)
    opening = [moment for moment in moments if moment.start < _OPENING]
    # A file may be named for the calendar's quarter, while the speakers count a fiscal one.
    if filed and 2 * counts[int(filed["q"])] >= counts[quarter or 0]:
        quarter = int(filed["q"])
        years = (m.year for m in opening if m.year and m.quarter == quarter)
        return quarter, max(int(filed["year"]), next(years, 0))
    if filed:
        return quarter, calendar_of(document).year
    anchor = calendar_of(document).anchor
    announced = next((m for m in opening if m.quarter or (m.half == 1 and not anchor)), None)
    if announced and (announced.half or 2 * counts[announced.quarter or 0] >= counts[quarter or 0]):
        title = document.facts_touching(*document.sentence_at(announced.start))
        titled = (f.year for f in title if isinstance(f, Moment) and f.year and not f.month)
        year = announced.year or next(titled, None) or _likely_year(document, moments)
        return announced.quarter or 2 * (announced.half or 0), year
    if not anchor or quarter not in (None, anchor.quarter):
        return None, None
    return anchor.quarter, anchor.year if anchor.is_named else calendar_of(document).year


def _likely_year(document: Document, moments: Sequence[Moment]) -> int | None:
    """Its calendar's year, unless a later one is named more often."""
    year, counts = calendar_of(document).year, Counter(m.year for m in moments if m.year)
    is_outweighed = year and any(n > counts[year] for own, n in counts.items() if own > year)
    return None if is_outweighed else year


def _company(opening: str, patterns: Sequence[str], no_company: str) -> str | None:
    for pattern in patterns:
        for found in re.finditer(pattern, opening):
            if not re.match(no_company, found["name"], re.IGNORECASE):
                return " ".join(found["name"].split())
    return None
