"""Tell whether a quote's cuts drop words that reverse or restrict what it keeps."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from lastro.documents.document import Document
from lastro.documents.negation import (
    denies,
    exception_length,
    follows_a_mark,
    is_and,
    is_auxiliary,
    listed,
    opens_a_clause,
    phrase_length,
    starts_a_clause,
    subordinates,
)

# In words. A negation this near a cut surely governs what follows: "does not currently | expect".
_NEAR = 2
# Up to here it does if no other clause comes between; and so does an exception that comes after.
_NEGATION_REACH, _EXCEPTION_REACH = 8, 20
_FURTHEST = 60


class Clip(NamedTuple):
    """Dropped words. An uncertain clip is no fault, but the quote no longer proves its meaning."""

    words: tuple[int, int]
    certain: bool


def find_clip(source: Document, pieces: Sequence[tuple[int, int]]) -> Clip | None:
    """The words that a quote's cuts drop to its harm, a certain clip before a doubtful one."""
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


def is_restored(clip: Clip, source: Document, quote: Document, claim: Document) -> bool:
    """Whether the claim says itself what its quote leaves out: `não "gera direito"`."""
    kind = denies if denies(source, clip.words[0]) else exception_length

    def count(document: Document) -> int:
        return sum(bool(kind(document, index)) for index in range(len(document.wording)))

    return count(claim) > count(quote)


def _clause_before(source: Document, start: int, cut: int) -> list[int]:
    """The dropped words of the cut's own clause, the nearest first, with no aside among them."""
    clause: list[int] = []
    index = cut
    while index > start:
        if starts_a_clause(source, index):
            lengths = (
                n for n in (1, 2, 3) if index - n > start and follows_a_mark(source, index - n)
            )
            aside = next((n for n in lengths if phrase_length(source, index - n, "asides") == n), 0)
            if not aside:
                break
            index -= aside
        index -= 1
        clause.append(index)
    return clause


def _before(source: Document, start: int, cut: int) -> Clip | None:
    words = source.wording.words
    opening = start == source.sentence_words(cut)[0]
    start = max(start, cut - _FURTHEST)
    clause = _clause_before(source, start, cut)
    doubt = None
    if cut > start and words[cut - 1] in listed("qualifiers"):
        doubt = Clip((cut - 1, cut), certain=False)
    for index in range(cut - 1, start - 1, -1):
        if length := exception_length(source, index):
            between = range(index + length, cut)
            # It opens the sentence, or its clause runs up to the cut.
            leads = opening and all(not word.isalpha() for word in words[start:index])
            apart = any(starts_a_clause(source, at) for at in between[1:])
            certain = not _ends_its_reach(source, between) and (leads or not apart)
            found = Clip((index, index + length), certain)
        elif index in clause and denies(source, index):
            found = Clip((index, index + 1), _governs(source, clause, clause.index(index)))
        elif words[index] in listed("doubts") or words[index] in listed("denials"):
            found = Clip((index, index + 1), certain=False)
        else:
            continue
        if found.certain:
            return found
        doubt = doubt or found
    return doubt


def _governs(source: Document, clause: list[int], distance: int) -> bool:
    """Whether the negation so many words before a cut reaches past it."""
    if source.wording.words[clause[distance]] in listed("narrow"):
        return distance < _NEAR
    between = [clause[0] + 1, *clause[:distance]] if distance else []
    if any(subordinates(source, at) or is_and(source, at) for at in between):
        return False
    # In "quem não paga o imposto | responde pela multa", it stays in its own clause.
    inside = any(subordinates(source, at) for at in clause[distance + 1 :])
    return distance <= _NEAR or (distance <= _NEGATION_REACH and not inside)


def _ends_its_reach(source: Document, words: range) -> bool:
    """Whether another statement starts among some words, to which an exception may belong."""
    return len(words) > _EXCEPTION_REACH or any(
        opens_a_clause(source, at)
        or re.search("[;:]", source.wording.gap_before(at))
        or (follows_a_mark(source, at) and _adds_a_statement(source, at))
        for at in words
    )


def _adds_a_statement(source: Document, index: int) -> bool:
    added = source.wording.words[index] in listed("additions")
    return added or is_and(source, index) or subordinates(source, index)


def _after(source: Document, cut: int, end: int) -> Clip | None:
    words = source.wording.words
    doubt = None
    if cut < end and words[cut] in listed("conditions"):
        doubt = Clip((cut, cut + 1), certain=False)
    # The predicate is what comes straight after the cut: "o frete | não gera crédito".
    same_clause, predicate = True, words[cut - 1] not in listed("subordinators")
    for index in range(cut, min(end, cut + _FURTHEST)):
        closes_the_quote = index == cut and not source.wording.gap_before(cut).strip(' )"')
        same_clause = same_clause and not (
            opens_a_clause(source, index) if closes_the_quote else starts_a_clause(source, index)
        )
        if length := exception_length(source, index):
            # In "sales rose | in every region except Asia", the exception is to the dropped words.
            own = listed("universals").isdisjoint(words[max(cut, index - 4) : index])
            return Clip(
                (index, index + length), own and not _ends_its_reach(source, range(cut, index))
            )
        if (same_clause or index == cut) and denies(source, index):
            # A bare "not" or "vedada" tells of the last noun, and an "e não" adds to the quote.
            verbal = (
                index > cut
                or words[index] in listed("before_a_verb")
                or words[index].endswith("n't")
            )
            if predicate and same_clause and verbal and words[index] not in listed("narrow"):
                return Clip((index, index + 1), certain=True)
            doubt = doubt or Clip((index, index + 1), certain=False)
        elif (same_clause or index == cut) and words[index] in listed("doubts"):
            doubt = doubt or Clip((index, index + 1), certain=False)
        predicate = predicate and is_auxiliary(source, index)
    return doubt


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
        spliced = bool(figures) or any(denies(source, index) for index in dropped)
    return Clip((cut, resume), certain=False) if spliced else None
