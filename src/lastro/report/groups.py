"""The table and the chart of each `--by FIELD`."""

from collections.abc import Mapping
from typing import Any

from lastro.report.charts import StackedChart
from lastro.report.figures import figure_at, headlines, label_of
from lastro.report.pages import Block
from lastro.report.tables import Label, Table, share
from lastro.report.terminal import Terminal
from lastro.report.tones import tone_of
from lastro.report.words import Words

_MOST_BARS = 30


def group_blocks(words: Words, summary: Mapping[str, Any]) -> list[Block]:
    blocks: list[Block] = []
    for at, (field, groups) in enumerate(summary.get("by", {}).items(), 1):
        # A field's name is the user's, so it names no file.
        name, title = f"groups-{at}", words.say("statistics.by", field=field)
        size, paths = headlines(summary["command"])
        header = ["", "n", *(label_of(words, path) for path in paths)]
        rows = [
            [group, figures[size], *(share(figure_at(figures, path)) for path in paths)]
            for group, figures in groups.items()
        ]
        if 1 < len(groups) <= _MOST_BARS:
            drawn = words.say("page.outcomes_by", field=field)
            blocks.append(outcomes_chart(words, f"{name}-outcomes", drawn, {"": groups}))
        blocks.append(Table(name, title, header, rows))
    return blocks


def outcomes_chart(
    words: Words, name: str, title: str, panels: Mapping[str, Mapping[str, Mapping[str, Any]]]
) -> StackedChart:
    """`panels` is {panel: {row: a summary of check, or of grade}}."""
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
    for block in group_blocks(terminal.words, summary):
        if isinstance(block, Table):
            terminal.show(block)
