"""The citation–source relation: is each quote really in its source?"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from lastro.checks.quotes.alteration import Alteration, find_alteration
from lastro.checks.quotes.clipping import is_restored
from lastro.checks.quotes.location import Location, locate
from lastro.checks.quotes.scans import find_misread, without_misreadings
from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.facts.references.types import Reference
from lastro.results.accounts import Accounts, Reason, Reasons, because
from lastro.results.types import Difference, Span

# A shorter phrase turns up in other documents by chance.
_FEWEST_WORDS_TO_ATTRIBUTE = 5
# So close to a passage of its source, a quote is an alteration of it, wherever else it stands.
_NEAR_COPY_SHARE = 0.85
_MOST_DIFFERENCES_TOLD = 4
_MISREAD = "documents.misread_quote"


class CheckedQuote(NamedTuple):
    """A quote, and where it stands exactly or altered, if it does."""

    quote: Document
    location: Location | None = None
    alteration: Alteration | None = None
    # Where a misattributed quote really is.
    holder: Location | None = None


def check_quote(
    quote: Document,
    sources: Sequence[Document],
    elsewhere: Callable[[Document], Iterable[Document]],
    accounts: Accounts,
    why_missing: str,
    claim: Document | None = None,
    scan: Layout | None = None,
) -> CheckedQuote:
    """Locate a quote, or say what is amiss. `scan` is the file that OCR read it from, if it did."""
    if location := _first_location(quote, sources):
        source, _, clip = location
        if claim and clip and clip.certain and is_restored(clip, source, quote, claim):
            location = location._replace(clip=clip._replace(certain=False))
        _note_cuts(quote, location, accounts)
        return CheckedQuote(quote, location)
    alterations = filter(None, (find_alteration(quote, source) for source in sources))
    alteration = max(alterations, key=lambda found: found.share, default=None)
    if alteration and (respelled := _only_respelled(quote, alteration, sources)):
        _note_cuts(quote, respelled, accounts)
        return CheckedQuote(quote, respelled)
    if misread := _only_misread(quote, alteration, sources, scan):
        source, passage = misread
        accounts.add("unconfirmed", "citation_source", quote.span(), passage, key=_MISREAD)
        location = locate(Document(passage.text, "citation"), source)
        if location:
            _note_cuts(quote, location, accounts)
        return CheckedQuote(quote, location)
    alteration = alteration and without_misreadings(alteration, scan)
    holder = None
    if len(quote.wording) >= _FEWEST_WORDS_TO_ATTRIBUTE:
        holder = _first_location(quote, elsewhere(quote))
    near_copy = alteration and alteration.share >= _NEAR_COPY_SHARE
    if holder and alteration and near_copy and holder.source.part != alteration.source.part:
        holder = None  # An opinion that misquotes a súmula the same way is not the quote's source.
    if holder:
        other = holder.source
        name = other.name or because("passage", number=(other.item or 0) + 1)
        accounts.add(
            "quote_misattributed", "citation_source", quote.span(), holder.spans()[0], name=name
        )
        if not near_copy:
            alteration = None
    if alteration:
        _report_alteration(quote, alteration, accounts)
    elif not holder:
        accounts.add("quote_missing", "citation_source", quote.span(), key=why_missing)
    return CheckedQuote(quote, None, alteration, holder)


def _only_misread(
    quote: Document, alteration: Alteration | None, sources: Sequence[Document], scan: Layout | None
) -> tuple[Document, Span] | None:
    """The passage that it may well be, if OCR could have made every difference."""
    if not alteration:
        return find_misread(quote, sources, scan)
    if alteration.differences and not without_misreadings(alteration, scan).differences:
        return alteration.source, alteration.passage
    return None


def _only_respelled(
    quote: Document, alteration: Alteration, sources: Sequence[Document]
) -> Location | None:
    """Where it stands, if it differs only in how a reference is spelled: 8.137/90, 8.137/1990."""
    passage = Document(alteration.passage.text, "citation", language=quote.scan.language)
    mine, theirs = ([f for f in own.facts if isinstance(f, Reference)] for own in (quote, passage))
    if not alteration.differences or [f.value for f in mine] != [f.value for f in theirs]:
        return None
    opening = alteration.passage.start
    for said, found in ((own.span, own.evidence) for own in alteration.differences):
        sides = (mine, said.start, said.end), (theirs, found.start - opening, found.end - opening)
        if not all(any(f.start <= a and b <= f.end for f in own) for own, a, b in sides):
            return None
    return _first_location(passage, sources)


def _first_location(quote: Document, sources: Iterable[Document]) -> Location | None:
    flawed = []
    for location in filter(None, (locate(quote, source) for source in sources)):
        if not any(location.drawback):
            return location
        flawed.append(location)
    return min(flawed, key=lambda location: location.drawback, default=None)


def _note_cuts(quote: Document, location: Location, accounts: Accounts) -> None:
    source, pieces, clip = location
    if clip and clip.certain:
        accounts.add(
            "quote_clipped", "citation_source", quote.span(), source.span_of_words(*clip.words)
        )
    gaps = [(a[1], b[0]) for a, b in pairwise(pieces) if a[1] < b[0]]
    if gaps:
        left_out = source.span_of_words(*gaps[0])
        count = sum(last - first for first, last in gaps)
        accounts.add("elided", "citation_source", quote.span(), left_out, count=count)


def _report_alteration(quote: Document, alteration: Alteration, accounts: Accounts) -> None:
    told = [_tell(change) for change in alteration.differences[:_MOST_DIFFERENCES_TOLD]]
    if untold := len(alteration.differences) - len(told):
        told.append(because("more_changes", count=untold))
    accounts.add(
        "quote_altered",
        "citation_source",
        quote.span(),
        alteration.passage,
        key="quote_altered" if told else "quote_reordered",
        differences=alteration.differences,
        changes=Reasons(tuple(told), "; "),
    )


def _tell(change: Difference) -> Reason:
    said, found = change.span, change.evidence
    key = "changed" if said.text and found.text else "added" if said.text else "dropped"
    return because(key, said=said, found=found)
