"""Check all of a claim's facts, and say how the claim stands to its citation and its source."""

from collections.abc import Sequence
from typing import NamedTuple

from lastro.grounding.document import Document
from lastro.grounding.evidence import FactCheck
from lastro.grounding.mentions import Mention
from lastro.grounding.notes import Findings
from lastro.grounding.periods import check_periods
from lastro.grounding.results import Span, Standing


class FactsOutcome(NamedTuple):
    claim_citation: Standing = "unknown"
    claim_source: Standing = "unknown"
    evidence: tuple[Span, ...] = ()


def check_claim_facts(
    claimed: Sequence[Mention],
    cited: Sequence[Mention] | None,
    sources: Sequence[Document],
    findings: Findings,
) -> FactsOutcome:
    if not sources and cited is None:
        return FactsOutcome()
    own = Findings(findings.lang)
    check = FactCheck(sources, cited, own)
    check.run([mention for mention in claimed if mention.fact.kind != "period"])
    dated = check_periods([m for m in claimed if m.fact.kind == "period"], check)
    backings = [pairings[0].evidence for pairings in check.backed.values()] + dated
    claim_citation: Standing = "unknown"
    if cited is not None:
        claim_citation = _standing(any(f.fault for f in own), bool(backings), own)

    # A quote that is not in the source backs nothing: look for its facts in the source itself.
    recheck = FactCheck(sources, None, Findings(findings.lang))
    if sources:
        recheck.run([m for m, found in check.backed.items() if not _in_source(found[0].evidence)])
    own += (finding for finding in recheck.findings if finding.fault)
    backings += (pairings[0].evidence for pairings in recheck.backed.values())
    evidence = tuple(mention.span() for mention in backings if _in_source(mention))
    findings += own
    if not sources:
        return FactsOutcome(claim_citation)
    found = bool(evidence) or any(finding.kind == "uncited" for finding in own)
    absent = check.absent_from_source or recheck.absent_from_source
    return FactsOutcome(claim_citation, _standing(absent, found, own), evidence)


def _in_source(mention: Mention) -> bool:
    return mention.document.place == "source"


def _standing(fails: bool, found: bool, findings: Findings) -> Standing:
    if fails:
        return "fails"
    return "holds" if found and all(f.kind != "unconfirmed" for f in findings) else "unknown"
