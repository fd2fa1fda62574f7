"""Check a row: find its sources, then check each of its claims.

Briefs, case law and the judge's questions load on use, so that a plain check starts quickly.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, zip_longest
from typing import Protocol

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.answers.claims import claims_of
from lastro.answers.rows import Claim, Passage, Row, Settings
from lastro.answers.talk import asserts_something
from lastro.checks.grounds import Grounds
from lastro.checks.meaning.types import Pending, Prepared
from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.engine.cache import context_document
from lastro.engine.claim_check import ClaimCheck
from lastro.engine.coverage import pages_of
from lastro.engine.excerpts import readable_passages, source_hash
from lastro.engine.reading import AnswerReading
from lastro.law.decisions.records import Catalog, citable
from lastro.reading.ledger import ledger
from lastro.results.accounts import Accounts
from lastro.results.decide import ClaimCircumstances, Policy, decide
from lastro.results.messages import page_ranges
from lastro.results.types import Result

_LONGEST_CITATION = 300
# Each stage runs over a batch of claims, for better use of the CPU cache.
_BATCH = 24


class SourceFiles(Protocol):
    """Files that rows can name."""

    def __contains__(self, name: str, /) -> bool: ...

    def require(self, name: str) -> None:
        """Raise InputError unless the named source can be had."""

    def open(self, name: str, language: str | None) -> Document:
        """The named source. Raises InputError if there is none."""

    def may_hold(self, quote: Document) -> Iterable[Document]:
        """The sources worth searching for a quote."""


class Pipeline:
    """The stages that need no model. With `max_evidence_chars`, also what to ask a judge."""

    def __init__(
        self,
        settings: Settings,
        source_files: SourceFiles | None = None,
        catalog: Catalog | None = None,
        max_evidence_chars: int | None = None,
    ) -> None:
        self.settings, self.source_files, self.catalog, self.max_evidence_chars = (
            settings,
            source_files,
            catalog,
            max_evidence_chars,
        )
        self._sound_names: set[str] = set()

    def validate(self, row: Row) -> None:
        """Raise InputError if a source that the row needs cannot be had."""
        if row.context is not None or self._is_a_brief(row):
            return
        for names in row.sources_by_claim:
            if not names:
                raise InputError("errors.no_source")
            for name in names:
                if name not in self._sound_names and not self._is_case_law(name):
                    self._files_for(name).require(name)
                    self._sound_names.add(name)

    def check(self, row: Row) -> list[Result]:
        """The results by the rules alone."""
        return [*(self._result(row, *own) for own in self._checks(row)), *self._unread(row)]

    def prepare(self, row: Row) -> Prepared:
        """The first stage of a check, which needs no model and can run in any process."""
        return self.prepare_all([row])[0]

    def prepare_all(self, rows: Sequence[Row]) -> list[Prepared]:
        """`prepare` on each row, in less time."""
        prepared = [
            Prepared([], row.answer.text if row.answer and not self._is_a_brief(row) else None)
            for row in rows
        ]
        answers: dict[Document, int] = {}
        checks = ((at, *each) for at, row in enumerate(rows) for each in self._checks(row))
        while group := list(islice(checks, _BATCH)):
            deque(zip_longest(*(check.stages() for _, _, check in group)), maxlen=0)
            for at, number, check in group:
                prepared[at].claims.append(
                    self._pending(check, self._result(rows[at], number, check))
                )
                answers[check.answer] = at
            # The last row may have more claims to come.
            for answer in [answer for answer, row in answers.items() if row < at]:
                ledger(answer).release()
                del answers[answer]
        for answer in answers:
            ledger(answer).release()
        for row, own in zip(rows, prepared, strict=True):
            own.claims.extend(map(Pending, self._unread(row)))
        return prepared

    def _unread(self, row: Row) -> list[Result]:
        """What a document says on pages that could not be read is one claim, which cannot pass."""
        if not (row.answer and row.answer.unread_pages):
            return []
        pages, accounts = row.answer.unread_pages, Accounts("words")
        key = "brief.unread" if len(pages) > 1 else "brief.unread_one"
        nothing, listed = Document("", "claim").span(), page_ranges(pages)
        accounts.add("unconfirmed", "claim_source", nothing, key=key, pages=listed, name=row.id)
        result = Result(id=row.id, key=f"{row.id}#0", claim="", verdict=None)
        result = replace(result, pages=pages_of(row.answer))
        return [decide(result, accounts, ClaimCircumstances(), Policy(self.settings.lang))]

    def _pending(self, check: ClaimCheck, result: Result) -> Pending:
        if self.max_evidence_chars is None:
            return Pending(result)
        from lastro.engine.questions import pending

        return pending(check, result, self.max_evidence_chars)

    def _checks(self, row: Row) -> Iterator[tuple[int, ClaimCheck]]:
        settings = replace(self.settings, language=row.language or self.settings.language)
        question, number = row.question or "", 0
        readings: dict[tuple[str, ...], AnswerReading] = {}
        for claim in self._claims(row):
            grounds = self._grounds(row, claim, settings)
            sources = [source for source in grounds.sources if not source.is_blank]
            if claim.frames and not asserts_something(claim.text, question, sources):
                continue
            nearest = sources[0] if sources else Document(claim.quotes[0]) if claim.quotes else None
            read = partial(
                AnswerReading,
                question=question,
                sources=sources,
                language=settings.language,
                fallback=nearest.scan.language if nearest else None,
            )
            if row.answer and claim.position and not claim.is_of_a_brief:
                if claim.sources not in readings:
                    readings[claim.sources] = read(row.answer)
                answer, start = readings[claim.sources], claim.position.claim[0]
            else:
                answer, start = read(Layout(claim.text)), 0
            number += 1
            yield number, ClaimCheck(claim, grounds, settings, answer, start, _scan_of(row, claim))

    def _result(self, row: Row, number: int, check: ClaimCheck) -> Result:
        result, sources = check.result(), check.grounds.sources
        files = (text for text in sources if text.layout.page_starts)
        return replace(
            result,
            id=row.id,
            key=f"{row.id}#{number}",
            question=row.question,
            source="; ".join(check.claim.sources or row.sources) or None,
            position=check.claim.position,
            passages=readable_passages(result, sources),
            pages=tuple(own for text in files for own in pages_of(text.layout, text.name)),
            source_hash=source_hash(sources),
            meta=row.meta,
        )

    def _is_a_brief(self, row: Row) -> bool:
        """Prose that names no source is checked against the case law that it cites."""
        return bool(self.catalog and row.prose and not row.context and not row.sources)

    def _claims(self, row: Row) -> tuple[Claim, ...]:
        catalog = self.catalog
        if not (catalog and row.prose and self._is_a_brief(row)):
            return claims_of(row)
        from lastro.law.briefs.pairing import read_brief
        from lastro.law.decisions.grounds import share_in

        cited = read_brief(row.prose, partial(share_in, catalog), catalog.has_statutes)
        return cited or (Claim(row.prose.text),)

    def _grounds(self, row: Row, claim: Claim, settings: Settings) -> Grounds:
        language = settings.language
        if self._is_a_brief(row) and not claim.sources:
            return Grounds((), accounts=_unread_column(row, claim), why_empty="no_citations")
        if row.context is not None and not claim.is_of_a_brief:
            titles = [_title(name) for name in claim.sources or row.sources if citable(name)]
            if isinstance(row.context, str):
                return Grounds(
                    [context_document(Passage(row.context), None, language)], records=titles
                )
            passages = [
                context_document(own, item, language) for item, own in enumerate(row.context)
            ]
            return Grounds(passages, numbered=True, records=titles)
        each = [self._named(name, claim, settings) for name in claim.sources or row.sources]
        if len(each) == 1:
            return each[0]
        # A quote that no source holds may be in the one that is missing.
        complete = all(grounds.sources for grounds in each)
        return Grounds(
            [source for grounds in each for source in grounds.sources],
            each[0].elsewhere,
            numbered=all(len(grounds.sources) == 1 for grounds in each),
            accounts=list(chain.from_iterable(grounds.accounts for grounds in each)),
            records=list(chain.from_iterable(grounds.records for grounds in each)),
            unsearched=None if complete else "source_not_held",
        )

    def _named(self, name: str, claim: Claim, settings: Settings) -> Grounds:
        if self.catalog and (claim.is_of_a_brief or self._is_case_law(name)):
            if not citable(name):
                from lastro.law.decisions.impossible import UNFILLED
                from lastro.law.statutes.articles import read_provision
                from lastro.law.statutes.grounds import provision_grounds

                if read_provision(name) or (claim.is_of_a_brief and not UNFILLED.match(name)):
                    return provision_grounds(self.catalog, name, claim)
            from lastro.law.decisions.grounds import case_law_grounds

            return case_law_grounds(self.catalog, name, claim, settings)
        files = self._files_for(name)
        return Grounds([files.open(name, settings.language)], files.may_hold)

    def _is_case_law(self, name: str) -> bool:
        if self.catalog is None or (self.source_files is not None and name in self.source_files):
            return False
        return self.source_files is None or bool(citable(name))

    def _files_for(self, name: str) -> SourceFiles:
        if self.source_files is None:
            raise InputError("errors.no_folder", name=name)
        return self.source_files


def _scan_of(row: Row, claim: Claim) -> Layout | None:
    """The row's file, if OCR read some of the claim, of its citation or of its quotes."""
    layout, place = row.answer, claim.position
    if not (layout and layout.ocr_pages and place):
        return None
    spans = filter(None, (place.claim, place.reference, *place.quotes))
    return layout if any(layout.is_by_ocr(*span) for span in spans) else None


def _unread_column(row: Row, claim: Claim) -> Accounts:
    """A table may name its decisions under a header that is no alias: Processo, Precedente."""
    accounts = Accounts("record")
    for column, value in row.meta.items():
        if isinstance(value, str) and len(value) <= _LONGEST_CITATION and citable(value):
            span = Document(claim.text, "claim").span()
            accounts.add("unconfirmed", "claim_source", span, key="unread_column", column=column)
            break
    return accounts


def _title(name: str) -> Document:
    """An ementa does not hold its own number, which a claim about it may well repeat."""
    return Document(name, name=name, part="record", language="pt")


def failed_row(id: str | int, key: str, reason: str) -> Result:
    """The result of a row that could not be read."""
    return Result(id=id, key=key, claim="", verdict=None, error=reason)
