"""A report's page as a value. `html.py` writes it, and `exports` takes its tables and charts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from lastro.report.answers import AnswerListing
from lastro.report.briefs import BriefReport
from lastro.report.charts import Chart, chart_of
from lastro.report.examples import Listing
from lastro.report.tables import Table

Block = Table | Chart


class Page(Struct, frozen=True, kw_only=True):
    """All that a report shows, in the order in which it does."""

    lang: str
    summary: Mapping[str, Any]
    # What was read, such as the input's name.
    title: str
    # What went wrong and how often, in a sentence or two.
    headline: str
    subtitle: str = ""
    warnings: Sequence[str] = ()
    # The first screen: columns of blocks, side by side where there is room.
    overview: Sequence[Sequence[Block]] = ()
    brief: BriefReport | None = None
    answers: AnswerListing | None = None
    # Each as wide as the page.
    details: Sequence[Block] = ()
    listing: Listing | None = None

    def tables(self) -> list[Table]:
        """Its tables that have rows."""
        return [block for block in self._blocks() if isinstance(block, Table) and block.rows]

    def charts(self) -> list[Chart]:
        """Its charts, with one for each table that has bars."""
        drawn = [chart_of(table) for table in self.tables() if table.bars]
        return [*drawn, *(block for block in self._blocks() if not isinstance(block, Table))]

    def _blocks(self) -> Iterator[Block]:
        for column in (*self.overview, self.details):
            yield from column
