"""Charts as values. `drawing.svg` draws them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from lastro.report.tables import Figure, Label, Table


class RatesChart(Struct, frozen=True):
    """Shares with their intervals: {panel: {row: share}}. Panels stand side by side."""

    name: str
    title: str
    panels: Mapping[str, Mapping[str, Figure]]
    note: str = ""


class StackedChart(Struct, frozen=True):
    """A bar of outcomes for each row: {panel: {row: a count for each of `outcomes`}}."""

    name: str
    title: str
    outcomes: Sequence[Label]
    panels: Mapping[str, Mapping[str, Sequence[float]]]
    note: str = ""


Chart = RatesChart | StackedChart


def chart_of(table: Table) -> RatesChart:
    """The bars of a table that has them."""
    rates = {
        row[0].text: row[-1]
        for row in table.cells()
        if isinstance(row[0], Label) and isinstance(row[-1], Figure)
    }
    return RatesChart(table.name, table.title, {"": rates})
