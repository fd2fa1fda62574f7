"""Check all of a claim's facts, and say how the claim stands to its citation and its source."""

from collections.abc import Sequence
from typing import NamedTuple

from lastro.documents.document import Document
from lastro.facts.types import Quantity
from lastro.grounding.backing import Candidates
from lastro.grounding.evidence import FactCheck
from lastro.grounding.mentions import Mention
from lastro.grounding.periods import check_periods
from lastro.results.accounts import Findings
from lastro.results.types import Span, Standing

MOST_FACTS = 500


class FactsOutcome(NamedTuple):
    claim_citation: Standing = "unknown"
    claim_source: Standing = "unknown"
    evidence: tuple[Span, ...] = ()
    # Whether some figure was tied to its subject, period and direction.
    bound: bool = False


def check_claim_facts(
    claimed: Sequence[Mention],
    cited: Sequence[Mention] | None,
    sources: Sequence[Document],
    findings: Findings,
    recorded: Sequence[Mention] = (),
    in_a_brief: bool = False,
) -> FactsOutcome:
    """A brief's sentence mixes the precedent with the case at hand, so it is accused with more
    caution; and the citation itself is a fact of it, which the record bears out."""
    if not sources and cited is None:
        return FactsOutcome()
    own = Findings(findings.lang)
    of_the_record = {
        m: pairing
        for m in claimed
        if recorded
        and not isinstance(m.fact, Quantity)
        and (pairing := Candidates(m, recorded).best)
    }
    claimed = [
        m
        for m in claimed
        if m not in of_the_record and not (in_a_brief and m.fact.kind == "period")
    ]
    check = FactCheck(sources, cited, own, cautious=in_a_brief)
    check.run([mention for mention in claimed if mention.fact.kind != "period"])
    dated = check_periods(
        [m for m in claimed if m.fact.kind == "period" and not m.is_about_the_answer()], check
    )
    backings = [pairings[0].evidence for pairings in check.backed.values()]
    backings += check.operands + dated
    claim_citation: Standing = "unknown"
    if cited is not None:
        claim_citation = _standing(any(f.fault for f in own), bool(backings), own)

    # A quote that is not in the source backs nothing: look for its facts in the source itself.
    only_quoted = [m for m, found in check.backed.items() if not _in_source(found[0].evidence)]
    absent = check.absent_from_source
    if sources and only_quoted:
        recheck = FactCheck(sources, None, Findings(findings.lang))
        recheck.run(only_quoted)
        own += (finding for finding in recheck.findings if finding.fault)
        backings += (pairings[0].evidence for pairings in recheck.backed.values())
        absent = absent or recheck.absent_from_source
    backings += (pairing.evidence for pairing in of_the_record.values())
    evidence = tuple(map(Mention.span, filter(_in_source, backings)))
    findings += own
    bound = bool(check.operands) or any(isinstance(m.fact, Quantity) for m in check.backed)
    if not sources:
        return FactsOutcome(claim_citation, bound=bound)
    borne_out = in_a_brief and not findings.fails("citation_source")
    found = borne_out or bool(evidence) or any(finding.kind == "uncited" for finding in own)
    return FactsOutcome(claim_citation, _standing(absent, found, own), evidence, bound)


def left_unchecked(claim: Document, findings: Findings) -> list[tuple[int, int]]:
    """The rest of a claim with too many facts, each of which may be sought in the whole source."""
    if len(claim.facts) <= MOST_FACTS:
        return []
    rest = claim.span(claim.facts[MOST_FACTS].start)
    findings.add("unconfirmed", "claim_source", rest, key="too_many_facts", limit=MOST_FACTS)
    return [(rest.start, rest.end)]


def combined(outcomes: Sequence[FactsOutcome]) -> FactsOutcome:
    """A claim stands as its worst part does."""
    if len(outcomes) == 1:
        return outcomes[0]
    citation, source, evidence, bound = zip(*outcomes, strict=True)
    order = ("fails", "unknown", "holds").index
    return FactsOutcome(
        min(citation, key=order), min(source, key=order), sum(evidence, ()), any(bound)
    )


def _in_source(mention: Mention) -> bool:
    return mention.document.place == "source"


def _standing(fails: bool, found: bool, findings: Findings) -> Standing:
    if fails:
        return "fails"
    return "holds" if found and all(f.kind != "unconfirmed" for f in findings) else "unknown"
