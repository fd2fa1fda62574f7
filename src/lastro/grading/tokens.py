"""One word or figure of a text."""

from dataclasses import dataclass
from decimal import Decimal

from lastro.facts.types import Fact
from lastro.grading.maths.expressions import MathExpression, number
from lastro.grading.times import ClockTime
from lastro.text.terms import stem


@dataclass(slots=True)
class AnswerToken:
    """A word or a value of an answer, a gold or a question."""

    # Folded, and the same for the spellings of one word: "jr" for "Jnr".
    word: str
    written: str
    start: int
    end: int
    # What stands between this token and the one before.
    gap: str
    sentence: int
    opens_sentence: bool
    script: str
    filler: bool
    number: Decimal | None = None
    fact: Fact | None = None
    expression: MathExpression | None = None
    time: ClockTime | None = None

    @property
    def stem(self) -> str:
        """What the forms of its word share."""
        return stem(self.word)

    @property
    def as_expression(self) -> MathExpression | None:
        """Its expression or its number. None for any other token."""
        return self.expression or (None if self.number is None else number(self.number))

    @property
    def capital(self) -> bool:
        """Whether it may be part of a name. In a script with no capitals, any word may."""
        first = self.written[0]
        return first.isalpha() and not first.islower() and not self.expression

    @property
    def numeric(self) -> bool:
        """Whether it is a value: a figure, a date, a reference, an expression or a time."""
        read = self.fact or self.expression or self.time
        return self.number is not None or read is not None or self.word[0].isdigit()
