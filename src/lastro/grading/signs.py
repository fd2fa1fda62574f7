"""Keep a sign with its letters: A+ is neither A nor A-, and is "A positive"."""

import re

from msgspec.structs import replace

from lastro.facts.types import Quantity
from lastro.grading.lexicon import phrases, tables, words
from lastro.grading.tokens import AnswerToken

# A hyphen that leads on to a word or a figure is no sign: B-52.
_SIGN = re.compile(r"[+♭♯](?![\w+])|[-−](?![\w-]| [\d$])|–(?! ?\w)")
_SAME_SIGN = {"−": "-", "–": "-", "♯": "#"}
# Grades, ratings, notes and blood groups.
_GRADE = re.compile(r"[A-G]|A{2,3}|B{2,3}|C{2,3}|AB|O|Rh")
_LONGEST_SYMBOL = 3


def join_signs(tokens: list[AnswerToken], text: str) -> list[AnswerToken]:
    """Return the tokens, with each sign joined to its letters."""
    spelled = {word: s for own in tables().values() for word, s in own.get("signs", {}).items()}
    joined: list[AnswerToken] = []
    for token in tokens:
        before = joined[-1] if joined else None
        named = len(joined) > 1 and joined[-2].word in words("lettered")
        if before and not named and token.word in spelled and _takes_a_sign(before, token, text):
            _sign(before, spelled[token.word], token.end, text)
            continue
        if token.capital and len(token.word) <= _LONGEST_SYMBOL:
            found = _SIGN.match(text, token.end)
            if found and (found[0] == "+" or _GRADE.fullmatch(token.written)):
                _sign(token, _SAME_SIGN.get(found[0], found[0]), found.end(), text)
        joined.append(token)
    return joined


def negate_values(tokens: list[AnswerToken]) -> None:
    """Give its sign to a figure that is "8 graus negativos" or "8 below zero"."""
    said = [token.word for token in tokens]
    for at, token in enumerate(tokens):
        if not isinstance(fact := token.fact, Quantity) or fact.amount <= 0:
            continue
        after = (said[at + start : at + start + n] for start in (1, 2) for n in (1, 2))
        in_its_phrase = all(own.gap.strip() in ("", "°", "%") for own in tokens[at + 1 : at + 3])
        if in_its_phrase and not phrases("negative_after").isdisjoint(map(tuple, after)):
            negative = replace(fact, amount=-fact.amount, figure=-fact.figure)
            for part in tokens[max(0, at - 3) : at + 3]:
                if part.fact is fact:
                    part.fact, part.number = negative, negative.amount


def _takes_a_sign(letters: AnswerToken, sign: AnswerToken, text: str) -> bool:
    """Not the article of "A positive result"."""
    if sign.gap not in (" ", "-") or not _GRADE.fullmatch(letters.written):
        return False
    goes_on = text[sign.end : sign.end + 1] == " "
    return not (letters.written == "A" and letters.opens_sentence and goes_on)


def _sign(token: AnswerToken, sign: str, end: int, text: str) -> None:
    token.word, token.written, token.end = token.word + sign, text[token.start : end], end
    token.filler, token.number = False, None
