"""The report of `lastro compare`: what got worse, what differs, and how surely."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from lastro.comparing.items import Scheme
from lastro.comparing.pairs import CHANGES, Pair
from lastro.comparing.summary import ANSWER_FIGURES
from lastro.report.cards import Card
from lastro.report.comparison_cards import outcomes_of, pair_card, pair_order, pair_tags, show_pair
from lastro.report.examples import Examples, Facet, GroupTags
from lastro.report.experiment_tables import outcome_label
from lastro.report.figures import figure_at, label_of, unpaired_notes
from lastro.report.groups import group_blocks, group_facets, outcomes_chart
from lastro.report.pages import Block, Page
from lastro.report.tables import Cell, Figure, Label, Table, estimate, share
from lastro.report.terminal import Terminal
from lastro.report.tones import Tone, tone_of
from lastro.report.words import Words
from lastro.results.messages import excerpt
from lastro.stats.paired import SIGNIFICANT

Summary = Mapping[str, Any]

_SIDES = ("only_in_a", "only_in_b", "keys_only_in_a", "keys_only_in_b")
_SECTIONS = {"claim": "verdicts", "field": "outcomes"}
_TONES: dict[str, Tone] = {"worse": "bad", "error": "bad", "better": "good"}
_WORSE_IN_THE_TERMINAL = 5


class ComparisonReport:
    """Takes pairs as they come, and draws them on a page or in the terminal."""

    def __init__(
        self, lang: str, title: str, scheme: Scheme, groups: GroupTags | None = None
    ) -> None:
        self._words, self._title, self._scheme = Words(lang), title, scheme
        self._section = _SECTIONS.get(scheme.unit)
        self._examples = Examples(pair_order, groups)
        self._changes = dict.fromkeys(CHANGES, 0)

    def add(self, pairs: Sequence[Pair]) -> None:
        """Add the pairs of one id. All that changed are listed."""
        for pair in pairs:
            self._changes[pair.change or "same"] += 1
            if pair.change != "same":
                self._examples.add(pair, pair_tags(pair), grave=True)

    def page(self, summary: Summary) -> Page:
        """The page of all the pairs that were added."""
        words, say = self._words, self._words.say
        names = {n: self._label(n).text for n in (*self._scheme.outcomes, "error", "absent")}
        changes: dict[str, str] = {change: say(f"statistics.change_{change}") for change in CHANGES}
        facets = {"change": Facet(say("statistics.change"), changes)}
        facets |= {side: Facet(say("page.in_run", run=side.upper()), names) for side in "ab"}
        overview: list[list[Block]] = []
        details: list[Block] = []
        if summary["rows"]:
            overview = [[self._changes_table(), *self._chart(summary)], [self._moves(summary)]]
            details = [*self._tables(summary), *group_blocks(words, summary)]
        return Page(
            lang=words.lang,
            summary=summary,
            title=self._title,
            headline=self._headline(),
            subtitle=self._conclusion(summary),
            warnings=self._warnings(summary),
            overview=overview,
            details=details,
            listing=self._examples.listing(
                say("statistics.examples"), facets | group_facets(summary), self._card
            ),
        )

    def show(self, terminal: Terminal, summary: Summary) -> None:
        """Print what got worse, the differences and the moves."""
        words, say = self._words, self._words.say
        for side, folder in summary["runs"].items():
            terminal.line((side.upper(), "bold"), ": ", folder)
        terminal.line(say("statistics.pairs", pairs=summary["pairs"], rows=summary["rows"]))
        for warning in self._warnings(summary):
            terminal.line((warning, "yellow"))
        if not summary["rows"]:
            return
        terminal.heading(self._headline())
        worse = self._examples.varied(lambda pair: pair.change == "worse", _WORSE_IN_THE_TERMINAL)
        for pair in worse:
            show_pair(terminal, pair, self._badges(pair))
        if more := self._changes["worse"] - len(worse):
            terminal.line((say("statistics.more_worse", count=more), "dim"), indent=2)
        for table in self._tables(summary, narrow=True):
            terminal.show(table)
        rows = summary["moves"].items()
        moves = [(n, a, b) for a, counts in rows for b, n in counts.items() if n and a != b]
        if moves:
            terminal.heading(say("statistics.moves"))
            terminal.table(
                (
                    [f"{self._label(a).text} → {self._label(b).text}", words.number(n)]
                    for n, a, b in sorted(moves, key=lambda move: -move[0])
                ),
                right=(1,),
            )

    def _label(self, outcome: str) -> Label:
        if outcome in ("error", "absent"):
            text = self._words.say("error" if outcome == "error" else "page.absent")
        elif self._section:
            text = label_of(self._words, f"{self._section}.{outcome}")
        else:
            return outcome_label(self._words, outcome)
        return Label(text, tone=tone_of(outcome))

    def _badges(self, pair: Pair) -> list[Label]:
        return [self._label(outcome) for outcome in outcomes_of(pair)]

    def _card(self, pair: Pair) -> Card:
        return pair_card(self._words, pair, self._badges(pair))

    def _headline(self) -> str:
        words, counts = self._words, self._changes
        compared = sum(counts.values()) - counts["error"] - counts["unpaired"]
        whole = words.counted("page.pairs", compared)
        told = [words.counted("page.moved", compared - counts["same"], whole=whole)]
        told += (words.counted(f"page.{c}", counts[c]) for c in ("worse", "better") if counts[c])
        return f"{told[0]}: {', '.join(told[1:])}" if told[1:] else told[0]

    def _conclusion(self, summary: Summary) -> str:
        words, say = self._words, self._words.say
        runs = f"A: {summary['runs']['a']}; B: {summary['runs']['b']}."
        if not summary["rows"]:
            return runs
        sure = ", ".join(
            f"{label} ({words.points(found['value'])})"
            for label, found in self._found(summary, (*self._scheme.figures, *self._scheme.scores))
            if found["p_holm"] < SIGNIFICANT
        )
        return f"{runs} {say('page.beyond_chance', figures=sure) if sure else say('page.chance')}"

    def _found(self, summary: Summary, paths: Iterable[str]) -> Iterator[tuple[str, Summary]]:
        """The difference in each figure that both runs measure and either counts."""
        for path in paths:
            try:
                found = figure_at(summary["differences"], path)
            except KeyError:  # An older comparison lacks the figures that came after it.
                continue
            if found["value"] is not None and (found["a"]["count"] or found["b"]["count"]):
                yield label_of(self._words, path), found

    def _tables(self, summary: Summary, narrow: bool = False) -> Iterator[Table]:
        say = self._words.say
        sections = {"differences": [*self._scheme.figures, *self._scheme.scores]}
        if sum(self._changes.values()) > summary["rows"] > 1:
            sections["answers"] = ANSWER_FIGURES
        counted = () if narrow else ("rose", "fell")
        header = (
            "",
            "A",
            "B",
            "B − A",
            "p",
            *(say(f"statistics.{n}") for n in ("p_holm", *counted)),
        )
        for name, paths in sections.items():
            rows: list[list[Cell]] = [
                [
                    label,
                    *(
                        Figure(own[s]["value"], "percent") if narrow else share(own[s])
                        for s in "ab"
                    ),
                    estimate(own, "points", strong=own["p_holm"] < SIGNIFICANT),
                    Figure(own["p"], "p"),
                    Figure(own["p_holm"], "p", strong=own["p_holm"] < SIGNIFICANT),
                    *(own[count] for count in counted),
                ]
                for label, own in self._found(summary, paths)
            ]
            if rows:
                note = say("statistics.how_to_read")
                yield Table(name, say(f"statistics.{name}"), header, rows, note)

    def _chart(self, summary: Summary) -> list[Block]:
        if not self._section:
            return []
        rates = summary["differences"][self._section]
        runs = {
            side.upper(): {self._section: {name: found[side] for name, found in rates.items()}}
            for side in "ab"
        }
        title = self._words.say("grade.outcomes")
        return [outcomes_chart(self._words, "outcomes", title, {"": runs})]

    def _changes_table(self) -> Table:
        say = self._words.say
        rows: list[list[Cell]] = [
            [
                Label(
                    say(f"statistics.change_{change}"),
                    tone=_TONES.get(change, "neutral"),
                    filter=None if change == "same" else {"change": change},
                ),
                count,
            ]
            for change, count in self._changes.items()
            if count
        ]
        return Table("changes", say("statistics.changes"), ("", say("page.count")), rows)

    def _moves(self, summary: Summary) -> Table:
        moves = summary["moves"]
        seen = [a for a in moves if any(moves[a].values()) or any(r[a] for r in moves.values())]
        rows: list[list[Cell]] = [
            [
                self._label(a),
                *(Figure(moves[a][b], filter=None if a == b else {"a": a, "b": b}) for b in seen),
            ]
            for a in seen
        ]
        header = ["A → B", *(self._label(name).text for name in seen)]
        return Table("moves", self._words.say("statistics.moves"), header, rows)

    def _warnings(self, summary: Summary) -> list[str]:
        say = self._words.say
        warnings = [] if summary["rows"] else [say("statistics.nothing_paired")]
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
