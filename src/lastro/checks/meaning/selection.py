"""Choose the few sentences of a long source that bear on a statement."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from lastro.checks.meaning.types import Excerpt
from lastro.checks.meaning.units import Unit, cut_into_units
from lastro.documents.document import Document
from lastro.languages import words_of_all_languages
from lastro.results.types import Span
from lastro.text.terms import terms, words

_CANDIDATES = 60
# What a word is worth in a sentence once the sentences chosen already hold it.
_WORTH_AGAIN = 0.25
# How much more a word is worth next to a chosen sentence, and in the title.
_NEARBY = 1.3
# A sentence is worth its place if it adds this share of the statement's weight.
_LEAST_GAIN = 0.07
# With a smaller share of its words found, a statement is worded anew and they point less surely:
# a few spare sentences then fill the evidence up to a share of the room.
_PARAPHRASE = 0.6
_SPARES = 3
_FILLED = 0.4
# A judge with this much room is not misled, and gets it filled.
_AMPLE = 2000
_OPENING_WORDS = 2


class Shelved(NamedTuple):
    units: list[Unit]
    # The units that hold each term.
    holders: dict[str, list[int]]


class Place(NamedTuple):
    """A unit, by its source's number and its own."""

    source: int
    unit: int


@lru_cache(maxsize=64)
def _shelved(source: Document) -> Shelved:
    units, holders = cut_into_units(source.text), defaultdict(list)
    for number, unit in enumerate(units):
        for term in dict.fromkeys(terms(unit.text)):
            holders[term].append(number)
    return Shelved(units, dict(holders))


class Selection:
    """The evidence for one statement. `barred` tells a stretch that must not count as any."""

    def __init__(
        self,
        statement: str,
        sources: Sequence[Document],
        room: int,
        barred: Callable[[Document, int, int], bool],
    ) -> None:
        self._sources, self._room, self._barred = sources, room, barred
        self._shelves = [_shelved(source) for source in sources]
        self._wanted = frozenset(terms(statement))
        total = sum(len(shelf.units) for shelf in self._shelves)
        self._weights: dict[str, float] = {}
        self._held: defaultdict[Place, list[str]] = defaultdict(list)
        for term in sorted(self._wanted):
            places = [
                Place(source, unit)
                for source, shelf in enumerate(self._shelves)
                for unit in shelf.holders.get(term, ())
            ]
            if places:
                self._weights[term] = math.log(1 + total / len(places))
            for place in places:
                self._held[place].append(term)
        self.unseen = self._wanted.difference(self._weights)

    def touching(self, source: Document, start: int, end: int) -> list[Place]:
        number = self._sources.index(source)
        units = enumerate(self._shelves[number].units)
        return [Place(number, at) for at, unit in units if unit.start < end and start < unit.end]

    def everywhere(self) -> list[Place]:
        sizes = (len(shelf.units) for shelf in self._shelves)
        return [Place(source, unit) for source, size in enumerate(sizes) for unit in range(size)]

    def among(self, places: Sequence[Place], whole: bool = False) -> list[Place]:
        """The best of some places that fit the room. With `whole`, all of them if they fit."""
        if (whole or self._room >= _AMPLE) and self._fits(places):
            chosen = list(filter(self._may_count, places))
        else:
            ranked = sorted(places, key=lambda place: -self._gain(place, (), Counter()))
            chosen = self._choose(list(islice(filter(self._may_count, ranked), _CANDIDATES)))
        for place in list(chosen):
            before = Place(place.source, place.unit - 1)
            needed = place.unit and before not in chosen and self._leans_back(place)
            if needed and self._fits([*chosen, before]) and self._may_count(before):
                chosen.append(before)
        return sorted(chosen)

    def barred_best(self) -> Span | None:
        """The sentence that holds most of the statement, if it may not count."""
        best = max(self._held, key=lambda place: self._gain(place, (), Counter()), default=None)
        if best is None or self._may_count(best) or 2 * len(self._held[best]) < len(self._wanted):
            return None
        return self.excerpts([best])[0].span

    def excerpts(self, places: Iterable[Place]) -> tuple[Excerpt, ...]:
        excerpts, last_told = [], ""
        for place in places:
            unit, source = self._unit(place), self._sources[place.source]
            # A súmula does not name itself, and the claim does.
            speaker = unit.speaker or (source.part and source.name) or ""
            named = any(term.isalpha() and term in self._wanted for term in terms(speaker))
            told = named and speaker != last_told
            last_told = speaker
            text = f"{speaker}: {unit.text}" if told else unit.text
            excerpts.append(Excerpt(source.span(unit.start, unit.end), text))
        return tuple(excerpts)

    def _choose(self, candidates: list[Place]) -> list[Place]:
        """Sentences that add words of the statement. A small model is misled by any other."""
        chosen: list[Place] = []
        spare: list[Place] = []
        covered: Counter[str] = Counter()
        least = _LEAST_GAIN * sum(self._weights.values())
        while candidates:
            best = max(candidates, key=lambda place: self._gain(place, chosen, covered))
            candidates.remove(best)
            held = self._held.get(best, ())
            new = sum(self._weights[term] for term in held if not covered[term])
            if not chosen or (new > least and self._fits([*chosen, best])):
                chosen.append(best)
                covered.update(held)
            else:
                spare.append(best)
        if self._room >= _AMPLE:
            return self._filled(chosen, [*self._around(chosen), *spare], self._room)
        is_reworded = len(covered) < _PARAPHRASE * len(self._wanted)
        return self._filled(chosen, spare[:_SPARES] if is_reworded else (), _FILLED * self._room)

    def _filled(self, chosen: list[Place], spare: Iterable[Place], size: float) -> list[Place]:
        for place in spare:
            if place not in chosen and self._size([*chosen, place]) <= size:
                chosen.append(place)
        return chosen

    def _around(self, chosen: Sequence[Place]) -> Iterable[Place]:
        near = (Place(source, unit + step) for step in (-1, 1, -2, 2) for source, unit in chosen)
        inside = (
            place for place in near if 0 <= place.unit < len(self._shelves[place.source].units)
        )
        return filter(self._may_count, inside)

    def _gain(self, place: Place, chosen: Sequence[Place], covered: Counter[str]) -> float:
        held = self._held.get(place, ())
        gain = sum(self._weights[term] * _WORTH_AGAIN ** covered[term] for term in held)
        near = chosen and (
            not place.unit
            or any(p.source == place.source and abs(p.unit - place.unit) == 1 for p in chosen)
        )
        # A long sentence holds many words by chance.
        brevity: float = (200 / (200 + len(self._unit(place).text))) ** 0.3
        return (gain + 0.01) * brevity * (_NEARBY if near else 1)

    def _leans_back(self, place: Place) -> bool:
        opening = words(self._unit(place).text[:80])[:_OPENING_WORDS]
        return not words_of_all_languages("meaning", "pronouns").isdisjoint(opening)

    def _may_count(self, place: Place) -> bool:
        unit = self._unit(place)
        return not self._barred(self._sources[place.source], unit.start, unit.end)

    def _fits(self, places: Iterable[Place]) -> bool:
        return self._size(places) <= self._room

    def _size(self, places: Iterable[Place]) -> int:
        return sum(len(self._unit(place).text) + 1 for place in places)

    def _unit(self, place: Place) -> Unit:
        return self._shelves[place.source].units[place.unit]
