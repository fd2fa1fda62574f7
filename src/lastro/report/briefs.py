"""A brief's text, cut where its citations and quotes stand."""

from collections.abc import Sequence
from typing import NamedTuple

from lastro.report.tones import Tone, tone_of
from lastro.results.types import Result

_REFERENCE_MARKS = {"unsupported": "fault", "supported": "backing"}


class BriefPiece(NamedTuple):
    text: str
    result: Result | None = None
    mark: str = ""
    # The tone of the verdict that is written after it, if one is.
    tone: Tone | None = None


def marked_brief(text: str, results: Sequence[Result]) -> list[BriefPiece]:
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
