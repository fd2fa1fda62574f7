"""Find a row's fields by their own names, other tools' names or Portuguese headers."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from lastro._errors import InputError
from lastro.languages import LANGUAGES, table
from lastro.text.folding import fold

LONGEST_CLAIM = 100_000
_NO_FIELDS = ("language_names", "process_words", "process_links")
_NOT_A_LETTER = re.compile(r"[^a-z0-9]")
_LOOKS_LIKE_A_LIST = re.compile(r"""\s*\[\s*(?:["'{].*)?\]\s*""", re.DOTALL)


@lru_cache(maxsize=4096)
def plain_name(header: str) -> str:
    """ "Actual Output", "actualOutput" and "actual_output" are one name."""
    return _NOT_A_LETTER.sub("", fold(header))


@cache
def names_of(field: str) -> tuple[str, ...]:
    aliases = (name for lang in LANGUAGES for name in table(lang, "fields").get(field, ()))
    return tuple(map(plain_name, (field, *aliases)))


@cache
def field_names() -> tuple[str, ...]:
    tables = (table(language, "fields") for language in LANGUAGES)
    return tuple(dict.fromkeys(["id", *(n for own in tables for n in own if n not in _NO_FIELDS)]))


@lru_cache(maxsize=4096)
def field_called(name: str) -> str | None:
    return next((field for field in field_names() if plain_name(name) in names_of(field)), None)


def headers_for(fields: Iterable[str]) -> frozenset[str]:
    return frozenset(name for field in fields for name in names_of(field))


class Fields:
    """Hands out each field once. What is never taken is the row's `meta`."""

    def __init__(self, record: object) -> None:
        if not isinstance(record, Mapping):
            raise InputError("errors.not_an_object")
        self._record: Mapping[str, Any] = record
        self._keys: dict[str, str] = {}
        for key in record:
            self._keys.setdefault(plain_name(str(key)), key)
        self._taken: set[str] = set()

    def take(self, field: str) -> Any:
        """The field's value. An alias is read only when the field itself is absent."""
        for name in names_of(field):
            key = field if name == field and field in self._record else self._keys.get(name)
            if key is not None:
                self._taken.add(key)
                value = self._record[key]
                # NaN is how pandas says None.
                if value is not None and value == value:
                    return value
        return None

    def has(self, field: str) -> bool:
        """Whether the row names the field, even if only to say that it is null."""
        return any(name in self._keys for name in names_of(field))

    def text(self, field: str, longest: int | None = None) -> str | None:
        value = self.take(field)
        return None if value is None else as_text(value, field, longest)

    def id(self, row_number: int) -> str | int:
        value = self.take("id")
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if isinstance(value, int) and not isinstance(value, bool):
            return value
        return row_number if value is None else as_text(value, "id").strip() or row_number

    def language(self) -> str | None:
        written = self.text("language")
        return known_language(written) if written and written.strip() else None

    def rest(self) -> dict[str, Any]:
        rest = {str(key): value for key, value in self._record.items() if key not in self._taken}
        return rest.pop("meta") | rest if isinstance(rest.get("meta"), dict) else rest


def known_language(written: str) -> str:
    name = re.split(r"[-_ (]", fold(written).strip())[0]
    for language in LANGUAGES:
        if name == language or name in table(language, "fields")["language_names"]:
            return language
    raise InputError("errors.unknown_language", language=written, known=", ".join(LANGUAGES))


def as_text(value: object, field: str, longest: int | None = None) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError("errors.not_text_field", field=field, type=type(value).__name__)
    text = str(value)
    if isinstance(value, float) and field not in ("id", "source"):
        from lastro.grading.fields.values import as_readable

        text = as_readable(value)
    if longest and len(text) > longest:
        raise InputError("errors.too_long", field=field, length=len(text), limit=longest)
    return text


def as_list(value: object) -> list[Any] | None:
    """A list, or a table's cell that holds one as JSON or as pandas prints it."""
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, str) and _LOOKS_LIKE_A_LIST.fullmatch(value):
        for parse in (json.loads, ast.literal_eval):
            try:
                parsed = parse(value.strip())
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
            return parsed if isinstance(parsed, list) else None
    return None
