"""The public functions that grade. `lastro/__init__.py` exports them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, overload

from lastro._api import numbered
from lastro._errors import InputError
from lastro._home import chosen_judge
from lastro._parallel import map_in_order
from lastro.corpus.golds import CourtRecords
from lastro.corpus.index import Index
from lastro.files.fields import Fields, known_language
from lastro.files.grades import parse_grade_row, read_schema
from lastro.files.inputs import Input
from lastro.files.records import Record
from lastro.files.rows import BadRow, parse_rows
from lastro.files.sourced import parse_sourced_row
from lastro.files.tables import GoldTable
from lastro.grading.fields.schema import Schema
from lastro.grading.graded import GradeResult
from lastro.grading.grader import Grader, GradeRow
from lastro.grading.translation import TranslationJudge
from lastro.models.chat import ModelOptions
from lastro.models.chat_judge import JudgeFailed
from lastro.models.judges import NamedTranslationJudge

FieldsGiven = str | PathLike[str] | Mapping[str, Any] | None
JudgeGiven = str | TranslationJudge | None


@overload
def grade(
    answer: Mapping[str, Any] | str | None,
    gold: Mapping[str, Any],
    *,
    question: str | None = None,
    language: str | None = None,
    fields: FieldsGiven = None,
    judge: JudgeGiven = None,
    base_url: str | None = None,
    cache: str | PathLike[str] | None = None,
    timeout: float | None = None,
) -> dict[str, GradeResult]:
    """Return each field's result, by its name."""


@overload
def grade(
    answer: str | float | None,
    gold: str | float | Sequence[str | float] | None,
    *,
    question: str | None = None,
    language: str | None = None,
    judge: JudgeGiven = None,
    base_url: str | None = None,
    cache: str | PathLike[str] | None = None,
    timeout: float | None = None,
) -> GradeResult:
    """Return the result of one answer against its gold or aliases."""


def grade(
    answer: object,
    gold: object,
    *,
    question: str | None = None,
    language: str | None = None,
    fields: FieldsGiven = None,
    judge: JudgeGiven = None,
    base_url: str | None = None,
    cache: str | PathLike[str] | None = None,
    timeout: float | None = None,
) -> GradeResult | dict[str, GradeResult]:
    """Return an answer's result against its gold or aliases; or, of two objects, each field's.

    `language` settles 1.234 and 03/07/2019. `fields` is a TOML file of types and synonyms, or
    its contents. `judge` names a model, as in `check`, that settles what may be a translation.
    """
    row = parse_grade_row(1, Fields({"answer": answer, "gold": gold, "question": question}))
    results = make_grader(language, fields, _judge(judge, base_url, cache, timeout)).grade(row)
    if results[0].field is None:
        return results[0]
    return {result.field or "": result for result in results}


def grade_many(
    rows: Iterable[Mapping[str, Any]],
    *,
    gold: Iterable[Mapping[str, Any]] | None = None,
    index: str | PathLike[str] | None = None,
    language: str | None = None,
    fields: FieldsGiven = None,
    judge: JudgeGiven = None,
    base_url: str | None = None,
    cache: str | PathLike[str] | None = None,
    timeout: float | None = None,
    keep_going: bool = False,
    executor: Executor | None = None,
) -> Iterator[GradeResult]:
    """Yield one result an answer or field, in order, for rows like those of `lastro grade`.

    `gold` is a second table to join on id; `index` is a file that `lastro index` wrote.
    A bad row raises InputError or, with `keep_going`, gives a result with `error` set.
    """
    if gold is not None and index is not None:
        raise InputError("grade.gold_and_index")
    grader = make_grader(language, fields, _judge(judge, base_url, cache, timeout), index)
    table = None if gold is None else GoldTable(numbered(gold))
    parsed = gradable_rows(numbered(rows), grader, table)
    graded = map_in_order(partial(grade_row, grader, keep_going, "en"), parsed, executor)
    return (result for row in graded for result in row)


def make_grader(
    language: str | None,
    fields: FieldsGiven,
    judge: TranslationJudge | None,
    index: str | PathLike[str] | None = None,
    labels: Sequence[str] = (),
) -> Grader:
    """Return a grader with the user's types, judge and index."""
    if fields is None or isinstance(fields, Mapping):
        schema = Schema.of(fields or {})
    else:
        schema = read_schema(Input(Path(fields)))
    return Grader(
        language and known_language(language),
        schema,
        judge,
        None if index is None else CourtRecords(Index(index), labels),
    )


def _judge(
    judge: JudgeGiven,
    base_url: str | None,
    cache: str | PathLike[str] | None,
    timeout: float | None,
) -> TranslationJudge | None:
    if judge is None or isinstance(judge, str):
        return translation_judge(judge, base_url, cache, timeout)
    return judge


def translation_judge(
    spec: str | None,
    base_url: str | None = None,
    cache: str | PathLike[str] | None = None,
    timeout: float | None = None,
    lang: str = "en",
) -> NamedTranslationJudge | None:
    """Return the judge of translations that a spec names or, with none, the default one."""
    if (spec := chosen_judge(spec, base_url)) is None:
        return None
    options = ModelOptions(base_url, timeout=timeout, lang=lang)
    judge = NamedTranslationJudge(spec, options, None if cache is None else Path(cache))
    _ = judge.opened  # A bad spec is told before any row is graded.
    return judge


def gradable_rows(
    records: Iterable[Record], grader: Grader, table: GoldTable | None, file: str | None = None
) -> Iterator[GradeRow | BadRow]:
    """Yield each record as a row to grade, or as a bad row."""
    if table:
        return table.join(records, file)
    return parse_rows(records, parse_sourced_row if grader.records else parse_grade_row, file)


def grade_row(
    grader: Grader, keep_going: bool, lang: str, row: GradeRow | BadRow
) -> list[GradeResult]:
    """Return a row's results. A bad row raises or, with `keep_going`, gives one with `error`."""
    if isinstance(row, GradeRow):
        try:
            return grader.grade(row)
        except JudgeFailed as failure:
            error, meta = failure.explain(lang), row.meta | {"failure": "failed"}
            return [GradeResult(id=row.id, key=str(row.id), outcome=None, meta=meta, error=error)]
    if not keep_going:
        raise row.error
    return [GradeResult(id=row.id, key=row.key, outcome=None, error=row.error.explain(lang))]
