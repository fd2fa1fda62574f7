"""The content words of a text, as stems, so that the forms of a word meet."""

import re
import threading
from functools import cache, lru_cache

import Stemmer

from lastro.languages import LANGUAGES, table, words_of_all_languages
from lastro.text.folding import fold

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:'t)?")
# Snowball's stemmers keep state between calls.
_LOCK = threading.Lock()


def words(text: str) -> list[str]:
    """The folded words and numbers of a text."""
    return _WORD.findall(fold(text))


def terms(text: str) -> list[str]:
    """The stems of a text's content words, in order."""
    return [term for word in words(text) if (term := _term(word))]


@cache
def _stemmers() -> list[tuple[dict[str, str], Stemmer.Stemmer]]:
    tables = (table(language, "words") for language in LANGUAGES)
    return [(own["plurals"], Stemmer.Stemmer(own["stemmer"], 0)) for own in tables]


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A folded word's stem. Every language's rules apply: a name or a terse label shows none."""
    for plurals, _ in _stemmers():
        ending = next((e for e in plurals if word.endswith(e) and len(word) > len(e) + 1), "")
        word = word.removesuffix(ending) + plurals.get(ending, "")
    with _LOCK:
        for _, stemmer in _stemmers():
            word = stemmer.stemWord(word)
    return word


@lru_cache(maxsize=1 << 16)
def _term(word: str) -> str:
    if word[0].isdigit():
        return word.replace(",", "").replace(".", "")
    is_empty = word.endswith("n't") or any(
        word in words_of_all_languages("words", key)
        for key in ("function_words", "light_words", "negations")
    )
    return "" if is_empty or len(word) < 2 else stem(word)
