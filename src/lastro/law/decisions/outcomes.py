"""Check what a claim says of how each appeal ended, and by what vote."""

from collections.abc import Sequence
from typing import Literal

from lastro.documents.document import Document
from lastro.facts.appeals import ADMITTED, LOST
from lastro.facts.outcomes import AppealOutcome, votes_in
from lastro.facts.references.types import Case
from lastro.law.decisions.dispositions import (
    StatedOutcome,
    earlier_outcomes,
    is_told_as_fact,
    own_outcomes,
    reported_outcomes,
)
from lastro.law.decisions.records import citable
from lastro.results.accounts import Accounts
from lastro.results.types import FindingKind, Span
from lastro.text.legal_cues import cue

_Fit = Literal["agrees", "differs", "unclear", "silent"]

_MERITS = {"granted", "denied", "partly"}
# Granted as far as it was heard is, loosely, granted in part.
_GRANTED_AS_HEARD = {"partly_admitted", "granted"}
_SPLIT_VOTES = {"casting", "tie"}
# A decision gives its own number this near its start, in characters.
_HEADING = 80


class OutcomeCheck:
    """Compares the outcomes and votes that a claim tells with those of its sources.

    `evidence` holds the outcomes that the claim tells, each with a ruling that bears it out.
    """

    def __init__(self, claim: Document, sources: Sequence[Document], accounts: Accounts) -> None:
        self.claim, self.sources, self.accounts = claim, sources, accounts
        self.evidence: list[tuple[Span, Span]] = []

    def run(self, in_a_brief: bool = False) -> None:
        """Add an account for each outcome or vote that the decision does not bear out.

        A brief tells of the case at hand too, so there an outcome needs a court to give it.
        """
        claimed = reported_outcomes(self.claim)
        if in_a_brief:
            claimed = [c for c in claimed if cue("THIS_COURT").search(c.sentence, 0, c.outcome.end)]
        text = self.claim.folded.text
        vote = None if claimed or in_a_brief else cue("VOTES_BY").search(text)
        if vote and not (
            cue("A_DECISION|THIS_COURT").search(text) and is_told_as_fact(text, len(text))
        ):
            vote = None
        if not (claimed or vote) or self._is_of_a_precedent():
            return
        ruled = [stated for source in self.sources for stated in own_outcomes(source)]
        if any(stated.span.section == "ruling" for stated in ruled):
            ruled = [stated for stated in ruled if stated.span.section != "opinion"]
        for said in claimed:
            self._check(said, ruled)
        if vote:
            span = self.claim.span(*self.claim.folded.span(*vote.span()))
            self._check_votes(votes_in(vote[0]), span, ruled)

    def _is_of_a_precedent(self) -> bool:
        """Whether the claim names a case that the decision only cites."""
        named = {fact.key for fact in self.claim.facts if isinstance(fact, Case)}
        if not named:
            return False
        own_keys = {case.key for s in self.sources for case in citable(s.name or "")}
        cited = [fact for s in self.sources for fact in s.facts if isinstance(fact, Case)]
        own_keys = own_keys or {case.key for case in cited if case.start < _HEADING}
        return named.isdisjoint(own_keys) and any(case.key in named for case in cited)

    def _check(self, said: StatedOutcome, ruled: list[StatedOutcome]) -> None:
        appeal = said.outcome.appeal
        possible = [stated for stated in ruled if stated.outcome.appeal.may_be(appeal)]
        sure = [stated for stated in possible if stated.outcome.appeal.is_surely(appeal)]
        # "Recurso do contribuinte" is surely meant by "recurso especial do contribuinte".
        sure = sure or [
            s for s in possible if appeal.party and s.outcome.appeal.party == appeal.party
        ]
        fits = {stated: _fit(said, stated.outcome) for stated in sure or possible}
        if (
            said.outcome.result == "partly"
            and {s.outcome.result for s in fits} >= _GRANTED_AS_HEARD
        ):
            fits = dict.fromkeys(fits, "unclear")
        agreeing = [stated for stated, fit in fits.items() if fit == "agrees"]
        differing = [
            stated
            for stated, fit in fits.items()
            if fit == "differs" and not (agreeing and stated.outcome.result in ADMITTED)
        ]
        if agreeing and not differing and (sure or said.outcome.result in ("inquiry", "stayed")):
            self.evidence.append((said.span, agreeing[0].span))
            alike = [s for s in possible if _fit(said, s.outcome) == "agrees"]
            same = [s for s in alike if s.outcome.result == said.outcome.result] or alike
            if said.outcome.votes:
                self._check_votes(said.outcome.votes, said.vote or said.span, same)
            return
        wrong = differing and not agreeing and "unclear" not in fits.values()
        swapped = [
            s
            for s in ruled
            if s.outcome.appeal.opposes(appeal) and _fit(said, s.outcome) == "agrees"
        ]
        # An agreeing appeal in a company's name may well be the taxpayer's.
        named = any(stated.outcome.appeal.party for stated in agreeing)
        if earlier := self._of_an_earlier_stage(said):
            self._note("unconfirmed", f"from_{earlier.section}", said.span, earlier)
        elif swapped and (wrong or not (sure or named)):
            self._note("wrong_subject", "other_appeal", said.span, swapped[0].span)
        elif wrong and (sure or len(possible) == len(ruled)):
            self._note("wrong_direction", "other_result", said.span, differing[-1].span)
        elif ruled:
            self._note("unconfirmed", "outcome_unclear", said.span, [*fits, *ruled][0].span)
        else:
            self._note("unconfirmed", "outcome_not_found", said.span, None)

    def _of_an_earlier_stage(self, said: StatedOutcome) -> Span | None:
        """A claim that names no court may be telling the story of the case."""
        if cue("THIS_COURT").search(said.sentence):
            return None
        alike = (
            stated.span
            for source in self.sources
            for stated in earlier_outcomes(source)
            if stated.outcome.result == said.outcome.result
            and stated.outcome.appeal.is_surely(said.outcome.appeal)
        )
        return next(alike, None)

    def _check_votes(self, said: frozenset[str], span: Span, ruled: list[StatedOutcome]) -> None:
        voted = [stated for stated in ruled if stated.outcome.votes]
        if not voted:
            self._note("unconfirmed", "outcome_not_found", span, None)
            return
        votes = frozenset().union(*(stated.outcome.votes for stated in voted))
        evidence = voted[-1].vote or voted[-1].span
        if votes <= said:
            self.evidence.append((span, evidence))
        # A tie is broken by a casting vote, which loosely makes a majority.
        elif said & votes or (votes & _SPLIT_VOTES and "unanimous" not in said):
            self._note("unconfirmed", "outcome_unclear", span, evidence)
        else:
            self._note("wrong_direction", "other_vote", span, evidence)

    def _note(self, kind: FindingKind, key: str, span: Span, evidence: Span | None) -> None:
        self.accounts.add(kind, "claim_source", span, evidence, key=f"decisions.{key}")


def _fit(said: StatedOutcome, ruled: AppealOutcome) -> _Fit:
    mine, theirs = said.outcome.result, ruled.result
    if ruled.limited and theirs == "not_admitted":
        theirs = "partly_admitted"
    if mine == theirs or mine == ruled.result or (mine == "admitted" and theirs in _MERITS):
        return "agrees"
    if mine == "dismissed" and theirs in LOST:
        return "agrees"
    if "partly_admitted" in (mine, theirs) and {mine, theirs} & {"admitted", "not_admitted"}:
        return "unclear" if theirs == "partly_admitted" or said.outcome.limited else "differs"
    if (theirs in ADMITTED and mine != "not_admitted") or (
        mine in ADMITTED and theirs != "not_admitted"
    ):
        return "silent"
    if mine == "not_admitted" and said.outcome.limited and theirs in _MERITS:
        return "silent"
    words = said.sentence[said.outcome.start : said.outcome.end]
    if {mine, theirs} <= LOST and ("barred" in (mine, theirs) or cue("LOOSELY").search(words)):
        return "unclear"
    # "Deu provimento para excluir a multa" may tell of the part that was granted.
    in_part = said.outcome.limited or cue("EFFECTS").search(said.sentence, said.outcome.end)
    if (theirs == "partly" and in_part) or (
        ruled.limited and theirs in _MERITS and mine == "partly"
    ):
        return "unclear"
    return "differs"
