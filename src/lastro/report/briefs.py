"""A brief's text, cut where its citations and quotes stand."""

from collections.abc import Sequence
from typing import NamedTuple

from lastro.grounding.results import Result

_REFERENCE_MARKS = {"unsupported": "fault", "unverified": "quoted"}


class BriefPiece(NamedTuple):
    text: str
    result: Result | None = None
    mark: str = ""
    # Whether the verdict is written after it.
    labelled: bool = False


def marked_brief(text: str, results: Sequence[Result]) -> list[BriefPiece]:
    marks = []
    for result in results:
        if result.position:
            style = _REFERENCE_MARKS.get(result.verdict or "", "backing")
            marks.append((*result.position.reference, style, True, result))
            marks += ((*quote, "quotation", False, result) for quote in result.position.quotes)
    pieces: list[BriefPiece] = []
    at = 0
    for start, end, style, labelled, result in sorted(marks, key=lambda mark: mark[:2]):
        # The members of a list share words, which are shown once.
        start, end = max(start, at), max(end, at)
        pieces += BriefPiece(text[at:start]), BriefPiece(text[start:end], result, style, labelled)
        at = end
    return [*pieces, BriefPiece(text[at:])] if text else []
