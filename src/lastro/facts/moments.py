"""Read dates and periods."""

import re
from calendar import monthrange
from datetime import date, timedelta
from functools import cache, cached_property

from lastro.facts.numerals import read_words
from lastro.facts.scan import Scan
from lastro.facts.types import FactKind, Moment
from lastro.languages import table
from lastro.text.patterns import any_of, as_listed, compiled

_NUMBER_END = r"(?![\d%]|[.,]\d)"
_YEAR = r"(?:19|20)\d\d"
# In years, of "2016-17".
_LONGEST_SPAN = 15
_PARTS = {
    "day": r"(?:3[01]|[12]\d|0?[1-9])(?![\d%]|\.\d|,\d{1,3}\b)",
    "year": rf"(?:1[0-9]|20)\d\d{_NUMBER_END}",
    "short_year": rf"\d\d{_NUMBER_END}",
    "decade": r"(?:1[0-9]|20)\d0",
    "short_decade": r"[3-9]0",
    "quarter": r"[1-4]",
    "half": r"[12]",
    "months": r"[369]|12",
}
# Each table of names, and the part of a date that it gives.
_NAMED_PARTS = {
    "month": "month",
    "day_name": "day",
    "quarter_name": "quarter",
    "quarter_count": "quarter",
    "half_name": "half",
    "month_count": "months",
}
_ISO_DATE = re.compile(
    r"((?:1\d|20)\d\d)([-/])(\d\d?)\2(\d\d?)"
    r"(?:t\d\d:[\d:.]{1,15}(?:z|[+-]\d\d:?\d\d)?| 00:00:00)?(?!\d|[-/.]\d)"
)
_ISO_MONTH = re.compile(rf"({_YEAR})-(0[1-9]|1[0-2])(?![\d%]|[-/.,]\d)")
_NUMERIC_DATE = re.compile(
    r"(\d\d?)[o°]?([-/.])(\d\d?)\2(1\.?[89]\d\d|2\.?0\d\d|\d\d)(?![\d%]|[./-]\d)"
)
_MONTH_AND_YEAR = re.compile(rf"(0?[1-9]|1[0-2])/({_YEAR})(?![\d/])")
_BARE_YEAR = re.compile(r"(?:1[0-9]|20)\d\d(?![a-z\d%]|[.,]\d{1,3}\b)")
# The second year of "2016-17" and of "FY 23/24", and "'21".
_SHORT_YEAR = re.compile(
    rf"(?:(?<={_YEAR}[-/])|(?<=fy\d\d[-/])|(?<=(?:fy|al)[ ']\d\d[-/])|(?<=\s'))"
    r"\d\d(?![a-z\d%/'-]|[.,]\d)"
)
# Most figures are such, and need not be tried against every pattern.
_PLAINLY_A_QUANTITY = re.compile(r"\d{1,3}(?:[.,]\d{1,3})?(?:%| [mb]illion)")
# A date whose format was lost is a spreadsheet's count of days. These run from 1954 to 2064.
_SERIAL, _SERIAL_DAY_ZERO = re.compile(r"\s*[2-5]\d{4}\s*"), date(1899, 12, 30)
_PLACEHOLDER = re.compile(r"\{([a-z_]+)(\d?)\}")


class _CalendarPatterns:
    def __init__(self, language: str) -> None:
        self.words = table(language, "calendar")
        days = {name: day for day, name in enumerate(self.words["day_names"], 1)}
        days |= self.words.get("other_day_names", {})
        listed = self.words | {"month": self.words["months"], "day_name": days}
        self.names = {name: listed[name] for name in _NAMED_PARTS}
        self.before_a_spelled_year = re.compile(rf"{self.words['before_a_spelled_year']}(?=[a-z])")
        self.century = re.compile(rf"({any_of(self.words['centuries'])})[ -](?=[a-z])")
        self.lone_month = re.compile(rf"{any_of(m for m in self.names['month'] if len(m) > 3)}\b")

    @cached_property
    def patterns(self) -> list[str]:
        return [self._expand(pattern) + r"(?![a-z\d])" for pattern in self.words["patterns"]]

    @cached_property
    def any_pattern(self) -> re.Pattern[str]:
        """One pass finds which pattern fits; only that one is compiled and run for its parts."""
        plain = (re.sub(r"\(\?P<\w+>", "(?:", pattern) for pattern in self.patterns)
        return re.compile("|".join(f"({pattern})" for pattern in plain))

    def _expand(self, pattern: str) -> str:
        def fill(found: re.Match[str]) -> str:
            name = found[1]
            if name in self.words["fragments"]:
                return _PLACEHOLDER.sub(fill, self.words["fragments"][name])
            part = any_of(self.names[name]) if name in self.names else _PARTS[name]
            return f"(?P<{name}{found[2]}>{part})"

        return _PLACEHOLDER.sub(fill, pattern).replace(" ", r"(?:\s{1,3}|-)")


@cache
def _calendar(language: str) -> _CalendarPatterns:
    return _CalendarPatterns(language)


def opening_words(language: str) -> set[str]:
    """The words with which a date or a period may start."""
    calendar = _calendar(language)
    tables = (calendar.words["openers"], calendar.words["centuries"], *calendar.names.values())
    return {word.split()[0] for words in tables for word in words}


def read_moment(scan: Scan, at: int) -> tuple[Moment, int] | None:
    """The date or period that starts at `at`, and where it ends in the folded text."""
    text, calendar = scan.text, _calendar(scan.language)
    in_digits = text[at].isdigit()
    if in_digits and text[at - 1 : at] in ("$", "€", "£"):
        return None
    if in_digits and _PLAINLY_A_QUANTITY.match(text, at):
        return None
    found = calendar.any_pattern.match(text, at)
    if found and found.lastindex:
        parts = _parts(calendar, found.lastindex - 1, text, at)
        if parts is not None and _is_a_date(scan, calendar, found, parts):
            is_open = "day" in parts and "year" not in parts
            if is_open and (year := _spelled_year(scan, calendar, found.end())):
                return _moment(scan, at, year[1], parts | {"year": year[0]})
            return _moment(scan, at, found.end(), parts)
    if in_digits:
        return _read_digits(scan, calendar, at)
    if found := calendar.century.match(text, at):
        return _read_spoken_year(scan, calendar.words["centuries"][found[1]], found)
    found = calendar.lone_month.match(text, at)
    if found and scan.word_before(at) in calendar.words["before_a_month"]:
        return _moment(scan, at, found.end(), {"month": calendar.names["month"][found[0]]})
    return None


def _spelled_year(scan: Scan, calendar: _CalendarPatterns, at: int) -> tuple[int, int] | None:
    """The year in words that follows a day and month, and where it ends."""
    if not (link := calendar.before_a_spelled_year.match(scan.text, at)):
        return None
    if found := calendar.century.match(scan.text, link.end()):
        spoken = _read_spoken_year(scan, calendar.words["centuries"][found[1]], found)
        return (spoken[0].year or 0, spoken[1]) if spoken else None
    said = read_words(scan, link.end())
    tail = said and scan.words.tail.match(scan.text, said.end)
    if not said or not 1000 < said.value < 2100 or (tail and (tail["unit"] or tail["scale"])):
        return None
    return int(said.value), said.end


def _read_spoken_year(scan: Scan, century: int, found: re.Match[str]) -> tuple[Moment, int] | None:
    """The year "twenty twenty-one", and its end. None for "twenty thirty percent"."""
    rest = read_words(scan, found.end())
    if not rest or rest.step != 1 or not 10 <= rest.value < (100 if century < 20 else 40):
        return None
    tail = scan.words.tail.match(scan.text, rest.end)
    if not tail or tail["unit"] or tail["scale"] or tail["next"] in scan.words.count_nouns:
        return None
    return _moment(scan, found.start(), rest.end, {"year": century * 100 + int(rest.value)})


def _parts(calendar: _CalendarPatterns, index: int, text: str, at: int) -> dict[str, int] | None:
    found = compiled(calendar.patterns[index]).match(text, at)
    assert found
    parts: dict[str, int] = {}
    for group, value in found.groupdict().items():
        if value is None:
            continue
        name = group.rstrip("234")
        if name in _NAMED_PARTS:
            parts[_NAMED_PARTS[name]] = calendar.names[name][as_listed(value)]
        elif name == "short_year":
            parts["year"] = full_year(int(value))
        elif name == "short_decade":
            parts["decade"] = 1900 + int(value)
        else:
            parts[name] = int(value) if value.isdigit() else 1
    return parts if "day" not in parts or _exists(parts) else None


def _is_a_date(
    scan: Scan, calendar: _CalendarPatterns, found: re.Match[str], parts: dict[str, int]
) -> bool:
    """Rule out "5 may be", "in March 15 million" and "first quarter of a million"."""
    if "day" in parts and "year" not in parts:
        for word in re.finditer("[a-z]{3,}", found[0]):
            doubtful = word[0] in calendar.words["doubtful_months"]
            if doubtful and not scan.written(found.start() + word.start()).isupper():
                return not scan.text[found.start()].isdigit() and scan.folded.original.islower()
    if not found[0][-1].isdigit() or found[0].isalnum():
        return True
    tail = scan.words.tail.match(scan.text, found.end())
    if not tail or "year" in parts:
        return True
    return not (tail["unit"] or len(tail["scale"] or "") > 1)


def _read_digits(scan: Scan, calendar: _CalendarPatterns, at: int) -> tuple[Moment, int] | None:
    text = scan.text
    if at + 4 <= len(text) and text[at : at + 4].isdigit():
        if found := _ISO_DATE.match(text, at):
            parts = {"year": int(found[1]), "month": int(found[3]), "day": int(found[4])}
            return _moment(scan, at, found.end(), parts) if _exists(parts) else None
        # 2017-04 is a month, but 2011-12 and 2001-04 may be spans of years.
        found = _ISO_MONTH.match(text, at)
        if found and not 0 < (int(found[2]) - int(found[1])) % 100 <= _LONGEST_SPAN:
            return _moment(scan, at, found.end(), {"year": int(found[1]), "month": int(found[2])})
        found = _BARE_YEAR.match(text, at)
        if found and _is_a_year(scan, calendar, at):
            return _moment(scan, at, at + 4, {"year": int(found[0])})
    elif found := _NUMERIC_DATE.match(text, at):
        day, month, year = int(found[1]), int(found[3]), int(found[4].replace(".", ""))
        if month > 12 or (
            day <= 12 and not table(scan.conventions_at(at), "calendar")["day_first"]
        ):
            day, month = month, day
        parts = {"year": year if year > 99 else full_year(year), "month": month, "day": day}
        return _moment(scan, at, found.end(), parts) if _exists(parts) else None
    elif found := _MONTH_AND_YEAR.match(text, at):
        return _moment(scan, at, found.end(), {"year": int(found[2]), "month": int(found[1])})
    elif text[at - 1 : at] in "-/'" and (found := _SHORT_YEAR.match(text, at)):
        if text[at - 1] == "'":
            return _moment(scan, at, at + 2, {"year": full_year(int(found[0]))})
        written = text[at - 5 : at - 1]
        first = int(written) if written.isdigit() else full_year(int(written[2:]))
        years_on = (int(found[0]) - first) % 100
        if 0 < years_on <= _LONGEST_SPAN:
            return _moment(scan, at, at + 2, {"year": first + years_on})
    return None


def _is_a_year(scan: Scan, calendar: _CalendarPatterns, at: int) -> bool:
    words, before = scan.words, scan.word_before(at)
    if before in words.currencies or (before in words.labels and before.endswith((".", "§"))):
        return False
    tail = words.tail.match(scan.text, at + 4)
    assert tail
    if before in calendar.words["before_a_year"]:
        return len(tail["scale"] or "") < 2
    if tail["unit"]:
        # "2021 dollars" and "2021 year-end" keep their year, but "2000 tonnes" does not.
        unit = words.units.get(tail["unit"])
        if unit is None or unit.name not in ("year", "quarter") or tail["unit"].endswith("s"):
            return False
    if len(tail["scale"] or "") > 1 or words.bounds.get(before, (None,))[0] == "about":
        return False
    return scan.text[at : at + 2] >= "19" and tail["next"] not in words.count_nouns


def serial_date(text: str) -> date | None:
    """Return the date that a spreadsheet counts as `text`: 2018-02-22 for 43153."""
    return _SERIAL_DAY_ZERO + timedelta(int(text)) if _SERIAL.fullmatch(text) else None


def full_year(short: int) -> int:
    """The year, from 1950 to 2049, that two digits stand for."""
    return short + (2000 if short < 50 else 1900)


def _exists(parts: dict[str, int]) -> bool:
    month = parts["month"]
    return 1 <= month <= 12 and 1 <= parts["day"] <= monthrange(parts.get("year", 2000), month)[1]


def _moment(scan: Scan, start: int, end: int, parts: dict[str, int]) -> tuple[Moment, int]:
    get = parts.get
    year, month, day = get("year"), get("month"), get("day")
    quarter, half, months = get("quarter"), get("half"), get("months")
    kind: FactKind = "date" if day else "period"
    if month:
        value = f"{year or '-'}-{month:02}" + (f"-{day:02}" if day else "")
    elif quarter or half or months:
        within = f"Q{quarter}" if quarter else f"H{half}" if half else f"{months}M"
        value = f"{year}-{within}" if year else within
    elif decade := get("decade"):
        written, first, last = scan.place(start, end)
        return Moment(kind, written, first, last, f"{decade}s", decade=decade), end
    else:
        value = f"{'FY' if 'fiscal' in parts else ''}{year or ''}"
    written, first, last = scan.place(start, end)
    moment = Moment(
        kind, written, first, last, value, None, None, None, year, month, day, quarter, half, months
    )
    return moment, end
