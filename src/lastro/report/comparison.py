"""The report of `lastro compare`: what differs, how surely, and who moved."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lastro.comparing.items import KINDS
from lastro.comparing.pairs import Pair, Side
from lastro.report.cards import Card, Piece, Text, highlighted
from lastro.report.examples import Examples, Facet
from lastro.report.figures import label_of, unpaired_notes
from lastro.report.groups import outcomes_chart
from lastro.report.pages import Block, Page
from lastro.report.tables import Cell, Figure, Label, Table, estimate, share
from lastro.report.terminal import Terminal
from lastro.report.tones import tone_of
from lastro.report.words import Words
from lastro.results.messages import excerpt

_SIGNIFICANT = 0.05
_SIDES = ("only_in_a", "only_in_b", "keys_only_in_a", "keys_only_in_b")


class ComparisonReport:
    def __init__(self, lang: str, title: str, command: str) -> None:
        self._words, self._title = Words(lang), title
        self._kind = KINDS[command]
        self._section = "verdicts" if command == "check" else "outcomes"
        self._names = {n: label_of(self._words, f"{self._section}.{n}") for n in self._kind.labels}
        self._names |= {"error": self._words.say("error"), "absent": self._words.say("page.absent")}
        self._examples: Examples[Pair] = Examples(
            lambda pair: (not (pair.a and pair.b), _move(pair))
        )

    def add(self, pairs: Sequence[Pair]) -> None:
        for pair in pairs:
            before, after = _move(pair)
            if before != after or pair.failed:
                self._examples.add(pair, (("a", before), ("b", after)), grave=True)

    def page(self, summary: Mapping[str, Any]) -> Page:
        words, say = self._words, self._words.say
        moved = sum(count for count, _, _ in _moves(summary))
        whole = words.counted("page.pairs", summary["pairs"])
        facets = {side: Facet(say("page.in_run", run=side.upper()), self._names) for side in "ab"}
        overview: list[list[Block]] = []
        details: list[Block] = []
        if summary["pairs"]:
            rates = summary["differences"][self._section]
            runs = {
                side.upper(): {self._section: {name: found[side] for name, found in rates.items()}}
                for side in "ab"
            }
            chart = outcomes_chart(words, "outcomes", say("grade.outcomes"), {"": runs})
            overview = [[chart], [self._moves_table(summary)]]
            details = [self._differences(summary)]
        return Page(
            lang=words.lang,
            summary=summary,
            title=self._title,
            headline=words.counted("page.moved", moved, whole=whole),
            subtitle=self._conclusion(summary),
            warnings=self._warnings(summary),
            overview=overview,
            details=details,
            listing=self._examples.listing(say("statistics.examples"), facets, self._card),
        )

    def _conclusion(self, summary: Mapping[str, Any]) -> str:
        say = self._words.say
        runs = f"A: {summary['runs']['a']}; B: {summary['runs']['b']}."
        if not summary["pairs"]:
            return runs
        sure = ", ".join(
            f"{label} ({self._words.points(found['value'])})"
            for label, found in self._found(summary)
            if found["p_holm"] < _SIGNIFICANT
        )
        return f"{runs} {say('page.beyond_chance', figures=sure) if sure else say('page.chance')}"

    def _found(self, summary: Mapping[str, Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
        """The difference in each figure that either run counts."""
        for path in self._kind.figures:
            section, _, name = path.rpartition(".")
            # An older run lacks the kinds of finding that came after it.
            found = (summary["differences"][section] if section else summary["differences"]).get(
                name
            )
            if found and (found["a"]["count"] or found["b"]["count"]):
                yield label_of(self._words, path), found

    def show(self, terminal: Terminal, summary: Mapping[str, Any]) -> None:
        words, say = self._words, self._words.say
        for side, folder in summary["runs"].items():
            terminal.line((side.upper(), "bold"), ": ", folder)
        terminal.line(say("statistics.pairs", pairs=summary["pairs"], rows=summary["rows"]))
        for warning in self._warnings(summary):
            terminal.line((warning, "yellow"))
        if not summary["pairs"]:
            return
        terminal.show(self._differences(summary, narrow=True))
        moves = sorted(_moves(summary), key=lambda move: -move[0])
        terminal.heading(say("statistics.moves" if moves else "statistics.no_moves"))
        if moves:
            terminal.table(
                (
                    [
                        f"{self._names[a]} → {self._names[b]}",
                        words.number(n),
                        self._first_keys(a, b),
                    ]
                    for n, a, b in moves
                ),
                right=(1,),
            )

    def _first_keys(self, before: str, after: str) -> tuple[str, str]:
        keys = [pair.key for pair in self._examples if _move(pair) == (before, after)]
        return ", ".join(keys[:2]) + ("…" if keys[2:] else ""), "dim"

    def _differences(self, summary: Mapping[str, Any], narrow: bool = False) -> Table:
        say = self._words.say
        counted = () if narrow else ("rose", "fell")
        rows: list[list[Cell]] = [
            [
                label,
                *(
                    Figure(found[s]["value"], "percent") if narrow else share(found[s])
                    for s in "ab"
                ),
                estimate(found, "points", strong=found["p_holm"] < _SIGNIFICANT),
                Figure(found["p_holm"], "p", strong=found["p_holm"] < _SIGNIFICANT),
                *(found[name] for name in counted),
            ]
            for label, found in self._found(summary)
        ]
        header = ("", "A", "B", "B − A", *(say(f"statistics.{n}") for n in ("p_holm", *counted)))
        title, note = say("statistics.differences"), say("statistics.how_to_read")
        return Table("differences", title, header, rows, note)

    def _moves_table(self, summary: Mapping[str, Any]) -> Table:
        rows: list[list[Cell]] = [
            [
                Label(self._names[a], tone=tone_of(a)),
                *(Figure(n, filter=None if a == b else {"a": a, "b": b}) for b, n in row.items()),
            ]
            for a, row in summary["moves"].items()
        ]
        header = ["A → B", *(self._names[name] for name in summary["moves"])]
        return Table("moves", self._words.say("statistics.moves"), header, rows)

    def _card(self, pair: Pair) -> Card:
        badges = [Label(self._names[name], tone=tone_of(name)) for name in _move(pair)]
        left, right = list(self._texts("A", pair.a)), list(self._texts("B", pair.b))
        return Card(pair.key, badges, left=left, right=right)

    def _texts(self, run: str, side: Side | None) -> Iterator[Text]:
        say = self._words.say
        if side is None:
            yield Text(run, [Piece(say("statistics.not_in", run=run))], "quiet")
            return
        yield Text(run, highlighted(side.text or say("grade.blank")))
        if side.why:
            yield Text(say("findings"), highlighted("\n".join(side.why)), "quiet")
        if side.gold:
            yield Text(say("grade.gold"), highlighted(side.gold), "quiet")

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


def _move(pair: Pair) -> tuple[str, str]:
    a, b = ((side.outcome or "error") if side else "absent" for side in (pair.a, pair.b))
    return a, b


def _moves(summary: Mapping[str, Any]) -> list[tuple[int, str, str]]:
    rows = summary["moves"].items()
    return [(n, a, b) for a, counts in rows for b, n in counts.items() if n and a != b]
