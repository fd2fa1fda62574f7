"""The user's word on fields: their types, synonyms, and places in a court's record."""

from collections.abc import Mapping
from typing import Any, Self

import msgspec

from lastro._errors import InputError
from lastro.grading.fields.types import TYPES
from lastro.grading.fields.wording import name_words
from lastro.text.listed import grouped, plain

IGNORED = "ignore"
_SECTIONS = ("types", "synonyms", "record")

Name = tuple[str, ...]


class Schema(msgspec.Struct, frozen=True):
    """Keyed by the words of a field's name, so that its case and separators do not matter."""

    types: dict[Name, str] = {}
    synonyms: dict[Name, dict[str, str]] = {}
    record: dict[Name, str] = {}

    @classmethod
    def of(cls, document: Mapping[str, Any]) -> Self:
        """Return the schema of a parsed fields file, or raise InputError."""
        for section, entries in document.items():
            if section not in _SECTIONS or not isinstance(entries, Mapping):
                raise InputError("grade.bad_section", name=section, known=", ".join(_SECTIONS))
        types, synonyms, record = (document.get(section, {}) for section in _SECTIONS)
        return cls(
            _choices(types, (*TYPES, IGNORED)),
            {name_words(field): _groups(field, groups) for field, groups in synonyms.items()},
            _choices(record, tuple(grouped("record"))),
        )


def _choices(entries: Mapping[str, Any], known: tuple[str, ...]) -> dict[Name, str]:
    for field, choice in entries.items():
        if choice not in known:
            raise InputError("grade.bad_choice", field=field, choice=choice, known=", ".join(known))
    return {name_words(field): choice for field, choice in entries.items()}


def _groups(field: str, written: object) -> dict[str, str]:
    try:
        groups = msgspec.convert(written, dict[str, list[str] | str])
    except msgspec.ValidationError:
        raise InputError("grade.bad_synonyms", field=field) from None
    names: dict[str, str] = {}
    for name, others in groups.items():
        for spelling in (name, *([others] if isinstance(others, str) else others)):
            if names.setdefault(plain(spelling), name) != name:
                raise InputError("grade.repeated_synonym", field=field, spelling=spelling)
    return names
