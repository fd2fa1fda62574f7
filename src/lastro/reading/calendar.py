"""A document's own period, against which its fiscal labels and its dates resolve."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from lastro._cached import cached, once
from lastro.documents.document import Document
from lastro.facts.types import Moment
from lastro.languages import words_of_all_languages
from lastro.reading.frames import Frame, frame_of_cells, read_frame
from lastro.reading.tokens import PERIOD, Token

_MOST_DATES, _LENGTH_REACH, _COMPARISON_REACH = 60, 40, 14
# A period of 52 weeks may end in the first days of the month after its own.
_SPILL = 7
# So many sentences open a document.
_OPENING = 3


class Anchor(NamedTuple):
    """A quarter's end, in months since year 0, with the fiscal year and quarter that it ends."""

    month: int
    year: int
    quarter: int
    # Whether the document itself calls that year so.
    is_named: bool = False


def month_count(slots: Mapping[str, Mapping[str, Token]]) -> int | None:
    """The month in which a period ends, counted from year 0, if the slots give just one date."""
    if "month" not in slots:
        return None
    year, month, day = (list(slots.get(slot, ())) for slot in ("year", "month", "day"))
    if len(year) != 1 or len(month) != 1:
        return None
    return int(year[0]) * 12 + int(month[0]) - (len(day) == 1 and int(day[0]) <= _SPILL)


class Calendar:
    """The periods that a document names, read on demand."""

    def __init__(self, document: Document) -> None:
        self._document = document
        title = read_frame(document.title, document.scan.language, "heading")
        self._titled = dict.fromkeys(token.fact for token in title.of(PERIOD))
        self._moments = [f for f in (*self._titled, *document.facts) if isinstance(f, Moment)]

    @cached
    def own(self) -> dict[str, set[str]]:
        """The quarter and the year that it names first, and those that it names most."""
        quarters = [f"Q{moment.quarter}" for moment in self._moments if moment.quarter]
        years = [str(moment.year) for moment in self._moments if moment.year]
        opening = self._document.sentences[:_OPENING][-1][1]
        if len(years) == 1 and not any(
            m.year and (m.start < opening or m in self._titled) for m in self._moments
        ):
            years = []  # It is named only in passing.
        own = {"length": {"3"}} if quarters else {}
        for slot, named in (("part", quarters), ("year", years)):
            if named:
                own[slot] = {named[0], Counter(named).most_common(1)[0][0]}
        return own | ({"year": {str(self.year)}} if self.year else {})

    @cached
    def year(self) -> int | None:
        """The year of its own quarter, as it names that quarter or the one a year before."""
        quarter = next((moment.quarter for moment in self._moments if moment.quarter), None)
        wording, comparisons = (
            self._document.wording,
            words_of_all_languages("words", "comparisons"),
        )
        told: dict[bool, list[int]] = {True: [], False: []}
        for moment in self._moments:
            if quarter and moment.quarter == quarter and moment.year:
                at = 0 if moment in self._titled else wording.word_at(moment.start)
                is_a_base = not comparisons.isdisjoint(
                    wording.words[max(at - _COMPARISON_REACH, 0) : at]
                )
                told[is_a_base].append(moment.year)
        latest, latest_base = max(told[False], default=0), max(told[True], default=0)
        if not (latest or latest_base):
            return None
        is_told_more = told[False].count(latest) > told[True].count(latest)
        if latest > latest_base or (is_told_more and latest == latest_base):
            return latest
        return latest_base + 1

    def is_own(self, token: Token) -> bool:
        """Whether a token names the period that the document is about."""
        return token.value in self.own.get(token.slot, ())

    @cached
    def named(self) -> dict[str, set[int]]:
        """All its years and quarters, with the fiscal labels of its dates."""
        years = {moment.year for moment in self._moments if moment.year}
        quarters = {moment.quarter for moment in self._moments if moment.quarter}
        for _, month in self._period_ends:
            year, quarter = self.label(month)
            years.add(year)
            quarters |= {quarter} if quarters else set()
        return {"year": years, "quarter": quarters}

    def label(self, month: int) -> tuple[int, int]:
        """The fiscal year and quarter that end in a month. With no anchor, the calendar's."""
        anchor = self.anchor or Anchor(12, 0, 4)
        year, quarter = divmod(
            anchor.year * 4 + anchor.quarter - 1 + (month - anchor.month + 1) // 3, 4
        )
        return year, quarter + 1

    @cached
    def anchor(self) -> Anchor | None:
        """What ties its dates to its fiscal labels, if anything does."""
        latest = dict(sorted(self._period_ends, key=lambda end: end[1]))
        if not latest:
            return None
        labelled = [m for m in self._moments if not m.month and m.year]
        quarter = next((m.quarter for m in self._moments if m.quarter), None)
        year = next((m.year for m in labelled if m.quarter or m.value.startswith("FY")), None)
        last = max(latest.values())
        months = max(int(length) for length, month in latest.items() if month == last)
        if months == 3 and "12" in latest:
            months = (last - latest["12"] - 1) % 12 + 1
        elif months == 3 and not quarter:
            return None
        own = quarter if months == 3 and quarter and "12" not in latest else (months + 1) // 3 or 1
        year_end = last + 12 - 3 * own
        ends_in = (year_end - 1) // 12
        # A retailer calls the year that ends in January after the calendar year before.
        is_named_earlier = year == ends_in - 1 and (year_end - 1) % 12 < 2
        return Anchor(last, ends_in - is_named_earlier, own, year == ends_in - is_named_earlier)

    @cached
    def _period_ends(self) -> list[tuple[str, int]]:
        """The length in months and the last month of each "quarter ended…" and the like."""
        ends = []
        for frame in self._dated_frames():
            slots = {
                token.slot: {token.value: token}
                for token in frame.of(PERIOD)
                if token.slot != "length" or not getattr(token.fact, "year", None)
            }
            length, month = next(iter(slots.get("length", ())), ""), month_count(slots)
            if month and length.isdigit():
                ends.append((length, month))
        return ends

    def _dated_frames(self) -> Iterator[Frame]:
        document, ended = self._document, words_of_all_languages("calendar", "ended")
        for block in document.blocks:
            for header in block.table.rows[0].header if block.table and block.table.rows else ():
                yield frame_of_cells(document, header)
        dates = (fact for fact in document.facts if fact.kind == "date")
        for date in islice(dates, _MOST_DATES):
            at = document.wording.word_at(date.start)
            if not ended.isdisjoint(document.wording.words[max(at - 2, 0) : at]):
                text = document.text[max(date.start - _LENGTH_REACH, 0) : date.end]
                yield read_frame(text, document.scan.language, "stated")


@once
def calendar_of(document: Document) -> Calendar:
    """The document's calendar, read once."""
    return Calendar(document)
