"""Tell two spellings of a word from two words that look alike."""

import re
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz.distance import OSA

from lastro.grading.lexicon import contrasts, irregular_plurals, opposites, place_of, words
from lastro.text.terms import stem

# Ways of writing one sound, across romanisations and national spellings.
_SAME_SOUND = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("ae|oe(?=[a-z]{3})(?!v)", "e"),
        ("ph", "f"),
        ("^tch|tsch", "ch"),
        ("(?<=[tkdgbr])h", ""),
        ("^q(?!u)", "g"),
        ("ck|c(?![eihy])|q", "k"),
        ("y", "i"),
        ("z", "s"),
        ("w", "v"),
        ("ou", "u"),
        ("ur$", "or"),
        ("(?<=[aou])ie", "e"),
        ("(?<=[bt])re$", "er"),
        ("(?<=[eo])ff$", "v"),
        (r"(.)\1", r"\1"),
    )
]
_VOWEL = re.compile("[aeiouy]")
_VOWELS = frozenset("aeiouy")


@lru_cache(maxsize=50_000)
def sound_key(word: str) -> str:
    """Return a spelling that is the same for words that sound the same."""
    word = anyascii(word).lower()
    for pattern, sound in _SAME_SOUND:
        word = pattern.sub(sound, word)
    return word


def is_inflection(one: str, other: str) -> bool:
    """Return whether two words differ only in number or tense.

    A shared stem is not enough: "organ" and "organic", or "porto" and "porta", have one.
    """
    if min(len(one), len(other)) < 3 or one[:2] != other[:2]:
        return False
    for plain, inflected in ((one, other), (other, one)):
        if inflected.startswith(plain) and inflected[len(plain) :] in words("endings"):
            return True
        for singular, plural in irregular_plurals():
            root = plain.removesuffix(singular)
            if root != plain and len(root) > 2 and root + plural == inflected:
                return True
    has_an_ending = [word.endswith(tuple(words("endings"))) for word in (one, other)]
    return any(has_an_ending) and one[-1] != other[-1] and stem(one) == stem(other)


def is_respelling(one: str, other: str, *, in_a_longer_name: bool, common: bool = False) -> bool:
    """Return whether two words are spellings of one.

    Short words, first letters and endings are where near neighbours differ. Monet and Manet, Gambia
    and Zambia, nitrate and nitrite are each one letter apart. In a `common` word, as against a
    name, another vowel makes another word: deferido, diferido.
    """
    length = min(len(one), len(other))
    if length < 4 or abs(len(one) - len(other)) > 3:
        return False
    same_sound = sound_key(one) == sound_key(other) and (length > 4 or in_a_longer_name)
    silent_e = in_a_longer_name and one.removesuffix("e") == other.removesuffix("e")
    typo = _is_a_typo(one, other, in_a_longer_name) and not (common and _swaps_a_vowel(one, other))
    return (same_sound or silent_e or typo) and not _are_apart(one, other)


def _swaps_a_vowel(one: str, other: str) -> bool:
    return _VOWEL.sub("a", one) == _VOWEL.sub("a", other) and sorted(one) != sorted(other)


def _is_a_typo(one: str, other: str, in_a_longer_name: bool) -> bool:
    length = min(len(one), len(other))
    if length < (5 if in_a_longer_name else 7) or one[0] != other[0]:
        return False
    # Scripts that write no vowels are romanised with any: Muhammad, Mohammed.
    same_frame = len(one) == len(other) and _VOWEL.sub("a", one) == _VOWEL.sub("a", other)
    if in_a_longer_name and length > 7 and same_frame and one[-1] == other[-1]:
        return True
    if length > 7 and OSA.distance(one, other) > 1:
        one, other = sound_key(one), sound_key(other)
    if OSA.distance(one, other) != 1 or one[-1] != other[-1]:
        return False
    changed = [n for n in range(length) if one[n : n + 1] != other[n : n + 1]]
    if len(one) != len(other) or len(changed) > 1:
        return True
    at = changed[0] if changed else -1
    if not {one[at], other[at]} <= _VOWELS:
        return False
    return length > 5 if in_a_longer_name else length > 7 and 1 < at < length - 4


def _are_apart(one: str, other: str) -> bool:
    for first, second in ((one, other), (other, one)):
        if any(pattern.sub(rival, first) == second for pattern, rival in contrasts()):
            return True
    places = place_of(one), place_of(other)
    return (all(places) and places[0] != places[1]) or other in opposites().get(one, ())


def looks_alike(one: str, other: str) -> bool:
    """Return whether two words have most of their letters in common."""
    return OSA.normalized_similarity(one, other) >= 0.7
