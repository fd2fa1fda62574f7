"""Cut plain mathematical notation, and the prose around it, into lexemes."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lastro.grading.maths.latex import FUNCTIONS
from lastro.languages import table

Kind = Literal["number", "letters", "function", "unread", "sign", "word"]

_SAME = {
    "−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "∗": "*", "÷": "/", "⁄": "/", "**": "^",
    "<=": "≤", ">=": "≥", "!=": "≠", "√": "sqrt", "sen": "sin", "tg": "tan", "pi": "π",
    "+/-": "±", "U": "∪", "inf": "∞", "infinity": "∞",
}  # fmt: skip
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ", "0123456789-n")
_GLYPHS = {
    "½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅕": "1/5", "⅖": "2/5",
    "⅗": "3/5", "⅘": "4/5", "⅙": "1/6", "⅚": "5/6", "⅛": "1/8", "⅜": "3/8", "⅝": "5/8", "⅞": "7/8",
}  # fmt: skip
_LEXEME = re.compile(
    r"(?P<number>(?:[0-9]+(?:[.,][0-9]+)*|(?<![\w.])\.[0-9]+)(?:[eE][-+−]?[0-9]{1,4}(?![\w.]\w))?)"
    r"(?P<ordinal>(?:st|nd|rd|th)\b)?"
    r"|(?P<raised>[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ]+)"
    rf"|(?P<glyph>[{''.join(_GLYPHS)}])"
    r"|(?P<unread>\\[a-zA-Z]+(?:\{[^{}]{0,80}\}){0,3})"
    r"|(?P<letters>[a-zA-Zα-ω]_(?:\d+|[a-z](?![a-z])|\(\w{1,9}\))|[α-ω]|[a-zA-ZÀ-ÖØ-öø-ÿ]+)"
    r"|\+/-|[<>!]=|(?<=[\w)])\*\*(?=[\d(-])|\*\*|\n|\S"
)
_GROUPED = r"[1-9]\d{{0,2}}(?:\{}\d{{3}})+(?:\{}\d+)?"
# A bracket whose items are parted by bare commas: (3,5).
_TIGHT_LIST = re.compile(r"[(\[{](?![1-9]\d{0,2}(?:,\d{3})+\))(?:[^()\[\]{};, %]{1,20},){1,20}"
                         r"[^()\[\]{};, %]{1,20}[)\]}]")  # fmt: skip
_LONGEST_PRODUCT = 3


class MathToken(NamedTuple):
    """A number, a sign or a run of letters, with its span."""

    kind: Kind
    text: str
    start: int
    end: int


def lexemes(text: str, language: str) -> Iterator[MathToken]:
    """Yield a text's lexemes. `language` settles whether 1,500 has a decimal comma."""
    listed = {at for found in _TIGHT_LIST.finditer(text) for at in range(*found.span())}
    for found in _LEXEME.finditer(text):
        written, (start, end) = found[0], found.span()
        if found["ordinal"]:
            yield MathToken("word", written, start, end)
        elif found["number"]:
            yield from _numbers(written, start, language, start in listed)
        elif found["raised"]:
            yield MathToken("sign", "^", start, start)
            for own in lexemes(f"({written.translate(_RAISED)})", language):
                yield own._replace(start=start, end=end)
        elif found["glyph"]:
            for own in lexemes(_GLYPHS[written], language):
                yield own._replace(start=start, end=end)
        elif found["unread"]:
            yield MathToken("unread", written, start, end)
        elif found["letters"] and text[end : end + 1] == "$":
            yield MathToken("word", written, start, end)  # R$
        elif written == "**" and not text[start - 1 : start].strip(" \n*:"):
            yield MathToken("word", written, start, end)  # bold
        else:
            same = _SAME.get(written, written)
            yield MathToken(_kind(same), same, start, end)


def _kind(text: str) -> Kind:
    if text in FUNCTIONS:
        return "function"
    if not text[0].isalpha() and text != "∞":
        return "sign"
    is_a_product = len(text) <= _LONGEST_PRODUCT and text.isascii() and text.islower()
    is_a_symbol = "_" in text or (len(text) == 1 and not "À" <= text <= "ÿ")
    return "letters" if is_a_product or is_a_symbol else "word"


def _numbers(written: str, start: int, language: str, in_a_list: bool) -> Iterator[MathToken]:
    digits, e, exponent = written.lower().replace("−", "-").partition("e")
    if not (in_a_list and "," in digits) and (plain := _decimal(digits, language)):
        yield MathToken("number", plain + e + exponent, start, start + len(written))
        return
    for part in re.finditer(r",|[^,]+", written):
        kind: Kind = "sign" if part[0] == "," else "word" if part[0].count(".") > 1 else "number"
        yield MathToken(kind, part[0], start + part.start(), start + part.end())


def _decimal(digits: str, language: str) -> str | None:
    point = table(language, "quantities")["decimal_mark"]
    other = "," if point == "." else "."
    if not re.fullmatch(_GROUPED.format(other, point), digits):
        if digits.count(".") + digits.count(",") < 2:
            return digits.replace(",", ".")
        point, other = other, point
        if not re.fullmatch(_GROUPED.format(other, point), digits):
            return None
    return digits.replace(other, "").replace(point, ".")
