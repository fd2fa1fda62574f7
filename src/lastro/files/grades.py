"""Turn a record into a row to grade."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.files.fields import (
    LONGEST_CLAIM,
    Fields,
    as_list,
    as_object,
    as_text,
    headers_for,
    known_language,
    plain_name,
)
from lastro.files.inputs import Input
from lastro.files.reply_json import find_json
from lastro.files.tools.citation_blocks import content_of, text_of
from lastro.files.tools.lm_eval import NoTarget, TrueChoices
from lastro.grading.fields.schema import Schema
from lastro.grading.fields.sets import MOST_MEMBERS
from lastro.grading.fields.values import as_readable
from lastro.grading.grader import GradeRow, NoGold
from lastro.grading.lexicon import words
from lastro.text.reasoning import without_reasoning

GRADE_HEADERS = headers_for(["answer", "prediction", "gold", "question"])
_DEEPEST_NESTING = 16
# Where SQuAD and TriviaQA keep a question's aliases.
_ALIAS_KEYS = {"answer_start": ("text",), "normalized_aliases": ("value", "aliases")}


def parse_grade_row(id: str | int, fields: Fields) -> GradeRow:
    """A row with its answer and gold. Raises InputError if it lacks either."""
    if not fields.has("gold"):
        raise InputError("grade.no_gold")
    given = fields.take("gold")
    gold = NoGold("no_gold") if isinstance(given, NoTarget) else read_gold(given)
    row = make_row(id, take_answer(fields), gold, fields)
    return replace(row, is_a_choice=True) if isinstance(given, TrueChoices) else row


def answer_column(fields: Fields) -> str | None:
    """The field that holds the row's answer: "answer", "prediction" or None."""
    return next(filter(fields.has, ("answer", "prediction")), None)


def take_answer(fields: Fields) -> Any:
    """The row's answer, as text if it came in content blocks.

    Raises InputError if there is none.
    """
    if column := answer_column(fields):
        answer = fields.take(column)
        return text_of(blocks) if (blocks := content_of(answer)) else answer
    raise InputError("grade.no_answer")


def make_row(id: str | int, answer: Any, gold: Any, fields: Fields) -> GradeRow:
    """The row to grade.

    `gold` has been read already; what is left of `fields` describes the row.
    """
    question, source = fields.text("question"), fields.take("source")
    written = fields.text("language")
    language = None
    # A set of questions may be in any language, though few have conventions that Lastro knows.
    with suppress(InputError):
        language = known_language(written) if written else None
    meta = fields.rest()
    if written and not language:
        meta["language"] = written
    if source is not None and not isinstance(source, str | int):
        meta["source"], source = source, None
    source = None if source is None else str(source).strip() or None
    return GradeRow(id, read_answer(answer, gold), gold, question or None, source, language, meta)


def read_answer(answer: Any, gold: object) -> Any:
    """Return the answer as it is graded: an object of fields, or a short answer's text."""
    written = object_in(answer, among_words=isinstance(gold, Mapping))
    if not isinstance(gold, list):
        return _value(answer if written is None else written, "answer")
    if isinstance(answer, Mapping):
        raise InputError("grade.object_for_text")
    if written and (key := next(filter(_names_the_answer, reversed(list(written))), None)):
        # {"reasoning": ..., "answer": ...}
        answer = answer if isinstance(written[key], Mapping) else written[key]
    if isinstance(answer, str) and len(answer) < LONGEST_CLAIM:
        return as_text(answer, "answer")
    return _value(answer, "answer")


def object_in(answer: Any, *, among_words: bool = False) -> Mapping[Any, Any] | None:
    """Return the object that a reply gives after its reasoning, or None if it gives none."""
    if not isinstance(answer, str):
        return as_object(answer)
    said = without_reasoning(answer)
    whole = as_object(said)
    if whole is not None or not among_words or len(said) > LONGEST_CLAIM:
        return whole
    last = next(reversed(find_json(said).values), None)
    return last if isinstance(last, dict) else None


def _names_the_answer(key: object) -> bool:
    return plain_name(str(key)).replace("final", "") in map(plain_name, words("answer_labels"))


def read_gold(value: Any) -> list[str] | dict[str, Any] | None:
    """Return aliases, an object of fields, or None for "not in the document"."""
    if fields := as_object(value):
        keys = next((keys for sign, keys in _ALIAS_KEYS.items() if sign in fields), None)
        if keys is None:
            return {str(name): _value(item, str(name)) for name, item in fields.items()}
        value = [alias for key in keys for alias in as_list(fields.get(key)) or [fields.get(key)]]
    listed = as_list(value)
    if value is None or listed == []:
        return None
    aliases = [_alias(alias) for alias in listed or [value] if alias is not None]
    if not any(alias.strip() for alias in aliases):
        raise InputError("grade.empty_gold")
    return aliases


def _alias(value: object) -> str:
    if isinstance(value, Mapping) and not value:
        return ""
    if isinstance(value, bool | float):
        return as_readable(value)
    return as_text(value, "gold", LONGEST_CLAIM)


def _value(value: Any, field: str, depth: int = 0) -> Any:
    """A value as JSON could hold it, with a cell's list read as one."""
    if depth > _DEEPEST_NESTING:
        raise InputError("errors.too_deep", limit=_DEEPEST_NESTING)
    if isinstance(value, Mapping):
        return {str(name): _value(item, str(name), depth + 1) for name, item in value.items()}
    listed = sorted(value, key=str) if isinstance(value, set | frozenset) else as_list(value)
    if listed is not None:
        if len(listed) > MOST_MEMBERS:
            raise InputError("grade.too_many", field=field, limit=MOST_MEMBERS)
        return [_value(item, field, depth + 1) for item in listed]
    if value is None or value != value:
        return None
    if isinstance(value, bool | int | float):
        return value
    return as_text(str(value), field, LONGEST_CLAIM)


def read_schema(file: Input) -> Schema:
    """The schema in a TOML file. Raises InputError, with the file's name, if it is not valid."""
    try:
        return Schema.of(tomllib.loads(file.text))
    except tomllib.TOMLDecodeError as error:
        raise InputError("grade.bad_toml", detail=error).at(file.name) from None
    except InputError as error:
        raise error.at(file.name) from None
