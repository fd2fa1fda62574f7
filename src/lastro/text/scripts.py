"""Tell which script a text is written in."""

import unicodedata
from collections import Counter
from functools import cache

LATIN = "Latin"
# The script of a text with no letters, such as "42".
COMMON = "Common"

_NAMES = {
    "CJK": "Han",
    "IDEOGRAPHIC": "Han",
    "HIRAGANA": "Kana",
    "KATAKANA": "Kana",
    "EXTENDED": "Arabic",
    "FEMININE": LATIN,
    "MASCULINE": LATIN,
}
_NO_SCRIPT = frozenset({"COMBINING", "DIGIT", "MODIFIER", "VARIATION", "MICRO", ""})
# One of these characters says about as much as this many letters.
_WEIGHTS = {"Han": 3, "Kana": 2, "Hangul": 2}


@cache
def script_of_character(character: str) -> str:
    """The name of a character's script, such as "Latin". COMMON if it has none."""
    if unicodedata.category(character)[0] not in "LM" and not character.isdecimal():
        return COMMON
    plain = unicodedata.normalize("NFKC", character)[0]
    first = unicodedata.name(plain, "").replace("-", " ").partition(" ")[0]
    return COMMON if first in _NO_SCRIPT else _NAMES.get(first, first.title())


def script_of(text: str) -> str:
    """The script that most of a text is in. Han beside kana is Japanese, and counts as Kana."""
    if text.isascii():
        return LATIN if any(map(str.isalpha, text)) else COMMON
    sizes: Counter[str] = Counter()
    for character, count in Counter(text).items():
        script = script_of_character(character)
        sizes[script] += count * _WEIGHTS.get(script, 1)
    del sizes[COMMON]
    if "Kana" in sizes:
        sizes["Kana"] += sizes.pop("Han", 0)
    return max(sizes, key=sizes.__getitem__, default=COMMON)
