"""Whole answers for a page, each with its claims marked. The worst are kept."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from lastro.report.cards import Piece, highlighted
from lastro.report.claim_marks import is_doubted_in_part
from lastro.report.tones import Tone, tone_of
from lastro.results.answers import AnswerResult, severity
from lastro.results.types import Result

# A page holds so many answers, and none that is longer than this.
_MOST_ANSWERS, _LONGEST_ANSWER = 100, 60_000


class AnswerStretch(NamedTuple):
    """A claim with its faults highlighted, or the text between two claims."""

    pieces: Sequence[Piece]
    claim: Result | None = None
    tone: Tone | None = None


class MarkedAnswer(NamedTuple):
    """An answer, cut where its claims stand."""

    answer: AnswerResult
    tone: Tone
    stretches: Sequence[AnswerStretch]


class AnswerListing(NamedTuple):
    """The answers that are shown, the worst first, and how many there are in all."""

    shown: Sequence[MarkedAnswer]
    total: int


class WorstAnswers:
    """Keeps the worst answers of a run, in memory that does not grow with it."""

    def __init__(self) -> None:
        self._kept: list[tuple[int, int, AnswerResult]] = []
        self._total = 0

    def add(self, answer: AnswerResult) -> None:
        """An answer that is one claim is shown whole by that claim's card."""
        text = answer.answer
        if not text or text.strip() == answer.claims[0].claim:
            return
        self._total += 1
        if len(text) <= _LONGEST_ANSWER:
            heapq.heappush(self._kept, (-severity(answer.verdict), -self._total, answer))
        if len(self._kept) > _MOST_ANSWERS:
            heapq.heappop(self._kept)

    def listing(self) -> AnswerListing | None:
        """The answers that were kept, marked; None if there is no answer to show."""
        shown = [_marked(answer) for _, _, answer in sorted(self._kept, reverse=True)]
        return AnswerListing(shown, self._total) if shown else None


def _marked(answer: AnswerResult) -> MarkedAnswer:
    text, at = answer.answer or "", 0
    stretches: list[AnswerStretch] = []
    for claim in answer.claims:
        if claim.position:
            start, end = claim.position.claim
            spans = [
                (f.span, "unsure") for f in claim.findings if is_doubted_in_part(f, claim.claim)
            ]
            spans += ((fault.span, "fault") for fault in claim.faults)
            marks = [(span.start, span.end, mark) for span, mark in spans if span.in_ == "claim"]
            pieces = highlighted(text[start:end], marks)
            stretches += (
                AnswerStretch(highlighted(text[at:start])),
                AnswerStretch(pieces, claim, tone_of(claim.verdict)),
            )
            at = end
    return MarkedAnswer(
        answer, tone_of(answer.verdict), [*stretches, AnswerStretch(highlighted(text[at:]))]
    )
