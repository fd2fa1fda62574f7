"""The content words of a text, cut short so that the forms of a word meet."""

import re
from functools import cache, lru_cache

from lastro.languages import words_of_all_languages
from lastro.text.folding import fold
from lastro.text.patterns import any_of

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:'t)?")
_STEM_LENGTH = 5


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def terms(text: str) -> list[str]:
    return [term for word in words(text) if (term := _stem(word))]


@cache
def _ending() -> re.Pattern[str]:
    return re.compile(rf"(?<=...){any_of(words_of_all_languages('meaning', 'endings'))}$")


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if word[0].isdigit():
        return word.replace(",", "").replace(".", "")
    is_empty = (
        word in words_of_all_languages("words", "function_words")
        or word in words_of_all_languages("meaning", "light_words")
        or word in words_of_all_languages("words", "negations")
        or word.endswith("n't")
    )
    if is_empty or len(word) < 2:
        return ""
    return _ending().sub("", word.removesuffix("s") if len(word) > 3 else word)[:_STEM_LENGTH]
