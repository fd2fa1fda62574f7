"""The grounds that a citation of case law gives: the decision's texts, and what is amiss."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from lastro.answers.rows import Claim, Settings
from lastro.checks.grounds import Grounds
from lastro.checks.quotes.alteration import find_alteration
from lastro.checks.quotes.location import Location, locate
from lastro.documents.document import Document
from lastro.facts.references.types import Case, CourtStatement
from lastro.law.briefs.cues import has_cue
from lastro.law.decisions.carf import with_its_panel
from lastro.law.decisions.catalogues import (
    check_binding_force,
    check_its_subject,
    check_leading_case,
    check_standing,
    court_named_nearby,
    report_beyond_its_catalogue,
)
from lastro.law.decisions.credits import ProseMetadataCheck
from lastro.law.decisions.impossible import report_impossible
from lastro.law.decisions.metadata import MetadataCheck, day_first, record_document
from lastro.law.decisions.precedents import Resolution, Versions, resolve
from lastro.law.decisions.records import Catalog, Decision, Precedent
from lastro.results.accounts import Accounts, Reasons, because
from lastro.results.messages import excerpt
from lastro.results.types import Span

_MOST_CANDIDATES_TOLD = 6


def case_law_grounds(catalog: Catalog, name: str, claim: Claim, settings: Settings) -> Grounds:
    """The texts that the citation `name` resolves to, with accounts of what is wrong with it."""
    citation = Document(name, part="reference", language="pt")
    name += court_named_nearby(name, claim)
    quotes = [Document(quote, "citation", language="pt") for quote in claim.quotes if quote.strip()]
    resolution = _by_its_subject(catalog, resolve(catalog, name, quotes), claim, citation)
    accounts = Accounts("record")
    _check_digits(citation, resolution, accounts)
    if resolution.cited is None or not resolution.matches:
        return _unresolved_grounds(catalog, claim, citation, quotes, resolution, accounts, settings)

    records = [with_its_panel(record) for versions in resolution.matches for record in versions]
    record = record_document(records)
    is_ambiguous = len(resolution.matches) > 1
    if is_ambiguous:
        names = _names(resolution.matches)
        accounts.add(
            "ambiguous_reference", "citation_source", citation.span(), record.span(), names=names
        )
    MetadataCheck(citation, records, record, accounts).run(resolution.cited)
    if isinstance(resolution.cited.reference, Case) and not any(a.is_a_fault for a in accounts):
        said = Document(claim.text, "claim", language="pt")
        # The decision's own words name the judges and dates of the precedents that it cites.
        if not any(locate(said, text) for version in records for text in version.documents()):
            ProseMetadataCheck(said, records, record, accounts).run(claim.is_of_a_brief)
    if claim.stray_quote:
        stray = excerpt(claim.stray_quote)
        accounts.add(
            "unconfirmed", "citation_source", citation.span(), key="stray_quote", stray=stray
        )
    if not is_ambiguous:
        _check_what_is_cited(catalog, claim, records, record, citation, accounts)
    kind = resolution.cited.reference.kind
    no_opinion = not any(version.text for version in records)
    of_the_opinion = claim.of_the_opinion or has_cue("opinion", name)
    lacks_the_quoted_part = no_opinion and of_the_opinion and kind != "sumula"
    return Grounds(
        [text for version in records for text in version.documents()],
        partial(_texts_that_may_hold, catalog),
        accounts=accounts,
        records=[record],
        rule=() if is_ambiguous else _rule(records[0]),
        why_missing="not_in_the_ementa" if no_opinion and kind == "case" else "quote_missing",
        why_empty="no_wording",
        unsearched="opinion_not_held" if lacks_the_quoted_part else None,
    )


def _unresolved_grounds(
    catalog: Catalog,
    claim: Claim,
    citation: Document,
    quotes: Sequence[Document],
    resolution: Resolution,
    accounts: Accounts,
    settings: Settings,
) -> Grounds:
    """For a citation that matches no record: it cannot exist, it leads a tema, or it is unknown."""
    reference = resolution.cited.reference if resolution.cited else None
    if report_beyond_its_catalogue(catalog, reference, citation.span(), accounts):
        return Grounds((), accounts=accounts)
    if report_impossible(citation, resolution.cited, claim, accounts):
        return Grounds((), accounts=accounts)
    if isinstance(reference, Case) and not (reference.chain or quotes):
        led = catalog.led_by(reference.key)
        if led:
            return _of_a_leading_case(catalog, claim, led, citation, accounts)
    searches = (locate(q, text) for q in quotes for text in _texts_that_may_hold(catalog, q))
    found = next(filter(None, searches), None)
    _report_unknown(citation, resolution, found, accounts, settings.closed)
    return Grounds((), accounts=accounts, shown=[found.source] if found else ())


def _texts_that_may_hold(catalog: Catalog, quote: Document) -> Iterable[Document]:
    return (text for record in catalog.may_hold(quote) for text in record.documents())


def _by_its_subject(
    catalog: Catalog, resolution: Resolution, claim: Claim, citation: Document
) -> Resolution:
    """Where several courts have a súmula or tema of one number, the one that is on the subject."""
    is_a_statement = resolution.cited and isinstance(resolution.cited.reference, CourtStatement)
    if len(resolution.matches) < 2 or not (is_a_statement and claim.is_of_a_brief):
        return resolution
    fitting = []
    for versions in resolution.matches:
        doubts = Accounts("record")
        check_its_subject(catalog, claim, versions, citation.span(), doubts)
        if versions[0].ementa and not doubts:
            fitting.append(versions)
    return resolution._replace(matches=fitting) if len(fitting) == 1 else resolution


def _rule(record: Decision) -> list[Span]:
    """A súmula's wording, or a tema's thesis."""
    length = record.thesis_length if isinstance(record, Precedent) else None
    wordings = [text for text in record.documents()[:1] if text.part == "wording"]
    return [text.span(0, length or len(text.text)) for text in wordings if length != 0]


def _check_what_is_cited(
    catalog: Catalog,
    claim: Claim,
    versions: Sequence[Decision],
    record: Document,
    citation: Document,
    accounts: Accounts,
) -> None:
    check_standing(claim, versions, record, citation.span(), accounts)
    check_leading_case(catalog, claim, versions, citation.span(), accounts)
    check_binding_force(catalog, claim, versions, citation.span(), accounts)
    # A quote shows what the writer took the text to say, and is checked itself.
    if not (claim.quotes or accounts):
        check_its_subject(catalog, claim, versions, citation.span(), accounts)


def _of_a_leading_case(
    catalog: Catalog, claim: Claim, led: Sequence[Decision], citation: Document, accounts: Accounts
) -> Grounds:
    """The index has the case only as a tema's. It decided more than the thesis, so none accuses."""
    named = (_named(catalog, label) for label in dict.fromkeys(record.label for record in led))
    temas = list(filter(None, named))
    each = [Accounts("record") for _ in temas]
    for tema, doubts in zip(temas, each, strict=True):
        check_its_subject(catalog, replace(claim, only_doubted=True), tema, citation.span(), doubts)
    if all(each):  # One tema on the subject is enough.
        accounts += each[0]
    versions = [record for tema in temas for record in tema]
    wordings = [text for record in versions for text in record.documents()]
    title = Document(citation.text, name=citation.text, part="record", language="pt")
    records = [record_document(versions), title]
    rule = _rule(versions[0]) if len(temas) == 1 else ()
    return Grounds(wordings, accounts=accounts, records=records, rule=rule, why_empty="no_wording")


def _named(catalog: Catalog, label: str) -> list[Decision]:
    return [record for versions in resolve(catalog, label).matches for record in versions]


def share_in(catalog: Catalog, name: str, words: str) -> float:
    """How much of a passage the cited decision has: 1 for all of it, 0 for too little to tell."""
    quote = Document(words, "citation", language="pt")
    matches = resolve(catalog, name, [quote]).matches
    texts = [text for versions in matches for record in versions for text in record.documents()]
    if any(locate(quote, text) for text in texts):
        return 1
    # A dropped word leaves every other in place, but a decision that has them all must rank first.
    return max(
        (0.99 * found.share for t in texts if (found := find_alteration(quote, t))), default=0
    )


def _check_digits(citation: Document, resolution: Resolution, accounts: Accounts) -> None:
    """Failed check digits are a fault, unless the court's record writes the number so."""
    if resolution.cited is None:
        return
    records = (r for versions in (*resolution.matches, *resolution.related) for r in versions)
    recorded = {reference.key for record in records for reference in record.references}
    for case in (resolution.cited.reference, *resolution.cited.others):
        if isinstance(case, Case) and case.check_fails and case.key not in recorded:
            accounts.add(
                "invalid_identifier", "citation_source", citation.span(case.start, case.end)
            )


def _report_unknown(
    citation: Document,
    resolution: Resolution,
    found_elsewhere: Location | None,
    accounts: Accounts,
    closed: bool,
) -> None:
    if resolution.cited is None:
        accounts.add("unknown_decision", "citation_source", citation.span(), key="no_reference")
        return
    reference: Case | CourtStatement = resolution.cited.reference
    reasons = [
        because("not_in_a_complete_index" if closed else "not_in_the_index", name=reference.value)
    ]
    if resolution.related:
        reasons.append(because("related_decisions", names=_names(resolution.related)))
    if found_elsewhere:  # Decisions share their wording, so this alone proves no misattribution.
        reasons.append(because("stands_in_another", name=found_elsewhere.source.name))
    span = citation.span(reference.start, min(reference.end, len(citation.text)))
    evidence = found_elsewhere.spans()[0] if found_elsewhere else None
    accounts.add("unknown_decision", "citation_source", span, evidence, key=Reasons(tuple(reasons)))


def _names(candidates: Sequence[Versions]) -> str:
    names = []
    for first, *_ in candidates[:_MOST_CANDIDATES_TOLD]:
        date = first.judged or first.published
        names.append(f"{first.label} ({day_first(date)})" if date else first.label)
    if len(candidates) > len(names):
        names.append("…")
    return "; ".join(names)
