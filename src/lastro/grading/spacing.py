"""Mend a reply that lost its markup when it was copied: "born onMay 3, 19701" had a footnote."""

import re
from bisect import bisect_left

from lastro.grading.lexicon import words
from lastro.languages import words_of_all_languages

_WORD_BEFORE_A_NAME = re.compile(r"\b[A-Za-z][a-z]+(?=[A-Z][a-z]{2}|(?:1\d|20)\d\d)")
_ANY_JOIN = re.compile(r"(?<=[a-z]{3})(?=[A-Z\d])")
# No date has a year of five digits.
_YEAR_BEFORE_A_NOTE = re.compile(
    r"([A-Z][a-z]{2,8}|\bin)(?: \d\d?[a-z]{0,2},)? (?:1[5-9]|20)\d\d(?=[1-9]{1,2}\.(?:\s|$))"
)


class Respaced:
    """`text` is the original with a space at each place where two pieces ran together."""

    def __init__(self, original: str) -> None:
        joins = {
            found.end()
            for found in _WORD_BEFORE_A_NAME.finditer(original)
            if found[0].islower() or found[0].lower() in words("minor_words")
        }
        if joins:
            joins.update(found.end() for found in _ANY_JOIN.finditer(original))
        months = words_of_all_languages("calendar", "months")
        for found in _YEAR_BEFORE_A_NOTE.finditer(original):
            if found[1].lower() in months or found[1] == "in":
                joins.add(found.end())
        cuts = sorted(joins)
        pieces = zip([0, *cuts], [*cuts, len(original)], strict=True)
        self.text = " ".join(original[start:end] for start, end in pieces)
        self._spaces = [cut + n for n, cut in enumerate(cuts)]

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Return the span in the original of a span of `text`."""
        return start - bisect_left(self._spaces, start), end - bisect_left(self._spaces, end)
