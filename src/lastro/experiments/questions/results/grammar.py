"""A language's `questions.toml`, compiled."""

import re
from functools import cache
from typing import Any

from lastro.languages import table
from lastro.text.patterns import any_of

_PART = re.compile(r"\{([a-z_]+)\}")


class Grammar:
    def __init__(self, language: str) -> None:
        self.table: dict[str, Any] = table(language, "questions")
        self.measures: dict[str, Any] = self.table["measures"]
        self.asking: dict[str, Any] = self.table["asking"]
        self.function_words = frozenset(table(language, "words")["function_words"])
        heads = (self.measures[group] for group in ("divisible", "company_wide", "balances"))
        barred = any_of({*self.function_words, *self.measures["leaning"], *self.measures["praise"]})
        self._parts = self.table["parts"] | {
            "head": any_of(head for group in heads for head in group),
            "praise": any_of(self.measures["praise"]),
            "word": rf"(?!{barred}(?![\w&-]))[^\W\d][\w&/-]*",
        }
        self.cues = {name: self.compile(cue) for name, cue in self.table["cues"].items()}
        self.frames = [
            (ask, self.compile(frame))
            for ask, frames in self.table["frames"].items()
            for frame in frames
        ]
        periods = self.table["periods"]
        order = sorted(periods, key=lambda name: name != "other")
        self.period_words = self.compile(
            "|".join(rf"\b(?P<{name}>{periods[name]})" for name in order)
        )

    def compile(self, pattern: str) -> re.Pattern[str]:
        while _PART.search(pattern):
            pattern = _PART.sub(lambda part: f"(?:{self._parts[part[1]]})", pattern)
        return re.compile(pattern, re.IGNORECASE)


@cache
def grammar(language: str) -> Grammar:
    return Grammar(language)
