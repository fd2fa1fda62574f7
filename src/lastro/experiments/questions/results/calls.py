"""Whose results a document reports, for what period, and which period a phrase of it means."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from lastro.experiments.questions.results.grammar import Grammar
from lastro.experiments.questions.results.marking import MARK, Marked
from lastro.facts.types import Fact, Moment

_OPENING = 12  # sentences
# ORR_q3_2021.txt
_FILE_NAME = re.compile(r"(?P<ticker>[A-Z][A-Z.]{0,5})[ _-][qQ](?P<q>[1-4])[ _-](?P<year>\d{4})")


class Period(NamedTuple):
    length: Literal["quarter", "half", "nine_months", "year", "day"]
    number: int = 0
    year: int | None = None
    # A day, as it is written.
    day: str = ""

    def name(self, grammar: Grammar, fiscal: bool) -> str:
        if self.day:
            return self.day
        names = grammar.table["period_names"]
        if self.length == "year":
            return str(names["year" if self.year else "undated_year"].format(year=self.year))
        period = names[self.length].format(ordinal=names["ordinals"][self.number - 1])
        dated = names["fiscal" if fiscal else "dated"]
        return str(dated.format(period=period, year=self.year) if self.year else period)


class Call(NamedTuple):
    company: str | None
    quarter: int | None
    year: int | None
    fiscal: bool = False
    # Words that have a capital wherever they stand.
    names: frozenset[str] = frozenset()

    @property
    def period(self) -> Period | None:
        return Period("quarter", self.quarter, self.year) if self.quarter else None

    def spelled_out(self, sentence: Marked, piece: str) -> Period | None:
        """The one period of a piece, if it is named in full and so needs nothing of the call."""
        things = [sentence.thing(m[0]) for m in MARK.finditer(piece) if m[1] == "t"]
        only = things[0] if len(things) == 1 else None
        if not isinstance(only, Moment) or not only.year or only.month or only.months:
            return None
        if only.quarter or only.half:
            return Period(
                "quarter" if only.quarter else "half", only.quarter or only.half or 0, only.year
            )
        # In a quarter's call, "in 2020" may mean the same quarter of 2020.
        return None if self.quarter and only.value.isdigit() else Period("year", 0, only.year)

    def periods_in(self, sentence: Marked, piece: str, ahead: bool) -> set[Period | None]:
        """The periods that a piece of a sentence names. None stands for one that is unclear."""
        things = [sentence.thing(m[0]) for m in MARK.finditer(piece) if m[1] == "t"]
        years = {t.year for t in things if isinstance(t, Moment) and t.value.isdigit()}
        if len(things) > 1 and len(years) == 1:  # "the 2021 third quarter"
            parts = [t for t in things if not (isinstance(t, Moment) and t.value.isdigit())]
            return {self._period(part, ahead, *years) for part in parts} or {None}
        return {self._period(thing, ahead) for thing in things}

    def _period(
        self, thing: Fact | tuple[str, str], ahead: bool, year: int | None = None
    ) -> Period | None:
        if not isinstance(thing, Moment):
            assert not isinstance(thing, Fact)
            return self._relative(thing[0], ahead)
        year = thing.year or year
        if thing.quarter:
            last = self.quarter or thing.quarter
            if thing.quarter != (last % 4 + 1 if ahead else last):
                return None
            usual = self.year and self.year + (ahead and last == 4)
            return Period("quarter", thing.quarter, usual) if year in (None, usual) else None
        if thing.day and thing.month and thing.year and not ahead:
            return Period("day", day=" ".join(thing.text.split()))
        if thing.month or thing.decade or thing.months not in (None, 6, 9):
            return None
        if thing.half or thing.months:
            past = self._relative("to_date", ahead)
            length = "nine_months" if thing.months == 9 else "half"
            is_it = past and past.length == length and thing.half != 2
            return past if is_it and year in (None, self.year) else None
        whole = self._relative("this_year", ahead)
        if ahead and self.year and year == self.year + 1:
            return Period("year", 0, year)
        return whole if year in (None, self.year) else None

    def _relative(self, name: str, ahead: bool) -> Period | None:
        if name == "this_year":
            # A year is reported once it is over, and forecast until then.
            return Period("year", 0, self.year) if ahead != (self.quarter == 4) else None
        if ahead:
            return None
        if name == "this_quarter":
            return self.period
        to_date = {2: Period("half", 1, self.year), 3: Period("nine_months", 0, self.year)}
        return to_date.get(self.quarter or 0)


def read_call(name: str, sentences: Sequence[Marked], grammar: Grammar) -> Call:
    filed = _FILE_NAME.match(PurePosixPath(name).name)
    company = _company(sentences[:_OPENING], grammar) or (filed["ticker"] if filed else None)
    moments = _moments(sentences)
    fiscal = sum(bool(grammar.cues["fiscal"].search(moment.text)) for moment in moments) > 1
    words = Counter(word for s in sentences for word in re.findall(r"\w+", s.text)[1:])
    names = frozenset(word for word, count in words.items() if count > words[word.lower()])
    quarter, year = _quarter_and_year(filed, moments, _moments(sentences[:_OPENING]))
    titles = [s for s in sentences[:_OPENING] if grammar.cues["title"].search(s.text)]
    year = year or next((m.year for m in _moments(titles) if m.year and not m.month), None)
    return Call(company, quarter, year, fiscal, names)


def _moments(sentences: Sequence[Marked]) -> list[Moment]:
    return [thing for s in sentences for thing in s.things if isinstance(thing, Moment)]


def _quarter_and_year(
    filed: re.Match[str] | None, moments: Sequence[Moment], opening: Sequence[Moment]
) -> tuple[int | None, int | None]:
    quarters = Counter(moment.quarter for moment in moments if moment.quarter)
    quarter = max(quarters, key=quarters.__getitem__, default=None)
    # A file may be named for the calendar's quarter, while the speakers count a fiscal one.
    if filed and 2 * quarters[int(filed["q"])] >= quarters[quarter or 0]:
        quarter = int(filed["q"])
    announced = next((moment for moment in opening if moment.quarter), None)
    if announced and announced.quarter != quarter and not filed:
        return None, None
    year = next((m.year for m in opening if m.year and m.quarter == quarter), None)
    if filed and quarter == int(filed["q"]):
        year = max(year or 0, int(filed["year"]))
    elif year is None:
        # The same quarter of earlier years is compared with, and never that of a later one.
        years = [m.year for m in moments if m.year and m.quarter == quarter]
        year = max(years) if len(set(years)) > 1 else None
    return quarter, year


def _company(opening: Sequence[Marked], grammar: Grammar) -> str | None:
    for sentence in opening:
        found = grammar.cues["company"].search(sentence.text)
        if found and not grammar.cues["no_company"].match(found["name"]):
            return grammar.cues["possessive"].sub("", found["name"])
    return None
