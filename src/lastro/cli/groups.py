"""`--by FIELD`: the same summary again for each value of a field."""

import json
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.files.fields import names_of, plain_name
from lastro.report.examples import Tags
from lastro.report.groups import facet_of

# The group of rows that lack the field, and that of the values past the limit.
MISSING, OTHERS = "(none)", "(others)"
_MOST_GROUPS = 500
# What results hold outside `meta`, for each command.
_OWN_FIELDS = {
    "check": ("id", "source", "question", "language"),
    "grade": ("id", "source", "question", "language", "field", "type", "script"),
    "compare": ("id", "source", "question"),
    "run": ("id", "source", "question", "language", "system", "model", "prompt", "condition"),
}


class Groups:
    """Sorts results into groups by some fields, and keeps a summary for each group."""

    def __init__(self, command: str, fields: Sequence[str]) -> None:
        self._own = {name: own for own in _OWN_FIELDS.get(command, ()) for name in names_of(own)}
        self._summaries: dict[str, dict[str, Any]] = {field: {} for field in fields}
        self._unseen = {field for field in fields if plain_name(field) not in self._own}
        self._names: set[str] = set()
        self._by_language = [f for f in fields if self._own.get(plain_name(f)) == "language"]
        self._languages: dict[str | int, str] = {}

    def note(self, row: Any) -> None:
        """Look at a row before the work starts."""
        meta = getattr(row, "meta", {})
        if self._unseen:
            self._unseen = {field for field in self._unseen if _look_up(meta, field) is None}
            self._names.update(meta)
        if self._by_language and getattr(row, "language", None):
            self._languages[row.id] = row.language

    def with_language(self, results: list[Any]) -> list[Any]:
        """The results with their row's stated language in `meta`, if they are grouped by it."""
        if not (self._languages and results and (stated := self._languages.get(results[0].id))):
            return results
        fields = dict.fromkeys(self._by_language, stated)
        return [replace(result, meta=fields | result.meta) for result in results]

    def refuse_unknown_fields(self) -> None:
        """Raise InputError for a field that no noted row had."""
        for field in sorted(self._unseen):
            known = {*self._names, *self._own.values()}
            nearest = ", ".join(get_close_matches(field, known, n=3, cutoff=0))
            raise InputError("statistics.no_such_field", field=field, nearest=nearest)

    def add(self, results: Sequence[Any], new_summary: Callable[[], Any]) -> None:
        """One row's results stay one cluster within each group."""
        for field, summaries in self._summaries.items():
            shares: dict[str, list[Any]] = {}
            for result in results:
                name = self._group(result, field)
                if name not in summaries and len(summaries) >= _MOST_GROUPS:
                    name = OTHERS
                if name not in summaries:
                    summaries[name] = new_summary()
                shares.setdefault(name, []).append(result)
            for name, share in shares.items():
                summaries[name].add(share)

    def restore(self, by: Mapping[str, Mapping[str, Any]]) -> None:
        """Take the groups that a stored summary has, so that `tags` can name them."""
        self._summaries = {field: dict.fromkeys(groups) for field, groups in by.items()}

    def tags(self, result: Any) -> Tags:
        """The group that a result was added to, for each field."""
        return tuple(
            (facet_of(field), name if (name := self._group(result, field)) in groups else OTHERS)
            for field, groups in self._summaries.items()
        )

    def _group(self, result: Any, field: str) -> str:
        value = _look_up(result.meta, field)
        if value is None and (own := self._own.get(plain_name(field))):
            value = getattr(result, own, None)
        if value is None or isinstance(value, str):
            return (value or "").strip() or MISSING
        return json.dumps(value, ensure_ascii=False)

    def figures(self) -> dict[str, Any]:
        """The entry `by` of a summary, or nothing if there are no fields."""
        by = {
            field: {name: summary.figures() for name, summary in summaries.items()}
            for field, summaries in self._summaries.items()
        }
        return {"by": by} if by else {}


def _look_up(meta: object, field: str) -> Any:
    """A field by its name however it is written, or by a path such as `run.model`."""
    if not isinstance(meta, Mapping):
        return None
    if field in meta:
        return meta[field]
    wanted = plain_name(field)
    for name, value in meta.items():
        if wanted and plain_name(name) == wanted:
            return value
    outer, dot, inner = field.partition(".")
    return _look_up(_look_up(meta, outer), inner) if dot else None
