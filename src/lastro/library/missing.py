"""The statutes and CARF decisions that some rows cite, and an index lacks."""

from collections.abc import Iterable, Iterator

from lastro.answers.rows import Row
from lastro.documents.document import Document
from lastro.facts.references.types import Case, Provision, Reference
from lastro.law.decisions.records import Catalog
from lastro.law.statutes.articles import key_of
from lastro.library.names import source_of
from lastro.library.sources import Source


def missing_sources(rows: Iterable[Row], catalog: Catalog | None) -> list[Source]:
    """In the order of their citations. A row with its own context needs none."""
    sources: dict[str, Source | None] = {}
    for text in (text for row in rows if row.context is None for text in _citing(row)):
        for fact in Document(text, language="pt").facts:
            if isinstance(fact, Provision) and fact.statute:
                if (key := key_of(fact.statute)) not in sources:
                    sources[key] = _unless(catalog and catalog.articles(key), fact)
            elif isinstance(fact, Case) and fact.key not in sources:
                sources[fact.key] = _unless(catalog and catalog.find(fact.key), fact)
    return list({own.name: own for own in sources.values() if own}.values())


def _unless(held: object, reference: Reference) -> Source | None:
    return None if held else source_of(reference)


def _citing(row: Row) -> Iterator[str]:
    if row.prose:
        yield row.prose.text
    yield from row.sources
    yield from (name for claim in row.claims for name in claim.sources)
