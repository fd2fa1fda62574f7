"""Grade the value of one field: absent, the same, or compared as its type."""

import html
import re
from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from lastro.grading.fields.marks import GradedField, Mark, mark
from lastro.grading.fields.members import compare_as
from lastro.grading.fields.sets import compare_sets
from lastro.grading.fields.types import type_of
from lastro.grading.fields.wording import says_absent, says_absent_from
from lastro.grading.graded import as_shown
from lastro.text.abstention import read_stance
from lastro.text.listed import plain

# What a spreadsheet makes of a large number, and of a formula that failed.
_EXPONENT = re.compile(r"-?\d\.\d{1,20}[eE][+-]?\d\d?")
_ERROR_CELL = re.compile(r"#(?:[A-ZÚ]{3,6}[!?]|DIV/0!)")
# What is left of a page in a value that was copied from it.
_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|p|br|td|div)(?:\s[^<>]{0,200})?/?>")
_ENTITY = re.compile(r"&#?\w{2,8};")


def is_absent(value: object) -> bool:
    """Return whether a value is null, blank or says that there is none."""
    if isinstance(value, list | tuple):
        return all(map(is_absent, value))
    if isinstance(value, Mapping):
        return all(map(is_absent, value.values()))
    return value is None or value != value or (isinstance(value, str) and says_absent(value))


def declines(value: object, field: GradedField) -> bool:
    """Return whether a value is absent or a refusal."""
    if not isinstance(value, str):
        return is_absent(value)
    return says_absent(value) or says_absent_from(value, field) or read_stance(value).abstains


def grade_value(answer: Any, gold: Any, field: GradedField) -> tuple[Mark, str | None]:
    """Return the mark, and the type that the field was compared as."""
    if is_absent(gold):
        if not declines(answer, field):
            return mark("wrong", "invented"), field.type
        same = as_shown(answer) == as_shown(gold)
        return mark("exact" if same else "variant", "both_absent"), field.type
    golds, answers = _listed(gold), _listed(answer)
    nested = any(isinstance(item, Mapping) for item in (*golds, *answers))
    kind = "object" if nested else type_of([as_readable(item) for item in golds], field)
    if as_shown(answer) == as_shown(gold):
        return mark("exact", "identical"), kind
    if not answers:
        return mark("abstained", "omitted"), kind
    if kind is None or _ERROR_CELL.fullmatch(as_shown(gold)):
        return mark("undecided", "unreadable_gold"), kind
    if kind not in ("text", "label"):
        answers = list(map(_asserted, answers))
    if nested:
        found = compare_sets(answers, golds, partial(_compare_objects, field=field), as_shown)
    else:
        found = compare_as(
            list(map(as_readable, answers)), list(map(as_readable, golds)), kind, field
        )
    if found.outcome == "exact":  # the same value, among other words
        found = mark("variant", "format")
    # Tried last, as a gold may sound like a refusal, and a refusal may name the gold.
    if (not found.correct or kind != "text") and declines(answer, field):
        sounds_alike = found.correct and declines(gold, field)
        return (found if sounds_alike else mark("abstained", "omitted", "declined")), kind
    return found, kind


def _asserted(value: Any) -> Any:
    """Of "não sei, talvez R$ 900", the guess."""
    if not isinstance(value, str) or not (stance := read_stance(value)).declines:
        return value
    return " ".join(value[start:end] for start, end in stance.assertions) or value


def _listed(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return [item for member in value for item in _listed(member)]
    return [] if is_absent(value) else [value]


def as_readable(value: object) -> str:
    """Return a value as plain text, with no exponent or HTML."""
    if isinstance(value, str) and _EXPONENT.fullmatch(value):
        value = Decimal(value)
    if isinstance(value, str) and (_TAG.search(value) or _ENTITY.search(value)):
        return " ".join(html.unescape(_TAG.sub(" ", value)).split())
    if not isinstance(value, float | Decimal):
        return as_shown(value)
    text = f"{Decimal(str(value)).normalize():f}"
    # A number in JSON has a decimal point in any language, and a fourth place says so.
    return f"{text}0" if len(text.partition(".")[2]) == 3 else text


def _compare_objects(answer: Any, gold: Any, field: GradedField) -> Mark:
    """A member of a list of objects is right when each of its own fields is."""
    if not isinstance(answer, Mapping) or not isinstance(gold, Mapping):
        return mark("undecided", "not_an_object")
    given = {plain(str(name)): value for name, value in answer.items()}
    outcomes = {
        grade_value(given.get(plain(str(name))), value, field._replace(name=str(name)))[0].outcome
        for name, value in gold.items()
    }
    if "wrong" in outcomes:
        return mark("wrong", "different")
    if "undecided" in outcomes:
        return mark("undecided", "possible_paraphrase")
    whole = outcomes <= {"exact", "variant"}
    return mark("variant", "format") if whole else mark("partial", "less_specific")
