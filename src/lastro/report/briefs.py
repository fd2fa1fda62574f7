"""A brief's report: what to fix, what was not checked, and its text with the citations marked."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lastro.report.tones import Tone, tone_of
from lastro.results.accounts import status_of
from lastro.results.types import Finding, Result

_REFERENCE_MARKS = {"unsupported": "fault", "unverified": "unsure", "supported": "backing"}
_LONGEST_TEXT = 600


class BriefPiece(NamedTuple):
    """A stretch of a brief's text, with the result whose citation or quote it is."""

    text: str
    result: Result | None = None
    mark: str = ""
    # The tone of the verdict that is written after it, if one is.
    tone: Tone | None = None


def _marked(text: str, results: Sequence[Result]) -> list[BriefPiece]:
    marks: list[tuple[int, int, str, Tone | None, Result]] = []
    for result in results:
        if result.position and result.position.reference:
            style = _REFERENCE_MARKS.get(result.verdict or "", "quoted")
            marks.append((*result.position.reference, style, tone_of(result.verdict), result))
            marks += ((*quote, "quotation", None, result) for quote in result.position.quotes)
    pieces: list[BriefPiece] = []
    at = 0
    for start, end, style, tone, result in sorted(marks, key=lambda mark: mark[:2]):
        # The members of a list share words, which are shown once.
        start, end = max(start, at), max(end, at)
        pieces += BriefPiece(text[at:start]), BriefPiece(text[start:end], result, style, tone)
        at = end
    return [*pieces, BriefPiece(text[at:])] if text else []


class BriefEntry(NamedTuple):
    """A citation in one of the lists that a brief's report opens with."""

    result: Result
    # Each finding, with the source's words where its message does not hold them whole.
    findings: Sequence[tuple[Finding, str]]
    # The quote or the sentence that is at fault.
    said: str = ""


class BriefReport(NamedTuple):
    """What to fix, what was not checked, by the kind of reason, and the marked text."""

    to_fix: Sequence[BriefEntry]
    unchecked: Mapping[str, Sequence[BriefEntry]]
    pieces: Sequence[BriefPiece]
    # For each citation's key, that of the first fault after it in the text. The last leads back.
    next_fault: Mapping[str, str | None]


def brief_report(text: str, results: Sequence[Result]) -> BriefReport:
    """A brief's lists and marked text. `results` are in the order of the text."""
    cited = [own for own in results if own.is_of_a_brief]
    to_fix = [_entry(own, own.faults) for own in cited if own.verdict == "unsupported"]
    unchecked: dict[str, list[BriefEntry]] = {}
    for own in cited:
        doubts = [f for f in own.findings if status_of(f.kind) == "unsure"]
        if own.verdict == "unverified" and doubts:
            unchecked.setdefault(doubts[0].kind, []).append(BriefEntry(own, [(doubts[0], "")]))
    following, next_fault = to_fix[0].result.key if to_fix else None, dict[str, str | None]()
    for own in reversed(cited):
        next_fault[own.key] = following if following != own.key else None
        following = own.key if own.verdict == "unsupported" else following
    return BriefReport(to_fix, unchecked, _marked(text, cited), next_fault)


def _entry(result: Result, faults: Sequence[Finding]) -> BriefEntry:
    quotes = [own.text for own in result.citations if faults[0].kind.startswith("quote")]
    said = _shortened(" […] ".join(quotes) or result.claim)
    return BriefEntry(result, [(fault, _right_text(fault)) for fault in faults], said)


def _right_text(fault: Finding) -> str:
    text = " ".join(fault.evidence.text.split()) if fault.evidence else ""
    if text in " ".join(fault.message.split()):
        return ""
    return _shortened(text)


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"
