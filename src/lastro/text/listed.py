"""The word lists of `extraction.toml`, and a text's words as those lists spell them."""

import re
from functools import cache
from typing import Any

from lastro.languages import LANGUAGES, table, words_of_all_languages
from lastro.text.folding import fold

# Anything but spaces and punctuation, as `\w` leaves out the vowel signs of many scripts.
_WORD = re.compile(r"[^\s\x00-/:-@\[-`{-\x7f§°•…]+")


def listed(key: str) -> frozenset[str]:
    """The entries of one list, in all languages."""
    return words_of_all_languages("extraction", key)


@cache
def grouped(key: str) -> dict[str, list[str]]:
    """A table of lists, with every language's words in each."""
    merged: dict[str, list[str]] = {}
    for language in LANGUAGES:
        lists: dict[str, Any] = table(language, "extraction").get(key, {})
        for name, members in lists.items():
            merged.setdefault(name, []).extend(members)
    return merged


def words_in(text: str) -> list[str]:
    """The text's words, folded and without punctuation."""
    return _WORD.findall(fold(text))


def plain(text: str) -> str:
    """The text's folded words, with one space between them."""
    return " ".join(words_in(text))


def without_fillers(text: str) -> str:
    """The folded words less fillers: "negou provimento" for "Negou o provimento"."""
    return " ".join(word for word in words_in(text) if word not in listed("fillers"))
