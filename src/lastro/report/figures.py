"""Name and find the figures of a summary, for the tables that several commands share."""

from collections.abc import Mapping
from functools import reduce
from operator import getitem
from typing import Any

from lastro.report.words import Words
from lastro.results.types import VERDICTS

# For each command: the figure that counts its items, and the rates shown for each group.
_HEADLINES = {
    "check": ("claims", [f"verdicts.{verdict}" for verdict in VERDICTS]),
    "grade": (
        "graded",
        ["content_accuracy", "exact_match", "adjusted_hallucination", "outcomes.abstained"],
    ),
}
# The file of messages that names the members of each section.
_MESSAGES = {"verdicts": "report", "findings": "kinds", "outcomes": "grade", "": "grade"}
_MOST_IDS_TOLD = 8


def headlines(command: str) -> tuple[str, list[str]]:
    return _HEADLINES[command]


def figure_at(summary: Mapping[str, Any], path: str) -> Any:
    return reduce(getitem, path.split("."), summary)


def label_of(words: Words, path: str) -> str:
    section, _, name = path.rpartition(".")
    return words.say(f"{_MESSAGES[section]}.{name}")


def unpaired_notes(words: Words, summary: Mapping[str, Any], file: str, *sides: str) -> list[str]:
    """A sentence for each side of a join that has ids of its own."""
    notes = []
    for side in sides:
        if count := summary.get(side, {}).get("count"):
            ids = ", ".join(map(str, summary[side]["ids"][:_MOST_IDS_TOLD]))
            more = "…" if count > _MOST_IDS_TOLD else ""
            notes.append(words.say(f"{file}.{side}", count=count, ids=ids + more))
    return notes
