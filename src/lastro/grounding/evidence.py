"""The claim–citation and claim–source relations: is each fact of a claim in its evidence?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from lastro._cached import cached
from lastro.documents.document import Document
from lastro.facts.references.types import Reference
from lastro.grounding.backing import (
    SAME_PLACE,
    Candidates,
    Pairing,
    counterpart,
    fits_far_better,
    outweighs,
)
from lastro.grounding.binding.conflicts import Conflict
from lastro.grounding.binding.messages import write_conflict, write_derivation
from lastro.grounding.binding.ties import bind, conflicts, derive_from, figure_of, operands
from lastro.grounding.excuses import excuse
from lastro.grounding.implied import said_in_words
from lastro.grounding.mentions import Mention, mentions
from lastro.grounding.pools import Pool, pool_of
from lastro.grounding.worked_out import worked_out
from lastro.results.accounts import Findings
from lastro.results.types import FindingKind, Relation

# Among more figures of a kind than this, a rounded one with nothing else in common may be chance.
_FEW_FIGURES = 12
_UNIT_REASONS = ("scale", "currency", "unit")
_EXPLAINED_REASONS = ("precision", "bound")


@dataclass
class FactCheck:
    """Checks a claim's facts against `cited`, the facts of its citations, and then `sources`.

    With `cited` None there is no citation, and the sources are all the evidence.
    """

    sources: Sequence[Document]
    cited: Sequence[Mention] | None
    findings: Findings
    # Accuse only a fact that stands in the very place of another.
    cautious: bool = False
    # Each claimed fact that is backed, with every place that backs it, the best first.
    backed: dict[Mention, list[Pairing]] = field(default_factory=dict)
    # The figures that a claimed one was worked out from.
    operands: list[Mention] = field(default_factory=list)
    absent_from_source: bool = False

    @cached
    def everywhere(self) -> list[Mention]:
        return list(chain.from_iterable(map(mentions, self.sources)))

    @property
    def relation(self) -> Relation:
        return "claim_source" if self.cited is None else "claim_citation"

    def run(self, claimed: Sequence[Mention]) -> None:
        if not claimed:
            return
        found = {mention: Candidates(mention, self._shortlist(mention)) for mention in claimed}
        # For each fact of the evidence, the claimed facts that it backs best.
        takers: dict[Mention, list[Pairing]] = {}
        for candidates in found.values():
            if candidates.best:
                takers.setdefault(candidates.best.evidence, []).append(candidates.best)
        for mention in claimed:
            self._check(mention, found[mention], takers)

    def _shortlist(self, claimed: Mention) -> Iterable[Mention]:
        return (
            self._in_the_sources(claimed) if self.cited is None else self._cited.shortlist(claimed)
        )

    @cached
    def _cited(self) -> Pool:
        return Pool(self.cited or ())

    def _in_the_sources(self, claimed: Mention) -> Iterable[Mention]:
        return chain.from_iterable(pool_of(source).shortlist(claimed) for source in self.sources)

    def _check(
        self, claimed: Mention, candidates: Candidates, takers: dict[Mention, list[Pairing]]
    ) -> None:
        backing = candidates.best
        rival = None
        sharing = [o for o in takers[backing.evidence] if o is not backing] if backing else []
        if not backing or backing.loose or any(o.likeness > backing.likeness for o in sharing):
            rival = counterpart(claimed, candidates, takers)
        if backing and backing.loose and self.cited is not None:
            # The figure itself, in its own words, further on: the cited one agrees by chance.
            exact = self._beyond_the_citation(claimed)
            if exact and not exact.loose and fits_far_better(exact, backing):
                backing = None
        if backing and not (rival and outweighs(rival, backing)):
            self._accept(claimed, candidates)
        elif self._derive(claimed):
            return
        elif self.cited is None:
            # The more figures there are, the likelier that one shares a word or two by chance.
            needed = SAME_PLACE * min(1.5, len(candidates.differing) / 6)
            if self.cautious:
                needed = max(needed, SAME_PLACE if claimed.fact.unit else 2 * SAME_PLACE)
            enough = rival and rival.likeness >= needed
            self._accuse(claimed, rival if enough else None)
        else:
            self._look_beyond_the_citation(claimed, rival, sole=len(candidates.differing) == 1)

    def _accept(self, claimed: Mention, candidates: Candidates) -> None:
        if claimed.doubtful:
            return
        backing, found = bind(claimed, candidates.agreeing)
        evidence, comparison = backing.evidence, backing.comparison
        if (found or backing.loose) and self._derive(claimed):
            return
        if backing.loose and not backing.likeness and len(candidates.differing) > _FEW_FIGURES:
            self._note("unconfirmed", claimed, evidence, "near_figure")
            return
        self.backed[claimed] = [backing, *(p for p in candidates.agreeing if p is not backing)]
        if found:
            self._report(claimed, found)
            return
        if comparison.reason in ("rounded", "within_bound"):
            self._note("rounded", claimed, evidence, comparison.reason)
        elif comparison.agreement != "identical":
            key = "less_specific" if comparison.reason == "detail_unstated" else comparison.reason
            self._note("other_form", claimed, evidence, key)

    def _note(self, kind: FindingKind, claimed: Mention, found: Mention, key: str | None) -> None:
        self.findings.add(kind, self.relation, claimed.span(), found.span(), key=key)

    def _report(self, claimed: Mention, found: list[Conflict]) -> None:
        best = self.backed[claimed][0]
        if found[0].kind != "unconfirmed" and self.cited is not None:
            other = self._beyond_the_citation(claimed)
            if other and other.likeness > best.likeness and not conflicts(claimed, other.evidence):
                self.findings.add("uncited", self.relation, claimed.span(), other.evidence.span())
                return
        # A brief's sentence may speak of the case at hand, in words that the precedent lacks.
        sure = not self.cautious or best.likeness >= SAME_PLACE
        for conflict in found:
            self._add(claimed, conflict if sure else conflict._replace(kind="unconfirmed"))

    def _add(self, claimed: Mention, conflict: Conflict) -> None:
        self.absent_from_source |= conflict.kind != "unconfirmed"
        write_conflict(self.findings, self.relation, claimed, conflict)

    def _derive(self, claimed: Mention) -> bool:
        """Whether the figure follows from the evidence by arithmetic, which is then shown."""
        derivation = derive_from(claimed, self.cited, self.sources)
        if not derivation:
            return False
        self.operands += operands(derivation)
        if derivation.conflict:
            self._add(claimed, derivation.conflict)
        write_derivation(self.findings, self.relation, claimed, derivation)
        return True

    def _beyond_the_citation(self, claimed: Mention) -> Pairing | None:
        cited = self._cited.members
        beyond = [m for m in self._in_the_sources(claimed) if m not in cited]
        return Candidates(claimed, beyond).best

    def _look_beyond_the_citation(
        self, claimed: Mention, rival: Pairing | None, sole: bool
    ) -> None:
        elsewhere = self._beyond_the_citation(claimed)
        if elsewhere and (
            (elsewhere.loose and not elsewhere.likeness) or claimed.is_about_the_answer()
        ):
            elsewhere = None
        if (
            elsewhere
            and not claimed.doubtful
            and (not rival or elsewhere.likeness >= rival.likeness)
        ):
            self.findings.add(
                "uncited", "claim_citation", claimed.span(), elsewhere.evidence.span()
            )
        else:
            self._accuse(claimed, rival if rival and (rival.likeness or sole) else None)

    def _accuse(self, claimed: Mention, rival: Pairing | None) -> None:
        if stand_in := said_in_words(claimed, rival, self.cited, self.everywhere):
            self.findings.add(
                "unconfirmed", self.relation, claimed.span(), stand_in, key="in_words"
            )
            return
        if working := worked_out(claimed, self.sources):
            spans, arithmetic = (claimed.span(), working.evidence), working.arithmetic
            self.findings.add(
                "unconfirmed", self.relation, *spans, key="worked_out", arithmetic=arithmetic
            )
            return
        harmless = not rival and (self.cautious or claimed.is_about_the_answer())
        if not harmless and (doubt := excuse(claimed, rival, self.cited, self.sources)):
            self.findings.add(
                "unconfirmed", self.relation, claimed.span(), doubt.found, key=doubt.key
            )
            return
        # "Cut by half" is the size of a change, and misstates neither of its ends.
        if (
            claimed.doubtful
            and rival
            and (end := figure_of(rival.evidence))
            and end.role in ("base", "end")
        ):
            return
        if getattr(claimed.fact, "check_fails", None):
            self.findings.add("invalid_identifier", "claim_source", claimed.span())
        if rival:
            reason = rival.comparison.reason
            self.findings.add(
                _fault_kind(claimed, rival),
                self.relation,
                claimed.span(),
                rival.evidence.span(),
                key=reason if reason in _EXPLAINED_REASONS else "differs",
            )
        elif claimed.doubtful or self.cautious or claimed.is_about_the_answer():
            if claimed.fact.unit:
                self.findings.add("unconfirmed", "claim_source", claimed.span(), key="missing_fact")
            return
        elif self.sources:
            self.findings.add("missing_fact", "claim_source", claimed.span())
        else:
            self.findings.add("unconfirmed", "claim_source", claimed.span(), key="not_in_citation")
        self.absent_from_source = True


def _fault_kind(claimed: Mention, rival: Pairing) -> FindingKind:
    if isinstance(claimed.fact, Reference):
        return "wrong_reference"
    return "wrong_unit" if rival.comparison.reason in _UNIT_REASONS else "wrong_value"
