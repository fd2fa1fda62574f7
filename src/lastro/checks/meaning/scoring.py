"""Turn an entailment model's chances into a ruling, with what the words alone say.

The weights are a logistic regression's, in each language's `meaning.toml`. Shared words can spare
a statement an accusation, but cannot earn it a pass that the model is against.
"""

from math import exp, log
from typing import NamedTuple

from lastro.checks.meaning.overlap import differs_by_a_telling_word, share_in, unseen_names
from lastro.checks.meaning.types import Question, Ruling
from lastro.languages import table
from lastro.results.types import Meaning
from lastro.text.terms import terms

_BACKED, _ACCUSED = 0.5, 0.45
_LEAST_ENTAILMENT = 0.2
# Models learn from short statements, and this sure of one they need no shared word.
_ENOUGH_ALONE = 0.95
_LIKELY_CONTRADICTION, _SURE_CONTRADICTION = 0.7, 0.9
# A long paraphrase has more content words than this, and less than this share in its evidence.
_FEW_TERMS, _MOST_SHARED = 8, 0.85
_LEAST_SHARED_TO_CONTRADICT = 0.5


class Chances(NamedTuple):
    entailment: float
    # Zero from a model of two labels.
    contradiction: float


def weigh(question: Question, chances: Chances) -> Ruling:
    score = round(_score(question, chances), 3)
    meaning: Meaning = "unsure"
    if chances.contradiction >= _SURE_CONTRADICTION:
        meaning, score = "contradicted", min(score, round(chances.entailment, 3))
    elif score < (_ACCUSED if chances.entailment >= _LEAST_ENTAILMENT else _BACKED):
        is_likely = chances.contradiction >= _LIKELY_CONTRADICTION
        meaning = "contradicted" if is_likely else "not_entailed"
    elif score >= _BACKED and _may_pass(question, chances.entailment):
        meaning = "backed"
    else:
        score = min(score, _BACKED - 0.001)
    return Ruling(meaning, score, tuple(excerpt.span for excerpt in question.evidence))


def may_be_contradicted(question: Question, chances: Chances) -> bool:
    """Whether it is worth asking a second model what one of two labels cannot say."""
    to_the_point = share_in(question.statement, question.premise) >= _LEAST_SHARED_TO_CONTRADICT
    return chances.entailment < _LEAST_ENTAILMENT / 2 and (to_the_point or _is_short(question))


def _score(question: Question, chances: Chances) -> float:
    if question.language is None:
        return chances.entailment
    entailment = _log_odds(chances.entailment)
    features = {
        "constant": 1,
        "entailment": entailment,
        "entailment_of_one_sentence": entailment * (len(question.evidence) == 1),
        "contradiction": _log_odds(chances.contradiction or (1 - chances.entailment) / 2),
        "words_shared": share_in(question.statement, question.premise),
        "names_unseen": min(unseen_names(question), 2),
    }
    weights = table(question.language, "meaning")["weights"]
    odds = sum(weight * features[name] for name, weight in weights.items())
    if _is_short(question):
        odds = max(odds, entailment - _log_odds(_ENOUGH_ALONE))
    return 1 / (1 + exp(-odds))


def _is_short(question: Question) -> bool:
    return len(set(terms(question.statement))) <= _FEW_TERMS


def _may_pass(question: Question, entailment: float) -> bool:
    needed = _LEAST_ENTAILMENT
    is_reworded = share_in(question.statement, question.premise) < _MOST_SHARED
    if question.language and is_reworded and not _is_short(question):
        needed = table(question.language, "meaning")["a_long_paraphrase_needs"]
    return entailment >= needed and not differs_by_a_telling_word(question)


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return log(chance / (1 - chance))
