"""A language's `questions.toml`."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from lastro.languages import table
from lastro.reading.lexicon import phrases_in


def section(language: str, name: str) -> dict[str, Any]:
    """One table of the file."""
    found: dict[str, Any] = table(language, "questions")[name]
    return found


@cache
def listed(language: str, name: str) -> frozenset[str]:
    """The folded words of one of its lists."""
    return frozenset(phrases_in(section(language, "words")[name]))


def first_match(choices: Sequence[tuple[str, Any]], text: str) -> Any:
    """The first choice whose pattern is found in the text."""
    return next(choice for cue, choice in choices if re.search(cue, text, re.IGNORECASE))
