"""Give a statute one identity, whether it is cited by name or by number."""

from functools import cache
from typing import NamedTuple

from lastro.facts.references.types import Statute
from lastro.facts.references.wording import dotted, words


class _Edition(NamedTuple):
    name: str
    act: str
    number: str
    date: str

    @property
    def year(self) -> int:
        return int(self.date[:4])


@cache
def _editions() -> dict[tuple[str, str], _Edition]:
    return {
        (act, number): _Edition(name, act, number, date)
        for name, entry in words("statutes")["named"].items()
        for act, number, date in entry.get("editions", ())
    }


def years_of(name: str) -> list[int]:
    """The years of a statute's editions. Empty for a name that is not listed."""
    return [int(e[2][:4]) for e in words("statutes")["named"].get(name, {}).get("editions", ())]


def named_statute(name: str, year: int | None) -> Statute:
    """The statute with a listed name: its edition of that year, or else the usual one."""
    entry = words("statutes")["named"][name]
    editions = [_Edition(name, *edition) for edition in entry.get("editions", ())]
    year = year or entry.get("usual") or (editions[0].year if len(editions) == 1 else None)
    for edition in editions:
        if edition.year == year:
            return _known(edition)
    return Statute(f"{name}/{year}" if year else name, year=year, name=name)


def numbered_statute(act: str, number: str, year: int | None, issuer: str | None) -> Statute:
    """The statute with this number, under its name if it is a listed one."""
    edition = _editions().get((act, number))
    if edition and issuer is None and year in (None, edition.year):
        return _known(edition)
    urn = _urn(act, str(year), number) if year and issuer is None else None
    return Statute(_label(act, number, year, issuer), act, number, year, issuer, None, urn)


def _known(edition: _Edition) -> Statute:
    name, act, number, date = edition
    entry = words("statutes")["named"][name]
    if not entry.get("code"):
        label = _label(act, number, edition.year, None)
    else:
        label = f"{name}/{edition.year}" if len(entry["editions"]) > 1 else name
    return Statute(label, act, number, edition.year, None, name, _urn(act, date, number))


def _label(act: str, number: str, year: int | None, issuer: str | None) -> str:
    serial, dash, reissue = number.partition("-")
    spelling = f"{dotted(serial)}{dash}{reissue}" + (f"/{year}" if year else "")
    return " ".join(filter(None, (act, issuer, spelling)))


def _urn(act: str, date: str, number: str) -> str | None:
    word = words("statutes")["lexml"].get(act)
    return f"urn:lex:br:federal:{word}:{date};{number.lower()}" if word else None
