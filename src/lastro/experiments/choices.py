"""Read which of some lettered choices a reply picks."""

import re
from collections.abc import Sequence

from lastro.languages import words_of_all_languages
from lastro.text.abstention import read_stance
from lastro.text.folding import fold


def _any(key: str) -> str:
    return "|".join(sorted(words_of_all_languages("replies", key)))


# A letter and a space may be the article "A", or "I", so a mark or the line's end must follow.
_LETTER = (
    r"[*_`\"'(\[ ]{0,6}([a-z])"
    rf"(?:[*_`\")\]:]|['.](?!\w)|(?<!i),| [-–] | {{0,9}}$| (?:{_any('after_a_choice')})\b)"
)
_MARKUP = re.compile(r"\$?\\(?:boxed|text)\{|</?answer>|[{}$]")
_OPENING = re.compile(rf"^{_LETTER}", re.MULTILINE)
# "The answer is B" outweighs the "option A" that its reasons go on to name.
_ANNOUNCED, _NAMED = (
    re.compile(rf"\b(?:{_any(key)})\b\"?(?::| ){_LETTER}", re.MULTILINE)
    for key in ("answer_cues", "choice_cues")
)
_TWO_LETTERS = re.compile(r"\W{0,6}[a-z]\W{1,4}(?:\w{1,3}\W{1,4})?[a-z](?:\W{0,4}$|,)")


def letter_chosen(reply: str, choices: Sequence[str]) -> int | None:
    """The choice's place. None if the reply names none, or more than one."""
    text = _MARKUP.sub(" ", fold(reply)).strip()
    if _TWO_LETTERS.match(text):
        return None
    first, _, rest = text.partition("\n\n")
    sought = [(_ANNOUNCED, text), (_OPENING, text if _OPENING.match(rest) else first)]
    if not read_stance(reply).declines:
        sought += [(_NAMED, text), (_OPENING, text)]
    for pattern, part in sought:
        places = {ord(letter) - ord("a") for letter in pattern.findall(part)}
        if places := {place for place in places if place < len(choices)}:
            return places.pop() if len(places) == 1 else None
    said = _words(re.sub(rf"^.*\b(?:{_any('answer_cues')})\b(?: is\b)?", "", text))
    wordings = (_words(reply), said)
    repeated = [place for place, choice in enumerate(choices) if _words(choice) in wordings]
    return repeated[0] if len(repeated) == 1 else None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))
