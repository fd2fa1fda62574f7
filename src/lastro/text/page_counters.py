"""The "Page 4 of 19" that text copied from a PDF keeps in the middle of its sentences."""

import re
from functools import cache

from lastro.languages import words_of_all_languages
from lastro.text.folding import Folded

_LONGEST_STAMP = 160
_LAST_WORD = re.compile(r".*[a-z\d]", re.DOTALL)
_REST_OF_A_LINE = re.compile(r"[ \t\r\f\])|-]*(?:\n|\Z)")


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    counters, stamps = (
        "|".join(sorted(words_of_all_languages("words", key)))
        for key in ("page_counters", "page_stamps")
    )
    return re.compile(counters), re.compile(rf"(?:{stamps})\Z", re.MULTILINE)


def without_page_counters(folded: Folded) -> str:
    """The folded text, with spaces for each page's number and the stamp on its line."""
    text, (counter, stamp) = folded.text, _patterns()
    kept: list[str] = []
    at = 0
    for found in counter.finditer(text):
        start, end = found.span()
        stamped = stamp.search(text, max(at, start - _LONGEST_STAMP), start)
        # A stamp that is known by its words may have been copied into a quote, on one line.
        if stamped and (_REST_OF_A_LINE.match(text, end) or text[stamped.start() - 1] != "\n"):
            start = stamped.start()
        elif not folded.original[folded.position(start)].isupper():
            continue  # A sentence may speak of "page 4 of 19".
        kept += text[at:start], " " * (end - start)
        at = end
    blanked = "".join(kept) + text[at:]
    # Those after the last word interrupt nothing, and the facts in them need words to stand at.
    last = _LAST_WORD.match(blanked) if kept else None
    return blanked[: last.end()] + text[last.end() :] if last else text
