"""A table of labels: long, with a row a label, or wide, with a column a reviewer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from lastro._errors import InputError
from lastro.agreement.items import LabelledItem, majority
from lastro.agreement.summary import Population
from lastro.files.fields import as_list
from lastro.files.inputs import Input
from lastro.files.labelled.columns import HEADERS, LabelColumns, columns_of, not_reviewers
from lastro.files.labelled.spellings import MARKS_OF_NOTHING, Spellings, written
from lastro.files.labels.history import person
from lastro.files.records import NoHeader, read_records
from lastro.grading.graded import as_shown

_LONGEST_TEXT = 2000


@dataclass(slots=True)
class _Item:
    id: str | int
    texts: dict[str, str]
    # Reviewer -> label, and the line that gave it.
    labels: dict[str, tuple[str, int]] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)


class LabelledTable:
    """A table's labelled `items`, and counts `about` them.

    `columns` name the reviewers of a wide table. Without them, they are found.
    """

    population: Population | None = None

    def __init__(self, source: Input, columns: Sequence[str] = ()) -> None:
        self.digest, self._chosen = source.digest, {person(name): name for name in columns}
        self._items: dict[str, _Item] = {}
        self._names, self._labels = Spellings(), Spellings()
        self._empty: Counter[str] = Counter()
        self._marks: set[str] = set()
        self._repeated, self._layout = 0, "long"
        self._read(source)
        left_out = self._other_columns() if self._layout == "wide" and not columns else []
        self.items = list(self._labelled(set(left_out)))
        if not self.items:
            problem = "agree.empty_table" if self._items else "errors.no_rows"
            raise InputError(problem).at(source.name)
        self.about: dict[str, Any] = {
            "labelled": "table",
            "errors": 0,
            "layout": self._layout,
            "columns_left_out": left_out,
            "empty_labels": sum(n for name, n in self._empty.items() if name not in left_out),
            "read_as_empty": sorted(self._marks),
            "repeated_labels": self._repeated,
        }

    def _read(self, source: Input) -> None:
        records = read_records(source, HEADERS, any_field=True)
        try:
            for number, (line, record) in enumerate(records, 1):
                try:
                    self._add(record, number, line)
                except InputError as error:
                    raise error.at(source.name, line) from None
        except NoHeader:
            raise InputError("agree.no_header").at(source.name) from None
        for name in self._chosen.values():
            if self._items and self._names[name] not in self._empty:
                raise InputError("agree.no_such_column", name=name).at(source.name)

    def _add(self, row: object, number: int, line: int) -> None:
        if not isinstance(row, dict):
            raise row if isinstance(row, InputError) else InputError("errors.not_an_object")
        columns = columns_of(tuple(row))
        is_long = bool(columns.reviewer) and not self._chosen
        if self._items and is_long != (self._layout == "long"):
            raise InputError("agree.mixed_rows")
        given = row.get(columns.id)
        key = written(given, "id")
        if is_long and not key:
            raise InputError("agree.no_id")
        key = key or str(number)
        if key not in self._items:
            texts = {name: text for name, at in columns.texts.items() if (text := _shown(row[at]))}
            self._items[key] = _Item(given if type(given) is int else key, texts)
        elif not is_long:
            raise InputError("agree.repeated_item", id=key)
        if is_long:
            self._add_long(self._items[key], row, columns, line)
        else:
            for name, value in self._cells(row, columns):
                self._give(self._items[key], " ".join(name.split()), value, line)

    def _add_long(
        self, item: _Item, row: Mapping[str, Any], columns: LabelColumns, line: int
    ) -> None:
        name, label = written(row[columns.reviewer], "reviewer"), row.get(columns.label)
        if not name and written(label, "label"):
            raise InputError("agree.no_reviewer")
        self._give(item, name, label, line)
        if columns.note and (note := _shown(row[columns.note])):
            item.notes[self._names[name]] = note

    def _cells(self, row: Mapping[str, Any], columns: LabelColumns) -> list[tuple[str, Any]]:
        """A wide row's labels: in the chosen columns, in one list or object, or in all the rest."""
        self._layout = "votes" if columns.votes and not self._chosen else "wide"
        if self._chosen:
            return [(name, value) for name, value in row.items() if person(name) in self._chosen]
        if columns.votes:
            return _votes(row[columns.votes])
        return [(n, row[n]) for n in columns.others if not isinstance(row[n], dict | list)]

    def _give(self, item: _Item, name: str, value: object, line: int) -> None:
        name, text = self._names[name], written(value, "label")
        is_mark = text in MARKS_OF_NOTHING
        self._empty[name] += is_mark or not text
        if is_mark:
            self._marks.add(text)
        elif text and name in item.labels:
            first, where = item.labels[name]
            if first != self._labels[text]:
                raise InputError(
                    "agree.two_labels", reviewer=name, id=item.id, a=first, b=text, first=where
                )
            self._repeated += 1
        elif text:
            item.labels[name] = self._labels[text], line

    def _other_columns(self) -> list[str]:
        columns: dict[str, Counter[str]] = defaultdict(Counter)
        for item in self._items.values():
            for name, (label, _) in item.labels.items():
                columns[name][label] += 1
        return not_reviewers(columns)

    def _labelled(self, left_out: set[str]) -> Iterator[LabelledItem]:
        for key, item in self._items.items():
            labels = {
                name: label for name, (label, _) in item.labels.items() if name not in left_out
            }
            if labels:
                yield LabelledItem(
                    id=item.id,
                    key=key,
                    labels=labels,
                    people=majority(labels),
                    notes=item.notes,
                    texts=item.texts,
                )


def _votes(votes: object) -> list[tuple[str, Any]]:
    if isinstance(votes, Mapping):
        return list(votes.items())
    listed = as_list(votes or [])
    if listed is None:
        raise InputError("errors.not_a_list", field="votes")
    return [(f"#{at}", value) for at, value in enumerate(listed, 1)]


def _shown(value: object) -> str:
    return as_shown(value).strip()[:_LONGEST_TEXT]
