"""Take one claim through the stages: locate its quotes, align and derive its facts, and decide."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lastro._cached import cached
from lastro.answers.markers import marker_groups
from lastro.answers.rows import Claim, Settings
from lastro.answers.talk import without_attribution
from lastro.checks.clauses.check import check_clauses, stands_alone
from lastro.checks.clauses.counterparts import (
    sentences_at,
)
from lastro.checks.clauses.pronouns import keeps_its_antecedent
from lastro.checks.facts.evidence import FactCheck
from lastro.checks.facts.figures import check_facts
from lastro.checks.grounds import Grounds
from lastro.checks.meaning.excerpts import text_for_the_judge
from lastro.checks.misread import allowing_for_ocr
from lastro.checks.numeric import numeric_evidence
from lastro.checks.quotes.citations import CheckedQuote, check_quote
from lastro.checks.quotes.copies import citation_of
from lastro.checks.quotes.location import Location, locate
from lastro.checks.quotes.repetition import find_opening, find_repetition
from lastro.checks.statements.pairing import Candidates
from lastro.checks.statements.refusals import what_was_asked
from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.documents.passages import surroundings
from lastro.documents.sentence import Sentence
from lastro.engine.excerpts import table_excerpts
from lastro.engine.reading import AnswerReading
from lastro.facts.types import Quantity
from lastro.reading.codes import codes_in
from lastro.reading.cues import cues_of
from lastro.reading.ledger import ledger, reading_of
from lastro.reading.mentions import Mention
from lastro.results.accounts import Account, Accounts, Reason
from lastro.results.decide import ClaimCircumstances, Policy, decide
from lastro.results.types import Citation, Result
from lastro.text.abstention import Stance, read_stance

if TYPE_CHECKING:
    from lastro.law.theses.restatement import Restatement

MOST_FACTS = 500


class ClaimCheck:
    """`answer` is the text that the claim was cut from, and `start` is where it stands in that."""

    def __init__(
        self,
        claim: Claim,
        grounds: Grounds,
        settings: Settings,
        answer: AnswerReading,
        start: int,
        scan: Layout | None = None,
    ) -> None:
        # The file that OCR read the claim from, if it did.
        self._scan = scan
        self.claim, self.grounds, self.settings = claim, grounds, settings
        self._answer, self.start, self._end = answer, start, start + len(claim.text)
        self.answer = answer.document
        # A number that OCR misread is in no index.
        is_closed = settings.closed and not scan
        self.policy = Policy(settings.lang, is_closed, claim.is_of_a_brief)
        self.accounts = Accounts("quote")
        self.accounts += grounds.accounts
        self.sources = [source for source in grounds.sources if not source.is_blank]
        first, language = self.sources[0] if self.sources else None, settings.language
        self.quotes = [
            citation_of(first, quote, item if claim.listed else None, language)
            for item, quote in enumerate(claim.quotes)
            if any(map(str.isalnum, quote))
        ]
        self.text = answer.document
        if self.text.text != claim.text:
            self.text = Document(
                claim.text, "claim", language=language, fallback=answer.document.scan.language
            )
        self.markers = claim.markers if grounds.numbered and self.sources else ()
        self.passages = self._marked_passages()
        self.quote_unsearched = False
        self.checked_quotes = [self._check_quote(quote) for quote in self.quotes]
        self._locations = [checked.location for checked in self.checked_quotes if checked.location]
        self.cites = bool(
            self._locations or self.markers or len(self.quotes) > len(claim.unattributed)
        )

    @cached
    def repeated(self) -> Location | None:
        """Where the claim stands word for word in what it cites, if it does."""
        # A claim that is its citation is found where the citation is.
        sought = (
            self.quotes[0] if self.quotes and self.quotes[0].text == self.claim.text else self.text
        )
        return find_repetition(sought, self._locations, self.passages)

    @cached
    def restatement(self) -> "Restatement | None":
        """Its thesis beside the súmula, tema or article that it cites, if it follows that."""
        if (
            not self.grounds.rule
            or self.grounds.rule_is_guessed
            or self.repeated
            or not self.sources
        ):
            return None
        from lastro.law.theses.restatement import find_restatement

        return find_restatement(self.text, self.claim.aside, self.sources[0], self.grounds.rule)

    @property
    def aside(self) -> Sequence[tuple[int, int]]:
        """The spans of its text that assert nothing of what it cites."""
        return (*self.claim.aside, *(() if self.restatement else self.claim.of_the_parties))

    @cached
    def stance(self) -> Stance:
        """Its clauses that decline, and those that assert."""
        return read_stance(self.claim.text)

    @cached
    def circumstances(self) -> ClaimCircumstances:
        """What it has to stand on."""
        return ClaimCircumstances(
            abstains=(self.stance.abstains and not self.repeated) or not self.claim.text,
            has_a_source=bool(self.sources),
            cites=self.cites,
            cites_its_facts=self._cited_facts(self.passages) is not None,
            citations_searched=not self.quote_unsearched,
            restates=self.restatement is not None,
            repeats=bool(
                self.repeated and not self.repeated.clip and self._keeps_its_frame(self.repeated)
            ),
        )

    @cached
    def facts(self) -> list[Mention]:
        """Its facts as the whole answer frames them, in the answer's offsets."""
        return ledger(self.answer).between(self.start, self._end)

    @property
    def cites_a_wording(self) -> bool:
        """Whether its source is a súmula, a tema or an article."""
        return any(source.part == "wording" for source in self.sources)

    @property
    def needs_its_frame(self) -> bool:
        """Whether its own text is no sentence: a table's row, a JSON value, or a bare figure."""
        read = ledger(self.answer)
        statements = filter(None, map(read.statement, self.facts[:MOST_FACTS]))
        return any(own.mention.cell or (own.terms and own.is_terse) for own in statements)

    @property
    def sentence_for_the_judge(self) -> str:
        """A row or a JSON value with its labels. Empty for prose."""
        if self.answer.block_at(self.start).kind not in ("table", "field"):
            return ""
        return text_for_the_judge(self.answer.sentence_holding(self.start))

    def stages(self) -> Iterator[object]:
        """Each reading that `result` will need, in turn. They are kept, so none is made twice."""
        yield self.text.wording
        yield self.repeated
        yield self.stance
        yield self.text.facts
        yield self.circumstances
        if self._needs_its_facts_checked:
            readings = [reading_of(sentence) for sentence in self._sentences]
            yield readings
            yield [reading.statements for reading in readings]
            yield [cues_of(sentence) for sentence in self._sentences]
            yield self._answer.working, self._codes
            yield self._fact_accounts

    @property
    def _needs_its_facts_checked(self) -> bool:
        return not (self.repeated or self.circumstances.abstains or self.quote_unsearched)

    @cached
    def _fact_accounts(self) -> list[Account]:
        return self._check_facts()

    @cached
    def _codes(self) -> list[tuple[int, int]]:
        """The spans of times of day, phone numbers and the like, whose digits are no figures."""
        return [(code.start, code.end) for code in codes_in(self.text, 0, len(self.text.text))]

    def result(self) -> Result:
        """The result, with no `id` or `key` yet."""
        accounts, whole, abstains = self.accounts, self.text.span(), self.circumstances.abstains
        if self.repeated:
            self._as_repeated(self.repeated)
        elif self._needs_its_facts_checked:
            accounts += self._fact_accounts
            self._find_its_words()
        if not abstains and any(
            source.outline or source.part == "wording" for source in self.sources
        ):
            from lastro.law.decisions.holdings import check_holding

            accounts += check_holding(
                self.text,
                self.sources,
                self._locations,
                accounts,
                self.policy,
                bool(self.repeated),
                self.restatement,
            )
        is_open = not (abstains or any(own.is_a_sure_fault for own in accounts))
        if self.sources and is_open and not self.policy.brief:
            accounts += self.check_clauses()
        elif is_open and self.cites_a_wording:
            accounts += self.check_thesis()
        if self.settings.require_citation and not (self.cites or abstains):
            accounts.add("uncited", "claim_citation", whole, key="no_citation")
        if abstains and self.answer.title and (given := what_was_asked(self.answer, self.sources)):
            accounts.add("answerable", "claim_source", whole, given.span())
        if not self.sources and not abstains and not any(own.kind for own in accounts):
            accounts.add("unconfirmed", "claim_source", whole, key=self.grounds.why_empty)
        allowed = allowing_for_ocr(accounts, [*self.grounds.records, *self.sources], self._scan)
        self.accounts[:] = allowed
        return self._with_its_passages(
            decide(self._undecided(), accounts, self.circumstances, self.policy)
        )

    def _check_facts(self) -> list[Account]:
        start, working = self.start, self._answer.working
        # A brief's sums are of its own case, and no fault of the text that it cites.
        shown = () if self.policy.brief else working.accounts
        accounts = [own for own in shown if start <= own.span.start < self._end]
        if len(self.facts) > MOST_FACTS:  # Each may be sought in the whole source.
            rest = self.text.span(self.facts[MOST_FACTS].fact.start - start)
            self.accounts.add(
                "unconfirmed", "claim_source", rest, key="too_many_facts", limit=MOST_FACTS
            )
        aside = [*self.stance.declines, *self.claim.aside, *self._codes]
        claimed = [
            mention
            for mention in self.facts[:MOST_FACTS]
            if not working.covers(mention)
            and not any(a <= mention.fact.start - start < b for a, b in aside)
        ]
        claimed = [
            mention
            for mention in self._beyond_the_rule(claimed, accounts)
            if not any(a <= mention.fact.start - start < b for a, b in self.aside)
        ]
        claimed = self._beyond_the_record(claimed, accounts)
        for facts, passages in self._by_marker(claimed):
            cited = self._cited_facts(passages)
            if not self.sources and cited is None:
                continue
            check = FactCheck(self.sources, cited, self.policy, self._answer.asked, working)
            accounts += check_facts(check, facts)
            # A quote that is not in the source backs nothing: look for its facts in the source.
            only_quoted = [
                m
                for m, found in check.found.items()
                if found[0].evidence.document.place != "source"
            ]
            if self.sources and only_quoted:
                again = check_facts(FactCheck(self.sources, None, Policy()), only_quoted)
                accounts += (
                    replace(own, by="quote") if own.is_a_fault else own
                    for own in again
                    if own.is_a_fault or not own.kind
                )
        return [self._answer.within(account, start, self._end) for account in accounts]

    def check_clauses(self) -> list[Account]:
        """What its words leave in doubt, sentence by sentence."""
        answer, found = self.answer, list[Account]()
        for sentence in self._sentences:
            first, last = sentence.start - self.start, sentence.end - self.start
            earlier = [
                replace(
                    own, span=answer.span(own.span.start + self.start, own.span.end + self.start)
                )
                if own.span.in_ == "claim"
                else own
                for own in self.accounts
                if own.span.in_ != "claim" or (own.span.start < last and first < own.span.end)
            ]
            if not any(a < last and first < b for a, b in self.stance.declines):
                found += check_clauses(sentence, earlier, self.sources, bool(self.repeated))
        found = [self._answer.within(account, self.start, self._end) for account in found]
        if not self.restatement:
            return found
        from lastro.law.theses.terms import weigh_exchanges

        return list(weigh_exchanges(self.restatement, found, self.accounts))

    def check_thesis(self) -> list[Account]:
        """A brief's words are its own, so only a doubt that no judge may simply lift counts."""
        doubts = (own for own in self.check_clauses() if own.firm or own.lift != "sure")
        return [own for own in doubts if own.status == "unsure" or (self.restatement and own.kind)]

    @cached
    def _sentences(self) -> list[Sentence]:
        """Its sentences in prose, in the answer."""
        answer = self.answer
        first, last = map(answer.sentence_index, (self.start, max(self._end - 1, self.start)))
        if not answer.wording.words or answer.block_at(self.start).table:
            return []
        return answer.sentences_between(first, last + 1)

    def _keeps_its_frame(self, repeated: Location) -> bool:
        """Whether a repeated sentence says the same where it now stands."""
        found = sentences_at(repeated.spans(), self.sources)
        if self.policy.brief or not found or not self._sentences:
            return True
        return keeps_its_antecedent(self._sentences[0], found[0]) and stands_alone(
            self._sentences[0], found[0]
        )

    def _beyond_the_record(self, claimed: list[Mention], accounts: list[Account]) -> list[Mention]:
        """A claim may repeat a decision's number and dates without citing them."""
        recorded = [
            mention for record in self.grounds.records for mention in ledger(record).mentions
        ]
        backed, rest = Accounts("record"), []
        for mention in claimed:
            if (
                recorded
                and not isinstance(mention.fact, Quantity)
                and (best := Candidates(mention, recorded).best)
            ):
                backed.back("claim_source", mention.span(), [best.evidence.span()])
            else:
                rest.append(mention)
        accounts += backed
        return rest

    def _beyond_the_rule(self, claimed: list[Mention], accounts: list[Account]) -> list[Mention]:
        """Terms and rates are held to the very part that is cited."""
        if not (self.grounds.rule and self.sources and (self.restatement or self.policy.brief)):
            return claimed
        from lastro.law.theses.figures import check_figures

        misstated, source = Accounts("fact"), self.sources[0]
        rest = check_figures(claimed, source, self.grounds.rule, self.restatement, misstated)
        accounts += misstated
        return rest

    def _find_its_words(self) -> None:
        """A claim with no facts to match is matched if a sentence of the source opens with it."""
        if self.accounts or self.cites or self.policy.brief:
            return
        is_a_field = self.answer.block_at(self.start).kind == "field"
        said = Document(without_attribution(self.answer.text[self.start : self._end]), "claim")
        if found := find_opening(said, self.sources, anywhere=is_a_field):
            self.accounts.back("claim_source", self.text.span(), found.spans())
        elif self.restatement and self.restatement.is_an_abridgement:
            self.accounts.back("claim_source", self.text.span(), self.grounds.rule)

    def _by_marker(self, claimed: list[Mention]) -> list[tuple[list[Mention], list[Document]]]:
        """In "sales of $5 [1] and costs of $3 [2]", each marker answers for the facts before it."""
        if len(self.passages) < 2:
            return [(claimed, self.passages)]
        parts: list[tuple[list[Mention], list[Document]]] = []
        rest = claimed
        for at, numbers in marker_groups(self.claim.text):
            before = [mention for mention in rest if mention.fact.start - self.start < at]
            rest = rest[len(before) :]
            named = [p for n, p in enumerate(self.grounds.sources, 1) if n in numbers]
            parts.append((before, named))
        # Markers that lead their facts, or come from the `citation` field, vouch together.
        in_the_text = {passage for _, named in parts for passage in named}
        if rest or in_the_text != set(self.passages) or not all(facts for facts, _ in parts):
            return [(claimed, self.passages)]
        return parts or [(claimed, self.passages)]

    def _marked_passages(self) -> list[Document]:
        passages = self.grounds.sources
        for number in self.markers:
            if not 1 <= number <= len(passages):
                marker = f"[{number}]"
                at = self.claim.text.find(marker)
                span = self.text.span(at, at + len(marker)) if at >= 0 else self.text.span()
                self.accounts.add(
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
        searched = set(named)
        unnamed = [source for source in self.sources if source not in searched]

        def elsewhere(quote: Document) -> Iterable[Document]:
            return chain(unnamed, self.grounds.elsewhere(quote))

        is_a_term = (quote.item or 0) in self.claim.unattributed
        if (self.grounds.unsearched or is_a_term) and not any(
            locate(quote, source) for source in named
        ):
            if not is_a_term:
                self.accounts.add(
                    "unconfirmed", "citation_source", quote.span(), key=self.grounds.unsearched
                )
                self.quote_unsearched = True
            return CheckedQuote(quote)
        return check_quote(
            quote, named, elsewhere, self.accounts, self.grounds.why_missing, self.text, self._scan
        )

    def _as_repeated(self, repeated: Location) -> None:
        """The same words hold the same facts, unless a heading or the question gives them another
        subject. After a doubtful cut, facts are all that they prove."""
        answer, clip = self.answer, repeated.clip
        is_proven = not clip or (not clip.certain and self._has_facts())
        self.accounts.back(
            "claim_citation",
            self.text.span(),
            repeated.spans() if is_proven or (clip and clip.certain) else [self.text.span()],
        )
        if clip and not is_proven and not clip.certain:
            dropped = repeated.source.span_of_words(*clip.words)
            self.accounts.add(
                "unconfirmed",
                "claim_source",
                self.text.span(),
                dropped,
                key="cut_in_doubt",
                lift="sure",
            )
        is_framed = bool(answer.title or answer.block_at(self.start).governors)
        is_cut = bool(clip and is_proven) and not self.policy.brief
        for own in self._check_facts() if is_framed or is_cut else ():
            is_named = isinstance(own.reason, Reason) and "said" in own.reason.values
            is_of_its_frame = is_framed and own.is_a_fault and is_named
            is_of_its_cut = is_cut and own.firm and not own.is_a_fault
            if is_of_its_frame or is_of_its_cut:
                self.accounts.append(own)

    def _has_facts(self) -> bool:
        return self.policy.brief or any(
            m.fact.kind != "period" and not m.doubtful for m in self.facts
        )

    def _cited_facts(self, passages: Sequence[Document]) -> list[Mention] | None:
        """A located quote's facts are read in the source, where a cell still has its header."""
        if not self.passages and (self.claim.inline or not self.quotes):
            return None
        cited = [mention for passage in passages for mention in ledger(passage).mentions]
        for quote, location, _, _ in () if self.claim.inline else self.checked_quotes:
            if location is None:
                cited += ledger(quote).mentions
            for span in location.spans() if location else ():
                assert location
                cited += ledger(location.source).between(span.start, span.end)
        return cited

    def _undecided(self) -> Result:
        citations = [
            Citation(checked.quote.text, checked.location.spans() if checked.location else ())
            for checked in self.checked_quotes
        ]
        citations += (
            Citation(f"[{self.grounds.sources.index(p) + 1}]", (p.span(),)) for p in self.passages
        )
        counts = numeric_evidence(self.text, [*self.quotes, *self.passages], self.sources)
        return Result(
            id="",
            key="",
            claim=self.claim.text,
            verdict=None,
            citations=tuple(citations),
            numeric_evidence=counts,
        )

    def _with_its_passages(self, result: Result) -> Result:
        shown = [
            *(record.span() for record in self.grounds.records),
            *result.evidence,
            *(span for citation in result.citations for span in citation.located),
            *(f.evidence for f in result.findings if f.evidence and f.kind != "elided"),
            *(span for finding in result.findings for span in finding.operands),
        ]
        holders = [checked.holder.source for checked in self.checked_quotes if checked.holder]
        texts = [*self.grounds.records, *self.sources, *holders, *self.grounds.shown]
        return replace(
            result, passages=surroundings(shown, texts), tables=table_excerpts(shown, self.sources)
        )
