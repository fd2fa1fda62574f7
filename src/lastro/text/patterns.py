"""Turn a table of words into a fast regular expression."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby

# What a space in a table stands for: words may be wrapped, doubly spaced or hyphenated.
GAP = r"[\s-]{1,4}"


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """For a pattern that most runs never need, and so should not compile as they start."""
    return re.compile(pattern)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases, the longest first, factored by common prefix."""
    return _branches(sorted(set(phrases))) or "(?!)"


def _branches(phrases: list[str]) -> str:
    if len(phrases) == 1:
        return _literal(phrases[0])
    branches = [
        _literal(first) + _branches([phrase[1:] for phrase in group])
        for first, group in groupby(filter(None, phrases), key=lambda phrase: phrase[0])
    ]
    if not branches:
        return ""
    either = "|".join(branches)
    if "" in phrases:
        return f"{either}?" if len(either) == 1 else f"(?:{either})?"
    return either if len(branches) == 1 else f"(?:{either})"


def _literal(phrase: str) -> str:
    return phrase if phrase.isalpha() else GAP.join(map(re.escape, phrase.split(" ")))


def as_listed(matched: str) -> str:
    """The table's spelling of a phrase that `any_of` matched."""
    return matched if matched.isalpha() else " ".join(matched.replace("-", " ").split())
