"""The patterns of `decisions.toml`, by which a decision shows who speaks and what was ruled."""

import re
from functools import cache

from lastro.languages import LANGUAGES, table

_NAME = re.compile(r"(?<![\\A-Z_])[A-Z][A-Z_]+")
# Bounded, or a long run of spaces would be read again from each of its places.
_GAP = r"\s{1,80}"


def _source_of(name: str) -> str:
    tables = (table(language, "decisions")["cues"] for language in LANGUAGES)
    return "|".join(cues[name] for cues in tables if name in cues)


def _expanded(pattern: str) -> str:
    return _NAME.sub(lambda name: f"(?:{_expanded(_source_of(name[0].lower()))})", pattern)


@cache
def cue(pattern: str) -> re.Pattern[str]:
    """A compiled pattern that matches whole words of folded text.

    In `pattern`, a NAME in capitals stands for the cue of that name, in any language.
    """
    # A look-behind and a set of characters take one space; elsewhere lines may wrap.
    parts = re.split(r"(\(\?<[=!][^()]*(?:\)\][^()]*)?\)|\[[^\]]*\])", _expanded(pattern))
    spaced = "".join(part.replace(" ", r"\s" if n % 2 else _GAP) for n, part in enumerate(parts))
    return re.compile(rf"(?:(?<![a-z])|(?![a-z]))(?:{spaced})(?:(?<![a-z])|(?![a-z]))")
