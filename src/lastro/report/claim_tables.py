"""The tables of a check's summary."""

from collections.abc import Mapping
from typing import Any

from lastro.report.tables import Label, Table, rates_table, share
from lastro.report.tones import tone_of, tone_of_finding
from lastro.report.words import Words
from lastro.results.types import FAULT_KINDS, RELATIONS


def answers_table(words: Words, summary: Mapping[str, Any]) -> Table:
    """Whole answers by verdict; no rows if each is one claim, or the run is of one document."""
    say = words.say
    has_answers = summary["claims"] > summary["rows"] > 1
    rates = summary.get("answers", {}).items() if has_answers else ()
    # `passed` is for gates. Shown here, it would count `matched` as approval.
    labelled = (
        (Label(say(name), tone=tone_of(name)), rate) for name, rate in rates if name != "passed"
    )
    return rates_table(words, "answers", say("page.whole_answers"), labelled)


def verdicts_table(words: Words, summary: Mapping[str, Any]) -> Table:
    """Each verdict's share of the claims."""
    say = words.say
    rates = (
        (Label(say(name), say(f"{name}_means"), tone_of(name), {"verdict": name}), rate)
        for name, rate in summary["verdicts"].items()
    )
    return rates_table(words, "verdicts", say("verdicts"), rates)


def faults_table(words: Words, summary: Mapping[str, Any], coded: bool = False) -> Table:
    """Each fault's share of the claims. `coded` notes its name for a gate, not its meaning."""
    rates = _findings(words, summary, True, coded)
    is_whole = not summary.get("coverage", {}).get("pages_unread")
    note = words.say("page.several_faults") if rates else words.say("no_findings") * is_whole
    return rates_table(words, "faults", words.say("page.faults"), rates, note)


def notes_table(words: Words, summary: Mapping[str, Any], coded: bool = False) -> Table:
    """The share of claims with each finding that is no fault."""
    rates = _findings(words, summary, False, coded)
    return rates_table(words, "notes", words.say("page.notes"), rates)


def _findings(
    words: Words, summary: Mapping[str, Any], fault: bool, coded: bool
) -> list[tuple[Label, Any]]:
    """The faults, or the other findings; the commonest first."""
    closed = summary.get("signature", {}).get("settings", {}).get("closed")
    faults = FAULT_KINDS | {"unknown_decision"} if closed else FAULT_KINDS
    found = []
    for kind, rate in summary["findings"].items():
        if rate["count"] and (kind in faults) == fault:
            tone = tone_of_finding(kind, fault)
            note = kind if coded else words.say(f"meanings.{kind}")
            found.append((Label(words.say(f"kinds.{kind}"), note, tone, {"finding": kind}), rate))
    return sorted(found, key=lambda entry: -entry[1]["count"])


def numbers_table(words: Words, summary: Mapping[str, Any]) -> Table:
    """The strict rates of numeric evidence, pooled and per answer."""
    say, numeric = words.say, summary["numeric_evidence"]
    rows = [
        (say(name), numeric[name]["n"], share(numeric[name]), share(numeric["per_answer"][name]))
        for name in RELATIONS
        if numeric[name]["n"]
    ]
    header = ("", say("numbers"), say("pooled"), say("per_answer"))
    return Table("numbers", say("numeric_evidence"), header, rows)


def judge_table(words: Words, summary: Mapping[str, Any]) -> Table:
    """Each ruling's share of the judged claims; no rows if there was no judge."""
    rates = (
        (Label(words.say(f"page.judge_{name}"), filter={"meaning": name}), rate)
        for name, rate in summary.get("judge", {}).items()
        if rate["count"]
    )
    return rates_table(words, "judge", words.say("page.judge"), rates)
