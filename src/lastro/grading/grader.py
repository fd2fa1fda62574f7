"""Grade a row: a short answer, or an object of fields against its gold or a court's record."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, Protocol

import msgspec
from msgspec.structs import asdict, replace

from lastro.facts.references.wording import LANGUAGE
from lastro.grading.answers import grade_answer
from lastro.grading.fields.marks import GradedField, Mark, mark
from lastro.grading.fields.schema import IGNORED, Schema
from lastro.grading.fields.values import as_readable, declines, grade_value, is_absent
from lastro.grading.fields.wording import language_of_names, name_words
from lastro.grading.forms import contains
from lastro.grading.graded import AnyReason, GradeResult, as_shown
from lastro.grading.translation import TranslationJudge
from lastro.text.folding import fold
from lastro.text.language import detect_language
from lastro.text.reasoning import without_reasoning
from lastro.text.scripts import COMMON, script_of


class NoGold(msgspec.Struct, frozen=True):
    """Stands in for a gold that cannot be had, and says why."""

    reason: AnyReason


class GradeRow(msgspec.Struct, frozen=True):
    """`gold` is a list of aliases, an object of fields, or None for "not in the document"."""

    id: str | int
    answer: Any
    gold: list[str] | Mapping[str, Any] | NoGold | None
    question: str | None = None
    source: str | None = None
    language: str | None = None
    meta: dict[str, Any] = {}
    # False for an id that only the table of golds has.
    answered: bool = True
    # The answer was picked from a list, so only the very string of a gold is right.
    is_a_choice: bool = False


class Recorded(NamedTuple):
    """A part of a court's record, and the type of field that it is."""

    gold: str | NoGold | None
    type: str | None = None


class GoldRecords(Protocol):
    """A court's records, as a source of golds."""

    @property
    def digest(self) -> str:
        """A hash that changes with the records."""

    def golds(self, source: str, answer: Mapping[str, Any], schema: Schema) -> dict[str, Recorded]:
        """Return the gold for each field of an answer about the decision named."""


class Grader(msgspec.Struct, frozen=True):
    """The settings of a run of `grade`."""

    language: str | None = None
    schema: Schema = Schema()
    judge: TranslationJudge | None = None
    records: GoldRecords | None = None

    def grade(self, row: GradeRow) -> list[GradeResult]:
        """Return one result for a short answer, or one for each field."""
        if self.records and row.source and isinstance(row.answer, Mapping):
            held = self.records.golds(row.source, flattened(row.answer), self.schema)
            types = {name_words(name): own.type for name, own in held.items() if own.type}
            schema = replace(self.schema, types=types | self.schema.types)
            grader = Grader(self.language or LANGUAGE, schema, self.judge)
            return grader.grade(replace(row, gold={name: own.gold for name, own in held.items()}))
        if isinstance(row.gold, Mapping) or isinstance(row.answer, Mapping):
            return list(self._fields(row)) or [_result(row, None, mark("undecided", "no_gold"))]
        if isinstance(row.gold, list) and row.is_a_choice:
            right = row.answer in row.gold
            found = mark("exact", "identical") if right else mark("wrong", "different")
            base = _result(row, None, found, row.answer, row.gold)
            return [replace(base, contains=right, gold_is_null=False)]
        if isinstance(row.gold, list) and row.answered:
            grade = grade_answer(
                as_readable(row.answer),
                row.gold,
                question=row.question,
                language=row.language or self.language,
                judge=self.judge,
            )
            base = _result(row, None, Mark(grade.outcome, grade.reasons), row.answer, row.gold)
            return [replace(base, **asdict(grade), gold_is_null=False)]
        return [self._field(row, None, row.answer, row.gold, None)]

    def _fields(self, row: GradeRow) -> Iterator[GradeResult]:
        golds = flattened(row.gold) if isinstance(row.gold, Mapping) else {}
        answers = flattened(row.answer) if isinstance(row.answer, Mapping) else {}
        language = row.language or self.language or _language_of(golds, row.question)
        spelled = {name_words(name): name for name in answers if name not in golds}
        for name, gold in golds.items():
            own = name if name in answers else spelled.pop(name_words(name), name)
            answer = answers.pop(own, None)
            if answer is None:  # An object may stand where the gold has a null, or the reverse.
                inner = [key for key in answers if key.startswith(f"{own}.") and key not in golds]
                answer = {key[len(own) + 1 :]: answers.pop(key) for key in inner} or None
            if not isinstance(row.answer, Mapping):
                answer = row.answer
            if not self._ignores(name):
                yield self._field(row, name, answer, gold, language)
        unasked = NoGold("no_gold") if isinstance(row.gold, Mapping) else row.gold
        for name, answer in answers.items():
            if not self._ignores(name) and (not golds or not is_absent(answer)):
                yield self._field(row, name, answer, unasked, language)

    def _ignores(self, name: str) -> bool:
        outer = name.partition(".")[0]
        return IGNORED in (self.schema.types.get(name_words(n)) for n in (name, outer))

    def _field(
        self, row: GradeRow, name: str | None, answer: Any, gold: Any, language: str | None
    ) -> GradeResult:
        result = partial(_result, row, name)
        if isinstance(gold, NoGold):
            return result(mark("undecided", gold.reason), answer)
        if not row.answered:
            # It is no credit to a missing row that the document has no value either.
            found = result(mark("abstained", "no_answer"), None, gold)
            return replace(found, gold_is_null=is_absent(gold))
        words = name_words(name or "")
        field = GradedField(
            name or "",
            language,
            self.schema.types.get(words),
            self.schema.synonyms.get(words, {}),
            self.judge,
        )
        said = without_reasoning(answer) if isinstance(answer, str) else answer
        if said == "" and answer.strip():
            return result(mark("abstained", "only_reasoning"), answer, gold)
        if name is not None and not isinstance(row.answer, Mapping) and not declines(said, field):
            return result(mark("undecided", "not_an_object"), answer, gold)
        graded, kind = grade_value(said, gold, field)
        given, wanted, null = as_shown(said), as_shown(gold), is_absent(gold)
        scripts = script_of(given), script_of(wanted)
        return replace(
            result(graded, answer, gold),
            type=kind,
            gold_is_null=null,
            script_switched=scripts[0] != scripts[1] and COMMON not in scripts,
            contains=graded.correct if null else contains(given, [wanted]),
        )


def _result(
    row: GradeRow, field: str | None, graded: Mark, answer: Any = None, gold: Any = None
) -> GradeResult:
    return GradeResult(
        id=row.id,
        key=str(row.id) if field is None else f"{row.id}#{field}",
        field=field,
        **graded._asdict(),
        answer=answer,
        gold=gold,
        question=row.question,
        source=row.source,
        script=script_of(as_shown(answer)),
        meta=row.meta,
    )


def flattened(fields: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Return nested fields under dotted names, such as `parties.appellant`."""
    flat: dict[str, Any] = {}
    for name, value in fields.items():
        if isinstance(value, Mapping) and value:
            flat |= flattened(value, f"{prefix}{name}.")
        else:
            flat[f"{prefix}{name}"] = value
    return flat


def _language_of(golds: Mapping[str, Any], question: str | None) -> str | None:
    """A lone date has no words, but the row around it may."""
    texts = [as_shown(gold) for gold in golds.values() if not isinstance(gold, NoGold)]
    said = detect_language(fold(" ".join([question or "", *texts])))
    named = language_of_names(list(golds))
    return None if said and named and said != named else said or named
