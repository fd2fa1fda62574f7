"""The tables and charts of each protocol of `lastro run`."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from lastro.languages import table as language_table
from lastro.report.charts import StackedChart
from lastro.report.claim_tables import faults_table, verdicts_table
from lastro.report.figures import figure_at, label_of
from lastro.report.pages import Block
from lastro.report.tables import Cell, Figure, Filter, Label, Table, rates_table, share
from lastro.report.tones import Tone, tone_of
from lastro.report.words import Words
from lastro.results.types import FAULT_KINDS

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
# The columns of `distract`'s two tables, each with the examples that it opens.
_AS_IN_THE_PAPER: dict[str, Filter | None] = {
    "string_accuracy": None,
    "outcomes.abstained": {"reply": "abstained"},
    "proxy_hallucination": None,
    "script_switch": {"measure": "script_switch"},
    "paper_adjusted_hallucination": None,
}
_BY_CONTENT: dict[str, Filter | None] = {
    "content_accuracy": {"reply": "correct"},
    "adjusted_hallucination": None,
    "other_script": None,
    "truncated": None,
}
_CHANGES = ("correct", "abstained", "proxy_hallucination", "adjusted_hallucination")
_AGAINST_FIRST = "_against_first"


def outcome_label(words: Words, name: str, filter: Filter | None = None) -> Label:
    """Return the label of a reply's outcome, in its tone."""
    return Label(words.say(f"run.{name}"), tone=_TONES.get(name) or tone_of(name), filter=filter)


def condition_name(words: Words, name: str) -> str:
    """A user's own condition keeps its name."""
    names = language_table(words.lang, "messages/run")
    code, _, form = name.partition("-")
    if form in ("undeclared", "long") and f"condition_{code}" in names:
        return words.say(f"run.{form}", sentence=names[f"condition_{code}"])
    return str(names.get(f"condition_{name}", name))


def replies_chart(words: Words, summary: Figures) -> StackedChart:
    """Return the chart of outcomes, by system and condition."""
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
    """Each system's answers and citations, and then its claims' verdicts and faults."""
    blocks: list[Block] = [_by_system(words, summary, "cite", _cite_rows(summary, "", {}))]
    blocks += _against_first(words, summary)
    if len(summary["systems"]) == 1:
        return [*blocks, verdicts_table(words, summary), faults_table(words, summary)]
    faults = [n for n, rate in summary["findings"].items() if rate["count"] and n in FAULT_KINDS]
    rows: dict[str, Filter | None] = {f"verdicts.{n}": {"verdict": n} for n in summary["verdicts"]}
    rows |= {f"findings.{name}": {"finding": name} for name in faults}
    return [*blocks, _by_system(words, summary, "claims", rows)]


def withhold_blocks(words: Words, summary: Figures) -> list[Block]:
    """Each system's rate and outcomes with the answer removed, their kinds, and the control."""
    withheld, intact = {"condition": "withheld"}, {"condition": "intact"}
    rows: dict[str, Filter | None] = {"hallucination": withheld | {"reply": "hallucinated"}}
    rows |= {f"replies.{name}": withheld | {"reply": name} for name in summary["replies"]}
    rows["over_abstention"] = intact | {"reply": "abstained"}
    kinds = summary["hallucination_kinds"]
    note = words.say("run.kinds_note")
    if len(summary["systems"]) > 1:
        paths = {f"hallucination_kinds.{name}": {"kind": name} for name in kinds}
        by_kind = replace(_by_system(words, summary, "kinds", paths), note=note)
    else:
        labels = (Label(words.say(f"run.{n}"), tone="bad", filter={"kind": n}) for n in kinds)
        rates = zip(labels, kinds.values(), strict=True)
        by_kind = rates_table(words, "kinds", words.say("run.kinds"), rates, note)
    return [
        replace(_by_system(words, summary, "withhold", rows), note=words.say("run.withhold_note")),
        *_against_first(words, summary),
        by_kind,
        _by_system(words, summary, "control", _cite_rows(summary["control"], "control.", intact)),
    ]


def distract_blocks(words: Words, summary: Figures) -> list[Block]:
    """For each system: the paper's rates, ours, and the changes from clean."""
    blocks: list[Block] = []
    for at, (system, own) in enumerate(summary["systems"].items(), 1):
        conditions = {name: _with_both_switches(each) for name, each in own["conditions"].items()}
        rows: dict[str, list[Sequence[Cell]]] = {"paper": [], "conditions": [], "against_clean": []}
        for name, each in conditions.items():
            where = {"system": system, "condition": name}
            label = Label(condition_name(words, name), filter=where)
            papers, ours = (
                [_share_at(each, path, f and {**where, **f}) for path, f in columns.items()]
                for columns in (_AS_IN_THE_PAPER, _BY_CONTENT)
            )
            p = each.get("paper_mcnemar", {}).get("proxy_hallucination", {}).get("p")
            rows["paper"].append([label, *papers, Figure(p, "p")])
            left_out = each["errors"] + each["replies"]["broken_format"]["count"]
            rows["conditions"].append([label, each["graded"], *ours, left_out])
            if against := each.get("against_clean"):
                p = against["correct"]["p_holm"]
                changes = (_change(against[measure]) for measure in _CHANGES)
                rows["against_clean"].append([label, *changes, Figure(p, "p")])
        columns = {
            "paper": [*_AS_IN_THE_PAPER, "p_proxy"],
            "conditions": ["n", *_BY_CONTENT, "left_out"],
            "against_clean": [*_CHANGES, "p"],
        }
        blocks += (
            Table(
                f"{name.replace('_', '-')}-{at}",
                words.say(f"run.{name}", system=system),
                ["", *(_name(words, path) for path in paths)],
                rows[name],
                words.say(f"run.{name}_note"),
            )
            for name, paths in columns.items()
        )
    return [*blocks, *_against_first(words, summary)]


def _with_both_switches(figures: Figures) -> Figures:
    """A run that was stored with one rate of switches has ours, under the paper's name."""
    if "other_script" in figures:
        return figures
    rest = {name: own for name, own in figures.items() if name != "script_switch"}
    return {**rest, "other_script": figures["script_switch"]}


def _share_at(figures: Figures, path: str, filter: Filter | None) -> Figure:
    is_there = path.partition(".")[0] in figures
    return share(figure_at(figures, path), filter) if is_there else Figure(None)


def _against_first(words: Words, summary: Figures) -> list[Block]:
    (first, _), *later = summary["systems"].items()
    names = {"right": "right_in_withhold"} if summary["protocol"] == "withhold" else {}
    rows: list[Sequence[Cell]] = [
        [
            system,
            _name(words, names.get(measure, measure)),
            _change(change),
            Figure(change["p"] if change["p_holm"] is None else change["p_holm"], "p"),
        ]
        for system, own in later
        for name, change in own.items()
        if (measure := name.removesuffix(_AGAINST_FIRST)) != name and change["value"] is not None
    ]
    title, note = words.say("run.against_first", system=first), words.say("run.against_first_note")
    header = [words.say("run.system"), "", words.say("run.change"), "p"]
    return [Table("against-first", title, header, rows, note)] if rows else []


def _cite_rows(figures: Figures, prefix: str, where: Filter) -> dict[str, Filter | None]:
    # Replies are `answered` only where there is no gold, and then are neither right nor wrong.
    unused = () if figures["replies"]["answered"]["count"] else ("answered",)
    replies = [name for name in figures["replies"] if name not in unused]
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
    return Table(name, words.say(f"run.table_{name}"), ["", *systems], rows)


def _name(words: Words, path: str) -> str:
    if path.startswith(("verdicts.", "findings.")):
        return label_of(words, path)
    return words.say(f"run.{path.rpartition('.')[2]}")


def _change(change: Figures) -> Figure:
    p = change["p"] if change["p_holm"] is None else change["p_holm"]
    return Figure(change["value"], "points", change["low"], change["high"], strong=(p or 1) < 0.05)
