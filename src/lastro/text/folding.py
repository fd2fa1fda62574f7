"""Remove differences of form from a text, and keep the way back to its offsets."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence

from lastro.text.escapes import find_escapes

_PLAIN_MARKS = {
    **dict.fromkeys("‘’‚‛′´", "'"),
    **dict.fromkeys("“”„‟«»″", '"'),
    # CARF's PDFs use the soft hyphen as their visible one.
    **dict.fromkeys("‐‑‒–—―−\u00ad", "-"),
    **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
    "*": "",  # Markdown emphasis, which may fall between a number and its scale
}
_ACCENTS = re.compile("[\u0300-\u036f]")
_LINE_BREAK_HYPHEN = re.compile(r"-(?<=[a-z]-)[ \t]*\r?\n\s*(?=[a-z])")
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")
_MAY_CHANGE_LENGTH = re.compile(r"[^\x00-\x29\x2b-\x7f]")

_ONLY_LETTERS = bytes(code if "a" <= chr(code) <= "z" else ord(" ") for code in range(256))


class _Characters(dict[int, str]):
    """A `str.translate` table that fills itself in."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in _PLAIN_MARKS:
            folded = _PLAIN_MARKS[character]
        elif character.isdecimal():
            folded = str(int(character))
        elif unicodedata.category(character) == "No":
            folded = character  # a footnote's ² must not join the number before it
        else:
            bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", character.casefold()))
            folded = unicodedata.normalize("NFC", bare).lower()
        self[code] = folded
        return folded


_CHARACTERS = _Characters()


class _Shifts:
    """The places where a rewrite changed a text's length."""

    def __init__(self) -> None:
        self._new = [0]
        self._old = [0]
        self._pinned = [False]

    def replace(self, start: int, end: int, length: int) -> None:
        new_start = self._new[-1] + start - self._old[-1]
        self._new += new_start, new_start + length
        self._old += start, end
        self._pinned += True, False

    def back(self, position: int) -> int:
        index = bisect_right(self._new, position) - 1
        return self._old[index] + (0 if self._pinned[index] else position - self._new[index])

    def back_from_an_end(self, end: int) -> int:
        index = bisect_right(self._new, end - 1) - 1
        if self._pinned[index]:
            return self._old[index + 1]
        return self._old[index] + end - self._new[index]


class Folded:
    """`text` is `original` in lower case, with plain marks and digits, and no accent or escape."""

    __slots__ = ("_rewrites", "original", "text")

    def __init__(self, original: str) -> None:
        self.original = original
        self._rewrites: list[_Shifts] = []
        shown = original if original.isalpha() else self._unescaped()
        if shown.isascii() and "*" not in shown:
            self.text = shown.lower()
        else:
            self.text = shown.translate(_CHARACTERS)
            self._note_changes_of_length(shown)
        if "\n" in shown:
            self._join_broken_words()

    def _unescaped(self) -> str:
        if not (escapes := find_escapes(self.original)):
            return self.original
        shifts, kept, at = _Shifts(), list[str](), 0
        for start, end, shown in escapes:
            shifts.replace(start, end, len(shown))
            kept += self.original[at:start], shown
            at = end
        self._rewrites.append(shifts)
        return "".join(kept) + self.original[at:]

    def _note_changes_of_length(self, shown: str) -> None:
        uneven = {c for c in set(shown) if len(_CHARACTERS[ord(c)]) != 1}
        if uneven:
            shifts = _Shifts()
            for found in _MAY_CHANGE_LENGTH.finditer(shown):
                if found[0] in uneven:
                    shifts.replace(*found.span(), len(_CHARACTERS[ord(found[0])]))
            self._rewrites.insert(0, shifts)

    def _join_broken_words(self) -> None:
        shifts, kept, at = _Shifts(), [], 0
        for found in _LINE_BREAK_HYPHEN.finditer(self.text):
            before, after = (
                self.original[self.position(p)] for p in (found.start() - 1, found.end())
            )
            if before.isupper() or not after.isupper():  # "so-", then a new speaker, is no word
                shifts.replace(*found.span(), 0)
                kept.append(self.text[at : found.start()])
                at = found.end()
        if kept:
            self.text = "".join(kept) + self.text[at:]
            self._rewrites.insert(0, shifts)

    @property
    def is_shifted(self) -> bool:
        """Whether any character stands at another position than in the original."""
        return bool(self._rewrites)

    def position(self, position: int) -> int:
        """Where a character of the folded text stands in the original."""
        for shifts in self._rewrites:
            position = shifts.back(position)
        return position

    def positions(self, positions: Sequence[int]) -> Sequence[int]:
        """Where each of these characters of the folded text stands in the original."""
        return list(map(self.position, positions)) if self._rewrites else positions

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a non-empty span of the folded text stands in the original."""
        if not self._rewrites:
            return start, end
        for shifts in self._rewrites:
            end = shifts.back_from_an_end(end)
        while _ACCENTS.match(self.original, end):
            end += 1
        return self.position(start), end


def fold(text: str) -> str:
    """The text in lower case, with plain marks and digits, and no accent or escape."""
    return Folded(text).text


def encodable(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which JSON can spell and UTF-8 cannot."""
    try:
        if not text.isascii():
            text.encode()
    except UnicodeEncodeError:
        return _HALF_A_PAIR.sub("\ufffd", text)
    return text


def latin_words(folded: str) -> list[str]:
    """The runs of a to z, found in a third of the time that a pattern takes."""
    return folded.encode("ascii", "replace").translate(_ONLY_LETTERS).decode().split()
