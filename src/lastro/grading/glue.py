"""Mend a reply that lost its markup when it was copied: "born onMay 3, 19701" had a footnote."""

import re
from bisect import bisect_left

from lastro.languages import words_of_all_languages

_JOINS = re.compile(
    r"\b[a-z]{2,}(?=[A-Z][a-z]{2}|(?:1\d|20)\d\d)"
    # No date has a year of five digits.
    r"|[A-Z][a-z]{2,8}(?: \d\d?,)? (?:1[5-9]|20)\d\d(?=[1-9]{1,2}\.(?:\s|$))"
)


def _is_a_join(before: str) -> bool:
    month = before.partition(" ")[0].lower()
    return before[0].islower() or month in words_of_all_languages("calendar", "months")


class Unglued:
    """`text` is the original with a space at each place where two pieces ran together."""

    def __init__(self, original: str) -> None:
        cuts = [found.end() for found in _JOINS.finditer(original) if _is_a_join(found[0])]
        pieces = zip([0, *cuts], [*cuts, len(original)], strict=True)
        self.text = " ".join(original[start:end] for start, end in pieces)
        self._spaces = [cut + n for n, cut in enumerate(cuts)]

    @property
    def was_glued(self) -> bool:
        return bool(self._spaces)

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        return start - bisect_left(self._spaces, start), end - bisect_left(self._spaces, end)
