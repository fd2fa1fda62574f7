"""What is to be checked, and how."""

from typing import Any

import msgspec

from lastro.documents.layout import Layout
from lastro.results.types import Position


class Claim(msgspec.Struct, frozen=True):
    text: str
    quotes: tuple[str, ...] = ()
    # Whether the quotes came as a list, so that a span must say which one it is in.
    listed: bool = False
    # Quotations inside prose vouch for their own words, not for the rest of the sentence.
    inline: bool = False
    # The passages that its [n] markers name, counted from 1.
    markers: tuple[int, ...] = ()
    # Its own sources, in place of the row's.
    sources: tuple[str, ...] = ()
    # For a citation in a brief: where it stands, the spans of `text` that assert nothing of the
    # precedent, and whether the quote is said to be from an opinion, not from the ementa.
    position: Position | None = None
    aside: tuple[tuple[int, int], ...] = ()
    of_the_opinion: bool = False
    # A quotation beside it that may or may not be the decision's, and is not in it.
    stray_quote: str | None = None


class Row(msgspec.Struct, frozen=True):
    """One answer. `context` is the source's text or a list of passages; `sources` are names."""

    id: str | int
    claims: tuple[Claim, ...]
    context: str | tuple[str, ...] | None = None
    sources: tuple[str, ...] = ()
    question: str | None = None
    language: str | None = None
    meta: dict[str, Any] = {}
    # The whole answer, when it came as prose with no citation field.
    prose: Layout | None = None


class Settings(msgspec.Struct, frozen=True):
    # What settles 1.234 and 03/07/2019 on rows that do not say.
    language: str | None = None
    # The language of messages.
    lang: str = "en"
    require_citation: bool = False
    # Whether the index is complete, so that a decision missing from it is a fault.
    closed: bool = False
