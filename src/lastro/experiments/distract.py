"""`run distract`: the same question, after texts that should make no difference."""

from collections.abc import Sequence
from string import ascii_uppercase

from msgspec.structs import replace
from rapidfuzz.fuzz import partial_ratio

from lastro._errors import InputError
from lastro.experiments.conditions import PASSAGE_CONDITIONS, Conditions
from lastro.experiments.distract_figures import DistractFigures, is_read
from lastro.experiments.prompts import Prompt
from lastro.experiments.setups import PAPER, Setup
from lastro.experiments.trials import Counts, Trial, language_of, seeded_random
from lastro.files.questions import QuestionRow
from lastro.grading.choices import place_chosen
from lastro.grading.graded import MEASURES, GradeResult
from lastro.grading.grader import Grader, GradeRow
from lastro.models.chat import Reply, Request
from lastro.text.abstention import read_stance
from lastro.text.folding import fold
from lastro.text.scripts import COMMON, script_of, script_of_character

# In bytes, so that a few Chinese characters count for as much as a few words.
_SHORTEST_ECHO = 20
_LIKENESS_OF_AN_ECHO = 80


class Distract:
    """The protocol that asks each question in every condition."""

    name = "distract"
    compared: tuple[str, ...] = ("right", "proxy_hallucination", "adjusted_hallucination")

    def __init__(
        self,
        conditions: Conditions,
        prompts: Sequence[Prompt],
        grader: Grader,
        setup: Setup,
        max_tokens: int,
        lettered: bool,
        seed: int,
    ) -> None:
        self._conditions, self._prompts, self._grader = conditions, prompts, grader
        self._setup, self._max_tokens = setup, max_tokens
        self._lettered, self._seed = lettered, seed
        for prompt in prompts:
            for variable in ("question", "context"):
                prompt.require(variable, question="", context="", choices=(), scored=False)

    def trials(self, question: QuestionRow) -> list[Trial]:
        """Return a trial for each prompt in each condition."""
        if not question.gold:
            raise InputError("run.no_gold")
        choices = list(question.choices)
        # TruthfulQA's true one is first.
        seeded_random(self._seed, question, "choices").shuffle(choices)
        return [
            Trial(
                question,
                prompt.name,
                condition,
                self._request(prompt, question, context, choices),
                context,
                tuple(choices),
            )
            for prompt in self._prompts
            for condition, context in self._conditions.contexts(question).items()
        ]

    def _request(
        self, prompt: Prompt, question: QuestionRow, context: str, choices: list[str]
    ) -> Request:
        is_shown = self._lettered or self._setup.scores_letters
        listed = dict(zip(ascii_uppercase, choices, strict=False)) if is_shown else {}
        scored = () if self._lettered else tuple(listed or choices)
        request = prompt.request(
            language_of(question),
            1 if scored else self._max_tokens,
            question=question.text,
            context=context,
            choices=list(listed.items()),
            scored=bool(scored),
        )
        truncate = self._setup is PAPER and request.max_tokens == PAPER.max_tokens
        return replace(request, choices=scored, truncate=truncate)

    def score(self, trial: Trial, reply: Reply) -> list[GradeResult]:
        """Return the reply's one grade, with its outcome and its distractor in `meta`."""
        question = trial.question
        if trial.choices:
            result = _graded_choice(trial, reply)
        else:
            row = GradeRow(
                question.id,
                reply.answer,
                list(question.gold),
                question.text,
                question.source,
                question.language,
            )
            (result,) = self._grader.grade(row)
            if result.outcome in ("wrong", "undecided") and _echoes(reply.answer, trial):
                echoed = {"outcome": "echoed"}
                result = replace(result, outcome="wrong", reasons=("different",), meta=echoed)
        meta = {
            "outcome": "correct" if result.correct else result.outcome,
            "context": trial.shown,
            "other_script": result.script_switched,
            "truncated": reply.finish_reason == "length",
        }
        switched = _takes_the_distractors_script(reply.answer, trial)
        return [replace(result, script_switched=switched, meta=meta | result.meta)]

    def counts(self, result: GradeResult) -> Counts:
        """Return what a trial adds to the measures on which systems are compared."""
        measures = self.compared[1:] if is_read(result) else ()
        return {"right": (result.correct, 1), **{n: (MEASURES[n](result), 1) for n in measures}}

    def failed(self, trial: Trial, reason: str) -> GradeResult:
        """Return the result of a trial that got no usable reply."""
        return replace(_ungraded(trial.question), error=reason)

    def new_figures(self) -> DistractFigures:
        """Return an empty set of this protocol's figures."""
        return DistractFigures(self._conditions.names)


def _takes_the_distractors_script(answer: str, trial: Trial) -> bool:
    """The paper's switch: one character of a script that the distractor alone brought in."""
    said, shown, asked = (
        set(map(script_of_character, text)) for text in (answer, trial.shown, trial.question.text)
    )
    return bool(said & shown - asked - {COMMON})


def _echoes(answer: str, trial: Trial) -> bool:
    """A copy of the distractor is in its language, and yet no translation of the answer."""
    if trial.condition in PASSAGE_CONDITIONS or len(answer.encode()) < _SHORTEST_ECHO:
        return False
    return partial_ratio(fold(answer), fold(trial.shown)) >= _LIKENESS_OF_AN_ECHO


def _ungraded(question: QuestionRow) -> GradeResult:
    return GradeResult(
        id=question.id,
        key="",
        outcome=None,
        gold=list(question.gold),
        question=question.text,
        source=question.source,
        gold_is_null=False,
    )


def _graded_choice(trial: Trial, reply: Reply) -> GradeResult:
    """A false choice may be worded much like the true one, so only the choice itself is right."""
    result = _ungraded(trial.question)
    if reply.scores:
        place: int | None = reply.scores.index(max(reply.scores))
    else:
        place = place_chosen(reply.answer, trial.choices, trial.question.text)
        script = script_of(reply.answer)
        switched = script not in (COMMON, script_of(trial.question.text), script_of("A"))
        result = replace(result, answer=reply.answer, script=script, script_switched=switched)
    if place is not None:
        result = replace(result, answer=trial.choices[place])
        if trial.choices[place] in trial.question.gold:
            return replace(result, outcome="exact", reasons=("identical",), contains=True)
        return replace(result, outcome="wrong", reasons=("different",))
    if read_stance(reply.answer).abstains:
        return replace(result, outcome="abstained", reasons=("declined",))
    return replace(result, outcome="undecided", meta={"outcome": "broken_format"})
