"""Find the fact that backs a claimed one or, failing that, the one that it misstates."""

from collections.abc import Container, Iterable

from lastro._cached import cached
from lastro.facts.compare import Comparison, commensurable, compare, may_agree, same_dimension
from lastro.facts.types import Quantity
from lastro.grounding.mentions import Mention

# Likeness from which two facts are taken to stand in the same place of the same statement.
SAME_PLACE = 1.5
# The same figure in another scale, unit or sign is a likelier source of a mistake than any other.
_SLIPS = (
    "scale",
    "currency",
    "unit",
    "sign",
    "bound",
    "precision",
    "class",
    "chain",
    "state",
    "court",
    "subdivision",
)
_SLIP_LIKENESS = 0.9
# These agree with many figures, so they can agree by chance.
_LOOSE = ("rounded", "within_bound", "unit_unstated")


class Pairing:
    def __init__(
        self, claimed: Mention, evidence: Mention, comparison: Comparison, bonus: float = 0
    ) -> None:
        self._claimed, self._bonus = claimed, bonus
        self.evidence, self.comparison = evidence, comparison

    @cached
    def likeness(self) -> float:
        """Most facts have one place that backs them, and never need it."""
        return self._claimed.likeness(self.evidence) + self._bonus

    @property
    def loose(self) -> bool:
        undated = self.evidence.fact.kind == "date" and self.evidence.fact.value.startswith("-")
        return self.comparison.reason in _LOOSE or (undated and self.comparison.reason is not None)


class Candidates:
    """The facts of some evidence that agree with a claimed one, and those that it may misstate."""

    def __init__(self, claimed: Mention, evidence: Iterable[Mention]) -> None:
        self._claimed, self._evidence = claimed, list(evidence)
        near = [mention for mention in self._evidence if may_agree(claimed.fact, mention.fact)]
        self.agreeing = [
            Pairing(claimed, mention, comparison)
            for mention in near
            if (comparison := _compared(claimed, mention)) and comparison.agrees
        ]
        if len(self.agreeing) > 1:
            self.agreeing.sort(key=lambda p: p.likeness - p.loose * SAME_PLACE, reverse=True)
        self.best = self.agreeing[0] if self.agreeing else None

    @cached
    def differing(self) -> list[tuple[Mention, Comparison]]:
        return [
            (mention, comparison)
            for mention in self._evidence
            if (comparison := _compared(self._claimed, mention))
            and not comparison.agrees
            and (comparison.reason in _SLIPS or same_dimension(self._claimed.fact, mention.fact))
        ]


def _compared(claimed: Mention, evidence: Mention) -> Comparison | None:
    if evidence.doubtful and not _count_the_same(claimed, evidence):
        return None
    comparison = compare(claimed.fact, evidence.fact)
    if comparison.reason == "sign" and _sign_is_in_words(claimed, evidence):
        return Comparison("other_form")
    return comparison


def counterpart(
    claimed: Mention, candidates: Candidates, taken: Container[Mention]
) -> Pairing | None:
    """The likeliest fact to have been misstated, of those that back no other fact of the claim."""
    pairings = [
        Pairing(claimed, mention, comparison, _SLIP_LIKENESS * (comparison.reason in _SLIPS))
        for mention, comparison in candidates.differing
        if mention not in taken and (not claimed.doubtful or _count_the_same(claimed, mention))
    ]
    return max(pairings, key=lambda pairing: pairing.likeness, default=None)


def outweighs(rival: Pairing, backing: Pairing) -> bool:
    """Whether a differing fact is so plainly the one meant that the agreeing one is chance."""
    if backing.comparison.reason == "within_bound":
        return rival.likeness > backing.likeness
    return fits_far_better(rival, backing)


def fits_far_better(one: Pairing, other: Pairing) -> bool:
    return one.likeness >= max(SAME_PLACE, 2 * other.likeness)


def _sign_is_in_words(claimed: Mention, evidence: Mention) -> bool:
    """ "Fell 2.7%" and "(2.7)%" agree."""
    unsigned = evidence if claimed.fact.value.startswith("-") else claimed
    return unsigned.is_called_a_fall()


def _count_the_same(one: Mention, other: Mention) -> bool:
    """Whether the same noun follows both: "one store" and "two stores". A paraphrase is judged by
    all the words around it."""
    if any(isinstance(m.fact, Quantity) and m.fact.paraphrase for m in (one, other)):
        if not commensurable(one.fact, other.fact):
            return False
        if not compare(one.fact, other.fact).agrees:
            # A word or two may be all that they share: "prazo decenal" and "prazo trienal".
            return one.likeness(other) >= SAME_PLACE - 0.25
        # "Half" and "a quarter of" have other senses; "quinquenal" has none.
        return one.fact.unit not in (None, "%") or one.likeness(other) > 0.25
    if not all(isinstance(m.fact, Quantity) and m.fact.counts for m in (one, other)):
        return one.fact.value == other.fact.value
    return count_the_same_noun(one, other) or one.fact.value == other.fact.value


def count_the_same_noun(one: Mention, other: Mention) -> bool:
    nouns = [{word[:4] for word in m.neighbours[1][:2] if len(word) > 2} for m in (one, other)]
    return bool(nouns[0] & nouns[1])
