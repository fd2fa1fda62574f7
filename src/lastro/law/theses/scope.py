"""How far a thesis reaches: the conditions that it sets, and those that it says do not matter."""

from collections.abc import Sequence

from lastro.law.theses.clauses import LIMITS, WIDENINGS, Role, ThesisClause, read_clauses
from lastro.law.theses.restatement import Restatement
from lastro.results.accounts import Accounts
from lastro.results.types import FindingKind


def check_scope(restatement: Restatement, accounts: Accounts) -> None:
    """Accuse a claim that lifts a limit of the rule, or sets one that the rule says is none."""
    said, rule = (list(read_clauses(thesis)) for thesis in (restatement.said, restatement.rule))
    for clause in said:
        if clause.role in LIMITS and (lifted := _at_odds(clause, rule, WIDENINGS)):
            accounts.add(
                "wrong_scope", "claim_source", clause.span, lifted.span, key="law.narrower"
            )
        elif clause.role in WIDENINGS and not _is_the_rules_own(clause, rule):
            _check_widening(clause, said, rule, accounts)


def _check_widening(
    clause: ThesisClause,
    said: Sequence[ThesisClause],
    rule: Sequence[ThesisClause],
    accounts: Accounts,
) -> None:
    """In other words than the limit's, it may be of something else that truly does not matter."""
    lifted, left_out = _at_odds(clause, rule, LIMITS), _left_out(clause, said, rule)
    if limit := lifted or left_out:
        is_sure = lifted is not None or clause.role == "universal"
        kind: FindingKind = "wrong_scope" if is_sure else "unconfirmed"
        accounts.add(kind, "claim_source", clause.span, limit.span, key="law.wider", firm=True)
    elif clause.role == "indifference":
        accounts.add("unconfirmed", "claim_source", clause.span, key="law.no_such_reach", firm=True)


def _at_odds(
    clause: ThesisClause, rule: Sequence[ThesisClause], roles: Sequence[Role]
) -> ThesisClause | None:
    """The rule's clause that limits by what the claim's says is no matter, or the reverse."""
    agreeing = _terms(rule, LIMITS if clause.role in LIMITS else WIDENINGS)
    for other in rule:
        shared = (clause.terms & other.terms) - _terms(rule, ["main"]) - agreeing
        if (
            other.role in roles
            and shared
            and 2 * len(clause.terms & other.terms) >= len(clause.terms)
        ):
            pair = {clause.role, other.role}
            # "Even if X" is at odds with "unless X", and with "if not X".
            is_alike = clause.is_denied == other.is_denied
            if "indifference" in pair or is_alike == ("exception" in pair):
                return other
    return None


def _left_out(
    clause: ThesisClause, said: Sequence[ThesisClause], rule: Sequence[ThesisClause]
) -> ThesisClause | None:
    """A limit of the rule, where the claim has a wider reach in its place and no limit at all."""
    if any(other.role in LIMITS for other in said):
        return None
    if clause.role == "concession" and clause.terms <= _terms(rule, ("main", "condition")):
        return None
    kept, main = _terms(said, ["main"]), _terms(rule, ["main"])
    limits = (other for other in rule if other.role in LIMITS and other.terms - main)
    return next((other for other in limits if kept.isdisjoint(other.terms - main)), None)


def _is_the_rules_own(clause: ThesisClause, rule: Sequence[ThesisClause]) -> bool:
    """Whether the rule reaches as far. It may say so in other words."""
    is_a_limit = not clause.terms.isdisjoint(_terms(rule, LIMITS) - _terms(rule, WIDENINGS))
    return not is_a_limit and any(other.role in WIDENINGS for other in rule)


def _terms(clauses: Sequence[ThesisClause], roles: Sequence[Role]) -> frozenset[str]:
    return frozenset().union(*(clause.terms for clause in clauses if clause.role in roles))
