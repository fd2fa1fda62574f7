"""Check a row: find its sources, then check each of its claims."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.grounding.document import Document
from lastro.grounding.results import Result
from lastro.grounding.rows import Claim, Row, Settings
from lastro.grounding.verdicts import ClaimCheck, Grounds


class Shelf(Protocol):
    """Sources that rows can name."""

    def open(self, name: str, language: str | None) -> Document:
        """The named source. Raises InputError if there is none."""

    def may_hold(self, quote: Document) -> Iterable[Document]:
        """The sources worth searching for a quote."""


class Checker:
    def __init__(self, settings: Settings, shelf: Shelf | None = None) -> None:
        self.settings = settings
        self.shelf = shelf

    def check(self, row: Row) -> list[Result]:
        settings = replace(self.settings, language=row.language or self.settings.language)
        return [
            replace(
                ClaimCheck(claim, self.grounds(row, claim), settings).result(),
                id=row.id,
                key=f"{row.id}#{number}",
                question=row.question,
                source=", ".join(claim.sources or row.sources) or None,
                meta=row.meta,
            )
            for number, claim in enumerate(row.claims, 1)
        ]

    def grounds(self, row: Row, claim: Claim) -> Grounds:
        """What a claim is checked against. Raises InputError if a source cannot be had."""
        language = row.language or self.settings.language
        names = claim.sources or row.sources
        if isinstance(row.context, str):
            return Grounds([_inline(row.context, None, language)])
        if row.context is not None:
            passages = [_inline(text, item, language) for item, text in enumerate(row.context)]
            return Grounds(passages, numbered=True)
        if not names:
            raise InputError("errors.no_source")
        if self.shelf is None:
            raise InputError("errors.no_folder", name=names[0])
        sources = [self.shelf.open(name, language) for name in names]
        return Grounds(sources, self.shelf.may_hold, numbered=len(sources) > 1)


@lru_cache(maxsize=64)
def _inline(text: str, item: int | None, language: str | None) -> Document:
    """Rows often repeat one context, which is then parsed once."""
    return Document(text, item=item, language=language)


def failed_row(id: str | int, key: str, reason: str) -> Result:
    return Result(id=id, key=key, claim="", verdict=None, error=reason)
