"""Turn an entailment model's chances into a ruling. Words may lower a score, and never raise one.

The limits were chosen on the tuning halves of the sets in `benchmarks/judge.py`.
"""

from typing import NamedTuple

from lastro.checks.meaning.types import JudgeQuestion, Ruling
from lastro.results.types import Meaning
from lastro.text.terms import terms

# The chance of entailment that backs a statement. A model is seldom sure of an everyday paraphrase,
# or of what it has read only excerpts for, and those need less.
_BACKED, _BACKED_LOOSELY = 0.5, 0.2
# The multilingual model is as sure as 0.9 of many a thesis with a condition dropped.
_BACKED_AS_A_THESIS = 0.95
# The rules have compared a restatement's conditions already, but not its terms of art.
_BACKED_AS_A_RESTATEMENT = 0.8
# With a smaller share of its words in the evidence, a statement's score falls, and under
# `_LEAST_SCORE` it is not backed whatever the model says.
_MOST_WORDS, _LEAST_SCORE = 0.8, 0.15
# A statement of at most so many content words is short.
FEW_TERMS = 8
_SURE_CONTRADICTION = 0.9
# Under this chance of entailment, the model is against a statement. One of two labels runs lower.
_AGAINST, _AGAINST_OF_TWO_LABELS = 0.05, 0.025


class Chances(NamedTuple):
    """What a model makes of a pair. One of two labels gives no chance of contradiction."""

    entailment: float
    contradiction: float


def share_in(statement: str, text: str) -> float:
    """How many of a statement's content words a text has."""
    wanted = set(terms(statement))
    return len(wanted.intersection(terms(text))) / len(wanted) if wanted else 0.0


def score_of(question: JudgeQuestion, chances: Chances) -> float:
    """The chance of entailment, lowered if the evidence lacks many of the statement's words."""
    if question.language is None or question.is_terse:
        return chances.entailment
    shared = share_in(question.statement, f"{question.premise} {question.asked}")
    return chances.entailment * min(1, shared / _MOST_WORDS) ** 2


def depends_on_its_register(chances: Chances) -> bool:
    """Whether the ruling may differ between a technical statement and an everyday one."""
    return _BACKED_LOOSELY <= chances.entailment < _BACKED


def may_be_contradicted(question: JudgeQuestion, chances: Chances) -> bool:
    """Whether it is worth asking a second model what one of two labels cannot say."""
    return chances.entailment < 2 * _AGAINST and 2 * len(question.unseen) <= len(
        set(terms(question.statement))
    )


def _is_a_thesis(question: JudgeQuestion) -> bool:
    """Whether it is long, in other words than its evidence, and tied to that by no figure."""
    is_long = len(set(terms(question.statement))) > FEW_TERMS
    return (
        is_long
        and not question.is_bound
        and share_in(question.statement, question.premise) < _MOST_WORDS
    )


def weigh(
    question: JudgeQuestion, chances: Chances, is_everyday: bool, has_two_labels: bool
) -> Ruling:
    """The ruling. `is_everyday` says that the statement is neither of law nor of figures."""
    score = score_of(question, chances)
    needed = _BACKED
    if question.restates:
        needed = _BACKED_AS_A_RESTATEMENT
    elif is_everyday or (has_two_labels and not question.sees_all):
        needed = _BACKED_LOOSELY
    elif not has_two_labels and _is_a_thesis(question):
        needed = _BACKED_AS_A_THESIS
    meaning: Meaning = "unsure"
    if chances.entailment >= needed and score >= _LEAST_SCORE:
        meaning = "backed"
    elif chances.contradiction >= _SURE_CONTRADICTION:
        meaning = "contradicted"
    elif chances.entailment < (_AGAINST_OF_TWO_LABELS if has_two_labels else _AGAINST):
        meaning = "not_entailed"
    return Ruling(meaning, round(score, 3), question.core)
