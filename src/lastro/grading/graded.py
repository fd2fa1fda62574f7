"""What `lastro grade` returns, and which of the summary's figures count a result."""

import json
from collections.abc import Callable
from typing import Any, Literal, get_args

import msgspec

from lastro.grading.results import AnswerSpan, Outcome, Reason

FieldReason = Literal[
    # exact or variant
    "both_absent", "synonym", "order", "detail_left_out",
    # wrong
    "invented", "extra_members", "kind", "precision", "sign", "bound", "scale", "currency",
    "class", "chain", "state", "court", "statute", "subdivision", "other_name",
    # abstained
    "omitted", "no_answer",
    # undecided
    "extra_words", "ambiguous_language", "several_rulings", "records_disagree",
    "not_an_object", "unreadable_gold",
    "no_gold_row", "not_in_index", "ambiguous_source", "not_in_record", "too_many_members",
    "several_votes", "several_appeals", "no_winner", "party_unknown",
]  # fmt: skip
AnyReason = Reason | FieldReason

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


class GradeResult(msgspec.Struct, frozen=True, kw_only=True):
    """The outcome of one answer, or of one `field` of it. A bad row has `error` and no outcome."""

    id: str | int
    key: str
    field: str | None = None
    outcome: Outcome | None
    reasons: tuple[AnyReason, ...] = ()
    answer: Any = None
    gold: Any = None
    question: str | None = None
    source: str | None = None
    # What a field was compared as; None for a short answer.
    type: str | None = None
    # Of a set: the gold's members that the answer lacks, and the answer's that the gold lacks.
    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()
    # Whether the gold says that the document has no value. None if there is no gold.
    gold_is_null: bool | None = None
    script: str | None = None
    language: str | None = None
    script_switched: bool = False
    language_switched: bool = False
    # The gold that a short answer was matched with, and where in the answer.
    alias: str | None = None
    span: AnswerSpan | None = None
    # A normalised alias is in the answer: the usual string test, right or not.
    contains: bool = False
    meta: dict[str, Any] = {}
    error: str | None = None

    @property
    def correct(self) -> bool:
        """Whether the outcome is `exact` or `variant`."""
        return self.outcome in ("exact", "variant")

    def to_dict(self) -> dict[str, Any]:
        """Return the result as a line of `results.jsonl` has it."""
        record: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return record

    def __repr__(self) -> str:
        if self.error:
            return f"error: {self.error}"
        return f"{self.outcome} ({', '.join(self.reasons)}): {self.answer!r} for {self.gold!r}"


MEASURES: dict[str, Callable[[GradeResult], bool]] = {
    "content_accuracy": lambda result: result.correct,
    "exact_match": lambda result: result.outcome == "exact",
    "proxy_hallucination": lambda result: not result.contains and result.outcome != "abstained",
    "adjusted_hallucination": lambda result: result.outcome in ("wrong", "partial", "undecided"),
    "script_switch": lambda result: result.script_switched,
}


def as_shown(value: object) -> str:
    """Return a gold or an answer as a person reads it."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list | tuple):
        return "; ".join(map(as_shown, value))
    return json.dumps(value, ensure_ascii=False, default=str)
