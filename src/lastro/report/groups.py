"""The table and the chart of each `--by FIELD`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lastro.report.charts import StackedChart
from lastro.report.examples import Facet
from lastro.report.experiment_tables import condition_name
from lastro.report.figures import figure_at, headline_figures, label_of
from lastro.report.pages import Block
from lastro.report.tables import Cell, Filter, Label, Table, estimate, share
from lastro.report.terminal import Terminal
from lastro.report.tones import tone_of
from lastro.report.words import Words
from lastro.stats.paired import SIGNIFICANT

Figures = Mapping[str, Any]

_MOST_BARS = 30
# The facet that lists the examples of each section of a summary.
_FACETS = {"verdicts": "verdict", "outcomes": "outcome"}


def facet_of(field: str) -> str:
    """The name of a `--by` field's menu, as a page's address has it."""
    return f"by.{field}"


def group_facets(summary: Figures) -> dict[str, Facet]:
    """A menu for each `--by` field."""
    return {facet_of(field): Facet(field) for field in summary.get("by", {})}


def group_blocks(words: Words, summary: Figures) -> list[Block]:
    """For each field a table, whose rows open their examples, and a chart if it has few groups."""
    blocks: list[Block] = []
    for at, (field, groups) in enumerate(summary.get("by", {}).items(), 1):
        # A field's name is the user's, so it names no file.
        name, title = f"groups-{at}", words.say("statistics.by", field=field)
        size, paths = headline_figures(summary)
        header = ["", "n", *(label_of(words, path) for path in paths)]
        rows: list[list[Cell]] = [
            [label, figures[size], *(_cell(figures, path, label.filter or {}) for path in paths)]
            for group, own in groups.items()
            for label, figures in _rows(words, group, {facet_of(field): group}, own)
        ]
        if 1 < len(groups) <= _MOST_BARS and summary["command"] in ("check", "grade"):
            drawn = words.say("page.outcomes_by", field=field)
            blocks.append(outcomes_chart(words, f"{name}-outcomes", drawn, {"": groups}))
        note = words.say("statistics.by_note") if summary["command"] == "compare" else ""
        blocks.append(Table(name, title, header, rows, note))
    return blocks


def _rows(words: Words, group: str, where: Filter, own: Figures) -> Iterator[tuple[Label, Figures]]:
    """A group's row; in an experiment, one for each system and condition, which never pool."""
    if "systems" not in own:
        yield Label(group, filter=where), own
    for system, figures in own.get("systems", {}).items():
        for condition, each in figures.get("conditions", {"": figures}).items():
            named = (group, system, condition and condition_name(words, condition))
            tags = {**where, "system": system} | ({"condition": condition} if condition else {})
            yield Label(_joined(named, group == condition), filter=tags), each


def _joined(names: Sequence[str], skip_first: bool) -> str:
    return " · ".join(dict.fromkeys(filter(None, names[skip_first:])))


def _cell(figures: Figures, path: str, where: Filter) -> Cell:
    if "differences" in figures:
        found = figure_at(figures["differences"], path)
        return estimate(found, "points", found["p"] is not None and found["p"] < SIGNIFICANT)
    section, _, name = path.rpartition(".")
    opens = {**where, _FACETS[section]: name} if section in _FACETS else None
    return share(figure_at(figures, path), opens)


def outcomes_chart(
    words: Words, name: str, title: str, panels: Mapping[str, Mapping[str, Mapping[str, Any]]]
) -> StackedChart:
    """Each row's outcomes as a bar. `panels` is {panel: {row: a summary}}."""
    first = next(figures for rows in panels.values() for figures in rows.values())
    section = "verdicts" if "verdicts" in first else "outcomes"
    names = list(first[section])
    outcomes = [Label(label_of(words, f"{section}.{name}"), tone=tone_of(name)) for name in names]
    counts = {
        panel: {row: [own[section][name]["count"] for name in names] for row, own in rows.items()}
        for panel, rows in panels.items()
    }
    return StackedChart(name, title, outcomes, counts)


def show_groups(terminal: Terminal, summary: Mapping[str, Any]) -> None:
    """Print each field's table."""
    for block in group_blocks(terminal.words, summary):
        if isinstance(block, Table):
            terminal.show(block)
