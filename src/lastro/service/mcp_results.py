"""A check's result for an assistant that must mend its draft: short, and the worst first."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NotRequired, TypeVar

from typing_extensions import TypedDict

from lastro.languages import message
from lastro.results.answers import AnswerResult, severity
from lastro.results.messages import scale_note
from lastro.results.types import Finding, FindingKind, Result, Span, Verdict
from lastro.service.look_up_entries import shortened

T = TypeVar("T")

# In characters: a result's list as JSON, and any one text in a claim.
LONGEST_LIST, _LONGEST_TEXT = 20_000, 600
_MOST_FINDINGS, _MOST_EVIDENCE = 5, 2


class Evidence(TypedDict):
    """The source's own words. `passage` counts the passages of `context` from 1."""

    text: str
    source: NotRequired[str]
    passage: NotRequired[int]
    page: NotRequired[int]
    cell: NotRequired[str]


class ClaimFinding(TypedDict):
    """A fault, or else a doubt or a note, about the words `said`."""

    kind: FindingKind
    fault: bool
    message: str
    said: str
    evidence: NotRequired[Evidence]
    formula: NotRequired[str]
    suggestions: NotRequired[list[str]]


class CheckedClaim(TypedDict):
    """One claim. If no finding shows the source's words, `evidence` has those to read it by."""

    claim: str
    checked_against: NotRequired[str]
    verdict: Verdict
    error: NotRequired[str]
    findings: list[ClaimFinding]
    findings_left_out: NotRequired[int]
    evidence: NotRequired[list[Evidence]]


class Checked(TypedDict):
    """The worst claim's verdict. Only `supported` is approval; `advice` says what to do next."""

    verdict: Verdict
    advice: list[str]
    counts: dict[Verdict, int]
    claims: list[CheckedClaim]
    notes: list[str]


def checked(answer: AnswerResult, lang: str, notes: Sequence[str] = ()) -> Checked:
    """An answer's result for the assistant. All claims are counted; those that fit are listed."""
    results = sorted(answer.claims, key=lambda result: severity(result.verdict))
    counts = Counter(map(_verdict, results))
    claims = as_many_as_fit([_claim(result, lang) for result in results])
    if left_out := len(results) - len(claims):
        notes = [message(lang, "mcp.left_out", count=left_out), *notes]
    if any("suggestions" in finding for claim in claims for finding in claim["findings"]):
        notes = [message(lang, "mcp.suggested"), *notes]
    return Checked(
        verdict=_verdict(answer),
        # Approval is never given beside a verdict that withholds it.
        advice=[
            message(lang, f"mcp.advice_{verdict}")
            for verdict in counts
            if verdict == answer.verdict or verdict not in ("supported", "abstained")
        ],
        counts=dict(counts),
        claims=claims,
        notes=list(notes),
    )


def as_many_as_fit(items: Sequence[T]) -> list[T]:
    """The first items, up to `LONGEST_LIST` characters of JSON."""
    size = 0
    for at, item in enumerate(items):
        size += len(json.dumps(item, ensure_ascii=False))
        if at and size > LONGEST_LIST:
            return list(items[:at])
    return list(items)


def _verdict(result: Result | AnswerResult) -> Verdict:
    return result.verdict or "unverified"


def _claim(result: Result, lang: str) -> CheckedClaim:
    findings = sorted(result.findings, key=lambda finding: not finding.fault)
    claim = CheckedClaim(
        claim=_short(result.claim),
        verdict=_verdict(result),
        findings=[_finding(finding, result, lang) for finding in findings[:_MOST_FINDINGS]],
    )
    if result.is_of_a_brief and result.source:
        claim["checked_against"] = _short(result.source)
    if result.error:
        claim["error"] = _short(result.error)
    if len(findings) > _MOST_FINDINGS:
        claim["findings_left_out"] = len(findings) - _MOST_FINDINGS
    if result.verdict != "supported" and not any(
        "evidence" in finding for finding in claim["findings"]
    ):
        spans = (span for span in result.evidence or result.passages if span.in_ == "source")
        # A record only repeats the citation's details.
        shown = (_evidence(span, result, lang) for span in spans if span.part != "record")
        if distinct := {(evidence["text"], evidence.get("cell")): evidence for evidence in shown}:
            claim["evidence"] = list(distinct.values())[:_MOST_EVIDENCE]
    return claim


def _finding(finding: Finding, result: Result, lang: str) -> ClaimFinding:
    shown = ClaimFinding(
        kind=finding.kind,
        fault=finding.fault,
        message=_short(finding.message),
        said=_short(finding.span.text),
    )
    if finding.evidence and finding.evidence.in_ == "source":
        shown["evidence"] = _evidence(finding.evidence, result, lang)
    if finding.formula:
        shown["formula"] = _short(finding.formula)
    if finding.suggestions:
        shown["suggestions"] = list(finding.suggestions)
    return shown


def _evidence(span: Span, result: Result, lang: str) -> Evidence:
    if span.row is None:
        evidence = Evidence(text=_with_its_neighbours(span, result.passages))
    else:
        labels = " / ".join(filter(None, (span.row, span.column)))
        text = _short(span.text) + scale_note(span.scale, lang)
        evidence = Evidence(text=text, cell=_short(labels))
    if span.source:
        evidence["source"] = _short(span.source)
    if span.item is not None:
        evidence["passage"] = span.item + 1
    if span.page:
        evidence["page"] = span.page
    return evidence


def _with_its_neighbours(span: Span, passages: Sequence[Span]) -> str:
    """A figure alone does not show what it is of, so it comes in the passage around it."""
    place = (span.source, span.item, span.part)
    same = (p for p in passages if (p.source, p.item, p.part) == place)
    around = next((p for p in same if p.start <= span.start and span.end <= p.end), span)
    margin = max(_LONGEST_TEXT - len(span.text), 0) // 2
    start = max(min(span.start - around.start - margin, len(around.text) - _LONGEST_TEXT + 1), 0)
    return _short(f"…{around.text[start:]}" if start else around.text)


def _short(text: str) -> str:
    return shortened(text, _LONGEST_TEXT)
