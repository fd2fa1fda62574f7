"""Tell an answer's language, beyond the languages that Lastro reads in full."""

import re
from collections.abc import Sequence
from functools import cache

from lastro.grading.lexicon import tables
from lastro.grading.tokens import AnswerToken
from lastro.languages import table
from lastro.text.folding import fold
from lastro.text.language import detect_language
from lastro.text.scripts import LATIN

# The language that a model most often means by a script.
_BY_SCRIPT = {
    "Arabic": "ar", "Bengali": "bn", "Cyrillic": "ru", "Devanagari": "hi", "Greek": "el",
    "Han": "zh", "Hangul": "ko", "Hebrew": "he", "Kana": "ja", "Tamil": "ta", "Thai": "th",
}  # fmt: skip
# Capitalised words are left out: "Rio de Janeiro" is an English answer too.
_NAME = re.compile(
    r"(?<!\w)[A-ZÀ-Þ]\w+(?: (?:d[aeo]s?|of|of the|del?) [A-ZÀ-Þ]\w*)+"
    r"|(?<=\w )[A-ZÀ-Þ]\w*|^[A-ZÀ-Þ]\w*[^\W\da-z]\w*(?= [A-ZÀ-Þ]|\W*$)"
)
_WORD = re.compile("[a-z]+")
_SAMPLE_LENGTH = 2000


def language_of(text: str, script: str) -> str | None:
    """Return a text's language, or None if it is too short to tell."""
    if script != LATIN:
        return _BY_SCRIPT.get(script)
    sample = _NAME.sub(" ", text[:_SAMPLE_LENGTH])
    folded = fold(sample)
    found = _WORD.findall(folded)
    language = detect_language(folded) if len(found) > 1 else None
    known = table(language, "words")["function_words"] if language else ()
    best = max(1, sum(word in known for word in found))
    for other, own in tables().items():
        score = sum(word in own.get("common_words", ()) for word in found)
        if score > best:
            language, best = other, score
        elif not language and any(mark in sample for mark in own.get("marks", ())):
            language = other
    return language


def language_of_a_term(tokens: Sequence[AnswerToken]) -> str | None:
    """Return the language of a word or two, by everyday words or by spelling; or None."""
    if len(tokens) > 1 and all(token.capital for token in tokens):
        return None  # a name: Mae West
    found = {
        language
        for token in tokens
        for language, (everyday, spelling) in _vocabularies().items()
        if token.word in everyday
        or token.word.removesuffix("s") in everyday
        or (token.written.islower() and spelling.search(token.written))
    }
    return found.pop() if len(found) == 1 else None


@cache
def _vocabularies() -> dict[str, tuple[frozenset[str], re.Pattern[str]]]:
    return {
        language: (frozenset(own["everyday"].split()), re.compile("|".join(own["spellings"])))
        for language, own in tables("vocabulary").items()
    }
