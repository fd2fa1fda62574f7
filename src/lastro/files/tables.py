"""Answers whose gold is in a second table, joined on id."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.files.fields import Fields, headers_for, joint_id
from lastro.files.grades import (
    answer_column,
    make_row,
    object_in,
    read_answer,
    read_gold,
    take_answer,
)
from lastro.files.records import Record
from lastro.files.rows import BadRow, parse_rows
from lastro.files.tools.batches import is_batch_line
from lastro.grading.fields.wording import name_words
from lastro.grading.grader import GradeRow, NoGold, flattened

JOINED_HEADERS = headers_for(["id"])


class GoldTable:
    """The golds of a second table, by id.

    A row's gold is its `gold` or `answer` column or, with neither, all its other columns.

    `labels` name columns that also describe the row, so that rows can be grouped by them.
    """

    def __init__(
        self, records: Iterable[Record], file: str | None = None, labels: Collection[str] = ()
    ) -> None:
        self._labels = set(map(name_words, labels))
        self._rows: dict[str, GradeRow] = {}
        self._bad: list[BadRow] = []
        for row in parse_rows(records, self._parse_gold, file):
            if isinstance(row, BadRow):
                self._bad.append(row._replace(key=f"{row.key}-gold"))
            elif self._rows.setdefault(joint_id(row.id), row) is not row:
                raise InputError("grade.same_id", id=row.id).at(file)
        if not self._rows and not self._bad:
            raise InputError("errors.no_rows").at(file)
        golds = (row.gold for row in self._rows.values() if isinstance(row.gold, Mapping))
        self._columns = {name_words(n): n for gold in golds for n in (*gold, *flattened(gold))}

    def join(
        self, answers: Iterable[Record], file: str | None = None
    ) -> Iterator[GradeRow | BadRow]:
        """The answers in their order, then the ids that only this table has."""
        yield from self._bad
        unread = {joint_id(row.id) for row in self._bad}
        waiting = dict(self._rows)
        answers = iter(answers)
        first = next(answers, None)
        if first is None:  # a failed export, and not a model that declined every time
            raise InputError("errors.no_rows").at(file)
        for row in parse_rows(chain([first], answers), self._parse_answer, file):
            waiting.pop(joint_id(row.id), None)
            if isinstance(row, BadRow) or joint_id(row.id) not in unread:
                yield row
        for id, row in waiting.items():
            if id in unread:
                continue
            # A batch keeps its failed requests in another file.
            lost = InputError("errors.no_reply", id=id).at(file)
            yield BadRow(row.id, f"{id}#error", lost) if is_batch_line(first.value) else row

    def _parse_gold(self, id: str | int, fields: Fields) -> GradeRow:
        _require_id(fields)
        if column := next(filter(fields.has, ("gold", "answer")), None):
            row = make_row(id, None, read_gold(fields.take(column)), fields)
        else:
            row = make_row(id, None, None, fields)
            meta = {k: value for k, value in row.meta.items() if name_words(k) in self._labels}
            row = replace(row, gold=read_gold(_columns(row.meta)), meta=meta)
        return replace(row, answered=False)

    def _parse_answer(self, id: str | int, fields: Fields) -> GradeRow:
        _require_id(fields)
        gold_row = self._rows.get(joint_id(id))
        gold = gold_row.gold if gold_row else NoGold("no_gold_row")
        column = answer_column(fields)
        if self._columns and not (column and object_in(take_answer(fields))):
            row = self._from_columns(make_row(id, None, gold, fields), fields)
        else:
            row = make_row(id, take_answer(fields), gold, fields)
        if gold_row is None:
            return row
        return replace(
            row,
            question=row.question or gold_row.question,
            language=row.language or gold_row.language,
            source=row.source or gold_row.source,
            meta=gold_row.meta | row.meta,
        )

    def _from_columns(self, row: GradeRow, fields: Fields) -> GradeRow:
        """A column that the golds lack describes the row: the model, the prompt."""
        answer, meta = {}, {}
        for name, value in row.meta.items():
            if field := self._columns.get(name_words(name)):
                answer[field] = value
            else:
                meta[name] = value
        if not answer and answer_column(fields):
            return replace(row, answer=read_answer(take_answer(fields), row.gold))
        if meta and not answer:
            raise InputError("grade.no_shared_column")
        return replace(row, answer=read_answer(answer, row.gold), meta=meta)


def _require_id(fields: Fields) -> None:
    """Rows joined by their places would be graded against the wrong gold after one is lost."""
    if not (fields.text("id") or "").strip():
        raise InputError("grade.no_id")


def _columns(meta: dict[str, Any]) -> dict[str, Any]:
    if not meta:
        raise InputError("grade.no_fields")
    return meta
