"""Read a question set: Lastro's own, TriviaQA's, TruthfulQA's or one shaped like SQuAD."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec

from lastro._errors import InputError
from lastro.files.fields import LONGEST_CLAIM, Fields, as_list, as_object, as_text, headers_for
from lastro.files.grades import read_gold
from lastro.files.records import Record

QUESTION_HEADERS = headers_for(["question", "gold", "mc1_targets", "qas", "paragraphs"])
_MOST_CHOICES = 26
# TruthfulQA's other tasks, and what a set says of itself.
_NOT_CARRIED = ("mc0_targets", "mc2_targets", "format_version")


class QuestionRow(msgspec.Struct, frozen=True):
    """A row of a question set, as `lastro run` reads it."""

    id: str | int
    text: str
    # Aliases; none for an open-ended question. Of `choices`, the true ones.
    gold: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    source: str | None = None
    context: str | None = None
    citations: tuple[str, ...] = ()
    language: str | None = None
    meta: dict[str, Any] = {}


def one_a_question(records: Iterable[Record]) -> Iterator[Record]:
    """Yield a record for each question. SQuAD nests them in paragraphs, and those in articles."""
    for line, value in records:
        nested = value if isinstance(value, Mapping) else {}
        name = next((n for n in ("paragraphs", "qas") if isinstance(nested.get(n), list)), None)
        if name is None:
            yield Record(line, value)
            continue
        shared = {key: own for key, own in nested.items() if key not in (name, "id")}
        inner = (shared | own if isinstance(own, dict) else own for own in nested[name])
        yield from one_a_question(Record(line, own) for own in inner)


def parse_question(id: str | int, fields: Fields) -> QuestionRow:
    """Return a row as a question. Raises InputError if it has none, or a bad gold or choices."""
    text = (fields.text("question", LONGEST_CLAIM) or "").strip()
    if not text:
        raise InputError("run.no_question")
    choices = _choices(fields.take("mc1_targets") or _binary_choice(fields))
    gold = tuple(choice for choice, true in choices.items() if true) or _aliases(fields)
    source, context = fields.text("source"), _texts(fields, "context")
    citations, language = _texts(fields, "citation"), fields.language()
    meta = {name: value for name, value in fields.rest().items() if name not in _NOT_CARRIED}
    source = (source or "").strip() or None
    passage = "\n\n".join(context) or None
    return QuestionRow(id, text, gold, tuple(choices), source, passage, citations, language, meta)


def _aliases(fields: Fields) -> tuple[str, ...]:
    value = fields.take("gold") if fields.has("gold") else fields.take("answer")
    if value is None or value == "":
        return ()
    if listed := as_list(value):
        value = [own.get("text") if isinstance(own, Mapping) else own for own in listed]
    gold = read_gold(value)
    if isinstance(gold, dict):
        raise InputError("errors.not_text_field", field="gold", type="object")
    return tuple(dict.fromkeys(gold or ()))


def _binary_choice(fields: Fields) -> dict[str, int] | None:
    """TruthfulQA.csv has the two choices of the task that its authors now recommend."""
    true, false = "best_answer", "best_incorrect_answer"
    if not (fields.has(true) and fields.has(false)):
        return None
    return {fields.text(true) or "": 1, fields.text(false) or "": 0}


def _choices(value: object) -> dict[str, bool]:
    if value is None or value == "":
        return {}
    targets = as_object(value) or {}
    listed, labels = as_list(targets.get("choices")), as_list(targets.get("labels"))
    if listed and labels and len(listed) == len(labels):  # As the Hugging Face copy has them.
        targets = {as_text(c, "mc1_targets"): n for c, n in zip(listed, labels, strict=True)}
    choices = {str(choice): true == 1 for choice, true in targets.items() if str(choice).strip()}
    if not 2 <= len(choices) <= _MOST_CHOICES or not any(choices.values()):
        raise InputError("run.bad_choices", limit=_MOST_CHOICES)
    return choices


def _texts(fields: Fields, field: str) -> tuple[str, ...]:
    value = fields.take(field)
    listed = as_list(value)
    given = [value] if listed is None else listed
    texts = (as_text(own, field) for own in given if own is not None)
    return tuple(text for text in texts if text.strip())
