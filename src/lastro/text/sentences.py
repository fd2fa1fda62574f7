"""Split a text into sentences, as spans. A line break alone ends none: courts wrap their lines."""

import re
from collections.abc import Iterator

from lastro.languages import words_of_all_languages
from lastro.text.folding import fold
from lastro.text.superscripts import RAISED_DIGITS

LIST_MARK = (
    r"(?:[-*•–+]|#{1,6}|\(?(?:\d{1,2}(?:\.\d{1,2}){0,3}|[a-z]|[IVX]{1,4})(?:[.)]| ?[-–]))[ \t]+"
)
MARKER = r"\[\^?\d{1,3}(?:\s?[,;–-]\s?\d{1,3}){0,20}\^?\]"
_NOTE_MARK = rf"(?:[{RAISED_DIGITS}][{RAISED_DIGITS},]{{0,12}}|<sup>[^<>]{{0,12}}</sup>)"

_BREAK = re.compile(
    # A stop keeps its closing quotes and the citation markers that follow it.
    rf"(?P<stop>[.!?…])[\"'”’»)*]{{0,3}}(?: ?{MARKER}){{0,20}}(?: ?\u200b+)*+{_NOTE_MARK}?"
    r"(?:\s+|$|(?:\\[nr]|&nbsp;)+(?![a-z])\s*)"
    r"|\n[ \t\r]*\n\s*"
    rf"|\n[ \t]{{0,12}}(?={LIST_MARK})"
)
_BEFORE_A_WORD = re.compile(r"[\s(\[\"“]")
_ONLY_A_LIST_MARK = re.compile(rf"\s*{LIST_MARK}")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The spans of the sentences, without the white space around them."""
    start = 0
    for found in _BREAK.finditer(text):
        if found["stop"] == "." and found.end() < len(text) and _goes_on(text, start, found):
            continue
        yield from _trimmed(text, start, found.end())
        start = found.end()
    yield from _trimmed(text, start, len(text))


def _goes_on(text: str, start: int, stop: re.Match[str]) -> bool:
    at = stop.start()
    if at - start < 16 and _ONLY_A_LIST_MARK.fullmatch(text[start : at + 1] + " "):
        return True
    if not stop[0][1:].isspace() or stop[0].count("\n") > 1:
        return False
    following = text[stop.end() : stop.end() + 1]
    word = fold(_BEFORE_A_WORD.split(text[max(start, at - 16) : at].removesuffix("\n"))[-1])
    abbreviations = words_of_all_languages("words", "abbreviations")
    if word in abbreviations or (len(word) > 4 and word.replace(".", "", 2) in abbreviations):
        return True
    if word.endswith("."):  # an ellipsis
        return not following.isupper()
    if word == "no":  # "No. 5", or a whole answer
        return following.isdigit() or not text[stop.end() : stop.end() + 2][-1:].islower()
    if _INITIALS.fullmatch(word) or word in words_of_all_languages("words", "final_abbreviations"):
        # "U.S. sales" goes on; "in the U.S. We grew" does not.
        next_word = fold(text[stop.end() : stop.end() + 16]).split(maxsplit=1)[:1]
        opens = words_of_all_languages("words", "function_words").issuperset(next_word)
        return not (following.isupper() and (opens or "\n" in stop[0]))
    return False


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    piece = text[start:end]
    if piece and not piece.isspace():
        yield end - len(piece.lstrip()), start + len(piece.rstrip())
