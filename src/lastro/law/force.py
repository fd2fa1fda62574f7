"""Whether a text is still law, against what the sentence that cites it says of that."""

from lastro.answers.rows import Claim
from lastro.law.briefs.cues import has_cue
from lastro.results.accounts import Accounts
from lastro.results.types import FindingKind, Span

# In characters: an article, and some markup.
_OPENING = 6


def report_withdrawn(
    claim: Claim, name: str, cited: Span, note: Span, accounts: Accounts, key: str | None = None
) -> None:
    """Add an account of a text that is no longer law: a fault, unless the claim says so.

    `note` is the source's word for it, such as "cancelada". `key` names another message to use.
    """
    if has_cue("no_longer", claim.paragraph or claim.text) or has_cue("used_to", _after(claim)):
        accounts.add("cancelled", "citation_source", cited, note, key=key, name=name)
    else:
        kind: FindingKind = "unconfirmed" if claim.only_doubted else "not_in_force"
        accounts.add(kind, "claim_source", cited, note, key=key or "law.withdrawn", name=name)


def doubt_a_withdrawal(claim: Claim, cited: Span, wording: Span, accounts: Accounts) -> None:
    """Add a doubt if a sentence opens with a text in force, and says that it was withdrawn."""
    place = claim.position
    opens = place and place.reference and 0 <= place.reference[0] - place.claim[0] <= _OPENING
    if opens and has_cue("was_withdrawn", claim.text) and not has_cue("no_longer", wording.text):
        accounts.add("unconfirmed", "claim_source", cited, wording, key="law.still_in_force")


def _after(claim: Claim) -> str:
    """The words of its sentence that follow its reference."""
    place = claim.position
    return claim.text[place.reference[1] - place.claim[0] :] if place and place.reference else ""
