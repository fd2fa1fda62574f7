"""The statements of the sources that a claimed one may be about, whatever their values."""

from collections.abc import Iterable, Sequence

from lastro._cached import cached
from lastro.checks.statements.fit import Fit, fit
from lastro.checks.statements.pairing import is_of_a_kind, pair
from lastro.documents.document import Document
from lastro.reading.ledger import ledger, statement_of
from lastro.reading.mentions import Mention
from lastro.reading.statements import Statement

# So many of the claim's terms are looked up, the rarest first, and so many statements for each.
_MOST_TERMS, _MOST_NEAR, _MOST_ANYWHERE, _MOST_IN_ALL = 12, 96, 240, 900


class Rivals:
    """For one claimed statement. Each fit is worked out once."""

    def __init__(
        self,
        claimed: Statement,
        sources: Sequence[Document],
        cited: Sequence[Mention] | None = None,
    ) -> None:
        self.claimed, self.sources, self._cited = claimed, sources, cited
        self._fits: dict[Statement, Fit] = {}
        self._near: dict[Statement, list[Statement]] = {}

    def fit(self, other: Statement) -> Fit:
        """How well the claim's words name a statement."""
        return self._fits.get(other) or self._fits.setdefault(other, fit(self.claimed, other))

    @cached
    def ranked(self) -> list[Statement]:
        """The statements that share a term with it, or a short citation's, the best fit first."""
        is_short = self._cited is not None and len(self._cited) <= _MOST_NEAR
        found = (
            dict.fromkeys(filter(None, map(statement_of, self._cited or ()))) if is_short else {}
        )
        for source, term in () if is_short else self._terms:
            if len(found) < _MOST_IN_ALL:
                found |= dict.fromkeys(ledger(source).with_term(term, 0, _MOST_ANYWHERE))
        return sorted(found, key=lambda other: self.fit(other).score, reverse=True)

    def of(self, evidence: Statement) -> list[Statement]:
        """Other values that could stand in the claim in place of the evidence's, the best first."""
        if evidence not in self._near:
            self._near[evidence] = self._replacing(self._around(evidence))
        return self._near[evidence]

    def better_than(self, evidence: Statement, margin: float) -> list[Statement]:
        """Those `of` the evidence whose fit is better than its own by a margin."""
        own = self.fit(evidence).score
        around = self._around(evidence)
        return self._replacing(other for other in around if self.fit(other).score - own >= margin)

    def _around(self, evidence: Statement) -> list[Statement]:
        found: dict[Statement, None] = {}
        for source, term in self._terms:
            at = evidence.fact.start if source is evidence.document else 0
            if len(found) < _MOST_IN_ALL:
                found |= dict.fromkeys(ledger(source).with_term(term, at, _MOST_NEAR))
        return [other for other in found if other.slots is not evidence.slots]

    def _replacing(self, others: Iterable[Statement]) -> list[Statement]:
        found = filter(self.could_replace, others)
        return sorted(found, key=lambda other: self.fit(other).score, reverse=True)

    def could_replace(self, other: Statement) -> bool:
        """Whether it is another value of the kind that the claim gives."""
        claimed, roles = self.claimed, {other.role, self.claimed.role}
        if "change" in roles and not roles <= {"change", "unclear"} and not other.is_a_rate:
            return False
        if other.is_a_forecast != claimed.is_a_forecast or not is_of_a_kind(
            claimed.mention, other.mention
        ):
            return False
        pairing = pair(claimed.mention, other.mention)
        return pairing is not None and not pairing.comparison.agrees

    @cached
    def _terms(self) -> list[tuple[Document, str]]:
        claimed = self.claimed
        named = dict.fromkeys([*claimed.terms, *claimed.stems, *claimed.frame_terms])
        found = [(s, term) for s in self.sources for term in named if term in ledger(s).by_term]
        found.sort(
            key=lambda own: (own[1] not in claimed.terms, len(ledger(own[0]).by_term[own[1]]))
        )
        return found[: _MOST_TERMS * len(self.sources)]
