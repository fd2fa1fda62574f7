"""Follow a check as it goes. A watcher that raises an exception stops it."""

from collections.abc import Callable, Sequence
from typing import Literal

from lastro.answers.rows import Claim, Row
from lastro.checks.meaning.types import Judge, JudgeQuestion, Ruling
from lastro.engine.claim_check import ClaimCheck
from lastro.engine.pipeline import Pipeline
from lastro.results.types import Result

# Takes the stage, how many claims or questions are done, and how many there are.
Watcher = Callable[[Literal["rules", "judge"], int, int], object]
_QUESTIONS_AT_ONCE = 16


class WatchedPipeline(Pipeline):
    """A pipeline for one row, which tells a watcher before each claim."""

    def __init__(self, pipeline: Pipeline, watch: Watcher) -> None:
        vars(self).update(vars(pipeline))
        self._watch, self._total = watch, 0

    def _claims(self, row: Row) -> tuple[Claim, ...]:
        claims = super()._claims(row)
        self._total = len(claims)
        return claims

    def _result(self, row: Row, number: int, check: ClaimCheck) -> Result:
        self._watch("rules", number - 1, self._total)
        return super()._result(row, number, check)


class WatchedJudge:
    """A judge that takes a few questions at a time, and tells a watcher before each few."""

    def __init__(self, judge: Judge, watch: Watcher) -> None:
        self._judge, self._watch = judge, watch
        self.name, self.max_evidence_chars = judge.name, judge.max_evidence_chars

    def rule(self, questions: Sequence[JudgeQuestion]) -> Sequence[Ruling]:
        """The judge's rulings, in order."""
        rulings: list[Ruling] = []
        for start in range(0, len(questions), _QUESTIONS_AT_ONCE):
            self._watch("judge", start, len(questions))
            rulings += self._judge.rule(questions[start : start + _QUESTIONS_AT_ONCE])
        return rulings
