"""Mend the abbreviations of a citation, which no dictionary of OCR has: "Aglnt" for "AgInt"."""

import re
from functools import cache

from lastro.languages import table

_ONE_SHAPE = str.maketrans("il1|ce", "IIIIcc")
_DOUBLED_STROKE = re.compile("I+")
_TOKEN = re.compile(r"[A-Z][A-Za-z1|]{3,6}(?!\w)")
# The state after a case's number, with a digit or a bracket for one of its two letters.
_STATE = re.compile(r"(?<=\d{3}/)(?:[A-Z][5\]]|5[A-Z])(?![\w\]])")
_STATE_LETTERS = str.maketrans("5]", "SJ")


def _shape(word: str) -> str:
    return _DOUBLED_STROKE.sub("I", word.translate(_ONE_SHAPE))


@cache
def _classes() -> dict[str, str]:
    return {_shape(name): name for name in table("pt", "cases")["links_only"] if len(name) > 3}


def mended(word: str, following: str = "") -> str:
    """A word that OCR read, spelled as a citation has it if it is shaped like a part of one."""
    if word in ("8", "$") and re.match(r"[1-9][º°]", following):
        return "§"
    word = _TOKEN.sub(lambda found: _classes().get(_shape(found[0]), found[0]), word)
    return _STATE.sub(lambda found: found[0].translate(_STATE_LETTERS), word)
