"""Turn a table of words into a fast regular expression."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from operator import itemgetter

# What a space in a table stands for: words may be wrapped, doubly spaced or hyphenated.
GAP = r"[\s-]{1,4}"


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """The pattern, compiled on first use so that runs which never need it start sooner."""
    return re.compile(pattern)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases, the longest first, factored by common prefix."""
    listed = sorted(set(phrases))
    return _branches(listed, 0) if any(listed) else "(?!)"


def _branches(phrases: list[str], at: int) -> str:
    """The rest of sorted phrases that are the same up to `at`."""
    if len(phrases) == 1:
        return _literal(phrases[0][at:])
    may_end = len(phrases[0]) == at
    branches = [
        _literal(first) + _branches(list(group), at + 1)
        for first, group in groupby(phrases[may_end:], itemgetter(at))
    ]
    either = "|".join(branches)
    if may_end:
        return f"{either}?" if len(either) == 1 else f"(?:{either})?"
    return either if len(branches) == 1 else f"(?:{either})"


def _literal(phrase: str) -> str:
    return phrase if phrase.isalpha() else GAP.join(map(re.escape, phrase.split(" ")))


def as_listed(matched: str) -> str:
    """The table's spelling of a phrase that `any_of` matched."""
    return matched if matched.isalpha() else " ".join(matched.replace("-", " ").split())
