"""The report of `lastro compare`: what differs, how surely, and who moved."""

from collections.abc import Mapping, Sequence
from typing import Any

from lastro.comparing.items import KINDS
from lastro.comparing.pairs import Pair
from lastro.grounding.notes import excerpt
from lastro.report.figures import figure_at, label_of, unpaired_notes
from lastro.report.pages import render
from lastro.report.terminal import Terminal
from lastro.report.words import Words

# A page keeps this many pairs of each move. All are in results.jsonl.
_MOST_OF_A_MOVE = 200
_SIGNIFICANT = 0.05
_SIDES = ("only_in_a", "only_in_b", "keys_only_in_a", "keys_only_in_b")


class ComparisonReport:
    def __init__(self, lang: str, title: str, command: str) -> None:
        self._words, self._title = Words(lang), title
        self._figures = KINDS[command].figures
        self._section = "verdicts" if command == "check" else "outcomes"
        self._kept: dict[str, list[Pair]] = {}
        self._total = 0

    def add(self, pairs: Sequence[Pair]) -> None:
        for pair in pairs:
            if pair.failed or not pair.a or not pair.b:
                tag = "unpaired"
            elif pair.a.outcome != pair.b.outcome:
                tag = f"{pair.a.outcome}-{pair.b.outcome}"
            else:
                continue
            self._total += 1
            kept = self._kept.setdefault(tag, [])
            if len(kept) < _MOST_OF_A_MOVE:
                kept.append(pair)

    def html(self, summary: Mapping[str, Any]) -> str:
        tags = sorted(self._kept, key=lambda tag: (tag == "unpaired", -len(self._kept[tag])))
        return render(
            "comparison.html",
            self._words.lang,
            title=self._title,
            summary=summary,
            warnings=self._warnings(summary),
            differences=self._differences(summary),
            significant=_SIGNIFICANT,
            name_of=self._name_of,
            moved=[(tag, pair) for tag in tags for pair in self._kept[tag]],
            total=self._total,
        )

    def show(self, terminal: Terminal, summary: Mapping[str, Any]) -> None:
        words, say = self._words, self._words.say
        for side, folder in summary["runs"].items():
            terminal.line((side.upper(), "bold"), ": ", folder)
        terminal.line(say("statistics.pairs", pairs=summary["pairs"], rows=summary["rows"]))
        for warning in self._warnings(summary):
            terminal.line((warning, "yellow"))
        if not summary["pairs"]:
            return
        terminal.heading(say("statistics.differences"))
        header = ("", "A", "B", "B − A", say("statistics.interval"), say("statistics.p_holm"))
        rows = [[(name, "dim") for name in header]]
        for label, found in self._differences(summary):
            cells = (
                label,
                words.percent(found["a"]["value"]),
                words.percent(found["b"]["value"]),
                words.points(found["value"]),
                f"{words.points(found['low'])} … {words.points(found['high'])}",
                words.p_value(found["p_holm"]),
            )
            rows.append([(cell, "bold" * (found["p_holm"] < _SIGNIFICANT)) for cell in cells])
        terminal.table(rows, right=range(1, len(header)))
        moves = [
            (count, f"{self._name_of(before)} → {self._name_of(after)}", f"{before}-{after}")
            for before, counts in summary["moves"].items()
            for after, count in counts.items()
            if count and before != after
        ]
        terminal.heading(say("statistics.moves" if moves else "statistics.no_moves"))
        if moves:
            terminal.table(
                (
                    [move, words.number(count), (self._first_keys(tag), "dim")]
                    for count, move, tag in sorted(moves, key=lambda move: -move[0])
                ),
                right=(1,),
            )

    def _first_keys(self, tag: str) -> str:
        kept = self._kept[tag]
        return ", ".join(pair.key for pair in kept[:2]) + ("…" if kept[2:] else "")

    def _name_of(self, outcome: str) -> str:
        return label_of(self._words, f"{self._section}.{outcome}")

    def _differences(self, summary: Mapping[str, Any]) -> list[tuple[str, Mapping[str, Any]]]:
        found = ((path, figure_at(summary["differences"], path)) for path in self._figures)
        return [
            (label_of(self._words, path), difference)
            for path, difference in found
            if difference["a"]["count"] or difference["b"]["count"]
        ]

    def _warnings(self, summary: Mapping[str, Any]) -> list[str]:
        say = self._words.say
        warnings = [] if summary["pairs"] else [say("statistics.nothing_paired")]
        for name, (a, b) in summary["signatures_differ"].items():
            if name == "input_hash":
                warnings.append(say("statistics.other_input"))
            elif name.endswith("_hash"):
                warnings.append(say("statistics.other_file", name=name))
            else:
                a, b = ("–" if value in (None, []) else excerpt(str(value)) for value in (a, b))
                warnings.append(say("statistics.other_signature", name=name, a=a, b=b))
        if summary["other_gold"]:
            warnings.append(say("statistics.other_gold", count=summary["other_gold"]))
        if summary["paired_by"] == "id":
            warnings.append(say("statistics.paired_by_id"))
        return warnings + unpaired_notes(self._words, summary, "statistics", *_SIDES)
