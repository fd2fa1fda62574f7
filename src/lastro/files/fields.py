"""Find a row's fields by their own names, other tools' names or Portuguese headers."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from lastro._errors import InputError
from lastro.files.limits import MOST_VALUES_IN_A_CELL, refuse_many_values
from lastro.languages import LANGUAGES, table
from lastro.text.folding import encodable, fold

LONGEST_CLAIM = 100_000
# Where a row says why it has no answer. It is raised once the row's id is known.
FAILURE = "\0failure"
_NO_FIELDS = ("language_names", "process_words", "process_links", "date_words")
_NOT_A_LETTER = re.compile(r"[^a-z0-9]")
_LOOKS_LIKE_A_LIST = re.compile(r"""\s*\[\s*(?:["'{].*)?\]\s*""", re.DOTALL)
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|\'(?:[^\'\\]|\\.)*+\'""", re.DOTALL)
# NumPy prints no commas, and Python would read its items as one string.
_NUMPY_ARRAY = re.compile(rf"\[(?:(?:{_QUOTED.pattern})\s+)++(?:{_QUOTED.pattern})\]", re.DOTALL)
_FENCED = re.compile(r"```(?:json)?\s*(\{.*?\})\s*```", re.DOTALL | re.IGNORECASE)


@lru_cache(maxsize=4096)
def plain_name(header: str) -> str:
    """A header in lower case, letters and digits only: one name for "Actual Output" and
    "actualOutput".
    """
    return _NOT_A_LETTER.sub("", fold(header))


def words_of(header: str) -> set[str]:
    """A header's folded words, with camel case split."""
    return set(re.findall("[a-z]+", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", header))))


@cache
def names_of(field: str) -> tuple[str, ...]:
    """The plain names that a field goes by: its own first, then its aliases in every language."""
    aliases = (name for lang in LANGUAGES for name in table(lang, "fields").get(field, ()))
    return tuple(map(plain_name, (field, *aliases)))


@cache
def field_names() -> tuple[str, ...]:
    """Every field that a row may have."""
    tables = (table(language, "fields") for language in LANGUAGES)
    return tuple(
        dict.fromkeys(["id", *(n for aliases in tables for n in aliases if n not in _NO_FIELDS)])
    )


@lru_cache(maxsize=4096)
def field_called(name: str) -> str | None:
    """The field that a header names, if any."""
    return next((field for field in field_names() if plain_name(name) in names_of(field)), None)


def headers_for(fields: Iterable[str]) -> frozenset[str]:
    """The plain names of all these fields and their aliases."""
    return frozenset(name for field in fields for name in names_of(field))


class _Keys(dict[str, tuple[Any, ...]]):
    """For rows with these keys: the keys that may hold each field, the best first."""

    def __init__(self, keys: tuple[Any, ...]) -> None:
        self._keys = keys
        self._by_name = {plain_name(str(key)): key for key in reversed(keys)}

    def __missing__(self, field: str) -> tuple[Any, ...]:
        by_name = self._by_name | ({field: field} if field in self._keys else {})
        self[field] = tuple(by_name[name] for name in names_of(field) if name in by_name)
        return self[field]


_keys_of = lru_cache(maxsize=64)(_Keys)


class Fields:
    """A row's fields, found by any of their names. What is never taken is the row's `meta`."""

    def __init__(self, record: object) -> None:
        if type(record) is not dict and not isinstance(record, Mapping):
            raise InputError("errors.not_an_object")
        self._record: Mapping[Any, Any] = record
        self._keys = _keys_of(tuple(record))
        self._taken: set[Any] = set()

    def take(self, field: str) -> Any:
        """The field's value. An alias is read only when the field itself is absent."""
        blank = None
        for key in self._keys[field]:
            self._taken.add(key)
            value = self._record[key]
            if type(value) is str and value:
                return value
            if hasattr(value, "tolist"):
                value = value.tolist()  # A data frame holds lists as NumPy's arrays.
            if value is None or (value == value) is not True:  # pandas says NaN or NA for None.
                continue
            if value or field != "context":  # DeepEval writes one that is empty beside its alias.
                return value
            blank = value
        return blank

    def take_all(self, field: str) -> None:
        """Mark every column of a field as taken, so that none goes into `meta`."""
        self._taken.update(self._keys[field])

    def has(self, field: str) -> bool:
        """Whether the row names the field, even if only to say that it is null."""
        return bool(self._keys[field])

    def text(self, field: str, longest: int | None = None) -> str | None:
        """Take a field as text. Raises InputError if it is no text, or longer than `longest`."""
        value = self.take(field)
        return None if value is None else as_text(value, field, longest)

    def id(self, row_number: int) -> str | int:
        """Take the row's id. With none, it is the row's number."""
        value = self.take("id")
        if type(value) is str:
            return value.strip() or row_number
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if isinstance(value, int) and not isinstance(value, bool):
            return value
        return row_number if value is None else as_text(value, "id").strip() or row_number

    def language(self) -> str | None:
        """Take the code of the row's language, if it gives one."""
        written = self.text("language")
        return known_language(written) if written and written.strip() else None

    def rest(self) -> dict[str, Any]:
        """The columns that were not taken, with the keys of any `meta` object among them."""
        rest = {str(key): value for key, value in self._record.items() if key not in self._taken}
        return rest.pop("meta") | rest if isinstance(rest.get("meta"), dict) else rest


def known_language(written: str) -> str:
    """The code of a language, as in "pt-BR" or "Português". Raises InputError if it is unknown."""
    name = re.split(r"[-_ (]", fold(written).strip())[0]
    for language in LANGUAGES:
        if name == language or name in table(language, "fields")["language_names"]:
            return language
    raise InputError("errors.unknown_language", language=written, known=", ".join(LANGUAGES))


def as_text(value: object, field: str, longest: int | None = None) -> str:
    """A string or a number as text. Raises InputError for another type, or past `longest`."""
    text = value if type(value) is str else _written(value, field)
    if longest and len(text) > longest:
        raise InputError("errors.too_long", field=field, length=len(text), limit=longest)
    return encodable(text)


def _written(value: object, field: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError("errors.not_text_field", field=field, type=type(value).__name__)
    if isinstance(value, float) and field not in ("id", "source"):
        from lastro.grading.fields.values import as_readable

        return as_readable(value)
    return str(value)


def as_list(value: object) -> list[Any] | None:
    """A list, or a table's cell that holds one as JSON or as pandas prints it."""
    if isinstance(value, (list, tuple)):
        return list(value)
    if isinstance(value, str) and _LOOKS_LIKE_A_LIST.fullmatch(value):
        text = value.strip()
        if _NUMPY_ARRAY.fullmatch(text):
            text = f"[{','.join(_QUOTED.findall(text))}]"
        parsed = _literal(text)
        return parsed if isinstance(parsed, list) else None
    return None


def as_object(value: object) -> Mapping[Any, Any] | None:
    """An object, or a text that holds one: a table's cell, or a model's fenced reply."""
    if not isinstance(value, str):
        return value if isinstance(value, Mapping) else None
    fenced = _FENCED.search(value) if value.count("```") == 2 else None
    text = fenced[1] if fenced else value.strip()
    parsed = _literal(text) if text.startswith("{") and text.endswith("}") else None
    return parsed if isinstance(parsed, dict) else None


def _literal(text: str) -> object:
    refuse_many_values(text, None, MOST_VALUES_IN_A_CELL)
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            parsed = parse(text)
            require_utf8(parsed)
            return parsed
    return None


def require_utf8(value: object) -> None:
    """Raise ValueError if a value has a lone surrogate, and TypeError if JSON cannot hold it."""
    json.dumps(value, ensure_ascii=False).encode()


def value_at(value: Any, *path: str | int) -> Any:
    """What is nested at `path`, or None if the value has another shape."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def joint_id(id: object) -> str:
    """An id as two tables are joined on it. One saved from pandas writes 7 as 7.0."""
    text = "" if id is None else str(id).strip()
    whole = text.removesuffix(".0")
    return whole if whole.isdigit() else text
