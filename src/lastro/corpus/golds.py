"""The court's own record as the gold of an extraction."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

from lastro.corpus.index import Index
from lastro.facts.references.judges import is_placeholder
from lastro.facts.references.types import Case
from lastro.facts.references.wording import LANGUAGE
from lastro.facts.rulings import operative_part, rulings_on_the_merits
from lastro.grading.fields.marks import Field
from lastro.grading.fields.schema import IGNORED, Schema
from lastro.grading.fields.values import grade_value
from lastro.grading.fields.wording import name_words
from lastro.grading.graded import as_shown
from lastro.grading.grader import NoGold, Recorded
from lastro.law.decisions.precedents import resolve
from lastro.law.decisions.records import Decision, citable
from lastro.text.listed import grouped

_TYPES = {
    "case": "case",
    "process_number": "case",
    "class": "class",
    "court": "court",
    "rapporteur": "judge",
    "panel": "panel",
    "judged": "date",
    "published": "date",
    "state": "state",
    "outcome": "outcome",
    "ementa": "text",
}


@cache
def _parts_by_name() -> dict[frozenset[str], str]:
    parts = grouped("record").items()
    return {frozenset(name_words(name)): part for part, names in parts for name in names}


class CourtRecords:
    """`labels` name the columns that describe a row, unless they are parts of a record."""

    def __init__(self, index: Index, labels: Collection[str] = ()) -> None:
        self._index, self.digest = index, index.digest
        self._labels = set(map(name_words, labels))

    def golds(self, source: str, answer: Mapping[str, Any], schema: Schema) -> dict[str, Recorded]:
        matches = resolve(self._index, source).matches
        golds = {}
        for name, given in answer.items():
            words = name_words(name)
            part = schema.record.get(words) or _parts_by_name().get(frozenset(words))
            if part is None and words in self._labels:
                golds[name] = Recorded(None, IGNORED)
            elif len(matches) != 1:
                golds[name] = Recorded(NoGold("ambiguous_source" if matches else "not_in_index"))
            elif part is None:
                golds[name] = Recorded(NoGold("not_in_record"))
            else:
                field = Field(name, LANGUAGE, _TYPES[part])
                golds[name] = Recorded(_gold(matches[0], part, given, field), field.type)
        return golds


def _gold(versions: Sequence[Decision], part: str, given: object, field: Field) -> str | NoGold:
    held = [value for record in versions for value in _values(record, part, given)]
    if not held:
        return NoGold("not_in_record")
    if part == "outcome" and any(rulings_on_the_merits(ruling) > 1 for ruling in held):
        return NoGold("several_rulings")
    # A decision has several numbers, and files may spell a part their own ways: any is right.
    right = (value for value in held if grade_value(given, value, field)[0].correct)
    return next(right, held[0]) if held[1:] else held[0]


def _values(record: Decision, part: str, given: object) -> list[str]:
    cases = [reference for reference in record.references if isinstance(reference, Case)]
    values: list[str | None]
    if part in ("case", "process_number"):
        # The record cannot fault a number of a kind that it does not hold.
        schemes = {own.scheme for own in citable(as_shown(given)) if isinstance(own, Case)}
        values = [case.value for case in cases if not schemes or case.scheme in schemes]
    elif part == "class":
        values = [case.value.partition(f" {case.number}")[0] for case in cases if case.base_class]
    elif part == "court":
        values = [reference.court for reference in record.references]
    elif part == "state":
        values = [record.state, *(case.state for case in cases)]
    elif part == "rapporteur":
        values = [] if is_placeholder(record.rapporteur) else [record.rapporteur]
    elif part == "outcome":
        values = [operative_part(record.ruling)]
    else:
        values = [getattr(record, part)]
    return [value for value in values if value]
