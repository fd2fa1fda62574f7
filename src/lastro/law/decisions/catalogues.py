"""A súmula or a tema against its court's catalogue: its number, its standing and its subject."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache, partial

from lastro.answers.rows import Claim
from lastro.documents.document import Document
from lastro.facts.references.types import Case, CourtStatement
from lastro.languages import table
from lastro.law.briefs.cues import COURTS, has_cue
from lastro.law.decisions.records import Catalog, Decision, Precedent, citable
from lastro.law.force import doubt_a_withdrawal, report_withdrawn
from lastro.law.subjects import (
    OF_A_PRECEDENT,
    TfIdfCollection,
    check_subject,
    check_subject_of_a_case,
)
from lastro.results.accounts import Accounts, Reasons, because
from lastro.results.types import FindingKind, Span
from lastro.text.folding import fold

# A catalogue is whole if it has this share of the numbers up to its highest, and at least so many.
_WHOLE_SHARE, _FEWEST_ENTRIES = 0.97, 20
# Since our copy, a court may have added this share of them, and this share more each year.
_NEWER, _NEWER_A_YEAR = 0.1, 0.06
# In years: how old a copy with no dates is taken to be.
_AGE_IF_UNDATED = 10
# In characters: a case this near a tema is given as its own, as in "Tema 1 (REsp 2)".
_PAIRING_DISTANCE = 4


def report_beyond_its_catalogue(
    catalog: Catalog, reference: Case | CourtStatement | None, cited: Span, accounts: Accounts
) -> bool:
    """Accuse a number far above the last of a whole catalogue. Returns whether it did."""
    if not isinstance(reference, CourtStatement) or not reference.court:
        return False
    entries = catalog.statements(reference.series, reference.court)
    numbers = {_number(entry) for entry in entries}
    if len(numbers) < max(_FEWEST_ENTRIES, _WHOLE_SHARE * max(numbers, default=0)):
        return False
    latest = max((entry.dated for entry in entries if isinstance(entry, Precedent)), default="")
    age = date.today().year - int(latest[:4]) if latest else _AGE_IF_UNDATED
    if reference.number <= max(numbers) * (1 + _NEWER + _NEWER_A_YEAR * age):
        return False
    last = max(entries, key=_number).label
    accounts.add("nonexistent", "citation_source", cited, key="law.beyond_the_last", last=last)
    return True


def court_named_nearby(name: str, claim: Claim) -> str:
    """The "/STJ" of a súmula or tema with no court, if its sentence or paragraph names only one."""
    reference = next(iter(citable(name)), None)
    if not isinstance(reference, CourtStatement) or reference.court or reference.end != len(name):
        return ""
    # An exam, or a book, has themes of its own.
    for text in (claim.text, claim.paragraph if reference.kind == "sumula" else ""):
        if named := [court for court in COURTS if has_cue(court, text)]:
            return f"/{named[0]}" if len(named) == 1 else ""
    return ""


def _number(entry: Decision) -> int:
    return int(re.sub(r"\D", "", entry.label))


def withdrawn_status(versions: Sequence[Decision]) -> str | None:
    """The catalogue's word for a súmula or tema that was withdrawn, such as "cancelada"."""
    cue = table("pt", "briefs")["records"]["withdrawn"]
    return next((v.status for v in versions if re.search(cue, fold(v.status))), None)


def pending_status(versions: Sequence[Decision]) -> str | None:
    """The catalogue's word for a tema that has no thesis yet, such as "Afetado"."""
    cue = table("pt", "briefs")["records"]["pending"]
    statuses = [v.status for v in versions if v.status]
    is_pending = (
        bool(statuses)
        and all(re.search(cue, fold(status)) for status in statuses)
        and all(isinstance(v, Precedent) and v.thesis_length == 0 for v in versions)
    )
    return statuses[0] if is_pending else None


def check_standing(
    claim: Claim, versions: Sequence[Decision], record: Document, cited: Span, accounts: Accounts
) -> None:
    """Report a súmula or tema that was withdrawn, or a pending tema that is told as decided."""
    name = versions[0].label

    def note(status: str) -> Span:
        at = record.text.rindex(status)
        return record.span(at, at + len(status))

    if withdrawn := withdrawn_status(versions):
        report_withdrawn(claim, name, cited, note(withdrawn), accounts)
        return
    documents = versions[0].documents()
    if documents and documents[0].part == "wording":
        doubt_a_withdrawal(claim, cited, documents[0].span(), accounts)
    pending = pending_status(versions)
    is_told_as_settled = has_cue("settled", claim.text) and not claim.only_doubted
    if pending and not has_cue("not_yet", claim.paragraph or claim.text):
        kind: FindingKind = "not_in_force" if is_told_as_settled else "unconfirmed"
        accounts.add(kind, "claim_source", cited, note(pending), key="law.pending", name=name)


def check_leading_case(
    catalog: Catalog, claim: Claim, versions: Sequence[Decision], cited: Span, accounts: Accounts
) -> None:
    """Check a sentence that pairs one tema with one case.

    A catalogue names only one of a tema's cases, so another is a fault only if it settled another
    tema.
    """
    precedents = (version for version in versions if isinstance(version, Precedent))
    leading_cases = [case for precedent in precedents for case in precedent.leading_cases]
    named = citable(claim.text)
    cases = [reference for reference in named if isinstance(reference, Case)]
    if not leading_cases or len(cases) != 1 or len(named) != 2:
        return
    if any(cases[0].key == other.key for case in leading_cases for other in citable(case)):
        return
    reason_for = partial(because, case=cases[0].value, name=versions[0].label, own=leading_cases[0])
    if led := catalog.led_by(cases[0].key):
        reason = reason_for("law.other_leading_case", led=led[0].label)
        accounts.add("wrong_reference", "citation_source", cited, key=Reasons((reason,)))
    elif named[1].start - named[0].end <= _PAIRING_DISTANCE:
        reason = reason_for("law.unpaired_case")
        accounts.add("unconfirmed", "citation_source", cited, key=Reasons((reason,)))


def check_binding_force(
    catalog: Catalog, claim: Claim, versions: Sequence[Decision], cited: Span, accounts: Accounts
) -> None:
    """Doubt a case told as a repetitivo, if neither its text nor a tema shows it to be one."""
    case = versions[0].references[0]
    if not isinstance(case, Case) or len(citable(claim.text)) != 1:
        return
    is_shown = catalog.led_by(case.key) or any(
        has_cue("binding", text.text) for v in versions for text in v.documents()
    )
    if has_cue("binding", claim.text) and not is_shown and catalog.statements("Tema", case.court):
        accounts.add("unconfirmed", "claim_source", cited, key="law.not_binding")


def check_its_subject(
    catalog: Catalog, claim: Claim, versions: Sequence[Decision], cited: Span, accounts: Accounts
) -> None:
    """Report a record whose wording is not about the sentence that relies on it."""
    reference = versions[0].references[0]
    wordings = [text for record in versions for text in record.documents()]
    if isinstance(reference, CourtStatement) and wordings:
        collection = _collection(catalog, reference.series, reference.court)
        label, wording = versions[0].label, wordings[0].span()
        check_subject(claim, label, collection, OF_A_PRECEDENT, cited, wording, accounts)
    elif wordings:
        check_subject_of_a_case(claim, cited, wordings, accounts)


@lru_cache(maxsize=8)
def _collection(catalog: Catalog, series: str, court: str | None) -> TfIdfCollection:
    return TfIdfCollection(catalogue_texts(catalog, series, court))


def catalogue_texts(catalog: Catalog, series: str, court: str | None) -> dict[str, list[str]]:
    """For each súmula's or tema's label, its whole text and then each of its paragraphs."""
    texts: dict[str, list[str]] = {}
    for entry in catalog.statements(series, court):
        topic = entry.topic if isinstance(entry, Precedent) else ""
        paragraphs = entry.ementa.split("\n\n")
        parts = texts.setdefault(entry.label, [])
        parts.append(f"{topic} {entry.ementa}")
        if len(paragraphs) > 1:
            parts += paragraphs
    return texts
