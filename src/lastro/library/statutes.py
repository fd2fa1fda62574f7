"""A federal statute, from Planalto, whose addresses follow habits and no rule."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from lastro._errors import InputError
from lastro.facts.references.types import Statute
from lastro.facts.references.wording import dotted
from lastro.languages import table
from lastro.law.statutes.articles import Article, key_of, read_statute, serial
from lastro.library.sources import (
    OfficialSource,
    SourcePage,
    discarded_on_error,
    records_of,
    require_shape,
)
from lastro.library.web import NOT_FOUND, Watch, Web
from lastro.text.folding import fold

# A compiled page is always current. Beside one, the plain page may be the text as first enacted.
_SUFFIXES = ("compilado", "compilada", "")
_FIRST_BY_YEAR, _FIRST_BY_TERM = 2001, 2004
# A page that yields under this share of its article numbers was misread.
_FEWEST_ARTICLES = 0.5


@dataclass(frozen=True)
class StatuteSource(OfficialSource):
    """A federal statute. Its `urls` are tried in order, until one is the statute's."""

    statute: Statute = field(kw_only=True)
    urls: tuple[str, ...] = field(kw_only=True)

    def read(self, web: Web, watch: Watch) -> list[SourcePage]:
        """The page that has its articles."""
        misread = None
        for url in self.urls:
            try:
                copy = web.get(url, ".html", watch)
            except InputError as error:
                if error.key != NOT_FOUND:
                    raise
                continue
            try:
                with discarded_on_error(copy):
                    articles = [r for r in records_of(copy) if isinstance(r, Article)]
                    self._require_its_own(articles)
                    return [SourcePage(copy, articles)]
            except InputError as error:
                misread = misread or error
        raise misread or InputError("fetch.no_statute")

    def _require_its_own(self, articles: list[Article]) -> None:
        found = read_statute(articles[0].statute) if articles else None
        require_shape(found is not None)
        assert found
        years = {found.year, self.statute.year} - {None}
        if key_of(found) != key_of(self.statute) or len(years) > 1:
            raise InputError("fetch.other_statute", found=found.label, name=self.statute.label)
        numbers = {serial(a.number) for a in articles if a.statute == found.label}
        require_shape(len(numbers) >= _FEWEST_ARTICLES * max(numbers))


def statute_source(statute: Statute) -> StatuteSource | None:
    """Where Planalto publishes a statute, if it does. A code with no year is the one in force."""
    name = "CF" if statute.name == "ADCT" else statute.label
    known = read_statute(name)
    if known and known.name and not (known.number or known.year):
        known = read_statute(key_of(known))
    if not (known and known.number) or known.issuer:
        return None
    planalto = table("pt", "library")["planalto"]
    listed = [
        path
        for part in ("main", "irregular")
        for label, path in planalto[part].items()
        if (other := read_statute(label)) and key_of(other) == key_of(known)
        if other.year in (None, known.year)
    ]
    stems = list(_stems(known))
    if not (listed or stems):
        return None
    usual = (f"{stem}{suffix}.htm" for suffix, stem in product(_SUFFIXES, stems))
    urls = tuple(planalto["base"] + path for path in dict.fromkeys((*listed, *usual)))
    return StatuteSource(
        known.label,
        urls[0] if listed else f"{planalto['base']}{stems[0]}.htm",
        re.sub(r"\W+", "-", fold(known.label).replace(".", "")) + ".html",
        statute=known,
        urls=urls,
    )


def _stems(statute: Statute) -> Iterator[str]:
    """Its likely addresses, the likeliest first, less the suffix."""
    digits, _, letter = (statute.number or "").lower().partition("-")
    if not digits.isdecimal() or len(digits) > 6:
        return
    number, year = int(digits), statute.year
    if statute.act == "Lei":
        later = bisect_right(table("pt", "library")["planalto"]["first_laws"], number)
        year = year or (_FIRST_BY_YEAR + later - 1 if later else None)
    recent = year if year and year >= _FIRST_BY_YEAR else None
    term = f"{_term(recent)}/{recent}" if recent and recent >= _FIRST_BY_TERM else None
    match statute.act:
        case "Lei":
            of_a_year = "leis/leis_2001" if recent == _FIRST_BY_YEAR else f"leis/{recent}"
            folders = [f"{term}/lei" if term else of_a_year if recent else "leis"]
            prefix, width = "l", 4
            if year and 1980 <= year <= 1988:
                folders.append("leis/1980-1988")
        case "Decreto":
            older = [f"decreto/{recent}", "decreto"] if recent else ["decreto"]
            folders = [f"{term}/decreto"] if term else older
            prefix, width = "d", 4
        case "Decreto-Lei":
            folders, prefix, width = ["decreto-lei"], "del", 4
            if not year or year >= 1965:
                folders.append("decreto-lei/1965-1988")
        case "LC":
            folders, prefix, width = ["leis/lcp"], "lcp", 2
        case "Lei Delegada":
            folders, prefix, width = ["leis/ldl"], "ldl", 2
        case "EC":
            folders, prefix, width = ["constituicao/emendas/emc"], "emc", 2
        case "MP":
            folders, prefix, width = ([f"{term}/mpv"], "mpv", 1) if term else (["mpv"], "", 1)
            letter = f"-{letter}" if letter else ""
        case _:
            return
    spellings = [f"{number:0{width}}"]
    if statute.act == "Lei" and year and 2002 <= year <= 2005:
        spellings.insert(0 if year in (2003, 2004) else 1, dotted(digits))
    for folder, spelling in product(folders, spellings):
        yield f"{folder}/{prefix}{spelling}{letter}"


def _term(year: int) -> str:
    """From 2007 the folders follow the president's terms."""
    first = year - (year - 2007) % 4
    return f"_ato{max(first, _FIRST_BY_TERM)}-{first + 3}"
