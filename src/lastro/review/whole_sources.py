"""The whole text behind a run's passages, for a reviewer who has the sources at hand."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from lastro._errors import InputError
from lastro.documents.document import Document
from lastro.files.folder import SourceFolder
from lastro.law.decisions.records import Catalog, citable
from lastro.law.statutes.articles import key_of, read_provision
from lastro.results.types import Span


@dataclass(frozen=True)
class WholeSources:
    """The files and the index that a run was checked against, where they were given."""

    folder: SourceFolder | None = None
    catalog: Catalog | None = None

    def behind(self, passages: Sequence[Span]) -> Iterator[Span]:
        """The passages' whole texts, less those that changed since the run or are shown in full."""
        for name in dict.fromkeys(passage.source for passage in passages if passage.source):
            own = [p for p in passages if p.source == name and p.part != "record"]
            shown = {passage.text for passage in own}
            for texts in self._named(name):
                if all(any(t.text.startswith(p.text, p.start) for t in texts) for p in own):
                    yield from (text.span() for text in texts if text.text not in shown)
                    break

    def _named(self, name: str) -> Iterator[Sequence[Document]]:
        if self.folder and name in self.folder:
            with suppress(InputError):
                yield [self.folder.open(name, None)]
        elif self.catalog and (cited := read_provision(name)) and cited.statute:
            articles = self.catalog.articles(key_of(cited.statute))
            yield from ([own.document()] for own in articles if own.number == cited.article)
        elif self.catalog:
            for reference in citable(name)[:1]:
                found = self.catalog.find(reference.key)
                yield from (decision.documents() for decision in found if decision.label == name)
