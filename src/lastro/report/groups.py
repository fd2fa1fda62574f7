"""The terminal's table for each `--by FIELD`."""

from collections.abc import Mapping
from typing import Any

from lastro.report.figures import figure_at, headlines, label_of
from lastro.report.terminal import Terminal

_MOST_IN_THE_TERMINAL = 30


def show_groups(terminal: Terminal, summary: Mapping[str, Any]) -> None:
    words = terminal.words
    for field, groups in summary.get("by", {}).items():
        size, paths = headlines(summary["command"])
        rows: list[list[str | tuple[str, str]]] = [
            ["", ("n", "dim"), *((label_of(words, path), "dim") for path in paths)]
        ]
        for name, figures in list(groups.items())[:_MOST_IN_THE_TERMINAL]:
            rates = [figure_at(figures, path) for path in paths]
            shares = (words.percent(rate["value"]) for rate in rates)
            rows.append([name, words.number(figures[size]), *shares])
            rows.append(["", "", *((words.interval(rate), "dim") for rate in rates)])
        terminal.heading(words.say("statistics.by", field=field))
        terminal.table(rows, right=range(1, len(paths) + 2))
        if (more := len(groups) - _MOST_IN_THE_TERMINAL) > 0:
            terminal.line((words.say("statistics.more_in_summary", count=more), "dim"), indent=2)
