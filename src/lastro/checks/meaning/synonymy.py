"""What an entailment model can show of two words, one of which a claim has in the other's place."""

from collections.abc import Callable, Sequence

from lastro.checks.meaning.scoring import Chances
from lastro.checks.meaning.types import Question
from lastro.languages import table

Read = Callable[[Sequence[tuple[str, str]]], Sequence[Chances | None]]

# The chance of entailment from which a text is taken to be about law.
_OF_LAW = 0.55
_SURE, _LIKELY = 0.8, 0.2


def are_everyday(questions: Sequence[Question], read: Read) -> list[bool]:
    """Whether each is of neither figures nor law. The model tells what the words alone do not."""
    open_ones = [own for own in questions if own.is_plain]
    chances = read(
        [(own.statement, table(own.language or "pt", "meaning")["of_law"]) for own in open_ones]
    )
    plain = {
        own for own, of in zip(open_ones, chances, strict=True) if of and of.entailment < _OF_LAW
    }
    return [own in plain for own in questions]


def mean_the_same(questions: Sequence[Question], read: Read) -> list[bool]:
    """Whether the source's sentence still follows from itself with the claim's word in it.

    Outside English the models take terms of art for their lay synonyms, "suspende" for
    "interrompe", so there they can show it only of everyday words.
    """
    pairs = [(own.exchange.original, own.exchange.altered) for own in questions if own.exchange]
    foreign = [own for own in questions if own.language != "en"]
    everyday = dict(zip(foreign, are_everyday(foreign, read), strict=True))
    return [
        bool(
            chances
            and (
                chances.entailment >= _LIKELY and everyday[own]
                if own in everyday
                else chances.entailment >= _SURE
            )
        )
        for own, chances in zip(questions, read(pairs), strict=True)
    ]
