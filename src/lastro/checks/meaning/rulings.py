"""A judge's rulings as accounts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lastro.checks.meaning.scoring import share_in
from lastro.checks.meaning.types import JudgedSentence, JudgeQuestion, Pending, Ruling
from lastro.results.accounts import Account, because
from lastro.results.decide import LIKELY, SURE
from lastro.results.types import Meaning

# A citation with this share of a statement's words is to the point, though it needs its context.
_TO_THE_POINT = 0.6
# A sentence with this share of them is one that the statement follows.
_FOLLOWED = 0.5
_ACCUSING = ("contradicted", "not_entailed")


class Rulings(NamedTuple):
    """On one statement: against its citation, and against the source."""

    cited: Ruling | None
    sourced: Ruling | None


def judges_accounts(pending: Pending, rulings: Sequence[Rulings]) -> list[Account]:
    """An account for each question that the judge was asked about a claim."""
    accounts = [
        account
        for point, own in zip(pending.points, rulings, strict=True)
        for account in _accounts(_weighed(point, own, pending))
    ]
    is_open = {account.meaning for account in accounts} - {"backed"} == {"unsure"}
    if is_open and all(account.status != "unsure" for account in pending.accounts):
        accounts += [point.doubt for point in pending.points if point.doubt][:1]
    return accounts


def _weighed(
    point: JudgedSentence, rulings: Rulings, pending: Pending
) -> list[tuple[JudgeQuestion, Ruling]]:
    """A statement's rulings, less the accusations that the evidence at hand cannot bear."""
    cited, sourced = rulings
    if point.cited and cited and sourced and sourced.meaning == "backed":
        if cited.meaning == "unsure":
            cited = sourced
        elif cited.meaning == "not_entailed" and _is_to_the_point(point.cited):
            cited = replace(cited, meaning="unsure")
    elif cited and sourced and (cited.meaning, sourced.meaning) == ("unsure", "not_entailed"):
        sourced = replace(sourced, meaning="unsure")  # More text has only distracted it.
    is_in_firm_doubt = any(own.firm for own in pending.accounts)
    is_a_doubted_rule = pending.circumstances.restates and any(
        own.kind == "unconfirmed" and own.relation == "claim_source" and own.by != "record"
        for own in pending.accounts
    )
    weighed = []
    for question, ruling in ((point.cited, cited), (point.sourced, sourced)):
        if not (question and ruling):
            continue
        is_unsure = ruling.meaning in ("backed", "unsure") and (ruling.score or 0) < SURE
        is_shared = is_unsure and is_in_firm_doubt and ruling.score is not None
        is_unlikely = ruling.meaning == "unsure" and (ruling.score or 0) < LIKELY
        is_shared |= is_a_doubted_rule and is_unlikely
        ruling = replace(ruling, meaning="not_entailed") if is_shared else ruling
        is_partial = point.lenient and (pending.policy.brief or not question.sees_all)
        is_silent = ruling.meaning == "not_entailed" and (is_partial or point.doubt)
        is_beyond_it = pending.circumstances.beyond_a_judge and ruling.meaning in _ACCUSING
        if is_silent or is_beyond_it or _is_of_a_conclusion(question, ruling):
            ruling = replace(ruling, meaning="unsure")
        weighed.append((question, ruling))
    return weighed


def _is_of_a_conclusion(question: JudgeQuestion, ruling: Ruling) -> bool:
    """An answer may weigh a long source, and conclude in its own words against a part of it."""
    if ruling.meaning != "contradicted" or not question.asked or question.sees_all:
        return False
    return all(share_in(question.statement, span.text) < _FOLLOWED for span in question.core)


def _is_to_the_point(cited: JudgeQuestion) -> bool:
    return share_in(cited.statement, cited.premise) >= _TO_THE_POINT


def _accounts(point: Sequence[tuple[JudgeQuestion, Ruling]]) -> Iterator[Account]:
    """The source gets a finding of its own only if that says more than the citation's."""
    told: set[Meaning] = set()
    for question, ruling in point:
        account = _account(question, ruling, point[-1][1].meaning == "backed")
        is_new = told.isdisjoint((ruling.meaning, "contradicted"))
        yield account if is_new else replace(account, kind=None)
        told.add(ruling.meaning)


def _account(question: JudgeQuestion, ruling: Ruling, backed_by_the_source: bool) -> Account:
    meaning = ruling.meaning
    account = Account(
        status="unsure",
        by="judge",
        relation=question.relation,
        span=question.span,
        meaning=meaning,
        score=ruling.score,
    )
    if meaning == "unsure":
        return account
    if meaning == "backed":
        return replace(
            account,
            status="backed",
            backing=ruling.evidence,
            lift="synonym" if ruling.same_meaning else None,
        )
    if meaning not in ("contradicted", "not_entailed"):
        key = ruling.detail if meaning == "unreadable" and ruling.detail else meaning
        reason = because(f"judge.{key}", detail=ruling.detail)
        return replace(account, kind=None if meaning == "failed" else "unconfirmed", reason=reason)
    read = ruling.evidence or question.core
    told = [span for span in read if not span.text.endswith("?")] or read
    nearest = max(told, key=lambda span: share_in(question.statement, span.text))
    elsewhere = meaning == "not_entailed" and backed_by_the_source
    return replace(
        account,
        status="conflict" if meaning == "contradicted" else "absent",
        kind=meaning,
        reason=because(f"judge.{'backed_elsewhere' if elsewhere else meaning}"),
        evidence=nearest,
        sentences=ruling.evidence or (nearest,),
    )
