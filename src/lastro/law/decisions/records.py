"""A court's record of a decision, a súmula or a tema, and where such records come from."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol

import msgspec

from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.facts.references.types import Case, CourtStatement

if TYPE_CHECKING:
    from lastro.law.statutes.articles import Article


class Decision(msgspec.Struct, frozen=True):
    """A court's record of a decision. A part that it does not give is empty, and dates are ISO."""

    # Canonical spellings of its numbers, the one it is cited by first.
    numbers: tuple[str, ...]
    rapporteur: str = ""
    panel: str = ""
    judged: str = ""
    published: str = ""
    state: str = ""
    # The court's word for its standing, such as "cancelada".
    status: str = ""
    # For a súmula or a tema, its wording.
    ementa: str = ""
    ruling: str = ""
    # The whole text, opinions included.
    text: str = ""
    page_starts: tuple[int, ...] = ()
    # Where the index downloaded it from.
    url: str = ""

    @property
    def label(self) -> str:
        """The number that it is cited by."""
        return self.numbers[0]

    @property
    def references(self) -> list[Case | CourtStatement]:
        """Its numbers, read as references."""
        return [reference for number in self.numbers for reference in citable(number)]

    def documents(self) -> Sequence[Document]:
        """Its ementa, ruling and whole text as sources, less those that are empty."""
        return _documents(self)


class Precedent(Decision, frozen=True):
    """A súmula or a tema, with what its catalogue says of it."""

    # The catalogue's own words for its subject.
    topic: str = ""
    leading_cases: tuple[str, ...] = ()
    # How much of a tema's wording is its thesis. The rest is the question that was put.
    thesis_length: int | None = None
    dated: str = ""


class ScannedDecision(Decision, frozen=True):
    """A decision from a file of which OCR read some pages."""

    ocr_pages: tuple[int, ...] = ()
    unsure_words: tuple[str, ...] = ()


class Catalog(Hashable, Protocol):
    """Where records and articles are looked up, such as an index."""

    @property
    def has_statutes(self) -> bool:
        """Whether it holds any article."""

    def articles(self, key: str) -> Sequence["Article"]:
        """The articles of the statute with this key."""

    def statements(self, series: str, court: str | None) -> Sequence[Decision]:
        """All of a court's súmulas or temas."""

    def led_by(self, key: str) -> Sequence[Decision]:
        """The temas whose leading case has this key."""

    def find(self, key: str) -> Sequence[Decision]:
        """The records that have a reference with this key."""

    def may_hold(self, quote: Document) -> Iterable[Decision]:
        """The records worth searching for a quote, the likeliest first."""


@lru_cache(maxsize=4096)
def citable(text: str) -> tuple[Case | CourtStatement, ...]:
    """The cases, súmulas and temas that a short text names."""
    facts = Document(text, language="pt").facts
    return tuple(fact for fact in facts if isinstance(fact, Case | CourtStatement))


@lru_cache(maxsize=256)
def _documents(decision: Decision) -> Sequence[Document]:
    # The whole text comes first when it has pages, so that a finding can give one.
    order = ("text", "ementa", "ruling") if decision.page_starts else ("ementa", "ruling", "text")
    return [
        Document(
            _layout(decision, part),
            name=decision.label,
            part="wording" if isinstance(decision.references[0], CourtStatement) else part,
            url=decision.url,
            language="pt",
        )
        for part in order
        if getattr(decision, part)
    ]


def _layout(decision: Decision, part: str) -> Layout:
    layout = Layout(getattr(decision, part), decision.page_starts if part == "text" else ())
    if not isinstance(decision, ScannedDecision):
        return layout
    # The ementa and the ruling have no pages of their own, and count as page 0.
    pages = decision.ocr_pages if part == "text" else (0,)
    return layout._replace(ocr_pages=pages, unsure_words=frozenset(decision.unsure_words))
