"""A table as a value, which the page, the terminal and every export draw in their own way."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from lastro.report.tones import Tone
from lastro.report.words import Words

Unit = Literal["count", "percent", "points", "decimal", "p"]
# The examples that a click shows: those that have all these tags, as {facet: value}.
Filter = Mapping[str, str]


class Label(Struct, frozen=True):
    """A text in a table or on a card, with the examples that a click on it shows."""

    text: str
    note: str = ""
    tone: Tone | None = None
    filter: Filter | None = None


class Figure(Struct, frozen=True):
    """A number, with its interval if it has one. Percents and points are given as shares of 1."""

    value: float | None
    unit: Unit = "count"
    low: float | None = None
    high: float | None = None
    count: float | None = None
    n: int | None = None
    filter: Filter | None = None
    strong: bool = False

    def text(self, words: Words) -> str:
        """Its value, in the reader's notation."""
        return self._written(words, self.value)

    def interval(self, words: Words) -> str:
        """Its interval's two ends; empty if it has none."""
        if self.low is None or self.high is None:
            return ""
        # A dash between signed numbers would read as a minus.
        between = "–" if self.unit == "percent" and self.low >= 0 else " … "
        return between.join(self._written(words, end) for end in (self.low, self.high))

    def tally(self, words: Words) -> str:
        """A rate's “3 of 11”."""
        if self.count is None or not self.n:
            return ""
        return words.say("count_of", count=words.number(self.count), n=self.n)

    def _written(self, words: Words, value: float | None) -> str:
        if value is None:
            return "–"
        return {
            "count": words.number,
            "percent": words.percent,
            "points": words.points,
            "decimal": words.decimal,
            "p": words.p_value,
        }[self.unit](value)


Cell = Label | Figure | str | int


class Table(Struct, frozen=True):
    """The first cell of a row names it. `name` is for files, and is unique in a page."""

    name: str
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    # Whether the last column's shares are also drawn, as bars on the page and as a chart.
    bars: bool = False

    def cells(self) -> list[list[Label | Figure]]:
        """The rows, with each plain text as a Label and each plain number as a Figure."""
        return [[_typed(cell) for cell in row] for row in self.rows]

    def figures(self, column: int) -> list[Figure]:
        """The figures of a column; none if it holds texts."""
        return [cell for row in self.rows if isinstance(cell := _typed(row[column]), Figure)]


def _typed(cell: Cell) -> Label | Figure:
    return Label(cell) if isinstance(cell, str) else Figure(cell) if isinstance(cell, int) else cell


def share(rate: Mapping[str, Any], filter: Filter | None = None) -> Figure:
    """A summary's rate."""
    count, n = rate.get("count"), rate.get("n")
    return Figure(rate["value"], "percent", rate["low"], rate["high"], count, n, filter)


def estimate(found: Mapping[str, Any], unit: Unit = "decimal", strong: bool = False) -> Figure:
    """Any other figure of a summary that has `value`, `low` and `high`."""
    return Figure(found["value"], unit, found["low"], found["high"], strong=strong)


def rates_table(
    words: Words,
    name: str,
    title: str,
    rates: Iterable[tuple[Label, Mapping[str, Any]]],
    note: str = "",
) -> Table:
    """Rates one under another, with their bars. A row that counts nothing opens no examples."""
    rows: list[list[Cell]] = [
        [label if rate["count"] else Label(label.text, label.note, label.tone), share(rate)]
        for label, rate in rates
    ]
    return Table(name, title, ["", words.say("page.share")], rows, note, bars=True)
