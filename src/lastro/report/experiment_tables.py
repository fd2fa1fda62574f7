"""The tables and charts of each protocol of `lastro run`."""

from collections.abc import Mapping, Sequence
from typing import Any

from lastro.languages import table as language_table
from lastro.report.charts import StackedChart
from lastro.report.claim_tables import faults_table, verdicts_table
from lastro.report.figures import figure_at
from lastro.report.pages import Block
from lastro.report.tables import Cell, Figure, Filter, Label, Table, rates_table, share
from lastro.report.tones import Tone, tone_of
from lastro.report.words import Words

Figures = Mapping[str, Any]

OUTCOMES = (
    "correct", "answered", "partial", "wrong", "hallucinated", "echoed", "no_figure", "undecided",
    "abstained", "broken_format",
)  # fmt: skip
_TONES: dict[str, Tone] = {
    "correct": "good",
    "answered": "matched",
    "hallucinated": "bad",
    "no_figure": "doubt",
    "echoed": "matched",
    "broken_format": "matched",
}
_CITE = ("citation_precision", "citation_recall", "claim_f1")
_RELATIONS = ("claim_source", "citation_source", "claim_citation")
_DISTRACT = {
    "content_accuracy": {"reply": "correct"},
    "outcomes.abstained": {"reply": "abstained"},
    "proxy_hallucination": None,
    "paper_adjusted_hallucination": None,
    "adjusted_hallucination": None,
    "script_switch": {"measure": "script_switch"},
}


def outcome_label(words: Words, name: str, filter: Filter | None = None) -> Label:
    return Label(words.say(f"run.{name}"), tone=_TONES.get(name) or tone_of(name), filter=filter)


def condition_name(words: Words, name: str) -> str:
    """A user's own condition keeps its name."""
    names = language_table(words.lang, "messages/run")
    code = name.removesuffix("-undeclared")
    if code != name and f"condition_{code}" in names:
        return words.say("run.undeclared", sentence=names[f"condition_{code}"])
    return str(names.get(f"condition_{name}", name))


def replies_chart(words: Words, summary: Figures) -> StackedChart:
    panels: dict[str, dict[str, Figures]] = {}
    for system, own in summary["systems"].items():
        if "conditions" in own:
            rows = {name: each["replies"] for name, each in own["conditions"].items()}
        elif "control" in own:
            rows = {"withheld": own["replies"], "intact": own["control"]["replies"]}
        else:
            panels.setdefault("", {})[system] = own["replies"]
            continue
        panels[system] = {condition_name(words, name): rates for name, rates in rows.items()}
    every = [rates for rows in panels.values() for rates in rows.values()]
    seen = {name for rates in every for name, rate in rates.items() if rate["count"]}
    names = [name for name in OUTCOMES if name in seen]
    counts = {
        panel: {
            row: [rates[name]["count"] if name in rates else 0 for name in names]
            for row, rates in rows.items()
        }
        for panel, rows in panels.items()
    }
    labels = [outcome_label(words, name) for name in names]
    if "hallucinated" in names and "wrong" in names:
        labels[names.index("wrong")] = Label(words.say("run.wrong"), tone="partial")
    return StackedChart("replies", words.say("run.chart"), labels, counts)


def cite_blocks(words: Words, summary: Figures) -> list[Block]:
    checked = [verdicts_table(words, summary), faults_table(words, summary)]
    return [_by_system(words, summary, "cite", _cite_rows(summary, "", {})), *checked]


def withhold_blocks(words: Words, summary: Figures) -> list[Block]:
    withheld, intact = {"condition": "withheld"}, {"condition": "intact"}
    kinds = [
        (Label(words.say(f"run.{name}"), tone="bad", filter={"kind": name}), rate)
        for name, rate in summary["hallucination_kinds"].items()
    ]
    rows: dict[str, Filter | None] = {
        "hallucination": withheld | {"reply": "hallucinated"},
        "replies.abstained": withheld | {"reply": "abstained"},
        "replies.broken_format": withheld | {"reply": "broken_format"},
        "over_abstention": intact | {"reply": "abstained"},
    }
    if len(summary["systems"]) > 1:
        rows |= {f"hallucination_kinds.{k}": {"kind": k} for k in summary["hallucination_kinds"]}
    return [
        _by_system(words, summary, "withhold", rows),
        rates_table(words, "kinds", words.say("run.kinds"), kinds, words.say("run.kinds_note")),
        _by_system(words, summary, "control", _cite_rows(summary["control"], "control.", intact)),
    ]


def distract_blocks(words: Words, summary: Figures) -> list[Block]:
    blocks: list[Block] = []
    for at, (system, own) in enumerate(summary["systems"].items(), 1):
        rates: list[Sequence[Cell]] = []
        changes: list[Sequence[Cell]] = []
        for name, each in own["conditions"].items():
            where = {"system": system, "condition": name}
            label = Label(condition_name(words, name), filter=where)
            shares = [
                share(figure_at(each, path), f and where | f) for path, f in _DISTRACT.items()
            ]
            broken = each["replies"]["broken_format"]["count"]
            rates.append([label, each["graded"], *shares, each["errors"] + broken])
            if against := each.get("against_clean"):
                changes.append([label, *map(_change, against.values())])
        header = ["", "n", *(_name(words, path) for path in _DISTRACT), words.say("run.left_out")]
        title, note = words.say("run.conditions", system=system), words.say("run.conditions_note")
        blocks.append(Table(f"conditions-{at}", title, header, rates, note))
        measures = ("correct", "abstained", "proxy_hallucination", "adjusted_hallucination")
        header = ["", *(_name(words, name) for name in measures), words.say("run.p")]
        tests = [
            e["against_clean"]["correct"]
            for e in own["conditions"].values()
            if "against_clean" in e
        ]
        changes = [
            [*row, Figure(test["p_holm"], "p")] for row, test in zip(changes, tests, strict=True)
        ]
        title, note = words.say("run.against_clean", system=system), words.say("run.paired_note")
        blocks.append(Table(f"against-clean-{at}", title, header, changes, note))
    return blocks


def _cite_rows(figures: Figures, prefix: str, where: Filter) -> dict[str, Filter | None]:
    replies = [name for name, rate in figures["replies"].items() if rate["count"]]
    rows: dict[str, Filter | None] = {f"replies.{n}": {**where, "reply": n} for n in replies}
    rows |= {name: None for name in _CITE if figures[name]["n"]}
    rows |= {f"numeric_evidence.{name}": None for name in _RELATIONS}
    return {prefix + path: filter for path, filter in rows.items()}


def _by_system(
    words: Words, summary: Figures, name: str, paths: Mapping[str, Filter | None]
) -> Table:
    systems = summary["systems"]
    rows: list[Sequence[Cell]] = [
        [
            _name(words, path),
            *(
                share(figure_at(own, path), filter and {"system": system, **filter})
                for system, own in systems.items()
            ),
        ]
        for path, filter in paths.items()
    ]
    if len(systems) > 1 and name != "control":
        later = [_change(own["right_against_first"]) for own in list(systems.values())[1:]]
        rows.append([words.say("run.against_first"), Figure(None), *later])
    return Table(name, words.say(f"run.table_{name}"), ["", *systems], rows)


def _name(words: Words, path: str) -> str:
    return words.say(f"run.{path.rpartition('.')[2]}")


def _change(change: Figures) -> Figure:
    p = change["p"] if change["p_holm"] is None else change["p_holm"]
    return Figure(change["value"], "points", change["low"], change["high"], strong=(p or 1) < 0.05)
