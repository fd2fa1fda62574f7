"""A question, and what it is made from."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import msgspec

from lastro.documents.document import Document
from lastro.facts.types import FactKind
from lastro.reading.mentions import Mention

FORMAT_VERSION = 1

AnswerKind = FactKind | Literal["outcome", "thesis"]
# A sentence that holds the gold may speak of the same thing, or of another.
Relevance = Literal["same", "other", "unclear"]
# Why a candidate is dropped.
Fault = Literal["ambiguous", "gives_away", "coincides", "unreadable"]


class BuiltQuestion(msgspec.Struct, frozen=True):
    """A row of a question set."""

    id: str
    question: str
    gold: str
    source: str
    citations: tuple[str, ...]
    language: str
    kind: AnswerKind
    worded_by: str = "template"
    format_version: int = FORMAT_VERSION


class Candidate(NamedTuple):
    """A question that has yet to pass the checks."""

    question: str
    gold: str
    kind: AnswerKind
    # The sentence that it was read from.
    sentence: str
    # What it asks about. Two candidates with one topic are the same question.
    topic: tuple[str, ...]
    # Phrases that any wording of it must keep: its subject and its period, or its decision.
    names: tuple[str, ...]
    # What a sentence is about, given the mentions in it that match the gold.
    relevance: Callable[[Sequence[Mention]], Relevance] = lambda held: "same"
    # The document has another answer to it.
    ambiguous: bool = False
    # Those of a lower rank are asked first.
    rank: int = 0
    # The sentences that answer it, where they are not simply those that hold the gold.
    citations: tuple[str, ...] = ()


class Source(NamedTuple):
    """A document and its candidates. `name` is what `lastro check` finds it by."""

    name: str
    # A record of an index has its ementa, its ruling and its whole text.
    texts: list[Document]
    candidates: list[Candidate]
