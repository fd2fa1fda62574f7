"""What an index holds, in brief. Dates are ISO, and None where they are not known."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec

from lastro.facts.references.types import Case, CourtStatement
from lastro.law.decisions.records import Decision, Precedent, citable

# Of a case number's digits, only the branch and region in a CNJ number tell its court.
_SERIAL_DIGITS = re.compile(r"(\.\d\.\d\d\.)|\d")


class HeldDecisions(msgspec.Struct, frozen=True):
    """The records of one court's decisions. `court` is None if their numbers do not tell it."""

    court: str | None
    count: int
    # When the last of them was indexed.
    indexed: str | None = None


class HeldCatalogue(msgspec.Struct, frozen=True):
    """One court's súmulas or temas: how many numbers, the highest, and the latest entry's date."""

    series: str
    court: str | None
    count: int
    highest: int
    latest: str | None = None
    indexed: str | None = None


class HeldStatute(msgspec.Struct, frozen=True):
    """A statute, by its canonical label, and how many of its articles are held."""

    label: str
    articles: int
    indexed: str | None = None


class Fetched(msgspec.Struct, frozen=True):
    """The range of the days when each text was last compared with its publisher's."""

    oldest: str
    newest: str


class Contents(msgspec.Struct, frozen=True):
    """Each part is in the order of its names. `fetched` is None if nothing was downloaded."""

    decisions: tuple[HeldDecisions, ...] = ()
    catalogues: tuple[HeldCatalogue, ...] = ()
    statutes: tuple[HeldStatute, ...] = ()
    fetched: Fetched | None = None


def describe(
    records: Iterable[tuple[Decision, str | None]], statutes: Iterable[HeldStatute]
) -> Contents:
    """What an index with these records and statutes holds.

    Each record comes with the day when it was indexed. Of a case, only the numbers are read.
    """
    courts: dict[tuple[str, ...], str | None] = {}
    decisions: defaultdict[str | None, Counter[str | None]] = defaultdict(Counter)
    catalogues: dict[tuple[str, str | None], list[tuple[int, str | None, str | None]]] = {}
    for record, indexed in records:
        shape = tuple(_SERIAL_DIGITS.sub(r"\1", number) for number in record.numbers)
        if shape not in courts:
            reference = next(iter(citable(record.label)), None)
            if isinstance(reference, CourtStatement):
                dated = record.dated if isinstance(record, Precedent) else None
                entries = catalogues.setdefault((reference.series, reference.court), [])
                entries.append((reference.number, dated, indexed))
                continue
            named = (case.court for case in record.references if isinstance(case, Case))
            courts[shape] = next(filter(None, named), None)
        decisions[courts[shape]][indexed] += 1
    held_decisions = (
        HeldDecisions(court, days.total(), _latest(days)) for court, days in decisions.items()
    )
    held_catalogues = []
    for (series, court), entries in catalogues.items():
        numbers, dates, days = zip(*entries, strict=True)
        held_catalogues.append(
            HeldCatalogue(
                series, court, len(set(numbers)), max(numbers), _latest(dates), _latest(days)
            )
        )
    return Contents(
        tuple(sorted(held_decisions, key=lambda held: (not held.court, held.court))),
        tuple(sorted(held_catalogues, key=lambda held: (held.series, held.court or ""))),
        tuple(sorted(statutes, key=lambda held: held.label)),
    )


def _latest(days: Iterable[str | None]) -> str | None:
    return max(filter(None, days), default=None)
