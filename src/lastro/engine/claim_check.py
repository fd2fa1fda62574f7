"""Check one claim: its quotes first, then its facts, then the verdict."""

from collections.abc import Iterable, Sequence
from itertools import chain

from lastro._cached import cached
from lastro.answers.markers import marker_groups
from lastro.answers.rows import Claim, Settings
from lastro.checks.grounds import Grounds
from lastro.checks.numeric import numeric_evidence
from lastro.checks.quotes.citations import CheckedQuote, check_quote
from lastro.checks.quotes.location import Location, locate
from lastro.checks.quotes.repetition import find_repetition
from lastro.documents.document import Document
from lastro.documents.passages import surroundings
from lastro.grounding.claim_facts import FactsOutcome, check_claim_facts, combined, left_unchecked
from lastro.grounding.copies import citation_of
from lastro.grounding.holdings import check_holding
from lastro.grounding.mentions import Mention, mentions
from lastro.results.accounts import Findings
from lastro.results.types import (
    FINDING_KINDS,
    Citation,
    Relations,
    Result,
    Standing,
    Step,
    Verdict,
)
from lastro.text.abstention import Stance, read_stance


class ClaimCheck:
    def __init__(self, claim: Claim, grounds: Grounds, settings: Settings) -> None:
        self.claim, self.grounds, self.settings = claim, grounds, settings
        self.findings = Findings(settings.lang)
        self.findings += grounds.findings
        self.sources = [source for source in grounds.sources if not source.is_blank]
        language = settings.language
        first = self.sources[0] if self.sources else None
        self.quotes = [
            citation_of(first, quote, item if claim.listed else None, language)
            for item, quote in enumerate(claim.quotes)
            if any(map(str.isalnum, quote))
        ]
        nearest = self.quotes[0] if self.quotes else first
        # A claim that is its citation is found where the citation is.
        if self.quotes and self.quotes[0].text == claim.text:
            self.text, self._sought = self.quotes[0].as_a_claim(), self.quotes[0]
        else:
            fallback = nearest.scan.language if nearest else None
            self.text = Document(claim.text, "claim", language=language, fallback=fallback)
            self._sought = self.text
        self.markers = claim.markers if grounds.numbered and self.sources else ()
        self.cites = bool(self.quotes or self.markers)
        self.passages = self._marked_passages()
        self.quote_unsearched = False
        self.checked_quotes = [self._check_quote(quote) for quote in self.quotes]
        self._locations = [checked.location for checked in self.checked_quotes if checked.location]

    @cached
    def repeated(self) -> Location | None:
        return find_repetition(self._sought, self._locations, self.passages)

    @cached
    def stance(self) -> Stance:
        return read_stance(self.claim.text)

    def result(self) -> Result:
        """The result, with no `id` or `key` yet."""
        locations, repeated, stance = self._locations, self.repeated, self.stance
        abstains = (stance.abstains and not repeated) or not self.claim.text
        facts = FactsOutcome()
        if repeated:
            facts = self._as_repeated(repeated)
        elif not abstains and not self.quote_unsearched:
            rest = left_unchecked(self.text, self.findings)
            facts = self._check_facts([*rest, *stance.declines, *self.claim.aside])
        if not abstains:
            facts = check_holding(
                self.text,
                self.sources,
                locations,
                facts,
                self.findings,
                repeated=bool(repeated),
                in_a_brief=self.claim.position is not None,
            )
        if self.settings.require_citation and not (self.cites or abstains):
            self.findings.add("uncited", "claim_citation", self.text.span(), key="no_citation")
        if not self.sources and not self.findings and not abstains:
            self.findings.add(
                "unconfirmed", "claim_source", self.text.span(), key=self.grounds.why_empty
            )

        verdict: Verdict = "unverified"
        if any(finding.fault for finding in self.findings):
            verdict = "unsupported"
        elif abstains:
            verdict = "abstained"
        elif facts.claim_source == "holds" and not self._is_in_doubt(bool(locations)):
            verdict = "supported" if repeated and not repeated.clip else "matched"
        return self._assemble(verdict, facts, abstains)

    def _check_facts(self, aside: Sequence[tuple[int, int]]) -> FactsOutcome:
        claimed = mentions(self.text)
        for start, end in aside:
            claimed = [mention for mention in claimed if not start <= mention.fact.start < end]
        recorded = [mention for record in self.grounds.records for mention in mentions(record)]
        in_a_brief = self.claim.position is not None
        outcomes = [
            check_claim_facts(
                facts,
                self._cited_facts(passages),
                self.sources,
                self.findings,
                recorded,
                in_a_brief,
            )
            for facts, passages in self._by_marker(claimed)
        ]
        return combined(outcomes)

    def _by_marker(self, claimed: list[Mention]) -> list[tuple[list[Mention], list[Document]]]:
        """In "sales of $5 [1] and costs of $3 [2]", each marker answers for the facts before it."""
        if len(self.passages) < 2:
            return [(claimed, self.passages)]
        parts: list[tuple[list[Mention], list[Document]]] = []
        rest = claimed
        for at, numbers in marker_groups(self.claim.text):
            before = [mention for mention in rest if mention.fact.start < at]
            rest = rest[len(before) :]
            named = [p for n, p in enumerate(self.grounds.sources, 1) if n in numbers]
            parts.append((before, named))
        # Markers that lead their facts, or come from the `citation` field, vouch together.
        in_the_text = {passage for _, named in parts for passage in named}
        if rest or in_the_text != set(self.passages) or not all(facts for facts, _ in parts):
            return [(claimed, self.passages)]
        return parts or [(claimed, self.passages)]

    def _is_in_doubt(self, quote_located: bool) -> bool:
        doubts = {"unconfirmed"} if quote_located else {"unconfirmed", "ambiguous_reference"}
        return any(finding.kind in doubts for finding in self.findings)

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

        if self.grounds.unsearched and not any(locate(quote, source) for source in named):
            self.findings.add(
                "unconfirmed", "citation_source", quote.span(), key=self.grounds.unsearched
            )
            self.quote_unsearched = True
            return CheckedQuote(quote)
        return check_quote(
            quote, named, elsewhere, self.findings, self.grounds.why_missing, self.text
        )

    def _as_repeated(self, repeated: Location) -> FactsOutcome:
        """The same words hold the same facts. After a doubtful cut, facts are all they prove."""
        proven = not repeated.clip or (not repeated.clip.certain and self._has_facts())
        return FactsOutcome("holds", "holds" if proven else "unknown", repeated.spans())

    def _has_facts(self) -> bool:
        has_facts = any(m.fact.kind != "period" and not m.doubtful for m in mentions(self.text))
        return has_facts or self.claim.position is not None

    def _cited_facts(self, passages: Sequence[Document]) -> list[Mention] | None:
        """A located quote's facts are read in the source, where a range still has its unit."""
        if not self.passages and (self.claim.inline or not self.quotes):
            return None
        cited = [mention for passage in passages for mention in mentions(passage)]
        for quote, location, _, _ in () if self.claim.inline else self.checked_quotes:
            if location is None:
                cited += mentions(quote)
                continue
            for span in location.spans():
                cited += mentions(location.source, span.start, span.end)
        return cited

    def _relations(self, facts: FactsOutcome) -> Relations:
        citation_source: Standing = "absent"
        claim_citation: Standing = "absent"
        if self.cites or self.claim.position:
            citation_source = "holds" if self.sources and not self.quote_unsearched else "unknown"
            claim_citation = facts.claim_citation
        claim_source = facts.claim_source
        failing = {finding.relation for finding in self.findings if finding.fault}
        # A clipped quote still holds the claim's facts, but may say the opposite of them.
        if claim_source == "holds" and any(f.kind == "quote_clipped" for f in self.findings):
            claim_source = "unknown"
        return Relations(
            "fails" if "citation_source" in failing else citation_source,
            "fails" if "claim_citation" in failing else claim_citation,
            "fails" if "claim_source" in failing else claim_source,
        )

    def _assemble(self, verdict: Verdict, facts: FactsOutcome, abstains: bool) -> Result:
        findings = sorted(self.findings, key=lambda f: (not f.fault, FINDING_KINDS.index(f.kind)))
        citations = [
            Citation(checked.quote.text, checked.location.spans() if checked.location else ())
            for checked in self.checked_quotes
        ]
        citations += (
            Citation(f"[{self.grounds.sources.index(p) + 1}]", (p.span(),)) for p in self.passages
        )
        shown = [
            *(record.span() for record in self.grounds.records),
            *facts.evidence,
            *(span for citation in citations for span in citation.located),
            *(f.evidence for f in findings if f.evidence and f.kind != "elided"),
        ]
        holders = [checked.holder.source for checked in self.checked_quotes if checked.holder]
        checked: list[Step] = ["quote"] if self.cites and self.sources else []
        if not abstains and (self.sources or self.quotes):
            checked.append("facts")
        if facts.bound:
            checked.append("binding")
        return Result(
            id="",
            key="",
            claim=self.claim.text,
            verdict=verdict,
            checked=tuple(checked),
            relations=self._relations(facts),
            findings=tuple(findings),
            citations=tuple(citations),
            evidence=facts.evidence,
            passages=surroundings(
                shown, [*self.grounds.records, *self.sources, *holders, *self.grounds.shown]
            ),
            numeric_evidence=numeric_evidence(
                self.text, [*self.quotes, *self.passages], self.sources
            ),
        )
