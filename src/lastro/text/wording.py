"""The words of a text with all form taken out, for telling whether two texts say the same."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, compress, count, pairwise, starmap
from operator import not_

from lastro._cached import cached
from lastro.languages import words_of_all_languages
from lastro.text.folding import Folded
from lastro.text.page_counters import without_page_counters
from lastro.text.patterns import any_of
from lastro.text.sentences import MARKER
from lastro.text.superscripts import AFTER_A_LENGTH, AFTER_TEN, EXPONENT, RAISED_DIGITS

_LETTER = r"[^\x00-\x60\x7b-\xbf×÷\u2000-\u2bff\u3000-\u303f\s]"
_WORD = re.compile(
    # The first two tests only save time: most places are spaces, and most words are plain.
    r"(?! )([a-z]++(?=[ ,.])"
    rf"|{_LETTER}+(?:'(?!s\b)[a-z]+)*"
    r"|(?:(?<![^\s$(])\.)?\d+(?:[.,]\d+)*"
    # Punctuation is form, but these change a figure: its unit, its bound or its sign.
    # "Não, é devida" is not "Não é devida", nor "No, cuts are planned" "No cuts are planned".
    r"|(?<=\bnao),|(?<=\bno),"
    r"|[%$€£¥₹§<>≤≥+±½¼¾▲▼△▽↑↓↗↘⬆⬇✓✔✗✘]"
    rf"|(?=[−{RAISED_DIGITS}])(?:{AFTER_TEN}{EXPONENT}|{AFTER_A_LENGTH}[²³])"
    r"|(?<![\w)%-])(?<![\d%] )-(?=[a-z]{0,2}\$|\d)"
    r"|\((?=\s?(?:[a-z]{0,2}\$|\d)))"
)
# Three dots count anywhere, two only in brackets.
_ELISION = re.compile(r"[\[(]\s*(?:\.{2,}|omissis)\s*[\])]|\.(?: ?\.){2,}|\bomissis\b")
_PAGE_POINTER = r"\((?:pp?|pag|page)\.? ?\d{1,4}(?:-\d{1,4})?\)(?=[.\s]{0,9}$)"
# Markdown's mark at the start of each quoted line.
_BLOCK_MARK = r"(?<![^\n])[ \t]{0,3}>[> ]*"
_OPENS_A_NOTE = ("[", "(", "<", ">", "omissis")
# A note with no brackets starts this near the end, at most.
_BARE_NOTE_REACH = 48


@cache
def _notes() -> re.Pattern[str]:
    notes = words_of_all_languages("words", "quoter_notes")
    # At a quote's very end, a note of some length needs no brackets.
    bare = any_of(note for note in notes if len(note) > 3)
    return re.compile(
        rf"[\[(<]\s*{any_of(notes)}[.!]?\s*[\])>]|{MARKER}|{_PAGE_POINTER}|{_BLOCK_MARK}|\(?\bomissis\b|\b{bare}(?=[.)\s]{{0,9}}$)"
    )


def _without_notes(text: str) -> str:
    start = 0 if any(map(text.__contains__, _OPENS_A_NOTE)) else len(text) - _BARE_NOTE_REACH
    if start > 0 and not _notes().search(text, start):
        return text
    return _notes().sub(lambda note: " " * len(note[0]), text)


class Wording:
    """`joined` is the words run together, so that spacing cannot matter. Words count from 0."""

    def __init__(self, folded: Folded) -> None:
        self.folded = folded
        text = _without_notes(without_page_counters(folded).replace("°", "o"))
        parts = _WORD.split(text)
        self.words = parts[1::2]
        # Arrays take a tenth of the memory of lists, and the garbage collector skips them.
        self._edges = array("I", list(accumulate(map(len, parts))))
        # The punctuation and spacing before each word, and after the last one.
        self.gaps = parts[::2]
        if text != folded.text:
            bounds = zip([0, *self._edges[1::2]], self._edges[::2], strict=True)
            self.gaps = [folded.text[start:end] for start, end in bounds]
        linked = self.words[:]
        for index in compress(count(), map(not_, map(str.isalpha, linked))):
            word = linked[index]
            if index and word[0].isdecimal() and linked[index - 1][-1].isdecimal():
                gap = parts[2 * index]  # "1 5" is not "15"
                linked[index] = next((mark for mark in ".,/" if mark in gap), "_") + word
        self.joined = "".join(linked)
        self._ends = array("I", list(accumulate(map(len, linked))))

    def __len__(self) -> int:
        return len(self.words)

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Where the words from `first` up to, but not including, `last` stand in the original."""
        if first >= last:
            at = self.span(first - 1, first)[1] if first else 0
            return at, at
        return self.folded.span(self._edges[2 * first], self._edges[2 * last - 1])

    def written(self, first: int, last: int) -> list[str]:
        """Each word from `first` up to, but not including, `last`, as the original spells it."""
        folded, edges = self.folded, self._edges[2 * first : 2 * last]
        spans: Iterable[tuple[int, int]] = zip(edges[::2], edges[1::2], strict=True)
        spans = starmap(folded.span, spans) if folded.is_shifted else spans
        return [folded.original[start:end] for start, end in spans]

    def word_at(self, position: int) -> int:
        """The first word that starts at or after a position in the original."""
        return bisect_left(self._starts, position)

    @cached
    def _starts(self) -> Sequence[int]:
        return self.folded.positions(self._edges[0:-1:2])

    def gap_before(self, index: int) -> str:
        """The punctuation and spacing before a word."""
        return self.gaps[index]

    def run(self, first: int, last: int) -> str:
        """The part of `joined` that some words make up."""
        if first >= last:
            return ""
        return self.joined[self._ends[first] - len(self.words[first]) : self._ends[last - 1]]

    def pieces(self) -> list[tuple[int, int]]:
        """The runs of words between marked elisions."""
        text = self.folded.text
        if self.words and ".." not in text and ". ." not in text and "omissis" not in text:
            return [(0, len(self.words))]
        starts = self._edges[0:-1:2]
        cuts = {bisect_left(starts, mark.end()) for mark in _ELISION.finditer(text)}
        return list(pairwise(sorted({0, *cuts, len(self)})))

    def occurrences(self, run: str, after: int = 0) -> Iterator[tuple[int, int]]:
        """Each place, from word `after` on, where a run is made of whole words."""
        at = self._ends[after - 1] if after else 0
        while (at := self.joined.find(run, at)) >= 0:
            first, last = bisect_left(self._ends, at + 1), bisect_left(self._ends, at + len(run))
            whole = self._ends[first] - len(self.words[first]) == at
            if whole and self._ends[last] == at + len(run):
                yield first, last + 1
            at = self._ends[first]

    @cached
    def places(self) -> dict[str, list[int]]:
        """For each word, the indexes at which it occurs."""
        places: dict[str, list[int]] = {}
        for index, word in enumerate(self.words):
            places.setdefault(word, []).append(index)
        return places
