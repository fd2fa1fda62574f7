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
from lastro.library.copies import CachedPage
from lastro.library.sources import (
    OTHER_SHAPE,
    OfficialSource,
    SourcePage,
    discarded_on_error,
    records_of,
    require_shape,
)
from lastro.library.web import Watch, Web

# No list of a court's comes near this many pages.
_MOST_PAGES = 3000


@dataclass(frozen=True)
class CatalogueSource(OfficialSource):
    """All of one court's súmulas or temas."""

    series: str = field(kw_only=True)
    court: str = field(kw_only=True)

    def read(self, web: Web, watch: Watch) -> list[SourcePage]:
        """The catalogue's page, or a page for each entry of its list."""
        if self.is_a_list:
            return list(self._listed(web, watch))
        copy = web.get(self.url, PurePath(self.file).suffix, watch)
        with discarded_on_error(copy):
            entries = self._entries(copy)
            if self.series == "Tema":  # A column that was renamed would read as empty.
                require_shape(any(entry.thesis_length for entry in entries))
                require_shape(any(entry.status for entry in entries))
            return [SourcePage(copy, entries)]

    def _listed(self, web: Web, watch: Watch) -> Iterator[SourcePage]:
        index = web.get(self.url, ".html", _unwatched)
        with discarded_on_error(index):
            listed = listed_sumulas(Input(index.path).text)
            require_shape(0 < len(listed) <= _MOST_PAGES)
        copies = _download_all(
            web, [urljoin(self.url, sumula.link) for sumula in listed], ".html", watch
        )
        for sumula, copy in zip(listed, copies, strict=True):
            with discarded_on_error(copy):
                entry, *others = self._entries(copy)
                reference = entry.references[0]
                assert isinstance(reference, CourtStatement)
                require_shape(not others and reference.number == sumula.number)
            status = sumula.status.lower() or entry.status
            yield SourcePage(copy, [msgspec.structs.replace(entry, status=status)])

    def _entries(self, copy: CachedPage) -> list[Precedent]:
        records = records_of(copy)
        entries = [r for r in records if isinstance(r, Precedent) and self._is_in_the_catalogue(r)]
        require_shape(len(entries) == len(records))
        return entries

    def _is_in_the_catalogue(self, entry: Precedent) -> bool:
        reference = entry.references[0]
        if not isinstance(reference, CourtStatement):
            return False
        return reference.series == self.series and reference.court == self.court


class _Hits(msgspec.Struct):
    docs: list[msgspec.Raw]


class _SolrReply(msgspec.Struct):
    response: _Hits


@dataclass(frozen=True)
class AcordaoSource(OfficialSource):
    """One decision of CARF's. Each of `urls` searches for one spelling of its number."""

    case: Case = field(kw_only=True)
    urls: tuple[str, ...] = field(kw_only=True)

    def read(self, web: Web, watch: Watch) -> list[SourcePage]:
        """The first search result that has the decision."""
        for url in self.urls:
            copy = web.get(url, ".json", watch)
            with discarded_on_error(copy):
                if _has_hits(copy) and (
                    decisions := list(filter(self._has_the_number, _decisions(copy)))
                ):
                    return [SourcePage(copy, decisions)]
            copy.discard()
        raise InputError("fetch.no_acordao")

    def _has_the_number(self, decision: Decision) -> bool:
        return any(reference.key == self.case.key for reference in decision.references)


@dataclass(frozen=True)
class EspelhosSource(OfficialSource):
    """The decisions of one of the STJ's panels, from the files that are dated in a month."""

    # As YYYYMM.
    month: str = field(kw_only=True)

    def read(self, web: Web, watch: Watch) -> list[SourcePage]:
        """A page for each of the month's files."""
        dataset = web.get(self.url, ".html", _unwatched)
        with discarded_on_error(dataset):
            links = LexborHTMLParser(Input(dataset.path).text).css("a[href]")
            hrefs = (link.attributes["href"] or "" for link in links)
            dated = (re.fullmatch(r".*/download/(\d{6})\d\d\.json", href) for href in hrefs)
            months = {urljoin(self.url, file[0]): file[1] for file in dated if file}
            require_shape(bool(months))
        urls = [url for url, month in months.items() if month == self.month]
        if not urls:
            raise InputError("fetch.no_month")
        pages = []
        for copy in _download_all(web, urls, ".json", watch):
            with discarded_on_error(copy):
                pages.append(SourcePage(copy, _decisions(copy)))
        return pages


def _has_hits(copy: CachedPage) -> bool:
    try:
        return bool(msgspec.json.decode(copy.path.read_bytes(), type=_SolrReply).response.docs)
    except (ValueError, RecursionError):
        raise InputError(OTHER_SHAPE) from None


def _decisions(copy: CachedPage) -> list[Decision]:
    """With no text in any, the fields have other names, and true quotes would be accused."""
    decisions = [record for record in records_of(copy) if isinstance(record, Decision)]
    require_shape(any(decision.ementa or decision.text for decision in decisions))
    return decisions


def _download_all(web: Web, urls: Sequence[str], suffix: str, watch: Watch) -> Iterator[CachedPage]:
    """The pages of one source, whose size is estimated from those so far."""
    received = 0
    for count, url in enumerate(urls, 1):

        def report(
            so_far: int, size: int | None, before: int = received, count: int = count
        ) -> None:
            watch(before + so_far, None if size is None else (before + size) * len(urls) // count)

        copy = web.get(url, suffix, report, resume=True)
        received += copy.size
        yield copy


def _unwatched(received: int, size: int | None) -> None:
    """Ignore a list's progress, as it is a small part of its source."""
