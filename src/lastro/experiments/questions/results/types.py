"""What a question on a figure asks."""

from typing import Literal, NamedTuple

from lastro.experiments.questions.results.periods import Period
from lastro.reading.statements import Statement

Ask = Literal["level", "balance", "up", "down", "better", "share", "action", "cell"]


class AskedFigure(NamedTuple):
    """A statement that can be put as a question, with the words for it."""

    statement: Statement
    ask: Ask
    name: str
    # The terms that tell its subject from another.
    terms: frozenset[str]
    period: Period
    gold: str
    # The noun with which the question's article and verb agree.
    head: str = ""
    part: str = ""
    # What it is a share of.
    whole: str = ""
    basis: str = ""
    # What a change is measured against: a value of the slot `base_shift`, or a period as written.
    base: str = ""
    # The past tense of its verb, and the preposition after the figure.
    action: tuple[str, str] | None = None
    # Another cell has the same labels and period, and another amount.
    is_ambiguous: bool = False
    # A figure of a lower rank is asked first.
    rank: int = 0
