"""What a run could and could not look at: pages, citations, and the index's holdings."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import Any

from lastro.documents.layout import Layout
from lastro.law.decisions.records import citable
from lastro.results.types import Pages, Result

_KINDS = ("case", "sumula", "tema", "provision")
# With one of these, no text was found for a citation.
_UNRESOLVED = frozenset({"unknown_decision", "nonexistent", "impossible_reference"})


def pages_of(layout: Layout, source: str | None = None) -> tuple[Pages, ...]:
    """One entry if the file has scanned pages, or none."""
    if not (layout.unread_pages or layout.ocr_pages):
        return ()
    return (Pages(source, layout.unread_pages, layout.ocr_pages),)


class Coverage:
    """`index` describes the index, if the run has one, and `pages` are of the input itself.

    `fetched` is the day of the index's oldest download, if it has any.
    """

    def __init__(
        self, index: object = None, pages: Iterable[Pages] = (), fetched: str | None = None
    ) -> None:
        self._age = {}
        if fetched:
            self._age["library_age_days"] = max(
                (date.today() - date.fromisoformat(fetched)).days, 0
            )
        self._index, self._pages = index, dict.fromkeys(pages)
        self._found, self._resolved = Counter[str](), Counter[str]()

    def add(self, results: Iterable[Result]) -> None:
        """Count a row's results in."""
        for result in results:
            self._pages.update(dict.fromkeys(result.pages))
            if self._index is not None and (kind := _kind_of(result)):
                self._found[kind] += 1
                self._resolved[kind] += _UNRESOLVED.isdisjoint(own.kind for own in result.findings)

    def figures(self) -> dict[str, Any]:
        """Its part of `summary.json`."""
        counts = {k: {"found": self._found[k], "resolved": self._resolved[k]} for k in _KINDS}
        unread = sum(len(own.unread) for own in self._pages)
        of_the_index = {} if self._index is None else {"citations": counts, "index": self._index}
        pages = {"pages_unread": unread, "pages": list(self._pages)}
        return {"coverage": {**pages, **of_the_index, **self._age}}


def _kind_of(result: Result) -> str | None:
    """None if its source is a file, or a number that was never filled in."""
    from lastro.law.statutes.articles import read_provision

    source = result.source or ""
    if references := citable(source):
        return references[0].kind
    if any(own.kind == "impossible_reference" for own in result.findings):
        return None
    return "provision" if result.is_of_a_brief or read_provision(source) else None
