"""An article of a statute, and the key that a statute is known by."""

from functools import lru_cache

import msgspec

from lastro.documents.document import Document
from lastro.facts.references.catalogue import named_statute, years_of
from lastro.facts.references.spelling import spell_provision
from lastro.facts.references.types import Path, Provision, Statute
from lastro.law.statutes.parts import without_notes


class Article(msgspec.Struct, frozen=True):
    """An article of a statute.

    `statute` is a canonical label, such as "CTN", and `number` is "5" or "1082-A".
    """

    statute: str
    number: str
    text: str
    # The wordings that it no longer has, if the copy keeps them.
    former: str = ""
    # Where the index downloaded it from.
    url: str = ""

    @property
    def label(self) -> str:
        """Its name as it is cited: "art. 151 do CTN"."""
        return spell_provision(read_statute(self.statute), self.number, Path())

    @property
    def key(self) -> str:
        """The key of its statute."""
        statute = read_statute(self.statute)
        assert statute
        return key_of(statute)

    def document(self) -> Document:
        """Its text as a source: the law's words, each where `text` has it."""
        return _document(self)

    def source(self, text: str, part: str) -> Document:
        """One of its texts, under its name and address."""
        return Document(text, name=self.label, part=part, url=self.url, language="pt")


@lru_cache(maxsize=256)
def _document(article: Article) -> Document:
    return article.source(without_notes(article.text), "wording")


@lru_cache(maxsize=4096)
def read_provision(text: str) -> Provision | None:
    """The article that a short text opens with, if it names a statute too."""
    first = next(iter(Document(text, language="pt").facts), None)
    return first if isinstance(first, Provision) and first.article and first.statute else None


def read_statute(name: str) -> Statute | None:
    """The statute of this name or number."""
    provision = read_provision(f"art. 1º do {name}")
    return provision.statute if provision else None


def serial(article: str) -> int:
    """An article's number, less its letter."""
    return int(article.partition("-")[0].replace(".", "").rstrip("º"))


def key_of(statute: Statute) -> str:
    """A key that is the same for all of a statute's names.

    A code with no year is the one in force.
    """
    if statute.name and not (statute.number or statute.year) and (years := years_of(statute.name)):
        statute = named_statute(statute.name, max(years))
    if statute.number:
        return " ".join(filter(None, (statute.act, statute.issuer, statute.number)))
    return statute.label
