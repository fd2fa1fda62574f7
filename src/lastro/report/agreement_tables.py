"""The tables of `lastro agree`."""

from collections.abc import Iterator, Mapping
from typing import Any

from lastro.agreement.accuracy import OPEN, UNLABELLED
from lastro.agreement.questions import QUESTIONS, SYSTEMS, System
from lastro.report.agreement_cards import LabelNames, as_title
from lastro.report.tables import Cell, Figure, Label, Table, Unit, estimate
from lastro.report.words import Words

_MOST_ROWS = 200


def fault_rate(corrected: Mapping[str, Any]) -> Any:
    """The corrected rate of faults: unsupported claims, or wrong and partial answers."""
    return corrected.get("unsupported") or corrected.get("hallucination")


class AgreementTables:
    """The tables of a summary's figures."""

    def __init__(self, words: Words, summary: Mapping[str, Any]) -> None:
        self._words, self._summary = words, summary
        self._kind: str = summary["labelled"]
        self._names = LabelNames(words, self._kind)

    def between(self) -> Table:
        """Alpha, kappa and raw agreement among the reviewers."""
        say, raw = self._say, self._summary["raw_agreement"]
        rows: list[list[Cell]] = [
            [say(name), found["n"], self._figure(found, "decimal")]
            for name in ("krippendorff_alpha", "cohen_kappa")
            if (found := self._summary[name])["reason"] != "several_pairs"
        ]
        rows.append([say("raw_agreement"), raw["n"], estimate(raw, "percent")])
        header = ["", say("items"), say("value")]
        return self._table("agreement", say("between"), header, rows, say("between_note"))

    def pairs(self) -> Table:
        """Each pair's agreement. Of two reviewers, the one pair is in `between` already."""
        say = self._say
        pairs = [(a, b, p) for a, own in self._summary["pairs"].items() for b, p in own.items()]
        rows: list[list[Cell]] = [
            [
                say("pair", a=a, b=b),
                pair["raw_agreement"]["n"],
                estimate(pair["raw_agreement"], "percent"),
                self._figure(pair["cohen_kappa"], "decimal"),
            ]
            for a, b, pair in sorted(pairs, key=lambda found: -found[2]["raw_agreement"]["n"])
            if len(pairs) > 1
        ]
        header = ["", say("items"), say("raw_agreement"), say("cohen_kappa")]
        return self._cut("pairs", header, rows)

    def who_saw(self) -> Table:
        """How many items each reviewer labelled."""
        seen = self._summary["reviewers"]
        rows: list[list[Cell]] = [[name, items] for name, items in seen.items()]
        return self._cut("who_saw", [self._say("reviewer"), self._say("items")], rows)

    def label_counts(self) -> Table:
        """How often each label was given."""
        counts = self._summary["label_counts"].items()
        rows: list[list[Cell]] = [[self._names.label(label), times] for label, times in counts]
        return self._cut("label_counts", [self._say("label"), self._say("times")], rows)

    def corrected(self) -> Table:
        """Each label's share of the run, by Lastro's verdicts and by the people's labels."""
        say, note = self._say, self._say("corrected_note")
        rows: list[list[Cell]] = [
            [
                self._names.label(label),
                Figure(rate["uncorrected"], "percent"),
                self._figure(rate, "percent"),
            ]
            for label, rate in self._summary["corrected"].items()
        ]
        if matched := self._matched():
            share = matched / self._summary["results"]
            rest = max(0.0, self._summary["corrected"]["undecided"]["uncorrected"] - share)
            rows[-1][1] = Figure(rest, "percent")
            name = self._names.verdict("lastro", "matched")
            rows.insert(1, [name, Figure(share, "percent"), say("only_lastros")])
        if fault_rate(self._summary["corrected"])["undecided"]:
            note += " " + say("undecided_note")
        header = ["", say("by_lastro"), say("by_people")]
        return self._table("corrected", say("corrected"), header, rows, note)

    def conditions(self) -> Table:
        """The rate of faults in each condition of an experiment."""
        say, systems = self._say, self._summary.get("conditions", {})
        rows: list[list[Cell]] = []
        for system, conditions in systems.items():
            for condition, rates in conditions.items():
                name, rate = f"{system} · {condition}", fault_rate(rates)
                rows.append(
                    [
                        name if len(systems) > 1 else condition,
                        rate["labelled"],
                        Figure(rate["uncorrected"], "percent"),
                        self._figure(rate, "percent"),
                        Figure(rate.get("undecided"), "percent"),
                    ]
                )
        header = ["", *map(say, ("decided", "by_lastro", "by_people", "label_undecided"))]
        note = say("conditions_note") if rows else ""
        return self._table("conditions", say("conditions"), header, rows, note)

    def against(self) -> Table:
        """Lastro and the paper's metric, each against the people."""
        say = self._say
        systems = [self._summary[system] for system in SYSTEMS]
        rows: list[list[Cell]] = [
            [say("agreement"), *(self._figure(own["agreement"], "percent") for own in systems)]
        ]
        units: dict[str, Unit] = {"precision": "percent", "recall": "percent"}
        for name in (*units, "cohen_kappa"):
            figures = (self._figure(s["faults"][name], units.get(name, "decimal")) for s in systems)
            rows.append([say(f"fault_{name}"), *figures])
        note = " ".join([say("against_note"), *self.caveats()])
        header = ["", *map(self._names.system, SYSTEMS)]
        return self._table("against-people", say("against"), header, rows, note)

    def caveats(self) -> Iterator[str]:
        """Sentences on what `against` leaves out, and on how it counts `matched`."""
        if undecided := self._summary["lastro"]["agreement"].get("undecided"):
            yield self._say("among_decided", share=self._words.percent(undecided))
        if matched := self._matched():
            yield self._say("matched_note", count=matched, name=self._words.say("matched"))

    def _matched(self) -> int:
        return round(sum(self._summary["lastro"]["confusion"].get("matched", {}).values()))

    def per_verdict(self, system: System) -> Table:
        """The precision and recall of each of a system's verdicts."""
        say, own = self._say, self._summary[system]
        rows: list[list[Cell]] = [
            [
                self._names.verdict(system, verdict),
                sum(own["confusion_in_sample"][verdict].values()),
                own["confusion_in_sample"][verdict][OPEN],
                *(self._figure(rates[name], "percent") for name in ("precision", "recall")),
            ]
            for verdict, rates in own["verdicts"].items()
            if any(own["confusion"][verdict].values())
        ]
        title = say("per_verdict", system=self._names.system(system))
        header = ["", *map(say, ("labelled", "label_undecided", "precision", "recall"))]
        return self._table(f"{system}-verdicts", title, header, rows, say("per_verdict_note"))

    def confusion(self, system: System) -> Table:
        """The run's results by a system's verdict and the people's label."""
        question, matrix = QUESTIONS[self._kind], self._summary[system]["confusion"]
        others = (c for c in (OPEN, UNLABELLED) if any(row[c] for row in matrix.values()))
        columns = [*question.labels, *others]

        def count(verdict: str, label: str) -> Figure:
            agrees = label in question.verdicts[system][verdict]
            is_listed = system == "lastro" and not agrees and label in question.labels
            examples = {"lastro": verdict, "people": label} if is_listed else None
            return Figure(round(matrix[verdict][label]), filter=examples, strong=agrees)

        rows: list[list[Cell]] = [
            [self._names.verdict(system, verdict), *(count(verdict, label) for label in columns)]
            for verdict, row in matrix.items()
            if any(row.values())
        ]
        title = self._say("confusion", system=self._names.system(system))
        header = ["", *(self._names.label(label).text for label in columns)]
        return self._table(f"{system}-confusion", title, header, rows, self._say("confusion_note"))

    def relations(self) -> Table:
        """Agreement on each relation that was labelled apart."""
        say = self._say
        rows: list[list[Cell]] = [
            [
                Label(self._words.say(name)),
                own["items"],
                self._figure(own["krippendorff_alpha"], "decimal"),
                *(self._figure(own[system]["agreement"], "percent") for system in SYSTEMS),
            ]
            for name, own in self._summary.get("relations", {}).items()
            if own["items"]
        ]
        agrees = (say("agrees", system=self._names.system(system)) for system in SYSTEMS)
        header = ["", say("items"), say("krippendorff_alpha"), *agrees]
        note = say("relations_note") if rows else ""
        return self._table("relations", say("relations"), header, rows, note)

    def _figure(self, found: Mapping[str, Any], unit: Unit) -> Cell:
        """For an undefined figure, its reason."""
        return self._say(found["reason"]) if found["reason"] else estimate(found, unit)

    def _cut(self, name: str, header: list[str], rows: list[list[Cell]]) -> Table:
        more = len(rows) - _MOST_ROWS
        note = self._words.say("statistics.more_in_summary", count=more) if more > 0 else ""
        return self._table(name.replace("_", "-"), self._say(name), header, rows[:_MOST_ROWS], note)

    def _table(
        self, name: str, title: str, header: list[str], rows: list[list[Cell]], note: str
    ) -> Table:
        """A reason among the figures becomes a dash, which the note explains."""
        reasons = dict.fromkeys(cell for row in rows for cell in row[1:] if isinstance(cell, str))
        if reasons:
            note = f"{note} {self._say('dash', reasons='; '.join(reasons))}".strip()
        dashed = [
            [row[0], *(Figure(None) if isinstance(c, str) else c for c in row[1:])] for row in rows
        ]
        return Table(name, as_title(title), header, dashed, note)

    def _say(self, key: str, **values: object) -> str:
        return self._words.say(f"agree.{key}", **values)
