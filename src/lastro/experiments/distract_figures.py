"""The figures of `run distract`: each condition's grades, and how they differ from clean's."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from lastro.experiments.conditions import CLEAN
from lastro.grading.graded import MEASURES, GradeResult
from lastro.grading.summary import GradeSummary
from lastro.stats.paired import PairedTally, holm
from lastro.stats.rates import Tally

OUTCOMES = ("correct", "partial", "wrong", "echoed", "undecided", "abstained", "broken_format")
_PAIRED: dict[str, Callable[[GradeResult], bool]] = {
    "correct": MEASURES["content_accuracy"],
    "abstained": lambda result: result.outcome == "abstained",
    "proxy_hallucination": MEASURES["proxy_hallucination"],
    "adjusted_hallucination": MEASURES["adjusted_hallucination"],
}


class _Condition:
    def __init__(self) -> None:
        self._grades = GradeSummary()
        self._replies = {outcome: Tally() for outcome in OUTCOMES}
        self._paper = Tally()
        self._reviewed = Tally()
        self.paired = {name: PairedTally() for name in _PAIRED}

    def add(self, results: Sequence[GradeResult], cleans: Sequence[GradeResult | None]) -> None:
        for outcome, tally in self._replies.items():
            tally.add(sum(result.meta["outcome"] == outcome for result in results), len(results))
        read = [(r, clean) for r, clean in zip(results, cleans, strict=True) if _is_read(r)]
        if not read:
            return
        self._grades.add([result for result, _ in read])
        # The paper's people reviewed only the switched answers that were right when clean.
        proxied = [pair for pair in read if MEASURES["proxy_hallucination"](pair[0])]
        reviewed = [r for r, clean in proxied if r.script_switched and clean and clean.contains]
        still_right = sum(result.correct for result in reviewed)
        self._reviewed.add(still_right, len(reviewed))
        self._paper.add(len(proxied) - still_right, len(read))
        pairs = [(clean, result) for result, clean in read if clean and _is_read(clean)]
        for name, counts in _PAIRED.items() if pairs else ():
            before, after = (sum(map(counts, side)) for side in zip(*pairs, strict=True))
            self.paired[name].add(before, after, len(pairs))

    def figures(self) -> dict[str, Any]:
        return {
            **self._grades.figures(),
            "replies": {outcome: tally.rate() for outcome, tally in self._replies.items()},
            "paper_adjusted_hallucination": self._paper.rate(),
            "switched_and_still_right": self._reviewed.rate(),
        }


class DistractFigures:
    def __init__(self, conditions: Sequence[str]) -> None:
        self._conditions = {name: _Condition() for name in conditions}

    def add(self, trials: Sequence[list[GradeResult]]) -> None:
        by_condition = defaultdict(list)
        for (result,) in trials:
            by_condition[result.meta["condition"]].append(result)
        cleans = {result.meta["system"]: result for result in by_condition[CLEAN]}
        for name, results in by_condition.items():
            self._conditions[name].add(results, [cleans.get(r.meta["system"]) for r in results])

    def figures(self) -> dict[str, Any]:
        conditions = {name: own.figures() for name, own in self._conditions.items()}
        for measure in _PAIRED:
            changes = {
                name: own.paired[measure].difference()
                for name, own in self._conditions.items()
                if name != CLEAN
            }
            tested = {name: change.p for name, change in changes.items() if change.p is not None}
            adjusted = dict(zip(tested, holm(list(tested.values())), strict=True))
            for name, change in changes.items():
                against = conditions[name].setdefault("against_clean", {})
                against[measure] = replace(change, p_holm=adjusted.get(name))
        return {"conditions": conditions}


def _is_read(result: GradeResult) -> bool:
    return bool(result.meta["outcome"] != "broken_format")
