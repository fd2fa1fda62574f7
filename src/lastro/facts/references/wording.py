"""What the readers of references share: tables of names, small patterns and the text itself."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from lastro.facts.vocabulary import vocabulary
from lastro.languages import table
from lastro.text.folding import Folded, fold
from lastro.text.patterns import GAP, any_of
from lastro.text.patterns import compiled as compiled

# References are Brazilian whatever the language of the sentence around them.
LANGUAGE = "pt"

# Wrapped and justified text has runs of spaces. Bounded and possessive, so that time is linear.
SPACE = r"\s{0,8}+"
WORD_START = r"(?<![a-z0-9])"
WORD_END = r"(?:(?<![a-z])|(?![a-z]))"
# "Instrução Normativa (IN) 3/2005"
ACRONYM = r"(?:\s\([a-z]{2,5}\))?"
# "nº" folds to "no". Also n., n°, n.º, nºs, núm., and English "No.".
NUMBER_SIGN = (
    rf"(?:(?:de\s{{1,4}})?(?:numeros?|number|num|nr|n\.?\s?[o°]s?|ns?)\s?\.?s?{SPACE}:?{SPACE})"
)
# Thousands have dots, and a line may break after one.
INTEGER = r"(?:\d{1,3}(?:\.\n?\d{3}){1,3}(?!\d)|\d{1,12}(?!\d))"
# A space parts the thousands of "art. 1 022", whose rest could be no number of its own.
SPACED_THOUSAND = r"[12] (?:0\d\d|\d{3}(?=,? d[oa] |/[a-z]))(?!\d|[.,]\d)"
# Between the numbers of a list.
NEXT_IN_LIST = rf"{SPACE}(?:[,;]{SPACE}(?:e\s)?|e\s|and\s){SPACE}{NUMBER_SIGN}?"
OF = r"(?:d[aoe]s?|of(?:\s{1,4}the)?)(?![a-z])"
# Incisos stop short of C, which keeps out "c/c" and "CC".
ROMAN = r"(?=[ivxl])(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?![a-z0-9])(?<=[ivxlc])"

_NOT_IN_A_NAME = re.compile(r"[\s.-]+")
_NOT_A_DIGIT = re.compile(r"\D+")
# What shows that a figure is a percentage, a decimal or a date.
_GOES_ON = re.compile(r"\s?%|,\d{1,2}(?![\d.o°])|/\d\d?/\d|\.\d\d?\.\d")


def words(name: str) -> dict[str, Any]:
    """One of the Portuguese tables, which hold the words of references."""
    return table(LANGUAGE, name)


def squeezed(phrase: str) -> str:
    """The phrase without its spaces, stops and hyphens."""
    return _NOT_IN_A_NAME.sub("", phrase)


def loosely(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases, with words glued or wrapped and stops left out."""
    trie = any_of(phrase.replace("-", " ") for phrase in phrases)
    return trie.replace(GAP, r"[\s-]{0,4}").replace(r"\.", r"\.?") + WORD_END


class Names:
    """A table from canonical spellings to their other names."""

    def __init__(self, names: Mapping[str, Iterable[str]]) -> None:
        self.phrases = {
            phrase: key for key, others in names.items() for phrase in (fold(key), *others)
        }
        self._keys = {squeezed(phrase): key for phrase, key in self.phrases.items()}
        self.pattern = loosely(self.phrases)

    def __getitem__(self, matched: str) -> str:
        return self._keys[squeezed(matched)]

    def get(self, matched: str) -> str | None:
        """The canonical spelling of a name that `pattern` matched, or None."""
        return self._keys.get(squeezed(matched))


class ReferenceText:
    """A folded text to read references in.

    It is `foreign` if it is not in Portuguese, and short abbreviations then need more proof.
    """

    __slots__ = ("_folded", "foreign", "text")

    def __init__(self, folded: Folded, *, foreign: bool) -> None:
        self._folded = folded
        self.text = folded.text
        self.foreign = foreign

    @property
    def is_lower_case(self) -> bool:
        """Whether the original has no capitals, so that their absence shows nothing."""
        return self._folded.original.islower()

    def place(self, start: int, end: int) -> tuple[str, int, int]:
        """A span's text, start and end in the original."""
        start, end = self._folded.span(start, end)
        return self._folded.original[start:end], start, end

    def written(self, start: int, end: int) -> str:
        """A span as the original has it."""
        return self.place(start, end)[0]

    def match(self, pattern: str, at: int) -> re.Match[str] | None:
        """A match that starts at `at`."""
        return compiled(pattern).match(self.text, at)

    def before(self, pattern: str, at: int, reach: int = 60) -> re.Match[str] | None:
        """A match that ends at `at`."""
        return compiled(rf"(?:{pattern})\Z").search(self.text, max(0, at - reach), at)

    def is_a_quantity(self, end: int, *, labelled: bool = False) -> bool:
        """Whether what follows the figure that ends here makes it a quantity or a date.

        After a sure label no word does: "Tema 779 segundo o qual", "Súmula 7 points to".
        """
        if _GOES_ON.match(self.text, end):
            return True
        if labelled:
            return False
        tail = vocabulary("en" if self.foreign else LANGUAGE).tail.match(self.text, end)
        return bool(tail and (len(tail["unit"] or "") > 2 or len(tail["scale"] or "") > 2))


def digits_of(number: str) -> str:
    """The digits of a number, without its separators."""
    return _NOT_A_DIGIT.sub("", number)


def dotted(number: int | str) -> str:
    """The number with a dot between thousands: "10.833"."""
    return f"{int(number):,}".replace(",", ".")


def cited_year(year: str) -> int:
    """The year in a reference, in full. Two digits stand for 1935 to 2034."""
    value = int(digits_of(year))
    return value if value > 99 else value + (2000 if value < 35 else 1900)


def looks_like_a_year(number: str) -> bool:
    """Whether it is four digits, from 1900 to 2099."""
    return len(number) == 4 and number.isdigit() and "1900" <= number <= "2099"
