"""The courts' sources: catalogues of súmulas and temas, CARF's acórdãos and the STJ's espelhos."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from urllib.parse import urljoin

import msgspec
from selectolax.lexbor import LexborHTMLParser

from lastro._errors import InputError
from lastro.corpus.court_pages import listed_sumulas
from lastro.facts.references.types import Case, CourtStatement
from lastro.files.inputs import Input
from lastro.law.decisions.records import Decision, Precedent
from lastro.library.copies import Copy
from lastro.library.sources import OTHER_SHAPE, Page, Source, inspected, records_of, require_shape
from lastro.library.web import Watch, Web

# No list of a court's comes near this many pages.
_MOST_PAGES = 3000


@dataclass(frozen=True)
class CatalogueSource(Source):
    """All of one court's súmulas or temas."""

    series: str = field(kw_only=True)
    court: str = field(kw_only=True)

    def read(self, web: Web, watch: Watch) -> list[Page]:
        if self.is_a_list:
            return list(self._listed(web, watch))
        copy = web.get(self.url, PurePath(self.file).suffix, watch)
        with inspected(copy):
            entries = self._entries(copy)
            if self.series == "Tema":  # A column that was renamed would read as empty.
                require_shape(any(own.thesis_length for own in entries))
                require_shape(any(own.status for own in entries))
            return [Page(copy, entries)]

    def _listed(self, web: Web, watch: Watch) -> Iterator[Page]:
        index = web.get(self.url, ".html", _unwatched)
        with inspected(index):
            listed = listed_sumulas(Input(index.path).text)
            require_shape(0 < len(listed) <= _MOST_PAGES)
        copies = _each(web, [urljoin(self.url, own.link) for own in listed], ".html", watch)
        for sumula, copy in zip(listed, copies, strict=True):
            with inspected(copy):
                entry, *others = self._entries(copy)
                reference = entry.references[0]
                assert isinstance(reference, CourtStatement)
                require_shape(not others and reference.number == sumula.number)
            status = sumula.status.lower() or entry.status
            yield Page(copy, [msgspec.structs.replace(entry, status=status)])

    def _entries(self, copy: Copy) -> list[Precedent]:
        records = records_of(copy)
        entries = [own for own in records if isinstance(own, Precedent) and self._is_its(own)]
        require_shape(len(entries) == len(records))
        return entries

    def _is_its(self, entry: Precedent) -> bool:
        own = entry.references[0]
        return isinstance(own, CourtStatement) and (own.series, own.court) == (
            self.series,
            self.court,
        )


class _Hits(msgspec.Struct):
    docs: list[msgspec.Raw]


class _SolrReply(msgspec.Struct):
    response: _Hits


@dataclass(frozen=True)
class AcordaoSource(Source):
    """One decision of CARF's. Each of `urls` searches for one spelling of its number."""

    case: Case = field(kw_only=True)
    urls: tuple[str, ...] = field(kw_only=True)

    def read(self, web: Web, watch: Watch) -> list[Page]:
        for url in self.urls:
            copy = web.get(url, ".json", watch)
            with inspected(copy):
                if _has_hits(copy) and (own := list(filter(self._is_it, _decisions(copy)))):
                    return [Page(copy, own)]
            copy.discard()
        raise InputError("fetch.no_acordao")

    def _is_it(self, decision: Decision) -> bool:
        return any(own.key == self.case.key for own in decision.references)


@dataclass(frozen=True)
class EspelhosSource(Source):
    """The decisions of one of the STJ's panels, from the files that are dated in a month."""

    # As YYYYMM.
    month: str = field(kw_only=True)

    def read(self, web: Web, watch: Watch) -> list[Page]:
        dataset = web.get(self.url, ".html", _unwatched)
        with inspected(dataset):
            links = LexborHTMLParser(Input(dataset.path).text).css("a[href]")
            hrefs = (link.attributes["href"] or "" for link in links)
            dated = (re.fullmatch(r".*/download/(\d{6})\d\d\.json", href) for href in hrefs)
            months = {urljoin(self.url, own[0]): own[1] for own in dated if own}
            require_shape(bool(months))
        urls = [url for url, month in months.items() if month == self.month]
        if not urls:
            raise InputError("fetch.no_month")
        pages = []
        for copy in _each(web, urls, ".json", watch):
            with inspected(copy):
                pages.append(Page(copy, _decisions(copy)))
        return pages


def _has_hits(copy: Copy) -> bool:
    try:
        return bool(msgspec.json.decode(copy.path.read_bytes(), type=_SolrReply).response.docs)
    except (ValueError, RecursionError):
        raise InputError(OTHER_SHAPE) from None


def _decisions(copy: Copy) -> list[Decision]:
    """With no text in any, the fields have other names, and true quotes would be accused."""
    decisions = [own for own in records_of(copy) if isinstance(own, Decision)]
    require_shape(any(own.ementa or own.text for own in decisions))
    return decisions


def _each(web: Web, urls: Sequence[str], suffix: str, watch: Watch) -> Iterator[Copy]:
    """The pages of one source, whose size is estimated from those so far."""
    received = 0
    for count, url in enumerate(urls, 1):

        def told(own: int, size: int | None, before: int = received, count: int = count) -> None:
            watch(before + own, None if size is None else (before + size) * len(urls) // count)

        copy = web.get(url, suffix, told, resume=True)
        received += copy.size
        yield copy


def _unwatched(received: int, size: int | None) -> None:
    """A list is a small part of its source."""
