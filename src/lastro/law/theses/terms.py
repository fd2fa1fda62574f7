"""An exchanged word weighs more in a copy of a rule: the law keeps one word for each thing."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from lastro.documents.negation import denies
from lastro.law.theses.clauses import Thesis, read_clauses
from lastro.law.theses.restatement import Restatement
from lastro.results.accounts import Account, because

# With this share of its terms in the rule, a claim is a copy, and no departure of it is slight.
_COPY = 0.8
_EXCHANGED = because("exchanged").key


def weigh_exchanges(
    restatement: Restatement, accounts: Iterable[Account], earlier: Sequence[Account]
) -> Iterator[Account]:
    """The accounts of a restatement's words. Two that the rule itself tells apart are a fault."""
    reported = [a.span for a in earlier if a.kind == "unconfirmed" and a.span.in_ == "claim"]
    for account in accounts:
        if getattr(account.reason, "key", None) != _EXCHANGED:
            yield account
            # A brief drops the doubts that a judge may lift, so those must not hide an exchange.
            if account.firm or account.lift != "sure":
                reported.append(account.span)
            continue
        said = _terms_of(account, restatement.said)
        if not said or any(map(account.span.overlaps, reported)):
            continue
        if restatement.share < _COPY:
            yield account
        elif account.firm or (not account.only_if_read and said <= restatement.rule.terms()):
            reason = because("law.other_term")
            yield replace(
                account, status="conflict", kind="wrong_subject", reason=reason, lift=None
            )
        else:
            yield replace(account, only_if_read=account.only_if_read and not account.lift)
        reported.append(account.span)


def _terms_of(account: Account, said: Thesis) -> frozenset[str]:
    """Less the words that deny or open a clause, which have checks of their own."""
    document = said.document
    words = range(*map(document.wording.word_at, (account.span.start, account.span.end)))
    plain = (at for clause in read_clauses(said) for at in clause.words if at in words)
    return said.terms(at for at in plain if not denies(document, at))
