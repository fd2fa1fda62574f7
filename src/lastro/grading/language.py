"""Tell an answer's language, beyond the languages that Lastro reads in full."""

import re

from lastro.grading.lexicon import tables
from lastro.languages import LANGUAGES, table
from lastro.text.folding import fold
from lastro.text.language import detect_language
from lastro.text.scripts import LATIN

# The language that a model most often means by a script.
_BY_SCRIPT = {
    "Arabic": "ar", "Bengali": "bn", "Cyrillic": "ru", "Devanagari": "hi", "Greek": "el",
    "Han": "zh", "Hangul": "ko", "Hebrew": "he", "Kana": "ja", "Tamil": "ta", "Thai": "th",
}  # fmt: skip
# Capitalised words are left out: "Rio de Janeiro" is an English answer too.
_NAME = re.compile(r"(?<!\w)[A-ZÀ-Þ]\w*(?: (?:\w{1,3} ){0,2}[A-ZÀ-Þ]\w*)+|(?<=\w )[A-ZÀ-Þ]\w*")
_WORD = re.compile("[a-z]+")
_SAMPLE_LENGTH = 2000


def language_of(text: str, script: str) -> str | None:
    if script != LATIN:
        return _BY_SCRIPT.get(script)
    folded = fold(_NAME.sub(" ", text[:_SAMPLE_LENGTH]))
    found = _WORD.findall(folded)
    if len(found) < 2:
        return None
    language = detect_language(folded)
    known = table(language, "words")["function_words"] if language else ()
    best = max(1, sum(word in known for word in found))
    for other, own in tables().items():
        if other not in LANGUAGES:
            score = sum(word in own.get("common_words", ()) for word in found)
            if score > best:
                language, best = other, score
    return language
