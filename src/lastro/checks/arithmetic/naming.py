"""Working may add up, and still not be the calculation that the answer calls it."""

from collections.abc import Sequence

from msgspec.structs import replace

from lastro.checks.arithmetic.derivation import Deriver
from lastro.checks.arithmetic.expressions import Expression
from lastro.checks.statements.rivals import Rivals
from lastro.documents.document import Document
from lastro.reading.ledger import ledger
from lastro.results.accounts import Account, Reason


def misnamed(
    answer: Document, equal: Sequence[Expression], sources: Sequence[Document]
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
    refuted = deriver.refute(is_shown=True)
    if refuted and refuted.kind == "wrong_value":
        assert isinstance(refuted.reason, Reason)
        reason = refuted.reason._replace(key="findings.misnamed")
        return [replace(refuted, status="unsure", kind="unconfirmed", span=span, reason=reason)]
    return []


def _saying(account: Account) -> Reason:
    assert isinstance(account.reason, Reason)
    return account.reason._replace(values={**account.reason.values, "said": account.span.text})
