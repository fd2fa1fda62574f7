"""Compare two whole strings: the usual string test, and the plainest differences of form."""

import re
import string
import unicodedata
from collections.abc import Iterable

from lastro.grading.results import Reason
from lastro.text.folding import fold

_PUNCTUATION = str.maketrans("", "", f"{string.punctuation}‘’“”´")
_ARTICLES = re.compile(r"\b(?:a|an|the)\b")
_AROUND = " \t\r\n.!\"'“”*`。।"


def normalise(text: str) -> str:
    """Return a text as benchmarks compare it: no case, punctuation or English articles."""
    return " ".join(_ARTICLES.sub(" ", text.lower().translate(_PUNCTUATION)).split())


def contains(answer: str, aliases: Iterable[str]) -> bool:
    """Return whether a normalised alias is a substring of the normalised answer."""
    text = normalise(answer)
    return any(
        plain in text
        if (plain := normalise(alias))
        else _bare(alias).lower() == _bare(answer).lower()
        for alias in aliases
    )


def _bare(text: str) -> str:
    return " ".join(text.split()).rstrip(_AROUND).lstrip(_AROUND.replace(".", ""))


def plain_differences(given: str, gold: str) -> tuple[Reason, ...] | None:
    """Return how two strings differ, if only in case, accents and outer punctuation; or None."""
    one, other = _bare(given), _bare(gold)
    if not other or fold(one) != fold(other):
        return None
    reasons: list[Reason] = []
    if (
        _unaccented(one) != _unaccented(other)
        and _unaccented(one).lower() == _unaccented(other).lower()
    ):
        reasons.append("case")
    if one.lower() != other.lower():
        if _unaccented(one).lower() == _unaccented(other).lower():
            reasons.append("accents")
        else:
            reasons.append(
                "script"
                if any(c.isdecimal() and not c.isascii() for c in one + other)
                else "format"
            )
    if given != gold and (not reasons or (given.strip(), gold.strip()) != (one, other)):
        reasons.append("punctuation")
    return tuple(reasons)


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
