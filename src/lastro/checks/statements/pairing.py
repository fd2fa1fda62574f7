"""Find the facts whose value agrees with a claimed one, and those that it may misstate."""

from collections.abc import Container, Iterable
from itertools import product, starmap

from msgspec.structs import replace

from lastro._cached import cached
from lastro.checks.statements.fit import fit
from lastro.facts.compare import Comparison, commensurable, compare, may_agree, same_dimension
from lastro.facts.types import Fact, Quantity
from lastro.reading.ledger import statement_of
from lastro.reading.mentions import Mention
from lastro.reading.values import with_amount
from lastro.text.terms import stem

# Likeness from which two facts are taken to stand in the same place of the same statement.
SAME_PLACE = 1.5
# The same figure in another scale, unit or sign is a likelier source of a mistake than any other.
SLIPS = frozenset({
    "scale", "currency", "unit", "sign", "bound", "precision",
    "class", "chain", "state", "court", "subdivision",
})  # fmt: skip
_SLIP_LIKENESS = 0.9
# These agree with many figures, so they can agree by chance.
_LOOSE = ("rounded", "within_bound", "unit_unstated")
# A rounded figure with three digits is seldom chance.
_TELLING = 100
_CLOSEST_FIRST = ("identical", "other_form", "compatible", "different")


class Pairing:
    """A claimed fact beside a fact of the evidence."""

    def __init__(self, claimed: Mention, evidence: Mention, comparison: Comparison) -> None:
        self.claimed, self.evidence, self.comparison = claimed, evidence, comparison

    @cached
    def likeness(self) -> float:
        """How alike their words are. A cell's are its labels, and a claim's include its frames."""
        alike = self.claimed.likeness(self.evidence)
        framed = (
            self.evidence.cell
            or self.claimed.cell
            or self.claimed.document.title
            or "\n" in self.claimed.document.text
        )
        if (
            framed
            and (mine := statement_of(self.claimed))
            and (theirs := statement_of(self.evidence))
        ):
            score = max(SAME_PLACE * fit(mine, theirs).score, 0)
            alike = score if self.evidence.cell else max(alike, score)
        return alike + _SLIP_LIKENESS * (self.comparison.reason in SLIPS)

    @property
    def is_loose(self) -> bool:
        """Whether they may agree by chance."""
        fact, reason = self.evidence.fact, self.comparison.reason
        if self.evidence.cell and reason == "unit_unstated":
            return False
        claimed = self.claimed.fact
        if (
            reason == "rounded"
            and isinstance(claimed, Quantity)
            and not claimed.bound
            and abs(claimed.amount) >= _TELLING * claimed.step
        ):
            return False
        return reason in _LOOSE or (fact.kind == "date" and fact.value[0] == "-" and bool(reason))

    def fits_far_better(self, other: "Pairing") -> bool:
        """Whether this one is so plainly meant that the other is chance."""
        if other.comparison.reason == "within_bound" and not self.comparison.agrees:
            return self.likeness > other.likeness
        return self.likeness >= max(SAME_PLACE, 2 * other.likeness)


class Candidates:
    """The facts of some evidence that agree with a claimed one, the likeliest first."""

    def __init__(self, claimed: Mention, evidence: Iterable[Mention]) -> None:
        self._claimed, self._evidence = claimed, list(evidence)
        near = (
            mention
            for mention in self._evidence
            if any(starmap(may_agree, product(claimed.readings, mention.readings)))
        )
        pairings = (pair(claimed, mention) for mention in near)
        self.agreeing = [own for own in pairings if own and own.comparison.agrees]
        if len(self.agreeing) > 1:
            self.agreeing.sort(key=lambda p: p.likeness - p.is_loose * SAME_PLACE, reverse=True)
        self.best = self.agreeing[0] if self.agreeing else None

    @cached
    def differing(self) -> list[Pairing]:
        """Those of another value that the claimed one could be a misstatement of."""
        claimed = self._claimed
        return [
            own
            for own in (pair(claimed, mention) for mention in self._evidence)
            if own
            and not own.comparison.agrees
            and not (own.evidence.cell and _is_spelled_out(claimed.fact))
            and (own.comparison.reason in SLIPS or is_of_a_kind(claimed, own.evidence))
        ]

    def misstated(self, taken: Container[Mention]) -> list[Pairing]:
        """The differing facts that back no other fact of the claim, the likeliest first."""
        claimed = self._claimed
        free = (
            own
            for own in self.differing
            if own.evidence not in taken
            and (not claimed.doubtful or _count_the_same(claimed, own.evidence))
        )
        return sorted(free, key=lambda own: own.likeness, reverse=True)


def pair(claimed: Mention, evidence: Mention) -> Pairing | None:
    """How the two compare, by the readings that agree best. A doubtful figure may not count."""
    if evidence.doubtful and not _count_the_same(claimed, evidence):
        return None
    if claimed.cell or evidence.cell or len(claimed.readings) + len(evidence.readings) > 2:
        readings = product(claimed.readings, evidence.readings)
        unsigned = bool(claimed.cell or evidence.cell)
        comparisons = (_compare_readings(mine, theirs, unsigned) for mine, theirs in readings)
        comparison = min(comparisons, key=lambda own: _CLOSEST_FIRST.index(own.agreement))
    else:
        comparison = compare(claimed.fact, evidence.fact)
    if comparison.reason == "sign":  # "Fell 2.7%" and "(2.7)%" agree.
        positive = evidence if claimed.fact.value.startswith("-") else claimed
        comparison = Comparison("other_form") if positive.is_beside("falling", 8, 3) else comparison
    if comparison.reason == "unit" and _is_a_rate_in_points(claimed, evidence):
        comparison = Comparison("other_form")
    return Pairing(claimed, evidence, comparison)


def _is_a_rate_in_points(claimed: Mention, evidence: Mention) -> bool:
    """A rate of 36 basis points is one of 0.36%, though a rise of 36 is no rise of 0.36%."""
    mine, theirs = claimed.fact, evidence.fact
    if {mine.unit, theirs.unit} != {"%", "pp"} or mine.value != theirs.value:
        return False
    statements = [statement_of(own) for own in (claimed, evidence)]
    return all(own and own.role in ("level", "end", "base") for own in statements)


def _compare_readings(mine: Fact, theirs: Fact, unsigned: bool) -> Comparison:
    """A table's brackets may mean a loss, a cost or an outflow, so its signs are compared apart."""
    if not (unsigned and isinstance(mine, Quantity) and isinstance(theirs, Quantity)):
        return compare(mine, theirs)
    if mine.kind == theirs.kind == "number" and not (mine.unit and theirs.unit):
        mine, theirs = (replace(own, unit=None) for own in (mine, theirs))  # "Term (years)"
    return compare(_unsigned(mine), _unsigned(theirs))


def _unsigned(figure: Quantity) -> Quantity:
    return with_amount(figure, -figure.amount) if figure.amount < 0 else figure


def _is_spelled_out(fact: Fact) -> bool:
    """A count in words is no misstatement of a table's figure."""
    return fact.kind == "number" and not any(map(str.isdigit, fact.text))


def is_of_a_kind(claimed: Mention, evidence: Mention) -> bool:
    """Whether the one could be a misstatement of the other. A bare cell may hold any amount."""
    if evidence.cell and isinstance(evidence.fact, Quantity) and isinstance(claimed.fact, Quantity):
        bare = any(own.unit is None for own in (claimed.fact, *evidence.readings))
        if bare and "percent" not in (claimed.fact.kind, evidence.fact.kind):
            return True
    return same_dimension(claimed.fact, evidence.fact)


def _count_the_same(one: Mention, other: Mention) -> bool:
    """Whether the same noun follows both. A paraphrase is judged by all the words around it."""
    if any(isinstance(m.fact, Quantity) and m.fact.paraphrase for m in (one, other)):
        if not commensurable(one.fact, other.fact):
            return False
        if not compare(one.fact, other.fact).agrees:
            # A word or two may be all that they share: "prazo decenal" and "prazo trienal".
            return one.likeness(other) >= SAME_PLACE - 0.25
        # "Half" and "a quarter of" have other senses; "quinquenal" has none.
        return one.fact.unit not in (None, "%") or one.likeness(other) > 0.25
    both_count = all(isinstance(m.fact, Quantity) and m.fact.counts for m in (one, other))
    return one.fact.value == other.fact.value or (both_count and count_the_same_noun(one, other))


def count_the_same_noun(one: Mention, other: Mention) -> bool:
    """Whether both are followed by one noun: "one store" and "two stores"."""
    nouns = [{stem(word) for word in m.neighbours[1][:2] if len(word) > 2} for m in (one, other)]
    return bool(nouns[0] & nouns[1])
