"""`--judge local`: an English model for English, and a multilingual one for all else."""

from collections.abc import Sequence

from lastro.checks.meaning.scoring import Chances, may_be_contradicted, weigh
from lastro.checks.meaning.types import Question, Ruling
from lastro.models.cache import Cache
from lastro.models.entailment import EntailmentJudge

ENGLISH_MODEL = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
MULTILINGUAL_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"


class LocalJudge:
    """The English model has two labels, so the other tells a contradiction from a silence."""

    name = f"{ENGLISH_MODEL} + {MULTILINGUAL_MODEL}"
    room = EntailmentJudge.room

    def __init__(self, cache: Cache) -> None:
        self._english = EntailmentJudge(ENGLISH_MODEL, cache)
        self._multilingual = EntailmentJudge(MULTILINGUAL_MODEL, cache)

    def rule(self, questions: Sequence[Question]) -> list[Ruling]:
        english = _read(self._english, [q for q in questions if q.language == "en"])
        still_open = [
            q for q in questions if q not in english or may_be_contradicted(q, english[q])
        ]
        read = _read(self._multilingual, still_open)
        for question, (entailment, _) in english.items():
            read[question] = Chances(entailment, read.get(question, Chances(0, 0)).contradiction)
        return [weigh(q, read[q]) if q in read else Ruling("too_long") for q in questions]


def _read(model: EntailmentJudge, questions: Sequence[Question]) -> dict[Question, Chances]:
    read = model.chances([(question.premise, question.statement) for question in questions])
    return {q: chances for q, chances in zip(questions, read, strict=True) if chances}
