"""The period that a statement is of, resolved against its report's, and that period's name."""

from collections.abc import Iterable
from typing import NamedTuple

from lastro.experiments.questions.results.reports import Disclosure
from lastro.experiments.questions.results.vocabulary import section
from lastro.reading.calendar import calendar_of, month_count
from lastro.reading.ledger import ledger
from lastro.reading.statements import Statement
from lastro.reading.tokens import PERIOD, Token

# So many sentences go on with a period that the one before them names.
_CARRIED = 3


class Period(NamedTuple):
    """So many months, up to the end of a fiscal quarter. A part that is not known is None."""

    months: int | None = None
    quarter: int | None = None
    year: int | None = None
    # The year, month and day on which it ends, if the document dates it so.
    date: tuple[int, int, int] | None = None

    def may_be(self, other: "Period") -> bool:
        """Whether nothing that is known tells the two apart."""
        pairs = zip(self[:3], other[:3], strict=True)
        return all(a is None or b is None or a == b for a, b in pairs)

    def name(self, language: str, is_fiscal: bool) -> str:
        """Its name in a question: "the third quarter of 2031"."""
        names = section(language, "periods")
        if self.date:
            year, month, day = self.date
            date = names["date"].format(day=day, month=names["months"][month - 1], year=year)
            return str(names["ended"].get(str(self.months), "{}").format(date))
        if self.months == 12:
            return str(names["year" if self.year else "undated_year"].format(year=self.year))
        if not self.quarter:
            return str(names["undated_quarter"])
        ordinal = names["ordinals"][self.quarter // (2 if self.months == 6 else 1) - 1]
        period = names["lengths"][str(self.months or 3)].format(ordinal=ordinal)
        dated = names["fiscal" if is_fiscal else "dated"]
        return str(dated.format(period=period, year=self.year) if self.year else period)


# The statement names no period, and none can be taken for granted.
UNDATED = Period()


def period_of(statement: Statement, report: Disclosure, is_a_balance: bool) -> Period | None:
    """Its period, `UNDATED`, or None if it names one that cannot be resolved."""
    if tokens := list(statement.tokens(PERIOD)):
        period = _resolve(tokens, statement, report, is_a_balance)
    elif statement.mention.cell or statement.is_a_forecast:
        return UNDATED
    else:
        period = _taken_for_granted(statement, report, is_a_balance)
    if period and is_a_balance and (period.quarter or period.date):
        return period._replace(months=None)
    return period


def _taken_for_granted(statement: Statement, report: Disclosure, is_a_balance: bool) -> Period:
    own = Period(3, report.quarter, report.year) if report.quarter else UNDATED
    if is_a_balance:
        return own
    before = ledger(statement.document).before(statement.sentence, _CARRIED)
    named = next((s.periods for s in before if s.periods and not s.is_a_forecast), None)
    if not named:
        return UNDATED if report.is_cumulative else own
    carried = _resolve(named, statement, report, False)
    if not carried or not carried.quarter:
        return UNDATED
    is_reported = carried == own or (carried.months == 12 and carried.year == report.year)
    return carried if is_reported else UNDATED


def _resolve(
    tokens: Iterable[Token], statement: Statement, report: Disclosure, is_a_balance: bool
) -> Period | None:
    slots: dict[str, dict[str, Token]] = {}
    for token in tokens:
        slots.setdefault(token.slot, {})[token.value] = token
    if "shift" in slots or any(len(values) > 1 for values in slots.values()):
        return None
    said = {slot: next(iter(values)) for slot, values in slots.items()}
    length, year = said.get("length", ""), int(said["year"]) if "year" in said else None
    if "month" not in said:
        return _by_label(said.get("part", ""), length, year, report, statement.is_a_forecast)
    month = month_count(slots)
    if not (month and year and "day" in said) or not (length.isdigit() or is_a_balance):
        return None
    fiscal_year, quarter = calendar_of(statement.document).label(month)
    date = year, int(said["month"]), int(said["day"])
    return Period(int(length) if length.isdigit() else None, quarter, fiscal_year, date)


def _by_label(
    part: str, length: str, year: int | None, report: Disclosure, is_ahead: bool
) -> Period | None:
    last = report.quarter
    if part or length in ("9", "6", "ytd"):
        if part:
            months, quarter = (3, int(part[1])) if part[0] == "Q" else (6, 2 * int(part[1]))
        elif length != "ytd":
            months, quarter = int(length), int(length) // 3
        else:
            months, quarter = 3 * (last or 0), last or 0
        if not quarter or (months == 6 and quarter % 2):
            return None
        if year or not last:
            return Period(months, quarter, year)
        if is_ahead:
            is_next = quarter > last or last == 4
            return (
                Period(months, quarter, report.year and report.year + (last == 4))
                if is_next
                else None
            )
        return Period(months, quarter, report.year) if quarter == last else None
    if length == "3":
        return None if is_ahead or year not in (None, report.year) else Period(3, last, report.year)
    if is_ahead and year and report.year and year < report.year + (last == 4):
        return None  # A year that is over is only compared with: "flat to 2030".
    if is_ahead:
        return Period(12, 4, year or (report.year if last != 4 else None))
    # In a quarter's report, "in 2030" may mean that quarter, and "for the year" the year to date.
    if last not in (4, None) and not (year and length == "12" and year != report.year):
        return None
    return Period(12, 4, year or report.year)
