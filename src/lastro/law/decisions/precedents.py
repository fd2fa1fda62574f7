"""Resolve a citation of case law to the records that it may mean."""

from collections.abc import Sequence
from typing import NamedTuple

from lastro.checks.quotes.alteration import find_alteration
from lastro.checks.quotes.location import locate
from lastro.documents.document import Document
from lastro.facts.compare import compare
from lastro.facts.references.attribution import Attribution, read_around, read_rapporteur
from lastro.facts.references.types import PROCEEDINGS, Case, CourtStatement
from lastro.facts.types import Moment
from lastro.law.decisions.records import Catalog, Decision, citable
from lastro.text.folding import fold, latin_words

# Two copies of a text share so much of the shorter one's words.
_SAME_WORDS = 0.9
# One decision, as one or more files give it.
Versions = list[Decision]


class Cited(NamedTuple):
    """What a citation says: the reference it is known by, its other numbers, and the rest."""

    reference: Case | CourtStatement
    others: tuple[Case, ...]
    attribution: Attribution


class Resolution(NamedTuple):
    """What a citation says, and the records that it may mean."""

    cited: Cited | None
    # Empty if it is not in the index. Several if the citation does not tell them apart.
    matches: Sequence[Versions] = ()
    # Other decisions under the same number.
    related: Sequence[Versions] = ()


def read_citation(text: str) -> Cited | None:
    """What a citation says. None if it names no case, súmula or tema."""
    references = citable(text)
    cases = [reference for reference in references if isinstance(reference, Case)]
    if not cases or (references[0] is not cases[0] and "(" in text[: cases[0].start].lstrip("( ")):
        if not references:
            return None
        first = references[0]
        credit = read_rapporteur(text, first.end) if first.kind == "tema" else Attribution(0)
        return Cited(first, (), credit)
    _, attribution = read_around(text, cases[0], 0)
    numbers = [case for case in cases if case is cases[0] or case.scheme != cases[0].scheme]
    numbers.sort(key=lambda case: case.scheme in PROCEEDINGS)
    return Cited(numbers[0], tuple(numbers[1:]), attribution)


def resolve(catalog: Catalog, text: str, quotes: Sequence[Document] = ()) -> Resolution:
    """The decisions that a citation may mean. Its dates and then its `quotes` narrow them down."""
    cited = read_citation(text)
    if cited is None:
        return Resolution(None)
    found = _grouped(_records(catalog, cited))
    named = [versions for versions in found if _is_named(cited.reference, versions)]
    if not named:
        # Another appeal in the same case, or a súmula with no court: it takes more to be sure.
        named = [versions for versions in found if _is_surely_meant(cited, versions, quotes)]
    if len(named) > 1:
        named = [v for v in named if _dates_agree(cited.attribution, v)] or named
    if len(named) > 1:
        named = [v for v in named if _has_a_quote(v, quotes, altered=False)] or named
    if len(named) > 1:
        named = [v for v in named if _has_a_quote(v, quotes, altered=True)] or named
    return Resolution(cited, named, [versions for versions in found if versions not in named])


def _records(catalog: Catalog, cited: Cited) -> Sequence[Decision]:
    reference = cited.reference
    records = [
        record
        for record in catalog.find(reference.key)
        # A CNJ number is one proceeding's, whatever court is named beside it.
        if getattr(reference, "scheme", None) == "cnj"
        or all(
            compare(reference, other).reason != "court"
            for other in _numbered_alike(reference, [record])
        )
    ]
    if records or not isinstance(reference, Case):
        return records
    return [record for other in cited.others for record in catalog.find(other.key)]


def recorded_values(versions: Versions, field: str) -> list[str]:
    """One field, such as "panel", of each version that gives it."""
    return [value for record in versions if (value := getattr(record, field))]


def _numbered_alike(
    reference: Case | CourtStatement, versions: Versions
) -> list[Case | CourtStatement]:
    return [
        other for record in versions for other in record.references if other.key == reference.key
    ]


def _grouped(records: Sequence[Decision]) -> list[Versions]:
    """A decision is its chain, its number and its date; or its words, where dates disagree."""
    groups: list[Versions] = []
    for record in records:
        group = next(
            (versions for versions in groups if _are_the_same_decision(versions[0], record)), None
        )
        if group is None:
            groups.append([record])
        elif record not in group:
            group.append(record)
    return groups


def _are_the_same_decision(one: Decision, other: Decision) -> bool:
    mine, theirs = one.references[0], other.references[0]
    if mine.key != theirs.key or getattr(mine, "chain", ()) != getattr(theirs, "chain", ()):
        return False
    if isinstance(mine, CourtStatement):
        return mine.court == theirs.court
    dates = ((one.judged, other.judged), (one.published, other.published))
    return (
        mine.scheme.startswith("carf_acordao")
        or next((a == b for a, b in dates if a and b), True)
        or not _have_other_words(one, other)
    )


def _have_other_words(one: Decision, other: Decision) -> bool:
    """Whether their texts show two decisions, and not one that a file has misdated."""
    for part in ("text", "ementa", "ruling"):
        mine, theirs = (set(latin_words(fold(getattr(record, part)))) for record in (one, other))
        if mine and theirs:
            return len(mine & theirs) < _SAME_WORDS * min(len(mine), len(theirs))
    return False


def _is_named(reference: Case | CourtStatement, versions: Versions) -> bool:
    alike = _numbered_alike(reference, versions)
    if isinstance(reference, CourtStatement):
        return any(reference.court is not None and other.court is not None for other in alike)
    if not alike:  # found by another of its numbers
        schemes = {
            getattr(other, "scheme", None) for record in versions for other in record.references
        }
        return reference.scheme not in schemes
    return reference.scheme != "class" or any(
        getattr(other, "chain", ()) == reference.chain for other in alike
    )


def _is_surely_meant(cited: Cited, versions: Versions, quotes: Sequence[Document]) -> bool:
    alike = _numbered_alike(cited.reference, versions)
    dates = _dates_agree(cited.attribution, versions)
    if not alike or dates is False:
        return False
    said = cited.attribution
    to_the_day = any(date and date.day for date in (said.judged, said.published, said.dated))
    if (dates and to_the_day) or _has_a_quote(versions, quotes, altered=True):
        return True
    return not quotes and not getattr(cited.reference, "chain", ())


def _dates_agree(attribution: Attribution, versions: Versions) -> bool | None:
    """None when there is no date on both sides."""
    verdicts = [
        recorded.startswith(claimed.value)
        for record in versions
        for claimed, recorded in (
            (attribution.judged, record.judged),
            (attribution.published, record.published),
        )
        if claimed and recorded
    ]
    if attribution.dated and (either := is_either_date(attribution.dated, versions)) is not None:
        verdicts.append(either)
    return any(verdicts) if verdicts else None


def is_either_date(said: Moment, versions: Versions) -> bool | None:
    """Whether it is the judgment's or the publication's. None if it may be one not recorded."""
    judged, published = recorded_values(versions, "judged"), recorded_values(versions, "published")
    if any(date.startswith(said.value) for date in judged + published):
        return True
    return False if judged and published else None


def _has_a_quote(versions: Versions, quotes: Sequence[Document], altered: bool) -> bool:
    return any(
        locate(quote, document) or (altered and find_alteration(quote, document))
        for quote in quotes
        for record in versions
        for document in record.documents()
    )
