"""Give each fact of a claim its account: aligned with a place, computed, or absent."""

from collections.abc import Sequence
from typing import Any

from lastro.checks.arithmetic.operands import asks_for_more
from lastro.checks.facts.absence import account_for_its_absence, counterpart
from lastro.checks.facts.damage import doubt_if_damaged
from lastro.checks.facts.evidence import FactCheck
from lastro.checks.facts.periods import check_periods
from lastro.checks.statements.alignment import Alignment, align, align_one
from lastro.checks.statements.assertion import OPERATORS
from lastro.checks.statements.mismatches import Mismatch
from lastro.checks.statements.pairing import SAME_PLACE, Candidates, Pairing
from lastro.checks.statements.timing import timing
from lastro.facts.types import Quantity
from lastro.reading.ledger import statement_of
from lastro.reading.mentions import Mention
from lastro.reading.statements import Statement
from lastro.reading.tokens import BASE_PERIOD, PERIOD, as_a_period
from lastro.results.accounts import Account, Accounts
from lastro.results.messages import excerpt

# Among more figures of a kind than this, a rounded one with nothing else in common may be chance.
_FEW_FIGURES = 12
_OF_THE_SAME_PLACE = OPERATORS | {"differs", "bound"}


def check_facts(check: FactCheck, claimed: Sequence[Mention]) -> Accounts:
    """An account of each fact. Figures come first, as they settle the periods that date them."""
    claimed = [m for m in claimed if not as_a_period(m.document, m.fact)]
    periods = [m for m in claimed if m.fact.kind == "period"]
    others = sorted(
        (m for m in claimed if m.fact.kind != "period"), key=lambda m: m.fact.kind == "date"
    )
    found = {mention: Candidates(mention, check.shortlist(mention)) for mention in others}
    # For each fact of the evidence, the claimed facts that it backs best.
    takers: dict[Mention, list[Pairing]] = {}
    for best in filter(None, (candidates.best for candidates in found.values())):
        takers.setdefault(best.evidence, []).append(best)
    for mention in others:
        if mention.fact not in check.settled:
            _check(check, mention, found[mention], takers)
    if not check.policy.brief:
        check_periods(check, [m for m in periods if not m.is_about_the_answer()])
    return check.accounts


def _check(
    check: FactCheck, claimed: Mention, candidates: Candidates, takers: dict[Mention, list[Pairing]]
) -> None:
    best, rival = candidates.best, None
    if doubt_if_damaged(check, claimed, best):
        return
    is_shared = best and any(
        o.likeness > best.likeness for o in takers[best.evidence] if o is not best
    )
    if not best or best.is_loose or is_shared:
        rival = counterpart(check, claimed, candidates.misstated(takers))
    if best and best.is_loose and check.cited:
        # The figure itself, in its own words, further on: the cited one agrees by chance.
        exact = check.beyond_the_citation(claimed)
        best = None if exact and not exact.is_loose and exact.fits_far_better(best) else best
    if best and not (rival and rival.fits_far_better(best)):
        if not claimed.doubtful:
            _align(check, claimed, candidates)
    elif not _compute(check, claimed):
        account_for_its_absence(check, claimed, rival, candidates)


def _align(check: FactCheck, claimed: Mention, candidates: Candidates) -> None:
    aligned = align(candidates.agreeing, check.rivals_of(claimed))
    pairing, evidence = aligned.pairing, aligned.pairing.evidence
    by_chance = (
        pairing.is_loose and pairing.likeness <= 0 and len(candidates.differing) > _FEW_FIGURES
    )
    is_elsewhere = any(own.key not in _OF_THE_SAME_PLACE for own in aligned.mismatches)
    if (is_elsewhere or (pairing.is_loose and pairing.likeness < SAME_PLACE)) and _compute(
        check, claimed, aligned
    ):
        return
    if by_chance and not aligned.mismatches:
        check.note("unconfirmed", claimed, evidence, "near_figure")
        return
    if not aligned.mismatches and (operand := _only_an_operand(check, claimed, evidence)):
        check.accounts.append(operand)
        return
    check.found[claimed] = [pairing, *(own for own in candidates.agreeing if own is not pairing)]
    _settle(check, claimed, statement_of(evidence), bool(aligned.mismatches))
    if aligned.mismatches:
        _report(check, claimed, aligned)
        return
    check.accounts.back(
        check.relation,
        claimed.span(),
        [evidence.span()],
        bound=isinstance(claimed.fact, Quantity),
    )
    reason = pairing.comparison.reason
    if reason in ("rounded", "within_bound"):
        check.note("rounded", claimed, evidence, reason)
    elif pairing.comparison.agreement != "identical":
        key = "less_specific" if reason == "detail_unstated" else None if evidence.cell else reason
        check.note("other_form", claimed, evidence, key)


def _only_an_operand(check: FactCheck, claimed: Mention, evidence: Mention) -> Account | None:
    mine, theirs = statement_of(claimed), statement_of(evidence)
    deriver = check.deriver(claimed) if mine and theirs and asks_for_more(mine, theirs) else None
    return deriver.takes_an_operand(theirs) if deriver and theirs else None


def _settle(
    check: FactCheck, claimed: Mention, evidence: Statement | None, is_at_fault: bool
) -> None:
    """A cell's header has had its say on the claim's dates, however the two spell them."""
    statement = statement_of(claimed)
    if statement and evidence and evidence.mention.cell and evidence.has(("year", "part")):
        is_judged = is_at_fault or timing(statement, evidence).agreement == "same"
        check.settled.update(token.fact for token in statement.tokens(PERIOD) if is_judged)
        if not evidence["month"]:
            check.settled.update(
                t.fact for t in statement.near if t.slot == "year" and t.value in evidence["year"]
            )


def _report(check: FactCheck, claimed: Mention, aligned: Alignment) -> None:
    best = aligned.pairing
    other = check.beyond_the_citation(claimed) if aligned.is_a_fault and check.cited else None
    if (
        other
        and other.likeness > best.likeness
        and not align_one(other, check.rivals_of(claimed)).mismatches
    ):
        check.note("uncited", claimed, other.evidence, None)
        return
    check.accounts.back(check.relation, claimed.span(), [best.evidence.span()], bound=True)
    # A brief's sentence may speak of the case at hand, in words that the precedent lacks.
    is_sure = not check.policy.brief or best.likeness >= SAME_PLACE
    for mismatch in aligned.mismatches:
        _add(check, claimed, best.evidence, mismatch if is_sure else mismatch.as_a_doubt())


def _add(check: FactCheck, claimed: Mention, holder: Mention, mismatch: Mismatch) -> None:
    kind, key, said, found, instead, lent, firm = mismatch
    # The figures of one group share their subject, and so its fault.
    if any((own.kind, own.span) == (kind, said) for own in check.accounts[-16:]):
        return
    values: dict[str, Any] = {
        "figure": claimed.span(),
        "instead": instead.span() if instead else "",
    }
    if (
        instead
        and instead.mention.cell
        and holder.cell
        and key in ("other_cell", "period_of_another", "other_period")
    ):
        found, own = instead.span(), holder.span()
        key = "other_row" if own.row != found.row else "other_column"
        values |= {
            name: excerpt(text or "")
            for name, text in (
                ("row", own.row),
                ("column", own.column),
                ("right_row", found.row),
                ("right_column", found.column),
            )
        }
    elif key == "period_of_another" and instead:
        found = instead.span()
    is_of_words = key in OPERATORS or not claimed.document.facts_touching(said.start, said.end)
    may_be_lifted = is_of_words if mismatch.is_a_doubt else _is_a_guess(mismatch, claimed, holder)
    if lent:
        values["said"] = excerpt(lent)
    check.accounts.add(
        kind,
        check.relation,
        said,
        found,
        key=key,
        lift="sure" if may_be_lifted else None,
        firm=firm,
        **values,
    )


def _is_a_guess(mismatch: Mismatch, claimed: Mention, holder: Mention) -> bool:
    """Whether a fault rests on a subject or a period that the figure's own words do not state."""
    mine, theirs = statement_of(claimed), statement_of(holder)
    if not (mine and theirs) or holder.cell:
        return False
    if mismatch.kind == "wrong_period":
        stated = [token for token in theirs.tokens(PERIOD) if token.origin == "stated"]
        return not stated and theirs.role != "base" and mismatch.key != "differs"
    is_open = mismatch.key == "other_owner" or bool(mine.guessed or theirs.guessed)
    return mismatch.kind == "wrong_subject" and is_open


def _compute(check: FactCheck, claimed: Mention, aligned: Alignment | None = None) -> bool:
    """Whether the answer's own working gives the figure, or it follows from the evidence."""
    step = (
        check.working.step_for(claimed.fact)
        if check.working and isinstance(claimed.fact, Quantity)
        else None
    )
    if step and step.is_sound:
        check.accounts.back(check.relation, claimed.span(), step.backing or [step.span], bound=True)
    elif step:
        check.accounts.add("unconfirmed", check.relation, claimed.span(), key="rests_on_a_step")
    deriver = None if step else check.deriver(claimed)
    accounts = deriver.derive() if deriver else []
    # A figure that the source writes gives way only to a formula that plainly yields it.
    if (
        aligned
        and deriver
        and accounts
        and not (aligned.mismatches and deriver.is_plain)
        and (aligned.is_a_fault or accounts[-1].status != "backed")
    ):
        return False
    if (
        accounts
        and (statement := statement_of(claimed))
        and accounts[0].operands[0].row is not None
    ):
        check.settled.update(token.fact for token in statement.tokens(PERIOD | BASE_PERIOD))
    check.accounts += accounts
    return bool(step or accounts)
