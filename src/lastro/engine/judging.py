"""The second stage: put the open claims of many rows to a judge at once, and keep their order."""

import threading
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.checks.meaning.rulings import Rulings, judges_accounts
from lastro.checks.meaning.types import (
    Judge,
    JudgedSentence,
    JudgeQuestion,
    Pending,
    Prepared,
    Ruling,
)
from lastro.documents.passages import joined, narrowed
from lastro.results.answers import AnswerResult, roll_up
from lastro.results.decide import decide
from lastro.results.types import Result

# Enough statements to sort by length and to keep a server busy; few enough for progress to move.
_POINTS_A_BATCH = 64
_ROWS_A_BATCH = 1024


class OneAtATime:
    """A judge that threads may share: its model and its cache serve one call at a time."""

    _lock = threading.Lock()  # Judges of one name share their model.

    def __init__(self, judge: Judge) -> None:
        self._judge, self.name, self.max_evidence_chars = (
            judge,
            judge.name,
            judge.max_evidence_chars,
        )

    def rule(self, questions: Sequence[JudgeQuestion]) -> Sequence[Ruling]:
        """The judge's rulings, once it is free."""
        with self._lock:
            return self._judge.rule(questions)


def judged(rows: Iterable[Prepared], judge: Judge | None) -> Iterator[AnswerResult]:
    """Each row's final results."""
    if judge is None:
        yield from (roll_up([claim.result for claim in row.claims], row.answer) for row in rows)
        return
    for batch in _batches(rows):
        points = [point for row in batch for claim in row.claims for point in claim.points]
        rulings = iter(_rulings(points, judge))
        for row in batch:
            results = [_final(own, [next(rulings) for _ in own.points]) for own in row.claims]
            yield roll_up(results, row.answer)


def _final(pending: Pending, rulings: Sequence[Rulings]) -> Result:
    if not rulings:
        return pending.result
    added = judges_accounts(pending, rulings)
    result = decide(
        pending.result, [*pending.accounts, *added], pending.circumstances, pending.policy
    )
    shown = [s for own in added for s in (*own.backing, *own.sentences, own.evidence) if s]
    return replace(result, passages=joined([*result.passages, *narrowed(pending.passages, shown)]))


def _batches(rows: Iterable[Prepared]) -> Iterator[list[Prepared]]:
    batch: list[Prepared] = []
    points = 0
    try:
        for row in rows:
            batch.append(row)
            points += sum(len(claim.points) for claim in row.claims)
            if not points or points >= _POINTS_A_BATCH or len(batch) >= _ROWS_A_BATCH:
                yield batch
                batch, points = [], 0
    except InputError:  # The rows before a bad one are still given.
        yield batch
        raise
    yield batch


def _rulings(points: Sequence[JudgedSentence], judge: Judge) -> list[Rulings]:
    """The citation first. The source is a second question only where its answer can differ."""
    first = iter(judge.rule([point.cited for point in points if point.cited]))
    cited = [next(first) if point.cited else None for point in points]
    still_open = {
        at: point.sourced
        for at, (point, ruling) in enumerate(zip(points, cited, strict=True))
        if point.sourced and not _settles_the_source(point, ruling)
    }
    sourced = dict(zip(still_open, judge.rule(list(still_open.values())), strict=True))
    return [
        Rulings(ruling, sourced.get(at, ruling) if point.sourced else None)
        for at, (point, ruling) in enumerate(zip(points, cited, strict=True))
    ]


def _settles_the_source(point: JudgedSentence, cited: Ruling | None) -> bool:
    if not (cited and point.cited and point.sourced):
        return False
    same_evidence = point.cited.evidence == point.sourced.evidence
    return same_evidence or cited.meaning == "backed" or cited.score is None
