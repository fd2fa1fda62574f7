"""One verdict for a whole answer."""

from collections.abc import Sequence
from typing import Any

import msgspec

from lastro.results.types import Result, Verdict
from lastro.results.verdict_names import verdict_in_words

PASSING: tuple[Verdict, ...] = ("supported", "matched")

# A claim that declines counts only if the answer asserts nothing.
_WORST_FIRST = (None, "unsupported", "unverified", "matched", "supported", "abstained")


class AnswerResult(msgspec.Struct, frozen=True, kw_only=True):
    """An answer's verdict, which is its worst claim's. A row that could not be read has none."""

    id: str | int
    verdict: Verdict | None
    claims: tuple[Result, ...]
    # The text that each claim's `position` counts in, if the claims were cut from one.
    answer: str | None = None

    @property
    def passed(self) -> bool:
        """Whether it is `supported` or `matched`."""
        return self.verdict in PASSING

    def to_dict(self) -> dict[str, Any]:
        """Plain data, with each claim as a line of `results.jsonl` has it."""
        record: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return record

    def __repr__(self) -> str:
        claims = (repr(claim).replace("\n", "\n  ") for claim in self.claims)
        return "\n  ".join([verdict_in_words(self.verdict), *claims])


class AnswerLine(msgspec.Struct, frozen=True):
    """A line of `answers.jsonl`."""

    id: str | int
    verdict: Verdict | None
    keys: tuple[str, ...]
    answer: str | None = None


def severity(verdict: Verdict | None) -> int:
    """A rank that puts the worst first."""
    return _WORST_FIRST.index(verdict)


def roll_up(claims: Sequence[Result], answer: str | None = None) -> AnswerResult:
    """The answer that some claims, all of one row, make up."""
    verdict = min((claim.verdict for claim in claims), key=severity)
    return AnswerResult(id=claims[0].id, verdict=verdict, claims=tuple(claims), answer=answer)
