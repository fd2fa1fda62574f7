"""What an entailment model can show of a statement's register, and of a word that it exchanges."""

import math
from collections.abc import Callable, Sequence

from lastro.checks.meaning.scoring import Chances
from lastro.checks.meaning.types import JudgeQuestion
from lastro.languages import table

Read = Callable[[Sequence[tuple[str, str]]], Sequence[Chances | None]]

# The chance of entailment from which a text is taken to be about law.
_OF_LAW = 0.55
_SURE, _LIKELY = 0.8, 0.2


def are_everyday(questions: Sequence[JudgeQuestion], read: Read) -> list[bool]:
    """Whether each statement is short, and of neither figures nor law."""
    plain = [own for own in questions if own.is_plain]
    legal = dict(zip(plain, _are_legal(plain, read), strict=True))
    return [own.is_plain and not legal[own] for own in questions]


def _are_legal(questions: Sequence[JudgeQuestion], read: Read) -> list[bool]:
    """Where neither the source nor the statement's terms show it, the model is asked."""
    unknown = [own for own in questions if not own.is_legal]
    pairs = [(own.statement, table(own.language or "pt", "meaning")["of_law"]) for own in unknown]
    lay = {
        own
        for own, chances in zip(unknown, read(pairs), strict=True)
        if chances and chances.entailment < _OF_LAW
    }
    return [own not in lay for own in questions]


def mean_the_same(questions: Sequence[JudgeQuestion], read: Read) -> list[bool]:
    """Whether the source's sentence, with the claim's word in it, follows from itself.

    Outside English, the models take a legal term for its lay synonym, "suspende" for "interrompe",
    and so can show nothing of one. They are seldom sure of an everyday word, which needs less.
    """
    pairs = [(own.exchange.original, own.exchange.altered) for own in questions if own.exchange]
    foreign = [own for own in questions if own.language != "en"]
    needed = {
        own: math.inf if is_legal else _LIKELY if own.is_plain else _SURE
        for own, is_legal in zip(foreign, _are_legal(foreign, read), strict=True)
    }
    return [
        chances is not None and chances.entailment >= needed.get(own, _SURE)
        for own, chances in zip(questions, read(pairs), strict=True)
    ]
