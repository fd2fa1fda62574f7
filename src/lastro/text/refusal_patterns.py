"""Compile each language's table of refusals, the first time a text could need it."""

import re
from functools import cache, cached_property
from pathlib import Path

from lastro import languages
from lastro.languages import table
from lastro.text.folding import latin_words

_PLACEHOLDER = re.compile(r"\{(?:~(\d+)|([a-z_]+))\}")
# Python's \w leaves out the vowel signs of Devanagari.
_LETTER = r"[\w\u0900-\u0963]"


class RefusalPatterns:
    """One language's patterns, for folded text with single spaces."""

    def __init__(self, language: str) -> None:
        self._table = table(language, "abstention")
        self._lists: dict[str, re.Pattern[str]] = {}
        spaced = self._table.get("spaced", True)
        self._before = f"(?<!{_LETTER})" if spaced else ""
        self._after = f"(?!{_LETTER})" if spaced else ""

    def _expand(self, pattern: str) -> str:
        def fill(found: re.Match[str]) -> str:
            if found[1]:
                return rf"(?:[^ ]{{1,24}} ){{0,{found[1]}}}?"
            return self._expand(self._table["fragments"][found[2]])

        return _PLACEHOLDER.sub(fill, pattern)

    def _any(self, key: str) -> str:
        return f"(?:{'|'.join(map(self._expand, self._table.get(key, ()))) or '(?!)'})"

    @cached_property
    def declines(self) -> re.Pattern[str]:
        """The pattern of a clause that declines to answer."""
        whole_clause = f"^{self._any('bare')}$"
        return re.compile(f"{self._before}(?:{self._any('declines')}|{whole_clause}){self._after}")

    @cached_property
    def boundary(self) -> re.Pattern[str]:
        """The pattern of a clause's end. Its group `turn` holds a word such as "but"."""
        return re.compile(
            rf"(?P<turn>{self._before}{self._any('turns')}{self._after})"
            rf"|, ?{self._any('links')}{self._after}|[;。।؟!?]|\s-+\s"
        )

    @cached_property
    def joint(self) -> re.Pattern[str]:
        """The pattern of a comma or a conjunction, where a clause may end."""
        return re.compile(
            rf"[,،:(]\s*(?:{self._any('conjunctions')}\s)?(?!\d)|\s{self._any('conjunctions')}\s"
        )

    def of(self, key: str) -> re.Pattern[str]:
        """The pattern of any entry of one of the table's lists."""
        if key not in self._lists:
            self._lists[key] = re.compile(self._before + self._any(key) + self._after)
        return self._lists[key]


@cache
def patterns_of(language: str) -> RefusalPatterns:
    """One language's patterns, built once."""
    return RefusalPatterns(language)


@cache
def _cues() -> dict[str, frozenset[str]]:
    tables = sorted(Path(languages.__file__).parent.glob("*/abstention.toml"))
    names = (path.parent.name for path in tables)
    return {name: frozenset(table(name, "abstention")["cues"]) for name in names}


@cache
def _all_cues() -> frozenset[str]:
    return frozenset().union(*_cues().values())


@cache
def _cues_in_other_scripts() -> list[tuple[str, str]]:
    return [(cue, name) for name, cues in _cues().items() for cue in cues if not cue.isascii()]


def patterns_for(folded: str) -> list[RefusalPatterns]:
    """The patterns of each language in which this text could be a refusal."""
    words = _all_cues().intersection(latin_words(folded))
    if not words and folded.isascii():
        return []
    cued = {name for name, cues in _cues().items() if not cues.isdisjoint(words)}
    if not folded.isascii():
        cued.update(name for cue, name in _cues_in_other_scripts() if cue in folded)
    return [patterns_of(name) for name in sorted(cued)]
