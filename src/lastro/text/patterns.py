"""Turn a table of words into a fast regular expression."""

import re
from collections.abc import Iterable
from itertools import groupby

# What a space in a table stands for: words may be wrapped, doubly spaced or hyphenated.
GAP = r"[\s-]{1,4}"


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases, the longest first, factored by common prefix."""
    return _branches(sorted(set(phrases))) or "(?!)"


def _branches(phrases: list[str]) -> str:
    branches = [
        (GAP if first == " " else re.escape(first)) + _branches([phrase[1:] for phrase in group])
        for first, group in groupby(filter(None, phrases), key=lambda phrase: phrase[0])
    ]
    if not branches:
        return ""
    if "" in phrases:
        return f"(?:{'|'.join(branches)})?"
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"


def as_listed(matched: str) -> str:
    """The table's spelling of a phrase that `any_of` matched."""
    return matched if matched.isalpha() else " ".join(matched.replace("-", " ").split())
