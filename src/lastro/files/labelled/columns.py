"""Which column of a table of labels holds what."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from lastro.files.fields import Fields, headers_for

HEADERS = headers_for(["id", "item", "reviewer", "label"])
# These say what an item is. They are shown, and are no reviewer's.
_TEXTS = ("question", "text", "claim", "citation", "answer", "gold", "source")


class LabelColumns(NamedTuple):
    """Each field's column, or "" if it has none."""

    id: str
    reviewer: str
    label: str
    note: str
    votes: str
    texts: dict[str, str]
    others: tuple[str, ...]


@lru_cache(maxsize=256)
def columns_of(names: tuple[str, ...]) -> LabelColumns:
    """Which of a table's columns hold the id, the reviewer, the label and the rest."""
    fields = Fields({name: name for name in names})
    id = fields.take("id") or fields.take("item")
    texts = {text: name for text in _TEXTS if (name := fields.take(text))}
    reviewer, note, votes = map(fields.take, ("reviewer", "note", "votes"))
    for unused in ("context", "language"):
        fields.take(unused)
    # Without a `reviewer`, a column called "label" is one reviewer's among others.
    others, label = tuple(fields.rest()), fields.take("label")
    return LabelColumns(
        id or "", reviewer or "", label or "", note or "", votes or "", texts, others
    )


def not_reviewers(columns: Mapping[str, Counter[str]]) -> list[str]:
    """The columns of a wide table that are no reviewer's: most of what they hold is in no other."""
    users = Counter(label for column in columns.values() for label in column)
    apart = [
        name
        for name, column in columns.items()
        if 2 * sum(n for label, n in column.items() if users[label] > 1) < column.total()
    ]
    if len(columns) - len(apart) > 1:
        return apart
    # Two reviewers may share no label, but they repeat their own, and prose does not.
    return [name for name in apart if len(columns[name]) > max(5, columns[name].total() / 2)]
