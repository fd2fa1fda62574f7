"""A fault is only a doubt where OCR could have made it, or a page that was not read undo it."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from lastro.checks.quotes.scans import may_be_misread
from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.results.accounts import Account, because
from lastro.results.messages import page_ranges
from lastro.results.types import Span

# The faults that set one written value against another.
_OF_A_VALUE = ("wrong_value", "wrong_unit", "wrong_period", "wrong_metadata")
# These rest on each character of a reference, and OCR may have misread any.
_OF_A_SPELLING = ("invalid_identifier", "impossible_reference", "nonexistent")
# These say that the source lacks something.
_OF_AN_ABSENCE = ("quote_missing", "quote_misattributed", "missing_fact")


def allowing_for_ocr(
    accounts: Sequence[Account], texts: Sequence[Document], scan: Layout | None
) -> Sequence[Account]:
    """The accounts, with each fault that OCR could have made turned into a doubt.

    `texts` hold the evidence. `scan` is the file that OCR read the claim from, if it did.
    """
    if not scan and not any(text.ocr_pages or text.unread_pages for text in texts):
        return accounts
    return [_allowing(own, texts, scan) if own.is_a_fault else own for own in accounts]


def _allowing(account: Account, texts: Sequence[Document], scan: Layout | None) -> Account:
    if scan and account.kind in _OF_A_SPELLING and any(map(str.isdigit, account.span.text)):
        reason = because("documents.misread_reference")
    elif partial := _may_hold_it_unread(account, texts):
        pages = page_ranges(partial.unread_pages)
        reason = because("documents.may_be_unread", pages=pages, name=partial.name)
    elif found := _what_was_misread(account, texts, scan):
        account, reason = replace(account, evidence=found), because("documents.misread")
    else:
        return account
    return replace(account, status="unsure", kind="unconfirmed", reason=reason, lift=None)


def _may_hold_it_unread(account: Account, texts: Sequence[Document]) -> Document | None:
    """A source whose unread pages may have what was not found, or the rest of an altered quote."""
    found = account.evidence
    for text in (own for own in texts if own.unread_pages):
        if account.kind in _OF_AN_ABSENCE:
            return text
        if account.kind == "quote_altered" and found and found.source == text.name:
            first, last = (text.span(at, at).page or 0 for at in (found.start, found.end))
            if any(first - 1 <= page <= last + 1 for page in text.unread_pages):
                return text
    return None


def _what_was_misread(
    account: Account, texts: Sequence[Document], scan: Layout | None
) -> Span | None:
    said, found = account.span.text, account.evidence
    if found and account.kind in _OF_A_VALUE:
        holders = (own for own in texts if own.text[found.start : found.end] == found.text)
        pairs = product(holders, _spellings(found, said))
        return found if any(may_be_misread(said, span, own, scan) for own, span in pairs) else None
    if account.kind != "missing_fact":
        return None
    places = (
        (text, text.span(fact.start, fact.end))
        for text in texts
        if scan or text.ocr_pages
        for fact in text.facts
    )
    return next((span for text, span in places if may_be_misread(said, span, text, scan)), None)


def _spellings(found: Span, said: str) -> Iterator[Span]:
    """As it stands, and as a citation may give it: no zero before a day, no title before a name."""
    yield found
    yield replace(found, text=re.sub(r"\b0(?=\d/)", "", found.text))
    words, count = found.text.split(), len(said.split())
    for at in range(len(words) - count + 1) if not any(map(str.isdigit, said)) else ():
        if (part := " ".join(words[at : at + count])) != said:
            yield replace(found, text=part)
