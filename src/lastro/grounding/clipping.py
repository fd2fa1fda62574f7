"""Tell whether a quote's cuts drop words that reverse or restrict what it keeps."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from lastro.grounding.document import Document
from lastro.languages import words_of_all_languages
from lastro.text.patterns import any_of

_CLAUSE_MARKS = re.compile(r"[,;:()\"]|--|\s-\s")
# How many words may stand between a negation and the cut: "does not currently | expect".
_NEGATION_REACH = 2


class Clip(NamedTuple):
    """Dropped words. An uncertain clip is no fault, but the quote no longer proves its meaning."""

    words: tuple[int, int]
    certain: bool


@cache
def _exception() -> re.Pattern[str]:
    return re.compile(rf"{any_of(words_of_all_languages('words', 'exceptions'))}\b")


def find_clip(source: Document, pieces: Sequence[tuple[int, int]]) -> Clip | None:
    clips = []
    floors = [0, *(last for _, last in pieces)]
    ceilings = [*(first for first, _ in pieces[1:]), len(source.wording)]
    for (first, last), floor, ceiling in zip(pieces, floors, ceilings, strict=False):
        clips.append(_before(source, max(floor, source.sentence_words(first)[0]), first))
        clips.append(_after(source, last, min(ceiling, source.sentence_words(last - 1)[1])))
    for (_, last), (first, _) in pairwise(pieces):
        clips.append(_splice(source, last, first))
    clips.append(_question(source, pieces[-1][1]))
    return max(filter(None, clips), key=lambda clip: clip.certain, default=None)


def _starts_a_clause(source: Document, word: int) -> bool:
    opener = source.wording.words[word] in words_of_all_languages("words", "clause_openers")
    return opener or bool(_CLAUSE_MARKS.search(source.wording.gap_before(word)))


def _negates(source: Document, index: int) -> bool:
    words = source.wording.words
    word = words[index]
    if word not in words_of_all_languages("words", "negations") and not word.endswith("n't"):
        return False
    if word == "no" and source.scan.language != "en":  # "em o"
        return False
    idioms = words_of_all_languages("words", "after_empty_negation")
    return idioms.isdisjoint(words[index + 1 : index + 2])


def _before(source: Document, start: int, cut: int) -> Clip | None:
    words = source.wording.words
    if cut > start and words[cut - 1] in words_of_all_languages("words", "qualifiers"):
        return Clip((cut - 1, cut), certain=False)
    same_clause = True
    for index in range(cut - 1, max(start, cut - 60) - 1, -1):
        same_clause = same_clause and not _starts_a_clause(source, index + 1)
        if same_clause and _negates(source, index):
            return Clip((index, index + 1), certain=cut - index - 1 <= _NEGATION_REACH)
        if words[index] in words_of_all_languages("words", "doubts"):
            return Clip((index, index + 1), certain=False)
        if _exception().match(" ".join(words[index : index + 4])):
            return Clip((index, index + 1), certain=False)
    return None


def _after(source: Document, cut: int, end: int) -> Clip | None:
    words = source.wording.words
    same_clause = True
    for index in range(cut, min(end, cut + 60)):
        same_clause = same_clause and not _starts_a_clause(source, index)
        if found := _exception().match(" ".join(words[index : index + 4])):
            return Clip((index, index + 1 + found[0].count(" ")), certain=index == cut)
        doubt = words[index] in words_of_all_languages("words", "doubts")
        if (same_clause or index == cut) and (doubt or _negates(source, index)):
            return Clip((index, index + 1), certain=False)
    return None


def _question(source: Document, cut: int) -> Clip | None:
    """Words taken from a question do not show that anyone asserted them."""
    first, end = source.sentence_words(cut - 1)
    return Clip((first, end), certain=False) if "?" in source.wording.gap_before(end) else None


def _splice(source: Document, cut: int, resume: int) -> Clip | None:
    """An elision can give one subject another's figure, or join the halves of two sentences."""
    if cut == resume:
        return None
    sentence_end = source.sentence_words(cut - 1)[1]
    if sentence_end <= resume:
        spliced = sentence_end != cut and source.sentence_words(resume)[0] != resume
    else:
        dropped = range(cut, resume)
        figures = source.facts_touching(*source.wording.span(cut, resume))
        spliced = bool(figures) or any(_negates(source, index) for index in dropped)
    return Clip((cut, resume), certain=False) if spliced else None
