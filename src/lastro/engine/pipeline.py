"""Check a row: find its sources, then check each of its claims.

Briefs, case law and the judge's questions load on use, so that a plain check starts quickly.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Protocol

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.answers.rows import Claim, Row, Settings
from lastro.checks.grounds import Grounds
from lastro.checks.meaning.types import Pending
from lastro.documents.document import Document
from lastro.engine.cache import context_document
from lastro.engine.claim_check import ClaimCheck
from lastro.engine.excerpts import readable_passages, source_hash
from lastro.grounding.steps import CLAIMS_TOGETHER, read_ahead
from lastro.law.decisions.records import Catalog, citable
from lastro.results.accounts import Findings
from lastro.results.types import Result

_LONGEST_CITATION = 300


class Shelf(Protocol):
    """Files that rows can name."""

    def __contains__(self, name: str, /) -> bool: ...

    def open(self, name: str, language: str | None) -> Document:
        """The named source. Raises InputError if there is none."""

    def may_hold(self, quote: Document) -> Iterable[Document]:
        """The sources worth searching for a quote."""


class Checker:
    """With `room`, a judge's room for evidence, `prepare` also says what to ask that judge."""

    def __init__(
        self,
        settings: Settings,
        shelf: Shelf | None = None,
        catalog: Catalog | None = None,
        room: int | None = None,
    ) -> None:
        self.settings, self.shelf, self.catalog, self.room = settings, shelf, catalog, room
        self._sound_names: set[str] = set()

    def validate(self, row: Row) -> None:
        """Raise InputError if a source that the row needs cannot be had."""
        if row.context is not None or self._is_a_brief(row):
            return
        for claim in row.claims:
            names = claim.sources or row.sources
            if not names:
                raise InputError("errors.no_source")
            for name in names:
                if name not in self._sound_names and not self._is_case_law(name):
                    self._file(name, row.language or self.settings.language)
                    self._sound_names.add(name)

    def check(self, row: Row) -> list[Result]:
        """The results by the rules alone."""
        return [self._result(row, *numbered) for numbered in self._checks(row)]

    def prepare(self, row: Row) -> list[Pending]:
        """The first stage of a check, which needs no model and can run in any process."""
        return self.prepare_all([row])[0]

    def prepare_all(self, rows: Sequence[Row]) -> list[list[Pending]]:
        """`prepare` on each row, in less time."""
        prepared: list[list[Pending]] = [[] for _ in rows]
        checks = ((at, *each) for at, row in enumerate(rows) for each in self._checks(row))
        while group := list(islice(checks, CLAIMS_TOGETHER)):
            read_ahead([check for _, _, check in group])
            for at, number, check in group:
                prepared[at].append(self._pending(check, self._result(rows[at], number, check)))
        return prepared

    def _pending(self, check: ClaimCheck, result: Result) -> Pending:
        if self.room is None:
            return Pending(result)
        from lastro.checks.meaning.questions import pending

        return pending(check, result, self.room)

    def _checks(self, row: Row) -> Iterator[tuple[int, ClaimCheck]]:
        settings = replace(self.settings, language=row.language or self.settings.language)
        for number, claim in enumerate(self._claims(row), 1):
            yield number, ClaimCheck(claim, self._grounds(row, claim, settings), settings)

    def _result(self, row: Row, number: int, check: ClaimCheck) -> Result:
        result, sources = check.result(), check.grounds.sources
        return replace(
            result,
            id=row.id,
            key=f"{row.id}#{number}",
            question=row.question,
            source="; ".join(check.claim.sources or row.sources) or None,
            position=check.claim.position,
            passages=readable_passages(result, sources),
            source_hash=source_hash(sources),
            meta=row.meta,
        )

    def _is_a_brief(self, row: Row) -> bool:
        """Prose that names no source is checked against the case law that it cites."""
        return bool(self.catalog and row.prose and not row.context and not row.sources)

    def _claims(self, row: Row) -> tuple[Claim, ...]:
        catalog = self.catalog
        if not (catalog and row.prose and self._is_a_brief(row)):
            return row.claims
        from lastro.law.briefs.pairing import read_brief
        from lastro.law.decisions.grounds import share_in

        cited = read_brief(row.prose, partial(share_in, catalog))
        return cited or (Claim(row.prose.text),)

    def _grounds(self, row: Row, claim: Claim, settings: Settings) -> Grounds:
        language = settings.language
        if self._is_a_brief(row) and not claim.sources:
            return Grounds(
                (), findings=_unread_column(row, claim, settings), why_empty="no_citations"
            )
        if row.context is not None and not claim.position:
            titles = [_title(name) for name in claim.sources or row.sources if citable(name)]
            if isinstance(row.context, str):
                return Grounds([context_document(row.context, None, language)], records=titles)
            passages = [
                context_document(text, item, language) for item, text in enumerate(row.context)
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
            findings=list(chain.from_iterable(grounds.findings for grounds in each)),
            records=list(chain.from_iterable(grounds.records for grounds in each)),
            unsearched=None if complete else "source_not_held",
        )

    def _named(self, name: str, claim: Claim, settings: Settings) -> Grounds:
        if self.catalog and (claim.position or self._is_case_law(name)):
            from lastro.law.decisions.grounds import case_law_grounds

            return case_law_grounds(self.catalog, name, claim, settings)
        source = self._file(name, settings.language)
        assert self.shelf is not None
        return Grounds([source], self.shelf.may_hold)

    def _is_case_law(self, name: str) -> bool:
        if self.catalog is None or (self.shelf is not None and name in self.shelf):
            return False
        return self.shelf is None or bool(citable(name))

    def _file(self, name: str, language: str | None) -> Document:
        if self.shelf is None:
            raise InputError("errors.no_folder", name=name)
        return self.shelf.open(name, language)


def _unread_column(row: Row, claim: Claim, settings: Settings) -> Findings:
    """A table may name its decisions under a header that is no alias: Processo, Precedente."""
    findings = Findings(settings.lang)
    for column, value in row.meta.items():
        if isinstance(value, str) and len(value) <= _LONGEST_CITATION and citable(value):
            span = Document(claim.text, "claim").span()
            findings.add("unconfirmed", "claim_source", span, key="unread_column", column=column)
            break
    return findings


def _title(name: str) -> Document:
    """An ementa does not hold its own number, which a claim about it may well repeat."""
    return Document(name, name=name, part="record", language="pt")


def failed_row(id: str | int, key: str, reason: str) -> Result:
    return Result(id=id, key=key, claim="", verdict=None, error=reason)
