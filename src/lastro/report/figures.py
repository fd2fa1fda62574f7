"""Name and find the figures of a summary, for the tables that several commands share."""

from collections.abc import Mapping
from functools import reduce
from operator import getitem
from typing import Any

from lastro.grading.graded import MEASURES
from lastro.report.words import Words
from lastro.results.types import VERDICTS

# For each command or protocol, the rates that are shown for each group.
_HEADLINES = {
    "check": [f"verdicts.{verdict}" for verdict in VERDICTS],
    "grade": ["content_accuracy", "exact_match", "adjusted_hallucination", "outcomes.abstained"],
    "cite": ["replies.correct", "citation_precision", "citation_recall", "verdicts.unsupported"],
    "withhold": ["hallucination", "over_abstention", "control.replies.correct"],
    "distract": [
        "content_accuracy",
        "replies.abstained",
        "adjusted_hallucination",
        "script_switch",
    ],
}
# For each command, the figure that counts its items.
_SIZES = {"check": "claims", "grade": "graded", "run": "rows", "compare": "pairs"}
# The file of messages that names the members of each section.
_MESSAGES = {
    "verdicts": "report",
    "answers": "report",
    "findings": "kinds",
    "outcomes": "grade",
    "replies": "run",
}
_MOST_IDS_TOLD = 8


def headline_figures(summary: Mapping[str, Any]) -> tuple[str, list[str]]:
    """The name of the figure that counts a run's items, and the paths of its main rates."""
    subject = summary.get("protocol") or summary.get("compared") or summary["command"]
    return _SIZES[summary["command"]], _HEADLINES[subject]


def figure_at(summary: Mapping[str, Any], path: str) -> Any:
    """The figure that a dotted path names."""
    return reduce(getitem, path.split("."), summary)


def label_of(words: Words, path: str) -> str:
    """A figure's name in the reader's language."""
    if path.startswith("control."):
        return f"{words.say('run.condition_intact')}: {label_of(words, path.partition('.')[2])}"
    if path == "answers.passed":
        return words.say("statistics.passed")
    section, _, name = path.rpartition(".")
    file = _MESSAGES[section] if section else "grade" if name in MEASURES else "run"
    return words.say(f"{file}.{name}")


def unpaired_notes(words: Words, summary: Mapping[str, Any], file: str, *sides: str) -> list[str]:
    """A sentence for each side of a join that has ids of its own."""
    notes = []
    for side in sides:
        if count := summary.get(side, {}).get("count"):
            ids = ", ".join(map(str, summary[side]["ids"][:_MOST_IDS_TOLD]))
            more = "…" if count > _MOST_IDS_TOLD else ""
            notes.append(words.say(f"{file}.{side}", count=count, ids=ids + more))
    return notes
