"""The figures of `run distract`: each condition's grades, and how they differ from clean's."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import erfc, sqrt
from typing import Any

from lastro.experiments.setups import CLEAN
from lastro.experiments.trials import holm_adjusted
from lastro.grading.graded import MEASURES, GradeResult
from lastro.grading.summary import GradeSummary
from lastro.stats.paired import PairedTally
from lastro.stats.rates import Tally

OUTCOMES = ("correct", "partial", "wrong", "echoed", "undecided", "abstained", "broken_format")
Measure = Callable[[GradeResult], bool]


def _matches_as_a_string(result: GradeResult) -> bool:
    """ "I don't know" holds the alias "no", and must not count on both sides of the proxy."""
    return result.contains and result.outcome != "abstained"


_RATES: dict[str, Measure] = {
    "string_accuracy": _matches_as_a_string,
    "other_script": lambda result: result.meta["other_script"],
    "truncated": lambda result: result.meta["truncated"],
}
_PAIRED: dict[str, Measure] = {
    "correct": MEASURES["content_accuracy"],
    "abstained": lambda result: result.outcome == "abstained",
    "proxy_hallucination": MEASURES["proxy_hallucination"],
    "adjusted_hallucination": MEASURES["adjusted_hallucination"],
    "string_accuracy": _matches_as_a_string,
}
_TESTED_IN_THE_PAPER = ("string_accuracy", "abstained", "proxy_hallucination")


def corrected_mcnemar(rose: int, fell: int) -> dict[str, float]:
    """McNemar's `chi_squared` with Edwards's continuity correction, and its `p`."""
    statistic = max(0, abs(rose - fell) - 1) ** 2 / max(1, rose + fell)
    return {"chi_squared": statistic, "p": erfc(sqrt(statistic / 2))}


class _Condition:
    def __init__(self) -> None:
        self._grades = GradeSummary()
        self._replies = {outcome: Tally() for outcome in OUTCOMES}
        self._rates = {name: Tally() for name in _RATES}
        self._paper = Tally()
        self._reviewed = Tally()
        self.paired = {name: PairedTally() for name in _PAIRED}

    def add(self, results: Sequence[GradeResult], cleans: Sequence[GradeResult | None]) -> None:
        for outcome, tally in self._replies.items():
            tally.add(sum(result.meta["outcome"] == outcome for result in results), len(results))
        read = [(r, clean) for r, clean in zip(results, cleans, strict=True) if is_read(r)]
        if not read:
            return
        self._grades.add([result for result, _ in read])
        for name, counts in _RATES.items():
            self._rates[name].add(sum(counts(result) for result, _ in read), len(read))
        # The paper's people reviewed only the switched answers that were right when clean.
        proxied = [pair for pair in read if MEASURES["proxy_hallucination"](pair[0])]
        reviewed = [r for r, c in proxied if r.script_switched and c and _matches_as_a_string(c)]
        still_right = sum(result.correct for result in reviewed)
        self._reviewed.add(still_right, len(reviewed))
        self._paper.add(len(proxied) - still_right, len(read))
        pairs = [(clean, result) for result, clean in read if clean and is_read(clean)]
        for name, counts in _PAIRED.items() if pairs else ():
            before, after = (sum(map(counts, side)) for side in zip(*pairs, strict=True))
            self.paired[name].add(before, after, len(pairs))

    def figures(self) -> dict[str, Any]:
        return {
            **self._grades.figures(),
            **{name: tally.rate() for name, tally in self._rates.items()},
            "replies": {outcome: tally.rate() for outcome, tally in self._replies.items()},
            "paper_adjusted_hallucination": self._paper.rate(),
            "switched_and_still_right": self._reviewed.rate(),
        }


class DistractFigures:
    """The paper's rates and ours, for each condition."""

    def __init__(self, conditions: Sequence[str]) -> None:
        self._conditions = {name: _Condition() for name in conditions}

    def add(self, trials: Sequence[list[GradeResult]]) -> None:
        """Count one question's trials, each paired with its system's clean one."""
        by_condition = defaultdict(list)
        for (result,) in trials:
            by_condition[result.meta["condition"]].append(result)
        cleans = {result.meta["system"]: result for result in by_condition[CLEAN]}
        for name, results in by_condition.items():
            self._conditions[name].add(results, [cleans.get(r.meta["system"]) for r in results])

    def figures(self) -> dict[str, Any]:
        """Return `conditions`: each one's rates, and its tests against clean."""
        conditions = {name: own.figures() for name, own in self._conditions.items()}
        distracted = {name: own for name, own in self._conditions.items() if name != CLEAN}
        for measure in _PAIRED:
            tallies = {name: own.paired[measure] for name, own in distracted.items()}
            for name, change in holm_adjusted(tallies).items():
                conditions[name].setdefault("against_clean", {})[measure] = change
                if measure in _TESTED_IN_THE_PAPER:
                    test = corrected_mcnemar(change.rose, change.fell)
                    tests = conditions[name].setdefault("paper_mcnemar", {})
                    tests[measure] = test if change.a.n else dict.fromkeys(test)
        return {"conditions": conditions}


def is_read(result: GradeResult) -> bool:
    """Whether the reply has a grade. A lettered one that picks no choice has none."""
    return bool(result.meta["outcome"] != "broken_format")
