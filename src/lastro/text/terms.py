"""The content words of a text, as stems, so that the forms of a word meet."""

import re
import threading
from functools import cache, lru_cache

import Stemmer

from lastro.languages import LANGUAGES, table, words_of_all_languages
from lastro.text.folding import fold

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:'t)?")
# Between words that are run together, as in a JSON key or a header that lost its line breaks.
NAME_BREAK = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])")
# Snowball's stemmers keep state between calls.
_LOCK = threading.Lock()


def words(text: str) -> list[str]:
    """The folded words and numbers of a text."""
    return _WORD.findall(fold(text))


def terms(text: str) -> list[str]:
    """The stems of a text's content words, in order."""
    return list(filter(None, map(_term, words(text))))


@lru_cache(maxsize=1 << 16)
def terms_of_word(word: str) -> tuple[str, ...]:
    """The `terms` of one word, cached."""
    return tuple(terms(word))


@cache
def _stemmers() -> list[tuple[dict[str, str], dict[str, str], Stemmer.Stemmer]]:
    tables = (table(language, "words") for language in LANGUAGES)
    return [
        (rules["plurals"], rules["accents"], Stemmer.Stemmer(rules["stemmer"], 0))
        for rules in tables
    ]


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A folded word's stem. Every language's rules apply: a name or a terse label shows none."""
    for plurals, _, _ in _stemmers():
        word = _with_ending(word, plurals)
    with _LOCK:
        for _, accents, stemmer in _stemmers():
            word = stemmer.stemWord(_with_ending(word, accents))
    return word if word.isascii() else fold(word)


def _with_ending(word: str, endings: dict[str, str]) -> str:
    ending = next((e for e in endings if word.endswith(e) and len(word) > len(e) + 1), "")
    return word.removesuffix(ending) + endings.get(ending, "")


@lru_cache(maxsize=1 << 16)
def _term(word: str) -> str:
    if word[0].isdigit():
        return word.replace(",", "").replace(".", "")
    is_empty = word.endswith("n't") or any(
        word in words_of_all_languages("words", key)
        for key in ("function_words", "light_words", "negations")
    )
    return "" if is_empty or len(word) < 2 else stem(word)
