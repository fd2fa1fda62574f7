"""A question, and what it is made from."""

from typing import Literal, NamedTuple

import msgspec

from lastro.facts.types import FactKind

FORMAT_VERSION = 1

# Why a candidate is dropped.
Fault = Literal["ambiguous", "gives_away", "coincides", "unreadable"]


class Question(msgspec.Struct, frozen=True):
    id: str
    question: str
    gold: str
    source: str
    citations: tuple[str, ...]
    language: str
    kind: FactKind
    worded_by: str = "template"
    format_version: int = FORMAT_VERSION


class Candidate(NamedTuple):
    """A question that has yet to pass the checks."""

    question: str
    gold: str
    kind: FactKind
    # The sentences known to state it, the one that it was read from first.
    sentences: tuple[str, ...]
    # What it asks about. Two candidates with one topic are the same question.
    topic: tuple[str, ...]
    # Phrases that any wording of it must keep: its subject and its period, or its decision.
    names: tuple[str, ...]
    # Any other sentence with the gold speaks of the same thing if it has this pattern, folded.
    cue: str = ""
    # The document has another answer to it.
    ambiguous: bool = False
