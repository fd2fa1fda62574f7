"""Add a study's results up, one question at a time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Generic

from lastro.experiments.study import Study
from lastro.experiments.trials import Scored
from lastro.stats.paired import PairedTally


class StudySummary(Generic[Scored]):
    """The figures of all the systems pooled and, under `systems`, those of each."""

    def __init__(self, study: Study[Scored], models: Iterable[str]) -> None:
        self._study: Study[Scored] = study
        names = list(study.systems(models).values())
        self._pooled: Any = study.experiment.new_figures()
        self._each: dict[str, Any] = {name: study.experiment.new_figures() for name in names}
        self._against_first = {name: PairedTally() for name in names[1:]}
        self._failures: dict[str, Counter[str]] = {name: Counter() for name in names}
        self._failed_conditions: dict[str, Counter[str]] = {name: Counter() for name in names}
        self._questions = 0

    def add(self, row: Sequence[Scored]) -> None:
        trials: dict[str, dict[str, list[Scored]]] = {name: {} for name in self._each}
        for result in row:
            system, condition = result.meta["system"], result.meta["condition"]
            if result.error:
                self._failures[system][result.meta["failure"]] += 1
                self._failed_conditions[system][condition] += 1
            else:
                trials[system].setdefault(condition, []).append(result)
        self._questions += 1
        self._pooled.add([results for own in trials.values() for results in own.values()])
        for name, own in trials.items():
            self._each[name].add(list(own.values()))
        first = next(iter(trials.values()))
        for name, tally in self._against_first.items():
            if shared := first.keys() & trials[name].keys():
                right = (
                    sum(_is_right(own[c][0].meta) for c in shared) for own in (first, trials[name])
                )
                tally.add(next(right), next(right), len(shared))

    def figures(self) -> dict[str, Any]:
        systems = {
            name: _with_errors(own.figures(), self._failures[name], self._failed_conditions[name])
            for name, own in self._each.items()
        }
        for name, tally in self._against_first.items():
            systems[name]["right_against_first"] = tally.difference()
        pooled = _with_errors(
            self._pooled.figures(),
            sum(self._failures.values(), Counter()),
            sum(self._failed_conditions.values(), Counter()),
        )
        return {
            "protocol": self._study.experiment.name,
            "rows": self._questions,
            "set_aside": self._study.set_aside,
            **pooled,
            "systems": systems,
        }


def _is_right(meta: dict[str, Any]) -> bool:
    wanted = "abstained" if meta["condition"] == "withheld" else "correct"
    return bool(meta["outcome"] == wanted)


def _with_errors(
    figures: dict[str, Any], kinds: Counter[str], conditions: Counter[str]
) -> dict[str, Any]:
    for name, own in figures.get("conditions", {}).items():
        own["errors"] = conditions[name]
    return {"errors": kinds.total(), "failures": dict(kinds), **figures}
