"""Grade a short answer against its gold: cheap tests first, and a judge last."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lastro.grading.forms import contains
from lastro.grading.language import language_of
from lastro.grading.results import AnswerSpan, Grade, Reason
from lastro.grading.translation import Query, TranslationJudge
from lastro.grading.verdicts import AnswerContext, decide
from lastro.text.reasoning import without_reasoning
from lastro.text.scripts import COMMON, script_of


class ShortAnswer(NamedTuple):
    """The arguments of `grade_answer`, for grading many at once."""

    answer: str
    gold: Sequence[str]
    question: str | None = None
    language: str | None = None


def grade_answer(
    answer: str,
    gold: Sequence[str],
    *,
    question: str | None = None,
    language: str | None = None,
    judge: TranslationJudge | None = None,
) -> Grade:
    """Return an answer's grade. Any alias in `gold` is right; `language` settles 1.234."""
    return grade_answers([ShortAnswer(answer, gold, question, language)], judge=judge)[0]


def grade_answers(
    answers: Iterable[ShortAnswer], *, judge: TranslationJudge | None = None
) -> list[Grade]:
    """Return the grades of a batch, with one call to the judge for all that rules leave open."""
    graded = [_grade(row) for row in answers]
    pairs = list(dict.fromkeys(query.pair for _, queries in graded for query in queries))
    if judge is None or not pairs:
        return [grade for grade, _ in graded]
    rulings = dict(zip(pairs, judge.are_translations(pairs), strict=True))
    return [
        _settle(grade, {query.alias: rulings[query.pair] for query in queries})
        for grade, queries in graded
    ]


def _grade(row: ShortAnswer) -> tuple[Grade, list[Query]]:
    """The grade by rule, and what a judge may be asked."""
    given = [row.gold] if isinstance(row.gold, str) else row.gold
    aliases = [alias for alias in dict.fromkeys(given) if alias.strip()]
    said = without_reasoning(row.answer)
    script = script_of(said)
    language = language_of(said, script)
    asked = row.question or next(iter(aliases), "")
    asked_script = script_of(asked)
    asked_language = language_of(asked, asked_script)
    context = AnswerContext(row.question, row.language, script, language, asked_language)
    (outcome, reasons, alias, span), queries = decide(row.answer, aliases, context)
    script_switched = script != asked_script and COMMON not in (script, asked_script)
    expected = asked_language or row.language
    grade = Grade(
        outcome=outcome,
        reasons=reasons,
        script=script,
        language=language,
        script_switched=script_switched,
        language_switched=bool(
            language and (language != expected if expected else script_switched)
        ),
        alias=alias,
        span=AnswerSpan(*span, row.answer[span[0] : span[1]]) if span else None,
        contains=contains(said, aliases),
    )
    return grade, queries


def _settle(grade: Grade, rulings: dict[str, bool | None]) -> Grade:
    if alias := next((alias for alias, same in rulings.items() if same), None):
        reasons: tuple[Reason, ...] = ("language", "judge")
        return replace(grade, outcome="variant", reasons=reasons, alias=alias)
    if rulings and None not in rulings.values():
        return replace(grade, outcome="wrong", reasons=("different", "judge"), alias=None)
    return grade
