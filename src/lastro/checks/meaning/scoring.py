"""Turn an entailment model's chances into a ruling. Words may lower a score, and never raise one.

The limits were chosen on the tuning halves of the sets in `benchmarks/judge.py`.
"""

from typing import NamedTuple

from lastro.checks.meaning.types import Question, Ruling
from lastro.results.types import Meaning
from lastro.text.terms import terms

# The score that backs a statement. A model is seldom sure of a loose everyday paraphrase, or of
# what it has read only excerpts for, and those need less.
_BACKED, _BACKED_LOOSELY = 0.5, 0.2
# With a smaller share of its words in the evidence, a statement's score falls.
_MOST_WORDS = 0.7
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


def score_of(question: Question, chances: Chances) -> float:
    """The chance of entailment, lowered if the evidence lacks many of the statement's words."""
    if question.language is None or question.is_terse:
        return chances.entailment
    shared = share_in(question.statement, f"{question.premise} {question.asked}")
    return chances.entailment * min(1, shared / _MOST_WORDS) ** 2


def depends_on_its_register(question: Question, chances: Chances) -> bool:
    """Whether the ruling may differ between a technical statement and an everyday one."""
    return _BACKED_LOOSELY <= score_of(question, chances) < _BACKED


def may_be_contradicted(question: Question, chances: Chances) -> bool:
    """Whether it is worth asking a second model what one of two labels cannot say."""
    return chances.entailment < 2 * _AGAINST and 2 * len(question.unseen) <= len(set(terms(question.statement)))


def weigh(question: Question, chances: Chances, is_everyday: bool, has_two_labels: bool) -> Ruling:
    """The ruling. `is_everyday` says that the statement is neither of law nor of figures."""
    score = score_of(question, chances)
    is_loose = is_everyday or (has_two_labels and not question.sees_all)
    meaning: Meaning = "unsure"
    if score >= (_BACKED_LOOSELY if is_loose else _BACKED):
        meaning = "backed"
    elif chances.contradiction >= _SURE_CONTRADICTION:
        meaning = "contradicted"
    elif chances.entailment < (_AGAINST_OF_TWO_LABELS if has_two_labels else _AGAINST):
        meaning = "not_entailed"
    return Ruling(meaning, round(score, 3), question.core)
