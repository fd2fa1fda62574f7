"""The figures of `lastro agree`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lastro.agreement.accuracy import against_people, corrected
from lastro.agreement.cells import Cell
from lastro.agreement.items import Labelled, Votes
from lastro.agreement.questions import QUESTIONS, RELATION, SYSTEMS, Question, Said, System
from lastro.agreement.reviewers import between_reviewers
from lastro.grounding.results import RELATIONS

# Counts a run's results by stratum (None if they are in none) and by what the systems said.
Census = Counter[tuple[int | None, Said]]


class Population(NamedTuple):
    """The run that a sample was drawn from. `census` has an entry for each key of `said_of`."""

    kind: str
    census: Mapping[str, Census]


class AgreeSummary:
    """`about` says what was read, and opens the figures. A table has no `population`."""

    def __init__(self, about: Mapping[str, Any], population: Population | None, seed: int) -> None:
        self._about, self._population, self._seed = about, population, seed
        self._items: list[Labelled] = []

    def add(self, items: Sequence[Labelled]) -> None:
        self._items += items

    def figures(self) -> dict[str, Any]:
        figures = {**self._about, **between_reviewers([item.labels for item in self._items])}
        if self._population is None:
            return figures
        kind, census = self._population
        question, votes = QUESTIONS[kind], [(item.stratum, item) for item in self._items]
        cells = _cells(census[""], votes, "lastro")
        rates: dict[str, tuple[str, ...]] = {label: (label,) for label in question.labels}
        if kind == "answer":
            rates["hallucination"] = question.faults
        figures |= self._against(question, census[""], votes)
        figures["corrected"] = {name: corrected(question, cells, rates[name]) for name in rates}
        if kind == "claim":
            figures["relations"] = {name: self._relation(name, census[name]) for name in RELATIONS}
        return figures

    def _relation(self, name: str, census: Census) -> dict[str, Any]:
        votes = [(i.stratum, i.relations[name]) for i in self._items if name in i.relations]
        reviewers = between_reviewers([given.labels for _, given in votes])
        return reviewers | self._against(RELATION, census, votes)

    def _against(
        self, question: Question, census: Census, votes: Sequence[tuple[int | None, Votes]]
    ) -> dict[str, Any]:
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


def _cells(census: Census, votes: Sequence[tuple[int | None, Votes]], system: System) -> list[Cell]:
    """A rerun may split a stratum among verdicts, and the paper's metric always does."""
    sizes: Counter[tuple[int | None, str]] = Counter()
    for (stratum, said), size in census.items():
        sizes[stratum, getattr(said, system)] += size
    cells = {place: Cell(place[1], size, Counter()) for place, size in sizes.items()}
    for stratum, given in votes:
        cells[stratum, getattr(given, system)].held[given.people] += 1
    return list(cells.values())
