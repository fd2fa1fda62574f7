"""A figure, with all that its sentence says of it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from lastro.facts.types import Quantity
from lastro.grounding.binding.tokens import SUBJECT, Token
from lastro.grounding.document import Document
from lastro.grounding.results import Span

# A `level` is a plain amount. A `change` leads from a `base` to an `end`.
Role = Literal["level", "change", "base", "end", "unclear"]
Slots = dict[str, dict[str, Token]]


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
    # Whether it is, or may be, a sum: "in total", "combined".
    summed: bool = False

    def __getitem__(self, slot: str) -> dict[str, Token]:
        return self.slots.get(slot) or {}

    def add(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            self.slots.setdefault(token.slot, {}).setdefault(token.value, token)

    def fill(self, tokens: Iterable[Token]) -> None:
        """Add the tokens whose slots are still empty."""
        self.add([token for token in tokens if token.slot not in self.slots])

    def has(self, slots: Collection[str]) -> bool:
        return not self.slots.keys().isdisjoint(slots)

    def tokens(self, slots: Collection[str]) -> Iterator[Token]:
        for slot, values in self.slots.items():
            if slot in slots:
                yield from values.values()

    def with_role(self, *roles: Role) -> list["Figure"]:
        return [other for other in self.statement if other.role in roles and other is not self]

    @cached_property
    def terms(self) -> dict[str, Token]:
        """All that names its subject."""
        return {token.value: token for token in self.tokens(SUBJECT)}

    @cached_property
    def loose_terms(self) -> frozenset[str]:
        return frozenset((*self.terms, *self["weak"], *(token.value for token in self.near)))

    def span(self, *tokens: Token) -> Span:
        """Where the tokens stand, or else the figure."""
        if not tokens:
            return self.document.span(self.fact.start, self.fact.end)
        first, last = min(t.first for t in tokens), max(t.last for t in tokens)
        return self.document.span_of_words(first, last)
