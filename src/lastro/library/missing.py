"""The statutes and CARF decisions that some rows cite, and an index lacks."""

from collections.abc import Iterable, Iterator

from lastro.answers.rows import Row
from lastro.documents.document import Document
from lastro.facts.references.types import Case, Provision
from lastro.law.decisions.records import Catalog
from lastro.law.statutes.articles import key_of
from lastro.library.names import source_of
from lastro.library.sources import OfficialSource


def missing_sources(rows: Iterable[Row], catalog: Catalog | None) -> list[OfficialSource]:
    """The sources to fetch, in the order of their citations. A row with a context needs none."""
    sources: dict[str, OfficialSource | None] = {}
    for text in (text for row in rows if row.context is None for text in _citing(row)):
        for fact in Document(text, language="pt").facts:
            if isinstance(fact, Provision) and fact.statute:
                if (key := key_of(fact.statute)) not in sources:
                    sources[key] = None if catalog and catalog.articles(key) else source_of(fact)
            elif isinstance(fact, Case) and fact.key not in sources:
                sources[fact.key] = None if catalog and catalog.find(fact.key) else source_of(fact)
    return list({source.name: source for source in sources.values() if source}.values())


def _citing(row: Row) -> Iterator[str]:
    if row.prose:
        yield row.prose.text
    yield from row.sources
    yield from (name for claim in row.claims for name in claim.sources)
