"""The words by which a brief shows whose a passage is."""

import re
from functools import cache

from lastro.languages import LANGUAGES, table
from lastro.text.folding import fold

# The courts that have súmulas. Each has a cue under its name.
COURTS = ("STJ", "STF", "CARF", "TST")


@cache
def brief_cue(name: str) -> re.Pattern[str]:
    """The pattern, for folded text, of the cue with this name in `briefs.toml`."""
    listed = "|".join(table(language, "briefs")["cues"][name] for language in LANGUAGES)
    spaced = listed.replace("[- ]", "[-\\s]").replace(" ", r"\s+")
    return re.compile(rf"(?<![a-z])(?:{spaced})(?:(?<![a-z])|(?![a-z]))")


def has_cue(name: str, text: str) -> bool:
    """Whether a text has the cue with this name."""
    return brief_cue(name).search(fold(text)) is not None
