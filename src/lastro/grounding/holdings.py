"""What only a decision calls for: whose words the evidence is, and how each appeal ended."""

from collections.abc import Sequence

from lastro.checks.quotes.location import Location
from lastro.documents.document import Document
from lastro.grounding.claim_facts import FactsOutcome
from lastro.results.accounts import Findings


def check_holding(
    claim: Document,
    sources: Sequence[Document],
    cited: Sequence[Location],
    facts: FactsOutcome,
    findings: Findings,
    *,
    repeated: bool,
    in_a_brief: bool,
) -> FactsOutcome:
    """`facts`, with outcomes counted among them. Sources that are no decisions change nothing."""
    if not any(source.outline or source.part == "wording" for source in sources):
        return facts
    from lastro.grounding.swaps import doubt_swaps
    from lastro.law.decisions.outcomes import OutcomeCheck
    from lastro.law.decisions.polarity import doubt_denials
    from lastro.law.decisions.voices import doubt_other_voices

    doubt_other_voices(claim, sources, cited, facts.evidence, findings)
    outcomes = OutcomeCheck(claim, sources, findings)
    if not repeated and any(source.outline for source in sources):
        outcomes.run(in_a_brief)
    # A claim with no facts is `unverified` already, and is left for a judge to read.
    if not repeated and (facts.claim_source == "holds" or outcomes.evidence):
        for doubt in (doubt_denials, doubt_swaps):
            if not any(finding.fault or finding.kind == "unconfirmed" for finding in findings):
                doubt(claim, sources, findings)
    facts = facts._replace(evidence=(*facts.evidence, *outcomes.evidence))
    if any(finding.kind == "unconfirmed" for finding in findings):
        return facts._replace(claim_source="unknown") if facts.claim_source == "holds" else facts
    if not outcomes.evidence or facts.claim_source == "fails":
        return facts
    quoted = [span for location in cited for span in location.spans()]
    if facts.claim_citation == "unknown" and any(
        (quote.source, quote.part) == (ruled.source, ruled.part)
        and quote.start <= ruled.start < quote.end
        for ruled in outcomes.evidence
        for quote in quoted
    ):
        facts = facts._replace(claim_citation="holds")
    return facts._replace(claim_source="holds")
