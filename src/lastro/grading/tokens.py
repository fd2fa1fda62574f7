"""One word or figure of a text."""

from dataclasses import dataclass
from decimal import Decimal

from lastro.facts.types import Fact


@dataclass(slots=True)
class Token:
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

    @property
    def capital(self) -> bool:
        """It may be part of a name. In a script with no capitals, any word may."""
        return self.written[0].isalpha() and not self.written[0].islower()

    @property
    def numeric(self) -> bool:
        return self.number is not None or self.fact is not None or self.word[0].isdigit()
