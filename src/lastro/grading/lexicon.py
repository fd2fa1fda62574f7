"""The words of every language that has an `answers.toml`, merged: an answer may mix languages."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from lastro import languages
from lastro.languages import table, words_of_all_languages
from lastro.text.folding import fold
from lastro.text.patterns import any_of


@cache
def tables(name: str = "answers") -> dict[str, dict[str, Any]]:
    """Return a table of each language that has it, by the language's code."""
    paths = sorted(Path(languages.__file__).parent.glob(f"*/{name}.toml"))
    return {path.parent.name: table(path.parent.name, name) for path in paths}


@cache
def words(key: str) -> frozenset[str]:
    """Return a list's words, folded. The lists of negations start from the core's."""
    if key == "denials":
        return words("denials_before") - words("denials_of_a_noun")
    listed = frozenset(fold(word) for own in tables().values() for word in own.get(key, ()))
    if key not in ("negations", "denials_before"):
        return listed
    # The "n't" of "isn't" is the token "t".
    return listed | {
        word.removeprefix("n'") for word in words_of_all_languages("words", "negations")
    }


@cache
def phrases(key: str) -> frozenset[tuple[str, ...]]:
    """Return a list's phrases, each as its words."""
    return frozenset(tuple(phrase.split()) for phrase in words(key))


@cache
def phrase_pattern(key: str) -> re.Pattern[str]:
    """Return a pattern for any of a list's phrases, as whole words of a folded text."""
    return re.compile(rf"(?<!\w)(?:{any_of(words(key))})(?!\w)")


def says(folded: str, *keys: str) -> bool:
    """Return whether a folded text has a phrase of any of the lists."""
    return any(phrase_pattern(key).search(folded) for key in keys)


@cache
def irregular_plurals() -> tuple[tuple[str, str], ...]:
    """Return the endings, singular and plural, that the stemmer does not bring together."""
    pairs = (pair for own in tables().values() for pair in own.get("irregular_plurals", ()))
    return tuple((singular, plural) for singular, plural in pairs)


@cache
def values(key: str) -> dict[str, int]:
    """Return the number that each word of a table stands for."""
    return {fold(word): n for own in tables().values() for word, n in own.get(key, {}).items()}


@cache
def standard_words() -> dict[str, str]:
    """Return each word's standard form: "jr" for "jnr", and "river" for नदी."""
    groups = (group for own in tables().values() for group in own.get("same_word", {}).items())
    return {fold(word): standard for standard, others in groups for word in others}


@cache
def short_names() -> frozenset[frozenset[str]]:
    """Return the pairs of a given name and a short form of it."""
    groups = (group for own in tables().values() for group in own.get("short_names", {}).items())
    return frozenset(frozenset((name, short)) for name, shorts in groups for short in shorts)


@cache
def contrasts() -> tuple[tuple[re.Pattern[str], str], ...]:
    """Return each pattern with what, in its place, makes another word: nitrate, nitrite."""
    pairs = (pair for own in tables().values() for pair in own.get("contrasts", ()))
    return tuple((re.compile(pattern), rival) for pattern, rival in pairs)


@cache
def opposites() -> dict[str, frozenset[str]]:
    """Return the words that each word excludes."""
    found: dict[str, frozenset[str]] = {}
    for group in (group for own in tables().values() for group in own.get("opposites", ())):
        for word in group:
            found[word] = found.get(word, frozenset()) | (frozenset(group) - {word})
    return found


@cache
def place_names() -> dict[str, dict[str, str]]:
    """Return each place's names, with the language of each."""
    names: dict[str, dict[str, str]] = {}
    for language, places in tables("places").items():
        for place, own in places.items():
            for name in own:
                names.setdefault(place, {}).setdefault(name, language)
    return names


@cache
def _places() -> dict[str, str]:
    return {_place_key(name): place for place, names in place_names().items() for name in names}


def _place_key(name: str) -> str:
    parts = fold(name).replace("-", " ").replace(".", "").split()
    return " ".join(part for part in parts if part not in words("fillers"))


def place_of(name: str) -> str | None:
    """Return the place that a name stands for, or None."""
    return _places().get(_place_key(name))
