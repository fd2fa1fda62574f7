"""A figure, with all that its sentence says of it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal

from lastro._cached import cached
from lastro.documents.document import Document
from lastro.facts.types import Quantity
from lastro.reading.phrases import Phrase
from lastro.reading.tokens import MEASURES, SUBJECT, Token, is_a_name
from lastro.results.types import Span

# A `level` is a plain amount. A `change` leads from a `base` to an `end`.
Role = Literal["level", "change", "base", "end", "unclear"]
Slots = dict[str, dict[str, Token]]
# More values than this in a slot are a list of words, which names no subject.
_MOST_VALUES = 64


@dataclass(eq=False)
class Figure:
    document: Document
    fact: Quantity
    sentence: int
    role: Role = "level"
    slots: Slots = field(default_factory=dict)
    # Tokens of its clause that may or may not be about it. They excuse, and never accuse.
    near: list[Token] = field(default_factory=list)
    # The slots that it only takes over from a figure with other words: "and hardware $5".
    guessed: set[str] = field(default_factory=set)
    # The figures of one statement: "rose 5% to $21, from $20".
    statement: list["Figure"] = field(default_factory=list)
    # The phrases that follow it.
    trailing: list[Phrase] = field(default_factory=list)
    # Whether it is, or may be, a sum: "in total", "combined".
    summed: bool = False

    def __getitem__(self, slot: str) -> dict[str, Token]:
        return self.slots.get(slot) or {}

    def add(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            values = self.slots.setdefault(token.slot, {})
            if len(values) < _MOST_VALUES:
                values.setdefault(token.value, token)

    def fill(self, tokens: Iterable[Token]) -> None:
        """Add the tokens whose slots are still empty."""
        self.add([token for token in tokens if token.slot not in self.slots])

    def has(self, slots: Collection[str]) -> bool:
        return not self.slots.keys().isdisjoint(slots)

    def tokens(self, slots: Collection[str]) -> list[Token]:
        found: list[Token] = []
        for slot, values in self.slots.items():
            if slot in slots:
                found += values.values()
        return found

    def with_role(self, *roles: Role) -> list["Figure"]:
        return [other for other in self.statement if other.role in roles and other is not self]

    def current(self) -> "Figure | None":
        """The amount that this one is the base of."""
        if self.role != "base":
            return None
        amounts = self.with_role("level", "end", "unclear")
        alike = (
            f
            for f in amounts
            if f.fact.unit == self.fact.unit and f["share"].keys() == self["share"].keys()
        )
        return next(alike, None) or next(iter(amounts + self.with_role("change")), None)

    def terms_now(self) -> set[str]:
        """Its terms so far, while it is being read."""
        return {token.value for token in self.tokens(SUBJECT)}

    @cached
    def terms(self) -> dict[str, Token]:
        """All that names its subject."""
        return {token.value: token for token in self.tokens(SUBJECT)}

    @cached
    def loose_terms(self) -> frozenset[str]:
        return frozenset((*self.terms, *self["weak"], *[token.value for token in self.near]))

    def touches(self, token: Token, gap: int) -> bool:
        """Whether a measure follows the token within `gap` words."""
        return any(0 <= measure.first - token.last <= gap for measure in self.tokens(MEASURES))

    def qualifier(self, tokens: Iterable[Token]) -> Token | None:
        """A name, or a word that touches the measure: the "cloud" of "cloud revenue"."""
        words = (token for token in tokens if token.slot == "word")
        return next((t for t in words if self.touches(t, 1) or is_a_name(self.document, t)), None)

    def is_a_part(self, token: Token) -> bool:
        """ "The Nordic unit", "o segmento de papel"."""
        part = self["mark"].get("part")
        return part is not None and (part.first == token.last or 0 <= token.first - part.last <= 1)

    def name(self, token: Token) -> Span:
        """The token with the words of the subject that adjoin it: "gross margin" for "gross"."""
        named = [token]
        for other in sorted(self.tokens(SUBJECT), key=lambda t: abs(t.first - token.first)):
            if any(other.first == near.last or other.last == near.first for near in named):
                named.append(other)
        return self.span(*named)

    def span_to(self, other: "Figure") -> Span:
        """From the one figure to the other, if they share a sentence."""
        if self.document is not other.document or self.sentence != other.sentence:
            return self.span()
        facts = self.fact, other.fact
        return self.document.span(min(f.start for f in facts), max(f.end for f in facts))

    def span(self, *tokens: Token) -> Span:
        """Where the tokens stand, or else the figure."""
        if not tokens:
            return self.document.span(self.fact.start, self.fact.end)
        first, last = min(t.first for t in tokens), max(t.last for t in tokens)
        return self.document.span_of_words(first, last)
