"""Choose what the judge reads of a source: the sentences that bear on a statement, in context."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from lastro.checks.clauses.counterparts import with_its_leads
from lastro.checks.meaning.excerpts import shortened, text_for_the_judge
from lastro.documents.document import Document
from lastro.documents.sentence import Sentence
from lastro.reading.concordance import sentences_with
from lastro.reading.turns import is_a_question, is_disputed, reply, retraction
from lastro.results.types import Span
from lastro.text.terms import terms

_CANDIDATES = 60
# What a word is worth in a sentence once the sentences chosen already hold it.
_WORTH_AGAIN = 0.25
# How much more a word is worth next to a chosen sentence, in the title, and in an ementa.
_PROMINENT = 1.3
# A sentence is worth its place if it adds this share of the statement's weight.
_LEAST_GAIN = 0.07
# With a smaller share of its words found, a statement is worded anew and they point less surely:
# a few spare sentences are then shown too.
_PARAPHRASE, _SPARES = 0.6, 3
# The share of the evidence's limit that spare sentences and neighbours may fill.
_FILLED = 0.45
# A passage that takes at most this share is shown whole. A judge with ample room gets it filled.
_WHOLE, _AMPLE = 0.7, 2000


class Selection:
    """The evidence for one statement. `barred` tells a stretch that must not count as any."""

    def __init__(
        self,
        statement: str,
        sources: Sequence[Document],
        max_chars: int,
        barred: Callable[[Document, int, int], bool],
    ) -> None:
        self._sources, self._max_chars, self._barred = sources, max_chars, barred
        self._filled_to = max_chars if max_chars >= _AMPLE else _FILLED * max_chars
        self._wanted = frozenset(terms(statement))
        self._sizes: dict[Sentence, int] = {}
        total = sum(len(source.sentences) for source in sources)
        self._weights: dict[str, float] = {}
        self._held: defaultdict[Sentence, list[str]] = defaultdict(list)
        for term in sorted(self._wanted):
            holders = [own.sentence(at) for own in sources for at in sentences_with(own, term)]
            if holders:
                self._weights[term] = math.log(1 + total / len(holders))
            for sentence in holders:
                self._held[sentence].append(term)
        titles = terms(" ".join(f"{own.title} {own.name or ''}" for own in sources))
        # The statement's terms that the whole source lacks.
        self.unseen = self._wanted.difference(self._weights, titles)

    def everywhere(self) -> list[Sentence]:
        """All the sentences of the sources."""
        return [own.sentence(at) for own in self._sources for at in range(len(own.sentences))]

    def best(self, among: Sequence[Sentence], anchors: Sequence[Sentence]) -> list[Sentence]:
        """The `anchors` that the rules found, and the sentences that add words of the statement."""
        allowed = set(among)
        chosen = self._filled([], (own for own in anchors if own in allowed), self._max_chars)
        covered = Counter(term for own in chosen for term in self._held.get(own, ()))
        ranked = sorted(among, key=lambda own: -self._gain(own, (), Counter()))
        candidates = [
            own for own in islice(filter(self._may_count, ranked), _CANDIDATES) if own not in chosen
        ]
        least, spare = _LEAST_GAIN * sum(self._weights.values()), []
        while candidates:
            best = max(candidates, key=lambda own: self._gain(own, chosen, covered))
            candidates.remove(best)
            held = self._held.get(best, ())
            new = sum(self._weights[term] for term in held if not covered[term])
            if not chosen or (new > least and self._size([*chosen, best]) <= self._max_chars):
                chosen.append(best)
                covered.update(held)
            else:
                spare.append(best)
        is_reworded = len(covered) < _PARAPHRASE * len(self._wanted)
        return self._filled(chosen, spare[:_SPARES] if is_reworded else (), self._filled_to)

    def in_context(self, core: Sequence[Sentence], among: Sequence[Sentence]) -> list[Sentence]:
        """All of `among` if it fits; or else the core, what it leans on, and its neighbours.

        What frames a sentence or takes it back is shown even from outside `among`.
        """
        shown = list(core)
        if sum(len(own.text) for own in among[: self._max_chars]) <= 4 * self._max_chars:
            whole = list(filter(self._may_count, among))
            shown = (
                whole
                if self._size(whole) <= max(_WHOLE * self._max_chars, self._filled_to)
                else shown
            )
        needed = (other for own in core for other in _bearing_on(own))
        shown = self._filled(shown, needed, self._max_chars)
        allowed = set(among)
        near = (
            own.document.sentence(own.number + step)
            for step in (1, -1, 2, -2)
            for own in core
            if 0 <= own.number + step < len(own.document.sentences)
        )
        shown = self._filled(shown, filter(allowed.__contains__, near), self._filled_to)
        return sorted(shown, key=lambda own: (self._sources.index(own.document), own.number))

    def is_all(self, shown: Sequence[Sentence], among: Sequence[Sentence]) -> bool:
        """Whether nothing that may count was left out."""
        is_cut = any(len(own.text) >= self._max_chars for own in shown)
        return not is_cut and not any(map(self._may_count, set(among).difference(shown)))

    def fit(self, text: str) -> str:
        """A sentence or, if it is longer than the judge takes, the part of it that matters."""
        return shortened(text, self._wanted, self._max_chars - 1)

    def barred_best(self) -> Span | None:
        """The sentence that holds most of the statement, if it may not count."""
        best = max(self._held, key=lambda own: self._gain(own, (), Counter()), default=None)
        if best is None or self._may_count(best) or 2 * len(self._held[best]) < len(self._wanted):
            return None
        return best.span()

    def _filled(
        self, chosen: list[Sentence], more: Iterable[Sentence], size: float
    ) -> list[Sentence]:
        for own in more:
            if own not in chosen and self._size([*chosen, own]) <= size and self._may_count(own):
                chosen.append(own)
        return chosen

    def _gain(self, own: Sentence, chosen: Sequence[Sentence], covered: Counter[str]) -> float:
        held = self._held.get(own, ())
        gain = sum(self._weights[term] * _WORTH_AGAIN ** covered[term] for term in held)
        near = chosen and (
            not own.number
            or any(c.document is own.document and abs(c.number - own.number) == 1 for c in chosen)
        )
        start, end = own.start, own.end
        # A long sentence holds many words by chance.
        brevity: float = (200 / (200 + end - start)) ** 0.3
        is_prominent = near or own.document.part == "ementa"
        return (gain + 0.01) * brevity * (_PROMINENT if is_prominent else 1)

    def _may_count(self, own: Sentence) -> bool:
        return not self._barred(own.document, own.start, own.end)

    def _size(self, sentences: Iterable[Sentence]) -> int:
        return sum(
            self._sizes.get(own)
            or self._sizes.setdefault(own, len(self.fit(text_for_the_judge(own))) + 1)
            for own in sentences
        )


def _bearing_on(sentence: Sentence) -> Iterator[Sentence]:
    """What it leans on, the question that it answers, and what answers or disputes it."""
    yield from with_its_leads(sentence)
    yield from filter(is_a_question, sentence.preceding(1))
    following = reply(sentence)
    if following and (is_a_question(sentence) or is_disputed(sentence) or retraction(sentence)):
        yield from sentence.following(following.number - sentence.number)
