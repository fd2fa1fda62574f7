"""The tables of a grading's summary."""

from collections.abc import Mapping
from typing import Any

from lastro.grading.graded import OUTCOMES
from lastro.report.tables import Cell, Figure, Label, Table, rates_table, share
from lastro.report.tones import tone_of
from lastro.report.words import Words

_LISTED_MEASURES = ("omitted", "invented", "script_switch", "language_switch")


def outcomes_table(words: Words, summary: Mapping[str, Any]) -> Table:
    """Each outcome's share of the answers."""
    rates = (
        (Label(*_named(words, name), tone_of(name), {"outcome": name}), rate)
        for name, rate in summary["outcomes"].items()
    )
    return rates_table(words, "outcomes", words.say("grade.outcomes"), rates)


def measures_table(words: Words, summary: Mapping[str, Any]) -> Table:
    """The rates of accuracy and hallucination that apply to the run."""
    names = ["content_accuracy", "exact_match", "proxy_hallucination", "adjusted_hallucination"]
    names += ["omitted", "invented"] if summary["fields"] or summary["invented"]["n"] else []
    if not summary["fields"] or summary["script_switch"]["count"]:
        names += ["script_switch", "language_switch"]
    filters = {name: {"measure": name} for name in _LISTED_MEASURES}
    rates = ((Label(*_named(words, n), filter=filters.get(n)), summary[n]) for n in names)
    return rates_table(words, "measures", words.say("grade.measures"), rates)


def _named(words: Words, name: str) -> tuple[str, str]:
    return words.say(f"grade.{name}"), words.say(f"grade.{name}_means")


def reasons_table(words: Words, summary: Mapping[str, Any]) -> Table:
    """How often each reason was given."""
    rows = [
        (Label(words.say(f"reasons.{reason}"), filter={"reason": reason}), count)
        for reason, count in summary["reasons"].items()
        if reason != "identical"
    ]
    return Table("reasons", words.say("page.reasons"), ("", words.say("page.count")), rows)


def fields_table(words: Words, summary: Mapping[str, Any]) -> Table:
    """Each field's accuracies, and its count of each outcome."""
    rates, apart = ("exact_match", "content_accuracy"), ("omitted", "invented")
    rows: list[list[Cell]] = [
        [
            Label(field, filter={"field": field}),
            *(share(own[name]) for name in rates),
            *(
                Figure(rate["count"], filter={"field": field, "outcome": name})
                for name, rate in own["outcomes"].items()
            ),
            *(Figure(own[n]["count"], filter={"field": field, "measure": n}) for n in apart),
        ]
        for field, own in summary["fields"].items()
    ]
    header = ["", *(words.say(f"grade.{name}") for name in (*rates, *OUTCOMES, *apart))]
    return Table("fields", words.say("grade.fields"), header, rows)


def narrow_fields_table(words: Words, summary: Mapping[str, Any]) -> Table:
    """The fields' table for a terminal, where the accuracies stand for exact and variant."""
    misses = OUTCOMES[2:]
    rows = [
        [
            field,
            *(Figure(own[n]["value"], "percent") for n in ("exact_match", "content_accuracy")),
            *(own["outcomes"][outcome]["count"] for outcome in misses),
        ]
        for field, own in summary["fields"].items()
    ]
    header = ["", *(words.say(f"grade.{name}") for name in ("literal", "content", *misses))]
    return Table("fields", words.say("grade.fields"), header, rows)
