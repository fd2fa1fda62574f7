"""What is to be checked, and how."""

from typing import Any

import msgspec

from lastro.documents.layout import Layout
from lastro.results.types import Position


class Claim(msgspec.Struct, frozen=True):
    """A text to check, and what it cites."""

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
    # Where it stands in the answer or brief that it was cut from.
    position: Position | None = None
    # Which of the quotes are attributed to no one, and so may be terms of the writer's own.
    unattributed: tuple[int, ...] = ()
    # For a citation in a brief: the spans of `text` that assert nothing of the precedent, and
    # whether the quote is said to be from an opinion, not from the ementa.
    aside: tuple[tuple[int, int], ...] = ()
    # Spans that may be of the case at hand. They are aside too, unless it restates what it cites.
    of_the_parties: tuple[tuple[int, int], ...] = ()
    # In a brief: the paragraph around it.
    paragraph: str = ""
    # Whether it is too unclear what its citation names, or is cited for, to accuse that.
    only_doubted: bool = False
    of_the_opinion: bool = False
    # A quotation beside it that may or may not be the decision's, and is not in it.
    stray_quote: str | None = None
    # A heading or lead-in with no figure. It is a claim only if it says something new.
    frames: bool = False

    @property
    def is_of_a_brief(self) -> bool:
        """Whether it is a citation that was read from a brief."""
        return bool(self.position and self.position.reference)


class Passage(msgspec.Struct, frozen=True):
    """One of a row's passages. Its title frames it, and its id is the `source` of its evidence."""

    text: str
    id: str | None = None
    title: str = ""


class Row(msgspec.Struct, frozen=True):
    """One answer. `context` is the source's text or a list of passages; `sources` are names."""

    id: str | int
    # Empty if they are yet to be cut from `answer`. `claims_of` gives them in either case.
    claims: tuple[Claim, ...]
    context: str | tuple[Passage, ...] | None = None
    sources: tuple[str, ...] = ()
    question: str | None = None
    language: str | None = None
    meta: dict[str, Any] = {}
    # The whole answer, when it came as prose with no citation field.
    prose: Layout | None = None
    # The answer that the claims were cut from, which their positions count in.
    answer: Layout | None = None
    # The quotes and markers for each claim of the answer that has none of its own.
    citation: Claim | None = None

    @property
    def sources_by_claim(self) -> list[tuple[str, ...]]:
        """The names that its claims are checked against. An uncut answer counts as one claim."""
        return [claim.sources or self.sources for claim in self.claims] or [self.sources]


class Settings(msgspec.Struct, frozen=True):
    """The options of a check."""

    # What settles 1.234 and 03/07/2019 on rows that do not say.
    language: str | None = None
    # The language of messages.
    lang: str = "en"
    require_citation: bool = False
    # Whether the index is complete, so that a decision missing from it is a fault.
    closed: bool = False
