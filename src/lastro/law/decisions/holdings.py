"""What only a decision calls for: whose words the evidence is, and how each appeal ended."""

from collections.abc import Sequence

from lastro.checks.quotes.location import Location
from lastro.documents.document import Document
from lastro.law.decisions.outcomes import OutcomeCheck
from lastro.law.decisions.polarity import doubt_denials
from lastro.law.decisions.voices import doubt_other_voices
from lastro.law.theses.denials import check_denials
from lastro.law.theses.restatement import Restatement
from lastro.law.theses.scope import check_scope
from lastro.results.accounts import Account, Accounts
from lastro.results.decide import Policy


def check_holding(
    claim: Document,
    sources: Sequence[Document],
    cited: Sequence[Location],
    earlier: Sequence[Account],
    policy: Policy,
    is_repeated: bool,
    restatement: Restatement | None,
) -> Accounts:
    """The accounts that a decision adds to the `earlier` ones, of the claim's quotes and facts."""
    accounts = Accounts("record")
    evidence = [span for account in earlier for span in account.backing if span.in_ == "source"]
    doubt_other_voices(claim, sources, cited, evidence, accounts)
    if is_repeated:
        return accounts
    outcomes = OutcomeCheck(claim, sources, accounts)
    if any(source.outline for source in sources):
        outcomes.run(policy.brief)
    # A claim with no facts is `unverified` already, and is left for a judge to read.
    is_clear = not any(a.is_a_fault or a.kind == "unconfirmed" for a in (*earlier, *accounts))
    if restatement:
        by_wording = Accounts("words")
        check_scope(restatement, by_wording)
        check_denials(restatement, by_wording)
        accounts += by_wording
    elif is_clear and (evidence or outcomes.evidence or policy.brief):
        # A brief that only applies a rule may well deny that its case is the rule's.
        deciding = [source for source in sources if source.part != "wording" or not policy.brief]
        doubt_denials(claim, deciding, accounts)
    quoted = [span for location in cited for span in location.spans()]
    for told, ruled in outcomes.evidence:
        is_quoted = any(
            (quote.source, quote.part) == (ruled.source, ruled.part)
            and quote.start <= ruled.start < quote.end
            for quote in quoted
        )
        accounts.back("claim_citation" if is_quoted else "claim_source", told, [ruled])
    return accounts
