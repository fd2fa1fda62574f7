"""What a comparison needs of each result of `check` or `grade`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

import msgspec

from lastro.grading.graded import MEASURES, OUTCOMES, GradeResult, as_shown
from lastro.results.answers import PASSING
from lastro.results.types import FINDING_KINDS, VERDICTS, Result

_CHARS_AROUND_EVIDENCE = 300


class Side(msgspec.Struct, frozen=True):
    """A result in one run. `outcome` is a verdict or an outcome, or None after an error."""

    outcome: str | None
    text: str
    gold: str | None = None
    # The messages of its faults.
    why: tuple[str, ...] = ()
    # The figures that count it, named as in the run's summary.
    figures: tuple[str, ...] = ()
    # The figures that have a denominator of their own, each with its count and n.
    scores: dict[str, tuple[float, int]] = {}
    key: str | None = None
    citations: tuple[str, ...] = ()
    source: str | None = None
    # The source's words, if it did not pass.
    passage: str | None = None


class RunItem(NamedTuple):
    """A claim, a graded answer or field, or a model's reply."""

    id: str | int
    key: str
    side: Side
    question: str | None
    meta: Mapping[str, Any]


class Scheme(NamedTuple):
    """How the runs of one command, or of one protocol, are compared."""

    outcomes: Sequence[str]
    # The names in each side's `figures`, and in its `scores`.
    figures: Sequence[str]
    scores: Sequence[str]
    result_type: type
    items: Callable[[Iterable[Any]], Iterable[RunItem]]
    # Claims are aligned by their words, and the others by their keys.
    unit: Literal["claim", "field", "reply"]


def _claim_item(result: Result) -> RunItem:
    kinds = sorted({f"findings.{finding.kind}" for finding in result.findings})
    side = Side(
        None if result.error else result.verdict,
        result.error or result.claim,
        why=tuple(fault.message for fault in result.faults),
        figures=(*kinds, f"verdicts.{result.verdict}"),
        key=result.key,
        citations=tuple(citation.text for citation in result.citations),
        source=result.source,
        passage=None if result.verdict in PASSING else passage_of(result),
    )
    return RunItem(result.id, result.key, side, result.question, result.meta)


def passage_of(result: Result) -> str | None:
    """The source's words around the evidence of a result's first finding, or its first passage."""
    for span in filter(None, (finding.evidence for finding in result.faults or result.findings)):
        for passage in result.passages:
            at = span.start - passage.start
            if at >= 0 and passage.text.startswith(span.text, at):
                return _cut(passage.text, at, at + len(span.text))
    return _cut(result.passages[0].text, 0, _CHARS_AROUND_EVIDENCE) if result.passages else None


def _cut(text: str, start: int, end: int) -> str:
    start, end = max(0, start - _CHARS_AROUND_EVIDENCE), end + _CHARS_AROUND_EVIDENCE
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def _grade_item(result: GradeResult) -> RunItem:
    side = Side(None, result.error or "", key=result.key)
    if result.outcome:
        measures = (name for name, counts in MEASURES.items() if counts(result))
        side = Side(
            result.outcome,
            as_shown(result.answer),
            as_shown(result.gold),
            figures=tuple(sorted((*measures, f"outcomes.{result.outcome}"))),
            key=result.key,
            source=result.source,
        )
    meta = {"field": result.field, **result.meta} if result.field else result.meta
    return RunItem(result.id, result.key, side, result.question, meta)


def section(name: str, members: Iterable[str]) -> list[str]:
    """The paths of a summary section's figures."""
    return [f"{name}.{member}" for member in members]


CLAIMS = Scheme(
    VERDICTS,
    section("verdicts", VERDICTS) + section("findings", FINDING_KINDS),
    (),
    Result,
    partial(map, _claim_item),
    "claim",
)
GRADES = Scheme(
    OUTCOMES,
    [*MEASURES, *section("outcomes", OUTCOMES)],
    (),
    GradeResult,
    partial(map, _grade_item),
    "field",
)
