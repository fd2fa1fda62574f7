"""The figures of `lastro agree`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lastro.agreement.accuracy import against_people, corrected, left_undecided
from lastro.agreement.cells import PostStratum
from lastro.agreement.items import LabelledItem, Votes, condition_of
from lastro.agreement.questions import QUESTIONS, RELATION, SYSTEMS, LabelScheme, System, Verdicts
from lastro.agreement.reviewers import between_reviewers
from lastro.results.types import RELATIONS

# Counts a run's results by stratum (None if they are in none) and by what the systems said.
Census = Counter[tuple[int | None, Verdicts]]
# The labelled items, each with its stratum.
Drawn = Sequence[tuple[int | None, Votes]]


class Population(NamedTuple):
    """The run that a sample was drawn from. `census` has an entry for each key of `verdicts_of`."""

    kind: str
    census: Mapping[str, Census]
    # In an experiment, the census of each `condition_of`.
    conditions: Mapping[tuple[str, str], Census]


class AgreeSummary:
    """Gathers labelled items. `about` says what was read. A table has no `population`."""

    def __init__(self, about: Mapping[str, Any], population: Population | None, seed: int) -> None:
        self._about, self._population, self._seed = about, population, seed
        self._items: list[LabelledItem] = []

    def add(self, items: Sequence[LabelledItem]) -> None:
        """Take in more items."""
        self._items += items

    def figures(self) -> dict[str, Any]:
        """The figures of `summary.json`."""
        figures = {**self._about, **between_reviewers([item.labels for item in self._items])}
        if self._population is None:
            return figures
        kind, census, conditions = self._population
        question, votes = QUESTIONS[kind], [(item.stratum, item) for item in self._items]
        figures |= self._against(question, census[""], votes)
        figures["corrected"] = _corrected(question, census[""], votes)
        if len(conditions) > 1:
            figures["conditions"] = self._by_condition(question, conditions)
        if kind == "claim":
            figures["relations"] = {name: self._relation(name, census[name]) for name in RELATIONS}
        return figures

    def _by_condition(
        self, question: LabelScheme, conditions: Mapping[tuple[str, str], Census]
    ) -> dict[str, dict[str, Any]]:
        votes: dict[tuple[str, str], list[tuple[int | None, Votes]]] = {c: [] for c in conditions}
        for item in self._items:
            if result := item.checked or item.graded:
                votes[condition_of(result)].append((item.stratum, item))
        figures: dict[str, dict[str, Any]] = {}
        for (system, condition), census in conditions.items():
            rates = _corrected(question, census, votes[system, condition])
            figures.setdefault(system, {})[condition] = rates
        return figures

    def _relation(self, name: str, census: Census) -> dict[str, Any]:
        votes = [(i.stratum, i.relations[name]) for i in self._items if name in i.relations]
        reviewers = between_reviewers([given.labels for _, given in votes])
        return reviewers | self._against(RELATION, census, votes)

    def _against(self, question: LabelScheme, census: Census, votes: Drawn) -> dict[str, Any]:
        return {
            "people": {
                "decided": sum(len(given.people) == 1 for _, given in votes),
                "settled": sum(given.settled for _, given in votes),
                "tied": sum(len(given.people) > 1 for _, given in votes),
                "unsure": sum(not given.people for _, given in votes),
            },
            **{
                s: against_people(question, s, _cells(census, votes, s), self._seed)
                for s in SYSTEMS
            },
        }


def _corrected(question: LabelScheme, census: Census, votes: Drawn) -> dict[str, Any]:
    rates: dict[str, tuple[str, ...]] = {label: (label,) for label in question.labels}
    if len(question.faults) > 1:
        rates["hallucination"] = question.faults
    cells = _cells(census, votes, "lastro")
    figures = {name: corrected(question, cells, labels) for name, labels in rates.items()}
    return figures | {"undecided": left_undecided(question, cells)}


def _cells(census: Census, votes: Drawn, system: System) -> list[PostStratum]:
    """A rerun may split a stratum among verdicts, and the paper's metric always does."""
    sizes: Counter[tuple[int | None, str]] = Counter()
    for (stratum, said), size in census.items():
        sizes[stratum, getattr(said, system)] += size
    cells = {place: PostStratum(place[1], size, Counter()) for place, size in sizes.items()}
    for stratum, given in votes:
        cells[stratum, getattr(given, system)].labels[given.people] += 1
    return list(cells.values())
