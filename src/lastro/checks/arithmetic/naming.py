"""Working may add up, and still not be the calculation that the answer calls it."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from lastro.checks.arithmetic.derivation import Deriver
from lastro.checks.arithmetic.expressions import Expression
from lastro.checks.arithmetic.operands import MOST_READ
from lastro.checks.statements.rivals import Rivals
from lastro.documents.document import Document
from lastro.facts.types import Quantity
from lastro.reading.ledger import ledger
from lastro.reading.statements import Statement
from lastro.results.accounts import Account, Reason, because


def misnamed(
    answer: Document,
    equal: Sequence[Expression],
    sources: Sequence[Document],
    operands: Sequence[Statement],
) -> list[Account]:
    """What is amiss when the result is read with its name alone, as if no working were shown.

    A wrong direction is a fault. Another result is a doubt, since the name may have two meanings.
    """
    start, end = min(own.stretch[0] for own in equal), max(own.stretch[1] for own in equal)
    line_start = max(answer.sentence_at(start)[0], answer.text.rfind("\n", 0, start) + 1)
    name = answer.text[line_start:start].partition("=")[0]
    result = equal[-1]
    said = answer.text[slice(*result.stretch)]
    rest = answer.text[end : answer.sentence_at(end - 1)[1]].partition("\n")[0]
    is_a_label = "=" in answer.text[line_start:start] or name.rstrip().endswith(":")
    opening = f"{name.rstrip(': ')} {'was ' * is_a_label}"
    # The question names only the answer's last result.
    question = answer.title if not any(map(str.isdigit, answer.text[end:])) else ""
    plain = Document(opening + said + rest, "claim", title=question, fallback=answer.scan.language)
    read = ledger(plain)
    claimed = next(
        filter(None, map(read.statement, read.between(len(opening), len(opening + said)))), None
    )
    if not claimed or not (claimed.terms or claimed.label):
        return []
    deriver = Deriver(Rivals(claimed, sources), lambda operand: True, "claim_source")
    derived, span = deriver.derive(), answer.span(*result.stretch)
    if derived:
        turned = (
            own
            for own in derived
            if own.kind == "wrong_direction" and isinstance(own.reason, Reason)
        )
        return [replace(own, span=span, reason=_saying(own)) for own in turned]
    if swapped := _of_another_subject(deriver.operands.rivals, operands, answer):
        return [
            Account(
                status="unsure", by="arithmetic", relation="claim_source", span=span,
                evidence=swapped[1].span(), kind="unconfirmed",
                reason=because("other_operand", figure=swapped[0].span()),
            )
        ]  # fmt: skip
    refuted = deriver.refute(is_shown=True)
    if refuted and refuted.kind == "wrong_value":
        assert isinstance(refuted.reason, Reason)
        reason = refuted.reason._replace(key="findings.misnamed")
        return [replace(refuted, status="unsure", kind="unconfirmed", span=span, reason=reason)]
    return []


def _of_another_subject(
    rivals: Rivals, operands: Sequence[Statement], answer: Document
) -> tuple[Statement, Statement] | None:
    """An operand, and a like figure that the result's name calls for and the answer lacks."""
    claimed = rivals.claimed
    used = {abs(fact.figure) for fact in answer.facts if isinstance(fact, Quantity)}
    for own, rival in product(operands, rivals.ranked[:MOST_READ]):
        mine, theirs = own.terms.keys(), rival.terms.keys()
        if (
            own.fact.unit == rival.fact.unit
            and abs(rival.fact.figure) not in used
            and own["metric"].keys() == rival["metric"].keys()
            and not mine.isdisjoint(theirs)
            and theirs - mine
            and theirs - mine <= claimed.terms.keys()
            and mine - theirs
            and claimed.loose_terms.isdisjoint(mine - theirs)
            and not any(theirs - mine <= other.terms.keys() for other in operands)
        ):
            return own, rival
    return None


def _saying(account: Account) -> Reason:
    assert isinstance(account.reason, Reason)
    return account.reason._replace(values={**account.reason.values, "said": account.span.text})
