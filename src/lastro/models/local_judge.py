"""`--judge local`: an English model for English, and a multilingual one for all else."""

from collections.abc import Sequence

from lastro.checks.meaning.types import JudgeQuestion, Ruling
from lastro.models.cache import Cache
from lastro.models.entailment import EntailmentJudge

ENGLISH_MODEL = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
MULTILINGUAL_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"


class LocalJudge:
    """A `Judge` made of two entailment models.

    The English model has two labels, so the other tells a contradiction from a silence.
    """

    name = f"{ENGLISH_MODEL} + {MULTILINGUAL_MODEL}"
    max_evidence_chars = EntailmentJudge.max_evidence_chars

    def __init__(self, cache: Cache) -> None:
        self._english = EntailmentJudge(ENGLISH_MODEL, cache)
        self._multilingual = EntailmentJudge(MULTILINGUAL_MODEL, cache)

    def rule(self, questions: Sequence[JudgeQuestion]) -> list[Ruling]:
        """A ruling on each question, by the model of its language."""
        in_english = [own for own in questions if own.language == "en"]
        english = iter(self._english.rule(in_english, self._multilingual))
        others = iter(self._multilingual.rule([own for own in questions if own.language != "en"]))
        return [next(english if own.language == "en" else others) for own in questions]
