"""Tell whether a word in another script is a Latin-script name written by ear.

Both words become sounds. A Latin letter may stand for several, or for none, and each script
confuses its own pairs, so the two are aligned by an edit distance that charges little for those
and much for any other consonant. `C`, `S` and `J` are the first sounds of chin, shin and gin.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from anyascii import anyascii

from lastro.grading.lexicon import words


class _Sound(NamedTuple):
    # Any one of these.
    options: str
    # The cost of its having no counterpart.
    silence: float


class _Habits(NamedTuple):
    """How a script writes foreign names."""

    # Rewrites of its letters, and then of their romanisation.
    letters: dict[str, str]
    digraphs: dict[str, str]
    confused: str
    # The cost of a vowel that the script leaves out, and of one that it adds.
    dropped_vowel: float = 0.3
    added_vowel: float = 0.3
    drops_r: bool = False


_VOWELS = "aeiou"
# The vowel that an Indic consonant carries when none is written.
_INHERENT = "@"
_DIGRAPHS = {"shch": "S", "tch": "C", "ch": "C", "sh": "S", "dzh": "J", "zh": "J", "j": "J",
             "kh": "h", "ph": "f", "th": "t", "gh": "g", "dh": "d", "bh": "b", "q": "k", "c": "k",
             "x": "ks"}  # fmt: skip
_DEVANAGARI = {"ज़": "z", "ड़": "r", "च": "ch", "छ": "ch", "श": "sh", "ष": "sh", "ख": "k",
               "झ": "j", "ं": "N", "ँ": "N", "ै": "E", "ौ": "o", "ृ": "ri", "़": ""}  # fmt: skip
_HABITS = {
    "Devanagari": _Habits(_DEVANAGARI, {}, "Jz Js ae"),
    "Cyrillic": _Habits({"ц": "ts", "э": "e", "ав": "aw", "ия": "ia"}, {"dz": "z"},
    "gh", 0.35, 0.4),
    "Greek": _Habits(
        {"ου": "u", "αυ": "aw", "ευ": "ew", "μπ": "MB",
         "ντ": "MD", "γκ": "MG", "τζ": "j", "χ": "h"},
        {"ai": "e", "oi": "i", "ei": "i"}, "vb sS sC vu",
    ),
    "Arabic": _Habits(
        {"ا": "a", "أ": "A", "إ": "i", "آ": "a", "ة": "a", "ى": "a", "ع": "A",
         "ئ": "i", "تش": "ch"},
        {}, "bp fv Jg kg SC", 0.08, 0.25,
    ),
    "Hebrew": _Habits(
        {"ג'": "j", "ז'": "j", "צ'": "ch", "ץ'": "ch", "וו": "v", "ו": "w", "א": "A", "ע": "A",
         "ה": "H", "ב": "b", "פ": "p", "כ": "k", "ח": "h", "צ": "ts", "ץ": "ts", "ש": "sh"},
        {}, "bv pf sS kh", 0.08, 0.25,
    ),
    "Kana": _Habits(
        {"ティ": "ti", "ディ": "di", "フ": "fu", "ー": "", "ッ": "", "ン": "N"},
        {}, "lr bv hf sS Jz tC", 0.25, 0.1, True,
    ),
    "Hangul": _Habits(
        {}, {"eu": "u", "eo": "A", "ae": "E", "ng": "n"}, "lr pf bv Jz sS kg", 0.25, 0.12, True,
    ),
    "Han": _Habits(
        {}, {"ng": "n", "x": "S", "q": "C", "c": "ts", "er": "r"},
        "lr bp dt gk sS Jg Jk Ck Sh Jz sz", 0.2, 0.15, True,
    ),
    "Thai": _Habits({}, {"kh": "k", "ph": "p"}, "kg CJ CS sz bp dt", 0.15, 0.2, True),
}  # fmt: skip
_PLAIN_HABITS = _Habits({}, {}, "")
_NEAR = {
    frozenset(pair)
    for pair in ["bp", "dt", "gk", "fv", "sz", "sS", "CS", "CJ", "JS", "mn", "Jz", "bv"]
}
_NEAR_VOWELS = {frozenset(pair) for pair in ("ei", "ou", "ae")}
# What a romanised letter may stand for, where that is more than itself.
_HEARD = {
    "y": _Sound("yie", 0.15), "w": _Sound("vuo", 0.25), "h": _Sound("h", 0.5),
    "N": _Sound("nm", 0.6), "E": _Sound("aei", 0.3), "A": _Sound(_VOWELS, 0.05),
    "H": _Sound("hae", 0.1), "B": _Sound("bp", 1), "D": _Sound("dt", 1), "G": _Sound("gk", 1),
    "M": _Sound("mn", 0),
    _INHERENT: _Sound("aeuo", 0),
}  # fmt: skip
# What Latin letters may stand for, in English or in the languages that names come from.
_SPELLINGS = (
    ("tsch|tch|cz", "C", 1), ("sch", "Ss", 1), ("sh", "S", 1), ("sz", "Ss", 1), ("zh|dj", "Jz", 1),
    ("ch", "CkSh", 1), ("ph", "fp", 1), ("th", "tsdfz", 1), ("kh", "kh", 1), ("gh", "gf", 0.1),
    ("ck|q", "k", 1), ("(?:ss?|t|c)i(?=[aou][nls])", "SsJtC", 1), ("dg(?=e)", "J", 1),
    ("c(?=[eiy])", "sCkS", 0.8), ("c$", "kCs", 0.6), ("c", "ks", 1), ("g(?=[eiy])", "gJh", 1),
    ("(?<=n)g|g(?=n)", "g", 0.2), ("j", "Jyihz", 0.7), ("t(?=ur)", "tC", 1),
    ("^k(?=n)|^p(?=s)", "kp", 0.1),
    ("(?<=[aeiou])s$", "sz", 0.45), ("(?<=[aeiour])t$", "t", 0.6), ("t(?=z)", "t", 0.2),
    ("s", "szS", 1), ("z", "zs", 1),
    ("(?<=[aeiou])w", "vuo", 0.1), ("w", "vuo", 0.4), ("^h", "h", 0.5), ("h", "h", 0.1),
    ("(?<=[aou])l(?=[kmn])", "l", 0.4), ("y", "yia", 0.15), ("(?<=..)e(?=[sd]?$)", "ei", 0.05),
    ("ee|ea(?!$)|ie", "ie", 0), ("oo|ou", "uoa", 0), ("au", "oa", 0), ("e", "ei", 0),
    ("u", "ua", 0),
    ("(?<=[aeo])i", "iy", 0.1), ("i", "iy", 0), ("a(?=.[aeiy])", "ae", 0),
)  # fmt: skip
_SPELLING = re.compile("|".join(f"({pattern})" for pattern, _, _ in _SPELLINGS) + "|[a-z]")
_DOUBLED = re.compile(r"([^aeiou@])\1")
_BARE_CONSONANT = re.compile("([\u0915-\u0939]\u093c?)(?![\u093c\u093e-\u094d]|$)")
# Kana spells "fa" and "va" as "fu" and "vu" with a small vowel.
_SMALL_VOWEL = re.compile("(?<=[fv])u(?=[aeio])")
_LONGEST = 40


@cache
def _rewriter(script: str) -> tuple[re.Pattern[str], re.Pattern[str], dict[str, str]]:
    habits = _HABITS.get(script, _PLAIN_HABITS)
    digraphs = _DIGRAPHS | habits.digraphs
    letters = "|".join(sorted(habits.letters, key=len, reverse=True)) or "(?!)"
    pairs = "|".join(sorted(digraphs, key=len, reverse=True))
    return re.compile(f"({letters})|(.)"), re.compile(pairs), digraphs


@lru_cache(maxsize=20_000)
def _phonemes_of_script(word: str, script: str) -> tuple[_Sound, ...]:
    habits = _HABITS.get(script, _PLAIN_HABITS)
    letters, pairs, digraphs = _rewriter(script)
    word = _BARE_CONSONANT.sub(rf"\1{_INHERENT}", word)
    if script == "Kana":
        word = re.sub("[キシチニヒミリギジビピ][ャュョェ]", lambda f: _yoon(f[0]), word)
    roman = letters.sub(lambda f: habits.letters[f[1]] if f[1] else anyascii(f[2]).lower(), word)
    roman = pairs.sub(lambda found: digraphs[found[0]], re.sub("[^A-Za-z@]", "", roman))
    if script == "Kana":
        roman = _SMALL_VOWEL.sub("", roman)
    roman = _DOUBLED.sub(r"\1", roman)
    sounds = []
    for at, letter in enumerate(roman):
        silence = 1.0
        if letter in _VOWELS:
            # A vowel beside another is half of a diphthong; one at the end makes another name.
            glides = at > 0 and roman[at - 1] in _VOWELS
            ends = at == len(roman) - 1 and not habits.drops_r
            silence = (
                0.5 if ends else min(0.15, habits.added_vowel) if glides else habits.added_vowel
            )
        elif letter == "t" and roman[at + 1 : at + 2] == "s":
            silence = 0.15
        sounds.append(_HEARD.get(letter) or _Sound(letter, silence))
    return tuple(sounds)


def _yoon(pair: str) -> str:
    """A kana and the small one after it are one syllable: シャ is "sha", not "shiya"."""
    consonant, vowel = anyascii(pair[0]).lower()[:-1], anyascii(pair[1]).lower()[-1]
    return consonant + ("" if consonant in ("sh", "ch", "j") else "y") + vowel


@lru_cache(maxsize=20_000)
def _phonemes_of_latin(word: str, script: str) -> tuple[_Sound, ...]:
    habits = _HABITS.get(script, _PLAIN_HABITS)
    word = _DOUBLED.sub(r"\1", re.sub("^x", "z", anyascii(word).lower()).replace("x", "ks"))
    sounds = []
    for found in _SPELLING.finditer(word):
        options, silence = found[0], 0.0 if found[0] in _VOWELS else 1.0
        if found.lastindex:
            _, options, silence = _SPELLINGS[found.lastindex - 1]
        if options == "r" and word[found.end() : found.end() + 1] not in tuple(_VOWELS):
            silence = 0.15 if habits.drops_r else 1
        sounds.append(_Sound(options, silence or habits.dropped_vowel))
    return tuple(sounds)


@cache
def _substitution(spelled: str, heard: str, script: str) -> float:
    if not set(spelled).isdisjoint(heard):
        return 0
    pairs = {frozenset((one, other)) for one in spelled for other in heard}
    if not pairs.isdisjoint(map(frozenset, _HABITS.get(script, _PLAIN_HABITS).confused.split())):
        return 0.1
    if any(pair <= set(_VOWELS) for pair in pairs):
        return 0.35 if pairs.isdisjoint(_NEAR_VOWELS) else 0.2
    return 1.2 if pairs.isdisjoint(_NEAR) else 0.55


def _distance(spelled: tuple[_Sound, ...], heard: tuple[_Sound, ...], script: str) -> float:
    row = [0.0]
    for sound in heard:
        row.append(row[-1] + sound.silence)
    for letter in spelled:
        above, row = row, [row[0] + letter.silence]
        for at, sound in enumerate(heard):
            same = above[at] + _substitution(letter.options, sound.options, script)
            row.append(min(same, above[at + 1] + letter.silence, row[at] + sound.silence))
    return row[-1]


@lru_cache(maxsize=50_000)
def phonetic_distance(latin: str, other: str, script: str) -> float:
    """Return how far two words sound apart, where one name's forms are usually within 1."""
    if max(len(latin), len(other)) > _LONGEST:
        return float("inf")
    spelled = _phonemes_of_latin(latin, script)
    distance = _distance(spelled, _phonemes_of_script(other, script), script)
    for affix in words("affixes"):
        bare = other.removeprefix(affix[:-1]) if affix[-1] == "-" else other.removesuffix(affix[1:])
        if bare and bare != other:
            distance = min(
                distance, 0.2 + _distance(spelled, _phonemes_of_script(bare, script), script)
            )
    return distance / min(0.14 * max(len(spelled), 2), 0.6 + 0.05 * len(spelled))
