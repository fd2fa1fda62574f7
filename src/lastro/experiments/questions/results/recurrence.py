"""Whether a figure that comes up again is the same fact, or the same number by chance."""

import re
from dataclasses import dataclass
from decimal import Decimal

from lastro.experiments.questions.types import Bearing
from lastro.facts.types import Fact, Quantity
from lastro.text.folding import fold

_TENTH = Decimal("0.1")


@dataclass(frozen=True)
class Recurrence:
    figures: tuple[Quantity, ...]
    # The sentences that were read as statements of the same measure and period.
    known: frozenset[str]
    # Folded patterns: the measure's head or a synonym, and each of its other words.
    head: str
    modifiers: tuple[str, ...]
    any_measure: re.Pattern[str]

    def __call__(self, sentence: str, held: list[Fact]) -> Bearing:
        """`held` is what the sentence has that could give the answer."""
        amounts = {abs(fact.amount) for fact in held if isinstance(fact, Quantity)}
        own, folded = self.figures[-1], fold(sentence)
        exact = amounts.issuperset(abs(figure.amount) for figure in self.figures)
        named = bool(re.search(self.head, folded))
        in_full = named and all(re.search(word, folded) for word in self.modifiers)
        known = sentence in self.known
        # A call is full of figures that round to each other, percentages above all.
        if not (exact or named or known) and (
            own.kind == "percent" or self.any_measure.search(sentence)
        ):
            return "other"
        # A finer figure would be the better answer, and could be graded as wrong.
        if not exact and any(isinstance(f, Quantity) and f.step < own.step for f in held):
            return "unclear"
        if known or (exact and len(self.figures) > 1):
            return "same"
        # The rounder a figure, the likelier it recurs by chance, and the more must vouch for it.
        distinctive = exact and len(own.amount.normalize().as_tuple().digits) > 2
        if own.kind == "percent":
            return "same" if distinctive and (named or own.step < _TENTH) else "unclear"
        close = any(self._is_named_beside(fact, sentence) for fact in held)
        return (
            "same" if distinctive or (in_full and close and len(self.figures) == 1) else "unclear"
        )

    def _is_named_beside(self, fact: Fact, sentence: str) -> bool:
        before, _, after = sentence.partition(fact.text)
        nearby = (*before.split()[-7:], *after.split()[:5])
        return bool(re.search(self.head, fold(" ".join(nearby))))
