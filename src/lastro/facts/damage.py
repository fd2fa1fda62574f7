"""A word after a figure that was decoded wrongly, and may have been its scale or its unit."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from lastro.facts.scan import Scan
from lastro.languages import LANGUAGES, table, words_of_all_languages
from lastro.text.folding import fold
from lastro.text.patterns import any_of

_LETTER = "[A-Za-zÀ-ÖØ-öø-ÿ]"
_SIGNS = re.compile(
    "|".join(
        (
            r"[\ufffd\x80-\x84\x86-\x9f]",  # A byte that was lost, or that is no character.
            rf"[?\x1a]{_LETTER}(?![^=]*=)",  # A web address has "?id=7".
            rf"{_LETTER}[¡-©«¬¯±¶¸»¿÷×‚„†‡‰‹›ˆ˜√∫∂∑≈≠≤≥\u2500-\u259f]+{_LETTER}",
            r"[a-z][À-ÖØ-Þ][a-z]",
            # UTF-8 as Windows-1252, Mac Roman and code page 850 show it.
            r"[ÂÃ][\xa0-\xba\xbfƒ‡‚‰š•]|â[€‚]|[¬√][^\x00-\x7f]|‚[ÄÇ]|[├┬][^\s\u2500-\u257f]|Ô[Çé]",
        )
    )
)
_WORD = re.compile(r"[^\s,;.]+\xa0?")
_AROUND_A_LOST_LETTER = re.compile(r"([a-z]+)[^a-z]+([a-z]+)[^a-z]*")
_JUNK_FIRST = re.compile(r"(?:[?_]|[^\x00-\x7f“”‘’–—º°ª])+([a-z].*)")
# A shorter word is too like another when it lacks a letter.
_SHORTEST = 5


def end_of_damage(scan: Scan, figure_end: int, end: int) -> int | None:
    """Where the damage ends, if any word is damaged from a figure to the one after its unit."""
    following = _following().match(scan.text, end)
    stop = following.end() if following else end
    if stop == figure_end:
        return None
    start, last = scan.folded.span(figure_end, stop)
    return stop if has_damage(scan.folded.original[start : last + 1]) else None


def follows_a_damaged_sign(scan: Scan, start: int) -> bool:
    """Whether what is glued before a figure may be a damaged currency sign: "â‚¬5"."""
    if scan.text[start - 1 : start].isascii():
        return False
    at = scan.folded.position(start)
    return has_damage(scan.folded.original[max(at - 3, 0) : at])


def has_damage(text: str) -> bool:
    """Whether any of its words is damaged."""
    return any(map(_is_damaged, _WORD.findall(text)))


@lru_cache(maxsize=1 << 14)
def _is_damaged(word: str) -> bool:
    """It has signs of damage, or is a scale or a unit but for one vowel: "bilhäes", "bilhes"."""
    if _SIGNS.search(word):
        return True
    words, lower = _unit_spellings(), word.lower().rstrip('\xa0!?:)"”')
    if fold(lower) in words.intact:
        return False
    if lower in words.shortened:
        return True
    around = _AROUND_A_LOST_LETTER.fullmatch(lower)
    if around and around.groups() in words.around_a_vowel:
        return True
    # What is left of a no-break space.
    glued = _JUNK_FIRST.fullmatch(lower)
    return bool(glued and len(glued[1]) > 2 and fold(glued[1]) in words.scales)


class _UnitSpellings(NamedTuple):
    scales: set[str]
    # The scales and the units.
    intact: set[str]
    # What stands around each letter that may have had an accent, and each large scale without it.
    around_a_vowel: set[tuple[str, ...]]
    shortened: set[str]


@cache
def _unit_spellings() -> _UnitSpellings:
    tables = [table(language, "quantities") for language in LANGUAGES]
    sizes = {
        w: size for lists in tables for w, size in (lists["scales"] | lists["short_scales"]).items()
    }
    units = (
        lists[key].values() for lists in tables for key in ("currencies", "durations", "measures")
    )
    intact = {*sizes, *(word for kind in units for spellings in kind for word in spellings)}
    large = (word for word, size in sizes.items() if size >= 10**6 and len(word) > _SHORTEST)
    return _UnitSpellings(
        set(sizes),
        intact,
        {halves for word in intact for halves in _splits_at_a_vowel(word)},
        {"".join(halves) for word in large for halves in _splits_at_a_vowel(word)},
    )


def _splits_at_a_vowel(word: str) -> list[tuple[str, ...]]:
    if len(word) < _SHORTEST:
        return []
    return [(word[:at], word[at + 1 :]) for at in range(1, len(word) - 1) if word[at] in "aeiou"]


@cache
def _following() -> re.Pattern[str]:
    of = any_of(words_of_all_languages("quantities", "of"))
    return re.compile(rf"\)?\s{{0,3}}(?:{of}\s{{1,3}})?[^\s,;.]{{1,40}}")
