"""Spell raised and lowered text in plain text, so that it never joins the figure before it."""

import re

from lastro.languages import words_of_all_languages

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
SUPERSCRIPTS = str.maketrans("0123456789+-−–", f"{RAISED_DIGITS}⁺⁻⁻⁻")
ON_THE_LINE = str.maketrans(f"{RAISED_DIGITS}⁺⁻−₀₁₂₃₄₅₆₇₈₉", "0123456789+--0123456789")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# A superscript is a power after a ten that is no price, or a unit of length. Elsewhere, a note.
AFTER_TEN = r"(?<=10)(?<![\d.,/$€£]10)(?<![$€£] 10)"
AFTER_A_LENGTH = r"(?:(?<=[\d\s/]m)|(?<=[\d\s/](?:[kcdm]m|ft|yd)))"
# No power is written ⁰ or ¹, and the first note is.
EXPONENT = (
    rf"(?:[−-][{RAISED_DIGITS}]{{1,2}}|[¹²³⁴-⁹][{RAISED_DIGITS}]|[²³⁴-⁹])(?![{RAISED_DIGITS}])"
)

_NUMBERS = re.compile(r"[-−–+]?\d{1,3}(?:(?:[,;.]\s?|[-–])\d{1,3}){0,20}[,;.)]?|[-−–+]")
_ORDINALS = {"o": "º", "a": "ª", "os": "ºs", "as": "ªs"}
_NOTE_LETTERS = re.compile(r"[a-h](?:, ?[a-h]){0,8}")
_LAST_WORD = re.compile(r"(?:\d\.?|(?<!\w)([^\W\d]+)\.?) ?\Z")
_LONGEST_EXPONENT = 8


def raised(text: str, before: str) -> str:
    """A superscript's spelling after the text `before`: the ³ of 250³, the º of 1º."""
    mark = text.strip()
    if _NUMBERS.fullmatch(mark):
        return text.translate(SUPERSCRIPTS)
    last = _LAST_WORD.search(before[-16:])
    word = last[1] if last else None
    is_a_figure = last is not None and word is None
    if is_a_figure or (word or "").lower() in words_of_all_languages("words", "end_raised"):
        if mark in _ORDINALS:
            return text.replace(mark, _ORDINALS[mark])
        if mark.lower() in words_of_all_languages("words", "raised_endings"):
            return text
    if not before[-1:].strip() or not text[:1].isalnum() or mark[0] in "ºª":
        return text
    if _NOTE_LETTERS.fullmatch(mark):
        return text.replace(mark, "")  # It would make 5 billion of 5ᵇ.
    return f"^{text}" if len(mark) <= _LONGEST_EXPONENT else f" {text}"


def lowered(text: str) -> str:
    """A subscript's spelling: the ₂ of CO₂."""
    return text.translate(_SUBSCRIPTS) if text.strip().isdecimal() else text
