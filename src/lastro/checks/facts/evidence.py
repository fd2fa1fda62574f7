"""What a claim's facts are checked against, and what has been found of them so far."""

from collections.abc import Iterable, Sequence
from itertools import chain

from lastro._cached import cached
from lastro.checks.arithmetic.derivation import Deriver
from lastro.checks.arithmetic.shown import ShownWorking
from lastro.checks.statements.pairing import Candidates, Pairing
from lastro.checks.statements.rivals import Rivals
from lastro.documents.document import Document
from lastro.facts.types import Fact
from lastro.reading.fact_index import FactIndex, fact_index
from lastro.reading.ledger import statement_of
from lastro.reading.mentions import Mention
from lastro.results.accounts import Accounts
from lastro.results.decide import Policy
from lastro.results.types import FindingKind, Relation


class FactCheck:
    """Checks facts against `cited`, the facts of a claim's citations, and then its `sources`.

    With `cited` None there is no citation. `asked` are the question's facts.
    """

    def __init__(
        self,
        sources: Sequence[Document],
        cited: Sequence[Mention] | None,
        policy: Policy,
        asked: Sequence[Mention] = (),
        working: ShownWorking | None = None,
    ) -> None:
        self.sources, self.policy, self.asked, self.working = sources, policy, asked, working
        self.cited = None if cited is None else FactIndex(cited)
        self.relation: Relation = "claim_source" if cited is None else "claim_citation"
        self.rivals: dict[Mention, Rivals | None] = {}
        self._derivers: dict[Mention, Deriver] = {}
        self.accounts = Accounts("fact")
        # Each claimed fact whose value was found, with every place that has it, the best first.
        self.found: dict[Mention, list[Pairing]] = {}
        # The periods and dates that were compared as the slots of a figure.
        self.settled: set[Fact | None] = set()

    def shortlist(self, claimed: Mention) -> Iterable[Mention]:
        """The facts worth comparing with a claimed one: its citation's, or else the sources'."""
        return self.cited.shortlist(claimed) if self.cited else self.in_the_sources(claimed)

    def in_the_sources(self, claimed: Mention) -> Iterable[Mention]:
        """The facts of the sources that are worth comparing with a claimed one."""
        return chain.from_iterable(fact_index(source).shortlist(claimed) for source in self.sources)

    def rivals_of(self, claimed: Mention) -> Rivals | None:
        """The statements that a claimed figure may be about, or None if it is no figure."""
        if claimed not in self.rivals:
            statement = statement_of(claimed)
            self.rivals[claimed] = (
                Rivals(
                    statement,
                    self.sources or self._quotes,
                    self.cited.facts if self.cited else None,
                )
                if statement
                else None
            )
        return self.rivals[claimed]

    @cached
    def _quotes(self) -> list[Document]:
        return list(dict.fromkeys(m.document for m in self.cited.facts)) if self.cited else []

    def note(self, kind: FindingKind, claimed: Mention, found: Mention, key: str | None) -> None:
        """Add a finding that sets a claimed fact beside one of the evidence."""
        self.accounts.add(kind, self.relation, claimed.span(), found.span(), key=key)

    def deriver(self, claimed: Mention) -> Deriver | None:
        """The arithmetic that may give a claimed figure, or None if it is no figure."""
        rivals, cited = self.rivals_of(claimed), self.cited
        if claimed not in self._derivers and rivals:
            self._derivers[claimed] = Deriver(
                rivals, lambda own: not cited or own.mention in cited.members, self.relation
            )
        return self._derivers.get(claimed)

    def beyond_the_citation(self, claimed: Mention) -> Pairing | None:
        """The best place outside the citation that agrees with a claimed fact, if any does."""
        assert self.cited
        return Candidates(
            claimed, [m for m in self.in_the_sources(claimed) if m not in self.cited.members]
        ).best
