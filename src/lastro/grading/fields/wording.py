"""The words around a field's value, and those of its name. They are in `extraction.toml`."""

import re
from functools import cache, lru_cache

from lastro.grading.fields.marks import GradedField, Member
from lastro.languages import LANGUAGES, table
from lastro.text.listed import grouped, listed, plain, without_fillers, words_in
from lastro.text.patterns import any_of

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_AFTER_A_REPLY = re.compile(r"[,;:(.–—]|\s-\s")
_LIST_MARK = re.compile(r"(?:[;|]|(?:\n[^\S\n]*|^)[-*•]\s)\s*")


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """Return a name's words: the same for "dataJulgamento" and "Data do julgamento"."""
    found = words_in(_CAMEL_HUMP.sub(" ", name))
    return tuple(word for word in found if word not in listed("name_links")) or tuple(found)


@lru_cache(maxsize=4096)
def types_named(name: str) -> tuple[str, ...]:
    """Return the types that a field's name suggests."""
    own = set(name_words(name.rpartition(".")[2]))
    return tuple(kind for kind, words in grouped("names").items() if not own.isdisjoint(words))


def language_of_names(names: list[str]) -> str | None:
    """Return the one language whose words name these fields, if there is one."""
    own = {word for name in names for word in name_words(name)}
    known = {
        language: own
        & {w for words in table(language, "extraction")["names"].values() for w in words}
        for language in LANGUAGES
    }
    shared = set.intersection(*known.values())
    found = [language for language, words in known.items() if words - shared]
    return found[0] if len(found) == 1 else None


def content_words(text: str, field: GradedField) -> list[str]:
    """Return the words of a text that are neither fillers nor a label for the field."""
    labels = {*name_words(field.name)}
    return [w for w in words_in(text) if w not in labels and w not in listed("fillers")]


def common_name(text: str) -> str | None:
    """Return the usual short name, or None: "CSLL" for its name in full."""
    return _common_names().get(without_fillers(text))


def common_names_in(text: str) -> list[str]:
    """Return the short names of all that a text names, in their order."""
    found = _any_common_name().findall(without_fillers(text))
    return list(dict.fromkeys(_common_names()[name] for name in found))


@cache
def _any_common_name() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of(_common_names())})\b")


@cache
def _common_names() -> dict[str, str]:
    return {
        without_fillers(spelling): name
        for name, others in grouped("common_names").items()
        for other in others
        for spelling in (name, other, f"{name} {other}", f"{other} {name}")
    }


def truth_of(text: str) -> bool | None:
    """Return True for a yes, False for a no, and None for anything else."""
    said = plain(text)
    return True if said in listed("yes") else False if said in listed("no") else None


def yes_or_no(text: str) -> tuple[bool | None, str]:
    """Return the yes or no that opens a text, and the rest of it: "Sim, em parte"."""
    first, rest = (*_AFTER_A_REPLY.split(text, maxsplit=1), "")[:2]
    truth = truth_of(first)
    return truth, text if truth is None else rest


def says_absent(text: str) -> bool:
    """Return whether a text is "N/A", "não consta", a dash or nothing."""
    return plain(text) in listed("absent") or not text.strip(" \t\r\n-–—_.?")


def says_absent_from(text: str, field: GradedField) -> bool:
    """Return whether a text only says that the source lacks the field: "Valor não consta"."""
    rest, found = _absences().subn(" ", plain(text))
    return found > 0 and listed("absent_from").issuperset(content_words(rest, field))


@cache
def _absences() -> re.Pattern[str]:
    phrases = (phrase for phrase in listed("absent") if len(phrase) > len("n a"))
    return re.compile(rf"\b(?:{any_of(phrases)})\b")


@cache
def _joints() -> re.Pattern[str]:
    links = any_of(listed("conjunctions") | listed("alternatives"))
    return re.compile(rf"(?:[,;|\n]\s*(?:(?:{links})\s)?|\s(?:{links}|\+)\s)\s*", re.IGNORECASE)


def items_of(text: str) -> list[str]:
    """Return a text cut at the marks that only a list has."""
    return [item for item in map(str.strip, _LIST_MARK.split(text.strip())) if item] or [text]


def pieces_of(text: str) -> list[str]:
    """Return a text cut wherever a list could be, which is also inside many a name."""
    parts = _joints().split(text.strip())
    pieces = (p for part in parts for p in ([part] if common_name(part) else part.split("/")))
    return [piece.strip() for piece in pieces if words_in(piece)] or [text]


def as_a_whole(text: str, _: GradedField) -> list[Member]:
    """Return one member, for a type that reads a list for itself."""
    return [Member(text)]


def as_items(text: str, _: GradedField) -> list[Member]:
    """Return a member for each item of a list."""
    return [Member(item) for item in items_of(text)]
