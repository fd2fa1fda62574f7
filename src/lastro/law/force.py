"""A text that is no longer law: a fault if it is told as in force, and otherwise a note."""

from lastro.answers.rows import Claim
from lastro.law.briefs.cues import has_cue
from lastro.results.accounts import Accounts
from lastro.results.types import FindingKind, Span


def report_withdrawn(
    claim: Claim, name: str, cited: Span, note: Span, accounts: Accounts, key: str | None = None
) -> None:
    """`note` is the source's word for it, such as "cancelada", and `key` is another message."""
    if has_cue("no_longer", claim.paragraph or claim.text):
        accounts.add("cancelled", "citation_source", cited, note, key=key, name=name)
    else:
        kind: FindingKind = "unconfirmed" if claim.only_doubted else "not_in_force"
        accounts.add(kind, "claim_source", cited, note, key=key or "law.withdrawn", name=name)
