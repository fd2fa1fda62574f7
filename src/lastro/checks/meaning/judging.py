"""The second stage: put the open claims of many rows to a judge at once, and keep their order."""

from collections.abc import Iterable, Iterator, Sequence

from lastro._errors import InputError
from lastro.checks.meaning.amending import Rulings, amended
from lastro.checks.meaning.types import Judge, Pending, Point, Ruling
from lastro.results.types import Result

# Enough statements to sort by length and to keep a server busy; few enough for progress to move.
_POINTS_A_BATCH = 64
_ROWS_A_BATCH = 1024


def judged(
    answers: Iterable[list[Pending]], judge: Judge | None, lang: str
) -> Iterator[list[Result]]:
    """Each row's final results."""
    if judge is None:
        yield from ([claim.result for claim in answer] for answer in answers)
        return
    for batch in _batches(answers):
        points = [point for answer in batch for claim in answer for point in claim.points]
        rulings = iter(_rulings(points, judge))
        for answer in batch:
            yield [amended(claim, [next(rulings) for _ in claim.points], lang) for claim in answer]


def _batches(answers: Iterable[list[Pending]]) -> Iterator[list[list[Pending]]]:
    batch: list[list[Pending]] = []
    points = 0
    try:
        for answer in answers:
            batch.append(answer)
            points += sum(len(claim.points) for claim in answer)
            if not points or points >= _POINTS_A_BATCH or len(batch) >= _ROWS_A_BATCH:
                yield batch
                batch, points = [], 0
    except InputError:  # The rows before a bad one are still given.
        yield batch
        raise
    yield batch


def _rulings(points: Sequence[Point], judge: Judge) -> list[Rulings]:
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


def _settles_the_source(point: Point, cited: Ruling | None) -> bool:
    if not (cited and point.cited and point.sourced):
        return False
    same_evidence = point.cited.evidence == point.sourced.evidence
    return same_evidence or cited.meaning == "backed" or cited.score is None
