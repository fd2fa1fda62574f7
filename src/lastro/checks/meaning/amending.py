"""What a judge's rulings make of a result that had no fault."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lastro.checks.meaning.overlap import share_in
from lastro.checks.meaning.types import Pending, Point, Question, Ruling
from lastro.documents.passages import joined, narrowed
from lastro.languages import message
from lastro.results.accounts import excerpt
from lastro.results.types import (
    FINDING_KINDS,
    Finding,
    FindingKind,
    Meaning,
    Relation,
    Result,
    Span,
    Standing,
)

# A claim stands as its worst statement does.
_WORST_FIRST: tuple[Meaning, ...] = (
    "contradicted", "not_entailed", "failed", "unreadable", "too_long", "unsure", "backed",
)  # fmt: skip
_FAULTS: dict[Meaning, FindingKind] = {
    "contradicted": "contradicted",
    "not_entailed": "not_entailed",
}
# A citation with this share of a statement's words is to the point, though it needs its context.
_TO_THE_POINT = 0.6
_SURE = 0.8


class Rulings(NamedTuple):
    cited: Ruling | None
    sourced: Ruling | None


class Heard(NamedTuple):
    question: Question
    ruling: Ruling


def amended(pending: Pending, rulings: Sequence[Rulings], lang: str) -> Result:
    result = pending.result
    if not rulings:
        return result
    each = [_heard(p, own, pending.lenient) for p, own in zip(pending.points, rulings, strict=True)]
    heard = [one for point in each for one in point]
    worst = min(
        (ruling for _, ruling in heard),
        key=lambda ruling: (_WORST_FIRST.index(ruling.meaning), ruling.score or 0),
    )
    result = replace(result, meaning=worst.meaning, score=worst.score)
    if worst.meaning == "failed":
        return replace(
            result, verdict="unverified", error=message(lang, "judge.failed", detail=worst.detail)
        )
    found = [finding for point in each for finding in _findings(point, lang)]
    if worst.score is None:
        return replace(result, verdict="unverified", findings=(*result.findings, *found[:1]))

    if worst.meaning == "backed" and worst.score >= _SURE:
        kept = tuple(f for f in result.findings if f not in pending.verbal_doubts)
        result = replace(result, findings=kept)
    if worst.meaning == "unsure" and not _is_in_doubt(result):
        found += [point.doubt for point in pending.points if point.doubt][:1]
    doubts = _is_in_doubt(result)
    has_a_source = all(point.sourced for point in pending.points)
    verdict = "unverified" if found else result.verdict
    if worst.meaning in _FAULTS:
        verdict = "unsupported"
    elif worst.meaning == "backed" and has_a_source and not doubts:
        verdict = "supported"
    backing = [span for _, r in heard if r.meaning == "backed" for span in r.evidence]
    shown = [*backing, *(span for finding in found for span in finding.sentences)]
    shown += (finding.evidence for finding in found if finding.evidence)
    standings = {
        relation: _standing(getattr(result.relations, relation), heard, relation, doubts)
        for relation in ("claim_citation", "claim_source")
    }
    findings = [*result.findings, *found]
    findings.sort(key=lambda finding: (not finding.fault, FINDING_KINDS.index(finding.kind)))
    return replace(
        result,
        verdict=verdict,
        checked=(*result.checked, "meaning"),
        relations=replace(result.relations, **standings),
        findings=tuple(findings),
        evidence=tuple(
            dict.fromkeys([*result.evidence, *(s for s in backing if s.in_ == "source")])
        ),
        passages=joined([*result.passages, *narrowed(pending.passages, shown)]),
    )


def _heard(point: Point, rulings: Rulings, lenient: bool) -> list[Heard]:
    """A statement's rulings, less the accusations that the evidence at hand cannot bear."""
    cited, sourced = rulings
    if point.cited and cited and sourced and sourced.meaning == "backed":
        if cited.meaning == "unsure":
            cited = sourced
        elif cited.meaning == "not_entailed" and _is_to_the_point(point.cited):
            cited = replace(cited, meaning="unsure")
    heard = []
    for question, ruling in ((point.cited, cited), (point.sourced, sourced)):
        if question and ruling:
            silent = ruling.meaning == "not_entailed" and (lenient or question.blind or point.doubt)
            heard.append(Heard(question, replace(ruling, meaning="unsure") if silent else ruling))
    return heard


def _is_to_the_point(cited: Question) -> bool:
    return share_in(cited.statement, cited.premise) >= _TO_THE_POINT


def _findings(point: Sequence[Heard], lang: str) -> Iterable[Finding]:
    """The source gets a finding of its own only if that says more than the citation's."""
    told: set[Meaning] = set()
    for question, ruling in point:
        if ruling.meaning in ("backed", "unsure", *told) or "contradicted" in told:
            continue
        told.add(ruling.meaning)
        sentences = ruling.evidence or tuple(e.span for e in question.evidence)
        nearest = _nearest(question, sentences)
        key = ruling.detail if ruling.meaning == "unreadable" and ruling.detail else ruling.meaning
        if ruling.meaning not in _FAULTS:
            text = message(lang, f"judge.{key}", detail=ruling.detail)
            yield Finding("unconfirmed", question.relation, text, question.span, fault=False)
            continue
        if ruling.meaning == "not_entailed" and point[-1].ruling.meaning == "backed":
            key = "backed_elsewhere"
        where = "the_source" if question.relation == "claim_source" else "the_citation"
        text = message(
            lang, f"judge.{key}", where=message(lang, f"judge.{where}"), found=excerpt(nearest.text)
        )
        yield Finding(
            _FAULTS[ruling.meaning],
            question.relation,
            text,
            question.span,
            nearest,
            sentences=ruling.evidence or (nearest,),
            score=ruling.score,
        )


def _nearest(question: Question, sentences: Sequence[Span]) -> Span:
    return max(sentences, key=lambda span: share_in(question.statement, span.text))


def _is_in_doubt(result: Result) -> bool:
    """A judge reads figures and references badly, so it lifts no doubt about one."""
    kinds = {finding.kind for finding in result.findings}
    which_is_meant = "ambiguous_reference" in kinds and not any(c.located for c in result.citations)
    return which_is_meant or not kinds.isdisjoint(("unconfirmed", "unknown_decision"))


def _standing(
    before: Standing, heard: Sequence[Heard], relation: Relation, in_doubt: bool
) -> Standing:
    meanings = {ruling.meaning for question, ruling in heard if question.relation == relation}
    if not meanings.isdisjoint(_FAULTS):
        return "fails"
    return "holds" if meanings == {"backed"} and not in_doubt else before
