"""A figure, with all that its document says of it. The type is the same for claim and source."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal

from lastro._cached import cached
from lastro.documents.document import Document
from lastro.documents.sentence import Word
from lastro.facts.types import Quantity
from lastro.reading.mentions import Mention
from lastro.reading.phrases import Phrase
from lastro.reading.tokens import MEASURES, PERIOD, SUBJECT, Token, is_a_name
from lastro.results.types import Span

# A `level` is a plain amount. A `change` leads from a `base` to an `end`.
Role = Literal["level", "change", "base", "end", "unclear"]
Slots = dict[str, dict[str, Token]]
# More values than this in a slot are a list of words, which names no subject.
_MOST_VALUES = 64
# How surely the words of a header, of a heading, and those merely around a figure name it, where
# its own words have 1.
HEADER, HEADING, AROUND = 0.9, 0.7, 0.45


@dataclass(eq=False)
class Statement:
    """Only `reading` writes to it. A slot's tokens know whether they were stated or lent."""

    mention: Mention
    document: Document
    fact: Quantity
    sentence: int
    role: Role = "level"
    slots: Slots = field(default_factory=dict)
    # Tokens of its clause that may or may not be about it. They excuse, and never accuse.
    near: list[Token] = field(default_factory=list)
    # The subject that its headings, title or question name, where its own words name another too.
    frame: list[Token] = field(default_factory=list)
    # The slots that it only takes over from a figure with other words: "and hardware $5".
    guessed: set[str] = field(default_factory=set)
    # The figures that are said together: "rose 5% to $21, from $20".
    group: list["Statement"] = field(default_factory=list)
    # The phrases that lead up to it, and those that follow it.
    leading: list[Phrase] = field(default_factory=list)
    trailing: list[Phrase] = field(default_factory=list)
    # The stems of the very words that name it, each with how surely it does, up to 1.
    stems: dict[str, float] = field(default_factory=dict)
    # Whether it is, or may be, a sum: "in total", "combined".
    summed: bool = False
    # Whether it is the figure that was asked for, and names no measure of its own.
    is_the_answer: bool = False
    # The two ends, if it is one end of a range.
    ends: tuple["Statement", ...] = ()

    def __getitem__(self, slot: str) -> dict[str, Token]:
        return self.slots.get(slot) or {}

    def add(self, tokens: Iterable[Token]) -> None:
        """Put tokens in their slots, beside what is there."""
        for token in tokens:
            values = self.slots.setdefault(token.slot, {})
            if len(values) < _MOST_VALUES:
                values.setdefault(token.value, token)
            if token.slot == "sign" and token.origin == "stated":
                values[token.value] = max(values[token.value], token, key=lambda own: own.first)

    def fill(self, tokens: Iterable[Token]) -> None:
        """Add the tokens whose slots are still empty."""
        self.add([token for token in tokens if token.slot not in self.slots])

    def add_stems(self, stems: Iterable[str], strength: float) -> None:
        """Note words that name it."""
        for stem in stems:
            if strength > self.stems.get(stem, 0):
                self.stems[stem] = strength

    def has(self, slots: Collection[str]) -> bool:
        """Whether any of the slots is filled."""
        return not self.slots.keys().isdisjoint(slots)

    def tokens(self, slots: Collection[str]) -> list[Token]:
        """What fills the slots."""
        found: list[Token] = []
        for slot, values in self.slots.items():
            if slot in slots:
                found += values.values()
        return found

    def first(self, slot: str) -> Token | None:
        """The first token of a slot."""
        return next(iter(self[slot].values()), None)

    def with_role(self, *roles: Role) -> list["Statement"]:
        """The others of its group that have one of the roles."""
        return [other for other in self.group if other.role in roles and other is not self]

    def current(self) -> "Statement | None":
        """The amount that this one is the base of."""
        if self.role != "base":
            return None
        amounts = self.with_role("level", "end", "unclear")
        alike = (
            other
            for other in amounts
            if other.fact.unit == self.fact.unit and other["share"].keys() == self["share"].keys()
        )
        return next(alike, None) or next(iter(amounts + self.with_role("change")), None)

    def terms_so_far(self) -> set[str]:
        """Its terms, while it is still being read."""
        return {token.value for token in self.tokens(SUBJECT)}

    @cached
    def terms(self) -> dict[str, Token]:
        """All that names its subject."""
        return {token.value: token for token in self.tokens(SUBJECT)}

    @cached
    def word(self) -> Word:
        """The first word of its figure."""
        return self.document.word_from(self.fact.start)

    @cached
    def frame_terms(self) -> dict[str, Token]:
        """All that its frame names."""
        return {token.value: token for token in self.frame}

    @cached
    def loose_terms(self) -> frozenset[str]:
        """All that may name its subject."""
        around = [token.value for token in (*self.near, *self.frame)]
        return frozenset((*self.terms, *self["weak"], *around))

    @cached
    def strengths(self) -> dict[str, float]:
        """How surely each term names it, up to 1."""
        named = {
            token.value: AROUND
            for token in self.near
            if token.slot in SUBJECT or token.slot == "weak"
        }
        named |= dict.fromkeys(
            self.frame_terms, AROUND if self.document.place == "claim" else HEADING
        )
        return named | dict.fromkeys((*self["weak"], *self.terms), 1.0)

    @cached
    def label(self) -> frozenset[str]:
        """The stems of its own words: of a cell, its row's."""
        return frozenset(word for word, strength in self.stems.items() if strength == 1)

    @cached
    def is_terse(self) -> bool:
        """Whether all its subject is lent by a heading or the question: "It was $5"."""
        own = (
            t
            for t in (*self.tokens(SUBJECT | PERIOD), *self.near)
            if t.origin in ("stated", "header")
        )
        return (self.is_the_answer and not self.mention.cell) or not any(
            token.slot in SUBJECT - {"share"} or token.slot in PERIOD for token in own
        )

    @property
    def is_a_rate(self) -> bool:
        """Whether it is a table's percentage, which may be a change though no label says so."""
        return self.mention.cell is not None and self.fact.kind == "percent"

    @property
    def is_a_forecast(self) -> bool:
        """Whether it is expected, and not reported."""
        return "forecast" in self["status"]

    def touches(self, token: Token, gap: int) -> bool:
        """Whether a measure follows the token within `gap` words."""
        return any(0 <= measure.first - token.last <= gap for measure in self.tokens(MEASURES))

    def qualifier(self, tokens: Iterable[Token]) -> Token | None:
        """A name, a label, or a word that touches the measure: the "cloud" of "cloud revenue"."""
        words = (token for token in tokens if token.slot == "word")
        return next(
            (t for t in words if t.text or self.touches(t, 1) or is_a_name(self.document, t)), None
        )

    def is_a_part(self, token: Token) -> bool:
        """Whether the token is called a part of the whole: "the Nordic unit"."""
        part = self["mark"].get("part")
        return part is not None and (part.first == token.last or 0 <= token.first - part.last <= 1)

    def name(self, token: Token) -> Span:
        """The token with the words of the subject that adjoin it: "gross margin" for "gross"."""
        named = [token]
        for other in sorted(self.tokens(SUBJECT), key=lambda t: abs(t.first - token.first)):
            if any(other.first == near.last or other.last == near.first for near in named):
                named.append(other)
        return self.span(token) if token.text else self.span(*named)

    def span_to(self, other: "Statement") -> Span:
        """From the one figure to the other, if they share a sentence."""
        if self.document is not other.document or self.sentence != other.sentence:
            return self.span()
        facts = self.fact, other.fact
        return self.document.span(min(f.start for f in facts), max(f.end for f in facts))

    def span(self, *tokens: Token) -> Span:
        """Where the tokens stand; or the figure, if they stand outside its document."""
        if not tokens or (tokens[0].text and not tokens[0].place):
            return self.mention.span()
        if tokens[0].place:
            return self.document.span(*tokens[0].place)
        if len(tokens) == 1 and (fact := tokens[0].fact):
            return self.document.span(fact.start, fact.end)
        first, last = min(t.first for t in tokens), max(t.last for t in tokens)
        return self.document.span_of_words(first, last)
