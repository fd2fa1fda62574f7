"""The one place where a claim gets its verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lastro.results.accounts import Account, because
from lastro.results.messages import finding_of, written
from lastro.results.types import (
    FINDING_KINDS,
    Meaning,
    Relation,
    Relations,
    Result,
    Span,
    Standing,
    Verdict,
)

# A claim stands as its worst statement does.
_WORST_FIRST: tuple[Meaning, ...] = (
    "contradicted", "not_entailed", "failed", "unreadable", "too_long", "unsure", "backed",
)  # fmt: skip
# A judge this sure lifts a doubt about words; and this sure, an accusation that rests on a guess.
SURE, _VERY_SURE = 0.8, 0.95
# A judge who finds a restatement less likely than this keeps it from being `matched`.
LIKELY = 0.5


class Policy(NamedTuple):
    """How a claim's accounts are weighed."""

    lang: str = "en"
    # Whether the index is complete, so that a decision missing from it is a fault.
    closed: bool = False
    # A brief's sentence mixes the precedent with the case at hand, so it is accused with more
    # caution; and the citation itself is a fact of it, which the record bears out.
    brief: bool = False


class ClaimCircumstances(NamedTuple):
    """What a claim had to stand on, whatever the checks made of it."""

    abstains: bool = False
    has_a_source: bool = True
    cites: bool = False
    # Whether its facts were sought in its citations, and whether those could be sought at all.
    cites_its_facts: bool = False
    citations_searched: bool = True
    # Whether it is its located citation, word for word and uncut.
    repeats: bool = False
    # Whether it rests on arithmetic or is no sentence, so that a judge's doubt of it says nothing.
    beyond_a_judge: bool = False
    # Whether it restates the súmula, tema or article that it cites, and does not just apply it.
    restates: bool = False


def decide(
    claim: Result, accounts: Sequence[Account], circumstances: ClaimCircumstances, policy: Policy
) -> Result:
    """`claim` with the verdict, findings, relations and evidence that the accounts give it."""
    rulings = [account for account in accounts if account.meaning]
    ruling = min(rulings, key=_gravity, default=None)
    is_read = ruling is not None and ruling.score is not None
    located = any(citation.located for citation in claim.citations)
    accounts = _admitted(accounts, ruling, policy)
    # A brief's words are its own: a slight doubt of them only keeps it from being `supported`.
    slight = [own for own in accounts if own.only_if_read and policy.brief]
    accounts = [own for own in accounts if own not in slight]
    doubts = {"unconfirmed"} if located else {"unconfirmed", "ambiguous_reference"}
    in_doubt = any(account.kind in doubts for account in accounts)
    relations = _relations(accounts, circumstances, policy)

    verdict: Verdict = "unverified"
    if any(account.is_a_fault for account in accounts):
        verdict = "unsupported"
    elif circumstances.abstains:
        verdict = "abstained"
    elif relations.claim_source == "holds" and not in_doubt and (is_read or not ruling):
        is_unlikely = circumstances.restates and ruling is not None and (ruling.score or 0) < LIKELY
        if ruling and ruling.meaning == "backed":
            verdict = "matched" if slight else "supported"
        elif not ruling or circumstances.beyond_a_judge or (policy.brief and not is_unlikely):
            verdict = "supported" if circumstances.repeats else "matched"

    if verdict == "unverified" and not any(a.kind and a.status == "unsure" for a in accounts):
        accounts.append(_why_unverified(claim, ruling))

    findings = list(dict.fromkeys(finding_of(own, policy.lang) for own in accounts if own.kind))
    findings.sort(key=lambda finding: (not finding.fault, FINDING_KINDS.index(finding.kind)))
    backing = (span for account in accounts for span in account.backing if span.in_ == "source")
    steps = {
        "quote": circumstances.cites and circumstances.has_a_source,
        "facts": not circumstances.abstains and (circumstances.has_a_source or circumstances.cites),
        "binding": any(account.bound for account in accounts),
        "meaning": is_read,
    }
    failed = ruling is not None and ruling.meaning == "failed"
    return replace(
        claim,
        verdict=verdict,
        checked=tuple(step for step, ran in steps.items() if ran),
        relations=relations,
        findings=tuple(findings),
        evidence=tuple(dict.fromkeys(backing)),
        meaning=ruling.meaning if ruling else None,
        score=ruling.score if ruling else None,
        error=written(ruling.reason, policy.lang, {}) if ruling and failed else None,
    )


def _why_unverified(claim: Result, ruling: Account | None) -> Account:
    """The reason, where no check has given one."""
    whole = Span("claim", 0, len(claim.claim), claim.claim)
    key = "judge.unsure" if ruling and ruling.meaning == "unsure" else "nothing_to_match"
    reason = ruling.reason if ruling and ruling.meaning == "failed" else because(key)
    return Account(
        status="unsure",
        by="words",
        relation="claim_source",
        span=whole,
        kind="unconfirmed",
        reason=reason,
    )


def _gravity(account: Account) -> tuple[int, float]:
    return _WORST_FIRST.index(account.meaning or "backed"), account.score or 0


def _admitted(accounts: Sequence[Account], ruling: Account | None, policy: Policy) -> list[Account]:
    """The accounts as they count. A judge that left a statement unread counts only for that."""
    if not ruling:
        accounts = [account for account in accounts if not account.only_if_read]
    elif ruling.score is None:
        accounts = [a for a in accounts if a.by != "judge" or a is ruling]
    elif ruling.meaning == "backed":
        accounts = [account for account in accounts if not _is_lifted(account, accounts, ruling)]
    return [
        replace(account, status="absent")
        if policy.closed and account.kind == "unknown_decision" and account.status != "backed"
        else account
        for account in accounts
    ]


def _is_lifted(account: Account, accounts: Sequence[Account], ruling: Account) -> bool:
    """Whether a judge who backs the claim has overruled an account of the rules."""
    if account.by == "judge" or not account.lift:
        return False
    if account.lift == "synonym":
        span = account.span
        return any(
            own.by == "judge"
            and own.lift == "synonym"
            and own.span.start <= span.start < own.span.end
            for own in accounts
        )
    return (ruling.score or 0) >= (_VERY_SURE if account.is_a_fault else SURE)


def _relations(
    accounts: Sequence[Account], circumstances: ClaimCircumstances, policy: Policy
) -> Relations:
    failing: set[Relation] = set()
    holding: set[Relation] = set()
    for account in accounts:
        of_a_fact = account.by in ("fact", "arithmetic")
        if account.is_a_fault:
            failing.add(account.relation)
            if of_a_fact and circumstances.cites_its_facts:
                failing.add("claim_citation")
            if of_a_fact and circumstances.has_a_source:
                (holding if account.kind == "uncited" else failing).add("claim_source")
        elif account.status == "backed" and account.backing and account.by != "judge":
            holding.add(account.relation)
            if any(span.in_ == "source" for span in account.backing):
                holding.add("claim_source")
    if policy.brief and circumstances.citations_searched and "citation_source" not in failing:
        holding.add("claim_source")
    for relation in {account.relation for account in accounts if account.meaning}:
        if all(a.meaning in (None, "backed") for a in accounts if a.relation == relation):
            holding.add(relation)
    kinds = {a.kind for a in accounts if a.by != "judge" and a.relation != "citation_source"}
    if "unconfirmed" in kinds:
        # With no source, what a citation has of the claim is still known.
        holding &= set() if circumstances.has_a_source else {"claim_citation"}
    # A clipped quote still holds the claim's facts, but may say the opposite of them.
    if not circumstances.has_a_source or any(
        account.kind == "quote_clipped" for account in accounts
    ):
        holding.discard("claim_source")
    if circumstances.has_a_source and circumstances.citations_searched:
        holding.add("citation_source")

    def standing(relation: Relation) -> Standing:
        if relation in failing:
            return "fails"
        if relation != "claim_source" and not (circumstances.cites or policy.brief):
            return "absent"
        return "holds" if relation in holding else "unknown"

    return Relations(
        standing("citation_source"), standing("claim_citation"), standing("claim_source")
    )
