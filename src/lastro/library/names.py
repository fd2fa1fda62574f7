"""Which sources a name on the command line stands for."""

import re
from collections.abc import Iterable

from lastro._errors import InputError
from lastro.facts.references.types import Case, Provision, Reference
from lastro.languages import table
from lastro.law.decisions.records import citable
from lastro.law.statutes.articles import read_provision
from lastro.library.courts import AcordaoSource, CatalogueSource, EspelhosSource
from lastro.library.sources import OfficialSource
from lastro.library.statutes import statute_source
from lastro.results.messages import excerpt
from lastro.text.folding import fold

JUDGE, _STATUTES = "judge", "statutes"
_ESPELHOS = re.compile(r"(?:stj-)?espelhos-(.+)-(\d{4})-?(0[1-9]|1[0-2])")
_LONGEST_NAME = 200


def default_sources(held: Iterable[str]) -> list[OfficialSource]:
    """The main statutes, the others among the sources `held`, and the catalogues."""
    others = (source for name in held for source in _by_reference(name) if source.is_revised)
    return [*sources_named(_STATUTES), *others, *_catalogues()]


def sources_named(name: str) -> list[OfficialSource]:
    """The sources that a name stands for. Raises InputError if there are none."""
    plain = re.sub(r"[\W_]+", "-", fold(name.strip()))
    if plain == _STATUTES:
        main = table("pt", "library")["planalto"]["main"]
        return [source for label in main for source in _by_reference(label)]
    found = (
        [
            source
            for source in _catalogues()
            if plain in (source.name, source.name.partition("-")[0])
        ]
        or _espelhos(plain)
        or _by_reference(name.strip())
        or _by_reference(name.strip().upper())
    )
    if not found:
        catalogues = table("pt", "library")["catalogues"]
        known = ", ".join((_STATUTES, *catalogues, JUDGE))
        raise InputError("fetch.unknown", name=excerpt(name), known=known)
    return found


def source_of(reference: Reference) -> OfficialSource | None:
    """The source that publishes a cited statute or CARF decision. Only its number is sent."""
    if isinstance(reference, Provision) and reference.statute:
        return statute_source(reference.statute)
    if not (isinstance(reference, Case) and reference.scheme.startswith(("carf_a", "carf_r"))):
        return None
    # The search wants the number just as it was written: 201-76985, 9101-00.402, 9101-002.402.
    panel, _, serial = reference.number.partition("-")
    is_old = len(panel) == 3
    serials = (serial.replace(".", ""), serial) if is_old else (serial, re.sub("^0", "", serial))
    address = table("pt", "library")["acordaos"]["url"]
    urls = tuple(address.format(number=f"{panel}-{number}") for number in dict.fromkeys(serials))
    file = f"carf-{reference.number.replace('/', '-')}.json"
    return AcordaoSource(
        reference.value, urls[0], file, is_revised=False, case=reference, urls=urls
    )


def _catalogues() -> list[OfficialSource]:
    catalogues = table("pt", "library")["catalogues"]
    return [CatalogueSource(name, **entry) for name, entry in catalogues.items()]


def _espelhos(plain: str) -> list[OfficialSource]:
    espelhos = table("pt", "library")["espelhos"]
    if not (named := _ESPELHOS.fullmatch(plain)) or named[1] not in espelhos["panels"]:
        return []
    panel, year, month = named.groups()
    return [
        EspelhosSource(
            f"espelhos/{panel}/{year}-{month}",
            espelhos["url"].format(panel=panel),
            "espelhos",
            is_a_list=True,
            is_revised=False,
            month=year + month,
        )
    ]


def _by_reference(name: str) -> list[OfficialSource]:
    """The whole name must be one reference: the rest may say that it is another's."""
    if len(name) > _LONGEST_NAME:
        return []
    article, acordao = f"art. 1º do {name}", f"Acórdão {name}"
    readings = (
        (article, read_provision(article)),
        *((text, next(iter(citable(text)), None)) for text in (name, acordao)),
    )
    whole = (reference for text, reference in readings if reference and reference.end == len(text))
    return [source for reference in whole if (source := source_of(reference))][:1]
