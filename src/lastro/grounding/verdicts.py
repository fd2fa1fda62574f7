"""Check one claim: its quotes first, then its facts, then the verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from lastro.grounding.citations import CheckedQuote, Elsewhere, check_quote
from lastro.grounding.document import Document
from lastro.grounding.evidence import FactCheck
from lastro.grounding.mentions import Mention, mentions
from lastro.grounding.notes import Findings
from lastro.grounding.numeric import numeric_evidence
from lastro.grounding.passages import surroundings
from lastro.grounding.periods import check_periods
from lastro.grounding.repetition import find_repetition
from lastro.grounding.results import (
    FINDING_KINDS,
    Citation,
    Relations,
    Result,
    Span,
    Standing,
    Step,
    Verdict,
)
from lastro.grounding.rows import Claim, Settings
from lastro.text.abstention import read_stance


def _nowhere(quote: Document) -> Iterable[Document]:
    return ()


@dataclass(frozen=True)
class Grounds:
    """What a claim is checked against."""

    sources: Sequence[Document]
    elsewhere: Elsewhere = _nowhere
    # Whether the sources are a list of passages, which [n] markers can name.
    numbered: bool = False


class ClaimCheck:
    def __init__(self, claim: Claim, grounds: Grounds, settings: Settings) -> None:
        self.claim, self.grounds, self.settings = claim, grounds, settings
        self.findings = Findings(settings.lang)
        self.sources = [source for source in grounds.sources if source.text.strip()]
        fallback = self.sources[0].scan.language if self.sources else None
        self.quotes = [
            Document(
                quote,
                "citation",
                item=index if claim.listed else None,
                language=settings.language,
                fallback=fallback,
            )
            for index, quote in enumerate(claim.quotes)
            if any(map(str.isalnum, quote))
        ]
        fallback = self.quotes[0].scan.language if self.quotes else fallback
        self.text = Document(claim.text, "claim", language=settings.language, fallback=fallback)
        self.markers = claim.markers if grounds.numbered else ()
        self.passages = self._marked_passages()
        self.checked_quotes = [self._check_quote(quote) for quote in self.quotes]
        self.evidence: list[Span] = []
        self.absent_from_source = self.cited_facts_hold = False

    def result(self) -> Result:
        """The result, with no `id` or `key` yet."""
        locations = [checked.location for checked in self.checked_quotes if checked.location]
        repeated = find_repetition(self.text, locations, self.passages)
        stance = read_stance(self.claim.text)
        abstains = (stance.abstains and not repeated) or not self.claim.text
        if repeated:
            self.evidence += repeated.spans()
            self.cited_facts_hold = True
        elif not abstains:
            self._check_facts(stance.declines)
        if self.settings.require_citation and not (self._cites or abstains):
            self.findings.add("uncited", "claim_citation", self.text.span(), key="no_citation")
        if not self.sources and not self.findings and not abstains:
            self.findings.add("unconfirmed", "claim_source", self.text.span(), key="empty_source")

        verdict: Verdict = "unverified"
        if any(finding.fault for finding in self.findings):
            verdict = "unsupported"
        elif abstains:
            verdict = "abstained"
        elif repeated and not repeated.clip:
            verdict = "supported"
        elif self._is_backed(by_repetition=bool(repeated)):
            verdict = "matched"
        return self._assemble(verdict, abstains)

    @property
    def _cites(self) -> bool:
        return bool(self.quotes or self.markers)

    def _marked_passages(self) -> list[Document]:
        passages = self.grounds.sources
        for number in self.markers:
            if not 1 <= number <= len(passages):
                marker = f"[{number}]"
                at = self.claim.text.find(marker)
                span = self.text.span(at, at + len(marker)) if at >= 0 else self.text.span()
                self.findings.add(
                    "quote_missing",
                    "citation_source",
                    span,
                    key="no_such_passage",
                    number=number,
                    count=len(passages),
                )
        return [passages[number - 1] for number in self.markers if 1 <= number <= len(passages)]

    def _check_quote(self, quote: Document) -> CheckedQuote:
        if not self.sources:
            return CheckedQuote(quote)
        named = self.passages or self.sources
        unnamed = [source for source in self.sources if source not in named]

        def elsewhere(quote: Document) -> Iterable[Document]:
            return chain(unnamed, self.grounds.elsewhere(quote))

        return check_quote(quote, named, elsewhere, self.findings)

    def _cited_facts(self) -> list[Mention] | None:
        """A located quote's facts are read in the source, where a range still has its unit."""
        if not self.passages and (self.claim.inline or not self.quotes):
            return None
        cited = [mention for passage in self.passages for mention in mentions(passage)]
        for quote, location, _, _ in () if self.claim.inline else self.checked_quotes:
            if location:
                spans = location.spans()
                cited += (
                    m for span in spans for m in mentions(location.source, span.start, span.end)
                )
            else:
                cited += mentions(quote)
        return cited

    def _check_facts(self, declined: Sequence[tuple[int, int]]) -> None:
        claimed = [
            mention
            for mention in mentions(self.text)
            if not any(start <= mention.fact.start < end for start, end in declined)
        ]
        check = FactCheck(self.sources, self._cited_facts(), self.findings)
        if not self.sources and check.cited is None:
            return
        check.run([mention for mention in claimed if mention.fact.kind != "period"])
        dated = check_periods([m for m in claimed if m.fact.kind == "period"], check)
        backings = [pairings[0].evidence for pairings in check.backed.values()]
        self.evidence += (m.span() for m in backings + dated if m.document.place == "source")
        # A quote that is not in the source backs nothing: look for its facts in the source itself.
        hearsay = [
            m for m, found in check.backed.items() if found[0].evidence.document.place != "source"
        ]
        recheck = FactCheck(self.sources, None, Findings(self.settings.lang))
        recheck.run(hearsay if self.sources else ())
        self.findings += (finding for finding in recheck.findings if finding.fault)
        self.absent_from_source = check.absent_from_source or recheck.absent_from_source
        self.cited_facts_hold = bool(backings or dated)

    def _is_backed(self, by_repetition: bool) -> bool:
        if any(finding.kind == "unconfirmed" for finding in self.findings):
            return False
        if by_repetition:
            return any(m.fact.kind != "period" and not m.doubtful for m in mentions(self.text))
        return bool(self.evidence)

    def _relations(self, verdict: Verdict) -> Relations:
        findings = self.findings
        uncited = any(f.kind == "uncited" and f.evidence for f in findings)
        claim_source: Standing = "unknown"
        if self.sources and (self.absent_from_source or findings.fails("claim_source")):
            claim_source = "fails"
        elif verdict in ("supported", "matched") or (
            uncited and not findings.fails("citation_source")
        ):
            claim_source = "holds"
        if not self._cites:
            return Relations(
                "absent", "fails" if findings.fails("claim_citation") else "absent", claim_source
            )

        citation_source: Standing = "holds" if self.sources else "unknown"
        claim_citation: Standing = "unknown"
        missing = any(
            f.kind == "missing_fact" and f.span.text not in "\n".join(self.claim.quotes)
            for f in findings
        )
        if findings.fails("claim_citation") or (missing and self._cited_facts() is not None):
            claim_citation = "fails"
        elif verdict == "supported" or (self.cited_facts_hold and self._cited_facts() is not None):
            claim_citation = "holds"
        return Relations(
            "fails" if findings.fails("citation_source") else citation_source,
            claim_citation,
            claim_source,
        )

    def _assemble(self, verdict: Verdict, abstains: bool) -> Result:
        findings = sorted(self.findings, key=lambda f: (not f.fault, FINDING_KINDS.index(f.kind)))
        citations = [
            Citation(checked.quote.text, checked.location.spans() if checked.location else ())
            for checked in self.checked_quotes
        ]
        citations += (
            Citation(f"[{self.grounds.sources.index(p) + 1}]", (p.span(),)) for p in self.passages
        )
        shown = [
            *self.evidence,
            *(span for citation in citations for span in citation.located),
            *(
                finding.evidence
                for finding in findings
                if finding.evidence and finding.kind != "elided"
            ),
        ]
        holders = [checked.holder.source for checked in self.checked_quotes if checked.holder]
        checked: list[Step] = ["quote"] if self._cites and self.sources else []
        if not abstains and (self.sources or self.quotes):
            checked.append("facts")
        return Result(
            id="",
            key="",
            claim=self.claim.text,
            verdict=verdict,
            checked=tuple(checked),
            relations=self._relations(verdict),
            findings=tuple(findings),
            citations=tuple(citations),
            evidence=tuple(self.evidence),
            passages=surroundings(shown, [*self.sources, *holders]),
            numeric_evidence=numeric_evidence(
                self.text, [*self.quotes, *self.passages], self.sources
            ),
        )
