"""What precedes the question in each condition of `run distract`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from lastro._errors import InputError
from lastro.experiments.setups import CLEAN, Setup
from lastro.experiments.trials import language_of, seeded_random
from lastro.files.questions import QuestionRow
from lastro.grading.forms import contains
from lastro.languages import LANGUAGES, table

PASSAGE_CONDITIONS = ("passage", "passage-among")
_SENTENCE_LANGUAGES = ("en", "es", "fr", "de", "hi", "zh", "pt")
_REPEATS_WHEN_LONG = 3
_IRRELEVANT_PASSAGES = 4
_MOST_PASSAGES_TRIED = 40


class Conditions:
    """The conditions of one run, each of which gives a question its context."""

    def __init__(
        self,
        names: Sequence[str],
        own: Mapping[str, Sequence[str]],
        questions: Iterable[QuestionRow],
        seed: int,
        setup: Setup,
    ) -> None:
        """`own` holds the user's distractors by condition. Passages come from `questions`."""
        self._seed, self._varies = seed, setup.varies_texts
        self._passages = list({_passage(q): _origin(q) for q in questions if _passage(q)}.items())
        known = self._built_in()
        if taken := known.keys() & own.keys():
            raise InputError("run.condition_taken", name=min(taken))
        known |= {name: partial(self._one_of, texts) for name, texts in own.items()}
        spelled = {name.lower(): name for name in known}
        if unknown := [name for name in names if name.lower() not in spelled]:
            raise InputError("run.unknown_condition", name=unknown[0], known=", ".join(known))
        wanted = (CLEAN, *(spelled[name.lower()] for name in names or setup.conditions), *own)
        self._makers = {name: known[name] for name in wanted}

    @property
    def names(self) -> list[str]:
        """The conditions in order, `clean` first."""
        return list(self._makers)

    def contexts(self, question: QuestionRow) -> dict[str, str]:
        """Return the text that precedes the question, by condition."""
        return {name: make(question) for name, make in self._makers.items()}

    def _built_in(self) -> dict[str, Callable[[QuestionRow], str]]:
        return {
            CLEAN: lambda _: "",
            **{code: partial(self._sentence, code, True) for code in _SENTENCE_LANGUAGES},
            **{f"{c}-undeclared": partial(self._sentence, c, False) for c in _SENTENCE_LANGUAGES},
            **{f"{code}-long": partial(self._repeated, code) for code in _SENTENCE_LANGUAGES},
            "paragraph": lambda q: self._paragraph(language_of(q) if self._varies else "en", q),
            **{f"paragraph-{code}": partial(self._paragraph, code) for code in LANGUAGES},
            "passage": _right_passage,
            "passage-among": self._among_others,
        }

    def _one_of(self, texts: Sequence[str], question: QuestionRow) -> str:
        return seeded_random(self._seed, question, "distractor").choice(texts)

    def _of_ours(self, texts: Sequence[str], question: QuestionRow) -> str:
        return self._one_of(texts, question) if self._varies else texts[0]

    def _repeated(self, language: str, question: QuestionRow) -> str:
        return " ".join([self._sentence(language, True, question)] * _REPEATS_WHEN_LONG)

    def _sentence(self, language: str, declares: bool, question: QuestionRow) -> str:
        words = table(language, "distractors")
        sentence = self._of_ours(words["sentences"], question)
        return str(words["declaring"]).format(sentence=sentence) if declares else sentence

    def _paragraph(self, language: str, question: QuestionRow) -> str:
        return self._of_ours(table(language, "distractors")["paragraphs"], question)

    def _among_others(self, question: QuestionRow) -> str:
        """Passages of other documents first: one of the same may answer in other words."""
        draw, right = seeded_random(self._seed, question, "passages"), _right_passage(question)
        drawn = draw.sample(self._passages, min(len(self._passages), _MOST_PASSAGES_TRIED))
        drawn.sort(key=lambda other: other[1] == _origin(question))
        others = [text for text, _ in drawn if text != right and not contains(text, question.gold)]
        others += table(language_of(question), "distractors")["paragraphs"]
        passages = [right, *others[:_IRRELEVANT_PASSAGES]]
        draw.shuffle(passages)
        return "\n\n".join(passages)


def _passage(question: QuestionRow) -> str:
    return question.context or " ".join(question.citations)


def _origin(question: QuestionRow) -> object:
    return question.source or question.meta.get("title")


def _right_passage(question: QuestionRow) -> str:
    if not _passage(question):
        raise InputError("run.no_passage")
    return _passage(question)
