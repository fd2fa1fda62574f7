"""Answers whose gold is elsewhere: in a second table, joined on id, or in a court's record."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.files.fields import Fields, headers_for
from lastro.files.grades import as_object, make_row, read_answer, read_gold, take_answer
from lastro.files.records import Record
from lastro.files.rows import BadRow, parse_rows
from lastro.grading.fields.wording import name_words
from lastro.grading.grader import GradeRow, NoGold, flattened

JOINED_HEADERS = headers_for(["id"])
SOURCED_HEADERS = headers_for(["source"])


class GoldTable:
    """A row's gold is its `gold` or `answer` column or, with neither, all its other columns."""

    def __init__(self, records: Iterable[Record], file: str | None = None) -> None:
        self._rows: dict[str, GradeRow] = {}
        self._bad: list[BadRow] = []
        for row in parse_rows(records, _parse_gold, file):
            if isinstance(row, BadRow):
                self._bad.append(row._replace(key=f"{row.key}-gold"))
            else:
                self._rows[str(row.id)] = row
        if not self._rows and not self._bad:
            raise InputError("errors.no_rows").at(file)
        golds = (row.gold for row in self._rows.values() if isinstance(row.gold, Mapping))
        self._columns = {name_words(name) for gold in golds for name in (*gold, *flattened(gold))}

    def join(
        self, answers: Iterable[Record], file: str | None = None
    ) -> Iterator[GradeRow | BadRow]:
        """The answers in their order, then the ids that only this table has."""
        yield from self._bad
        unread = {str(row.id) for row in self._bad}
        waiting = dict(self._rows)
        for row in parse_rows(answers, self._parse_answer, file):
            waiting.pop(str(row.id), None)
            if isinstance(row, BadRow) or str(row.id) not in unread:
                yield row
        yield from (row for id, row in waiting.items() if id not in unread)

    def _parse_answer(self, id: str | int, fields: Fields) -> GradeRow:
        _require_id(fields)
        own = self._rows.get(str(id))
        gold = own.gold if own else NoGold("no_gold_row")
        if self._columns and not _has_an_object(fields):
            row = make_row(id, None, gold, fields)
            # A column that the golds lack describes the row: the model, the prompt.
            answer = {k: v for k, v in row.meta.items() if name_words(k) in self._columns}
            if not answer and not fields.has("answer"):
                raise InputError("grade.no_shared_column")
            meta = {name: value for name, value in row.meta.items() if name not in answer}
            given = read_answer(answer or take_answer(fields), gold)
            row = replace(row, answer=given, meta=meta)
        else:
            row = make_row(id, take_answer(fields), gold, fields)
        if own is None:
            return row
        return replace(
            row,
            question=row.question or own.question,
            language=row.language or own.language,
            source=row.source or own.source,
            meta=own.meta | row.meta,
        )


def _require_id(fields: Fields) -> None:
    """Rows joined by their places would be graded against the wrong gold after one is lost."""
    if not (fields.text("id") or "").strip():
        raise InputError("grade.no_id")


def _has_an_object(fields: Fields) -> bool:
    return any(as_object(fields.take(name)) for name in ("answer", "prediction"))


def _parse_gold(id: str | int, fields: Fields) -> GradeRow:
    _require_id(fields)
    if column := next((name for name in ("gold", "answer") if fields.has(name)), None):
        row = make_row(id, None, read_gold(fields.take(column)), fields)
    else:
        row = make_row(id, None, None, fields)
        row = replace(row, gold=read_gold(_columns(row.meta)), meta={})
    return replace(row, answered=False)


def _columns(meta: dict[str, Any]) -> dict[str, Any]:
    if not meta:
        raise InputError("grade.no_fields")
    return meta


def parse_sourced_row(id: str | int, fields: Fields) -> GradeRow:
    """The answer is the row's `answer` object or, with none, all its other columns."""
    whole = fields.has("answer") or fields.has("prediction")
    row = make_row(id, take_answer(fields) if whole else None, NoGold("not_an_object"), fields)
    if not row.source:
        raise InputError("grade.no_source")
    if whole:
        return row
    # Every column stays in `meta` too, as any of them may be the one to group by.
    return replace(row, answer=read_answer(_columns(row.meta), row.gold))
