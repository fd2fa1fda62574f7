"""The claim has a word where the source has its opposite: raised and reaffirmed, opened and closed.

Either word may be about another part of its sentence, so this is a doubt and never a fault.
"""

import re
from functools import cache

from lastro.grounding.binding.conflicts import Conflict
from lastro.languages import LANGUAGES, table
from lastro.reading.figures import Figure
from lastro.reading.lexicon import phrases_in

# A set of opposites, and one side of it.
Side = tuple[str, int]


def opposite_conflict(claimed: Figure, evidence: Figure) -> Conflict | None:
    mine = _sides(claimed)
    theirs = _sides(evidence) if mine else {}
    for (name, side), said in mine.items():
        found = theirs.get((name, 1 - side))
        if found and (name, side) not in theirs and (name, 1 - side) not in mine:
            spans = claimed.document.span_of_words(*said), evidence.document.span_of_words(*found)
            return Conflict("unconfirmed", "differs", *spans)
    return None


def _sides(figure: Figure) -> dict[Side, tuple[int, int]]:
    """Where each side first stands in the figure's sentence, in words."""
    document = figure.document
    first, last = map(document.wording.word_at, document.sentences[figure.sentence])
    sides, openers, pattern = _table()
    words = document.wording.words[first:last]
    places: dict[Side, tuple[int, int]] = {}
    for found in () if openers.isdisjoint(words) else pattern.finditer(" ".join(words)):
        if (side := sides[found[0]]) not in places:
            at = first + found.string.count(" ", 0, found.start())
            places[side] = at, at + len(found[0].split())
    return places


@cache
def _table() -> tuple[dict[str, Side], frozenset[str], re.Pattern[str]]:
    sides = {
        phrase: (name, side)
        for language in LANGUAGES
        for name, both in table(language, "binding")["opposites"].items()
        for side, listed in enumerate(both)
        for phrase in phrases_in(listed)
    }
    longest_first = "|".join(sorted(sides, key=len, reverse=True))
    openers = frozenset(phrase.split()[0] for phrase in sides)
    return sides, openers, re.compile(rf"\b(?:{longest_first})\b")
