"""Add a study's results up, one question at a time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Generic

from lastro.experiments.study import Study
from lastro.experiments.trials import Scored, holm_adjusted
from lastro.stats.paired import PairedTally


class StudySummary(Generic[Scored]):
    """Under `systems`, the figures of each; and then those of all the systems pooled."""

    def __init__(self, study: Study[Scored], models: Iterable[str]) -> None:
        self._study: Study[Scored] = study
        self._models = {name: model for (model, _), name in study.systems(models).items()}
        names = list(self._models)
        self._pooled: Any = study.experiment.new_figures()
        self._each: dict[str, Any] = {name: study.experiment.new_figures() for name in names}
        self._against_first = {
            measure: {name: PairedTally() for name in names[1:]}
            for measure in study.experiment.compared
        }
        self._failures: dict[str, Counter[str]] = {name: Counter() for name in names}
        self._failed_conditions: dict[str, Counter[str]] = {name: Counter() for name in names}
        self._questions = 0

    def add(self, row: Sequence[Scored]) -> None:
        """Count one question's results, for every system and condition."""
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
        first, *later = trials
        for name in later:
            self._pair(name, trials[first], trials[name])

    def _pair(
        self, name: str, first: dict[str, list[Scored]], own: dict[str, list[Scored]]
    ) -> None:
        """The question's trials that both systems have a measure of are one cluster."""
        counts = self._study.experiment.counts
        sides = [(counts(first[c][0]), counts(own[c][0])) for c in first if c in own]
        for measure, tallies in self._against_first.items():
            shared = [a[measure] + b[measure] for a, b in sides if measure in a and measure in b]
            in_a, n_in_a, in_b, n_in_b = (sum(four[at] for four in shared) for at in range(4))
            if n_in_a or n_in_b:
                tallies[name].add(in_a, in_b, n_in_a, n_in_b)

    def figures(self) -> dict[str, Any]:
        """What `summary.json` holds of the study."""
        systems = {
            name: {"model_versions": self._study.versions(self._models[name])}
            | _with_errors(own.figures(), self._failures[name], self._failed_conditions[name])
            for name, own in self._each.items()
        }
        for measure, tallies in self._against_first.items():
            for name, change in holm_adjusted(tallies).items():
                systems[name][f"{measure}_against_first"] = change
        pooled = _with_errors(
            self._pooled.figures(),
            sum(self._failures.values(), Counter()),
            sum(self._failed_conditions.values(), Counter()),
        )
        return {
            "protocol": self._study.experiment.name,
            "rows": self._questions,
            "set_aside": self._study.set_aside,
            "systems": systems,
            **pooled,
        }


def _with_errors(
    figures: dict[str, Any], kinds: Counter[str], conditions: Counter[str]
) -> dict[str, Any]:
    for name, own in figures.get("conditions", {}).items():
        own["errors"] = conditions[name]
    return {"errors": kinds.total(), "failures": dict(kinds), **figures}
