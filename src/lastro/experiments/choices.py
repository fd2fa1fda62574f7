"""Read which of some lettered choices a reply picks."""

import re
from collections.abc import Sequence

from lastro.languages import words_of_all_languages
from lastro.text.folding import fold

_CUES = "|".join(sorted(words_of_all_languages("replies", "choice_cues")))
# A letter and a space may be the article "A", or "I", so a mark or the line's end must follow.
_LETTER = r"[*_`\"'(\[ ]{0,6}([a-z])(?:[*_`\"')\]:,]|\.(?!\w)| [-–] | {0,9}$)"
_OPENING = re.compile(rf"^{_LETTER}", re.MULTILINE)
_ANNOUNCED = re.compile(rf"\b(?:{_CUES})\b(?::| ){_LETTER}", re.MULTILINE)
_TWO_LETTERS = re.compile(r"\W{0,6}[a-z]\W{1,4}(?:\w{1,3}\W{1,4})?[a-z](?:\W{0,4}$|,)")


def letter_chosen(reply: str, choices: Sequence[str]) -> int | None:
    """The choice's place. None if the reply names none, or more than one."""
    text = fold(reply).strip()
    if _TWO_LETTERS.match(text):
        return None
    for pattern in (_ANNOUNCED, _OPENING):
        places = {ord(letter) - ord("a") for letter in pattern.findall(text)}
        if places := {place for place in places if place < len(choices)}:
            return places.pop() if len(places) == 1 else None
    said = _words(reply)
    repeated = [place for place, choice in enumerate(choices) if _words(choice) == said]
    return repeated[0] if len(repeated) == 1 else None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))
