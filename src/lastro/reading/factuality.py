"""Whether a document asserts what stands at some place, or only denies, supposes or reports it."""

import re
from collections.abc import Mapping

from lastro._cached import once
from lastro.documents.document import Document
from lastro.documents.negation import (
    follows_a_mark,
    is_and,
    is_auxiliary,
    listed,
    opens_a_clause,
    subordinates,
)
from lastro.documents.sentence import Sentence, Word
from lastro.reading.cues import Cue, cues_of
from lastro.reading.lexicon import unlisted
from lastro.reading.turns import denying_headnote

# In words: how far an operator reaches, and how far "without" does.
_REACH, _NARROW_REACH = 40, 3
_LONGEST_REMARK = 6
_ENDS_A_SENTENCE = re.compile(r"[.!?;…][\"'”’»)*\]\s\d\[]*$")


@once
def leads(sentence: Sentence) -> list[Sentence]:
    """The sentences that bring a sentence in: its stem, its headings, or a broken line."""
    document, block, previous = sentence.document, sentence.block, sentence.previous
    found = [
        document.sentence_holding(own.end - 1)
        for own in block.governors
        if own.end <= sentence.start
        and (
            (own.kind == "heading" and own.marked)
            or (own.kind in ("stem", "item") and document.text[: own.end].rstrip("*_")[-1:] == ":")
        )
    ]
    if previous and block.kind == "paragraph" and sentence.start == block.start:
        ending = max(previous.start, previous.end - 16), previous.end
        is_prose = previous.block.kind in ("paragraph", "heading")
        if is_prose and not _ENDS_A_SENTENCE.search(document.text, *ending):
            found.append(previous)
    if previous and _announces(previous):
        found.append(previous)
    return list(dict.fromkeys(found))


def _announces(sentence: Sentence) -> bool:
    """Whether it is a stem with a full stop: "They say the following.", "Consider a scenario."."""
    return any(
        (cue.kind == "cataphors" and cue.last == sentence.words.stop)
        or (cue.kind == "suppositions" and cue.first == sentence.words.start)
        for cue in cues_of(sentence)
    )


def governing(word: Word) -> Mapping[str, Cue]:
    """The operators in whose scope a word stands, under their kinds."""
    return _governing(*word)


@once
def _governing(sentence: Sentence, word: int) -> dict[str, Cue]:
    document, found = sentence.document, dict[str, Cue]()
    for lead in leads(sentence):
        end = lead.words.stop
        for cue in (cue for cue in cues_of(lead) if cue.governs or cue.kind == "errors"):
            if cue.kind in ("denial", "errors"):
                found |= {"denial": cue} if _denies_what_follows(document, cue, end) else {}
            elif _holds(document, cue, end - 1):
                found[cue.kind] = cue
    for cue in cues_of(sentence):
        if cue.governs and abs(cue.first - word) <= _REACH and _reaches(cue, sentence, word):
            found[cue.kind] = cue
    if denial := denying_headnote(sentence):
        found.setdefault("denial", denial)
    return found


def _denies_what_follows(document: Document, cue: Cue, end: int) -> bool:
    """Whether a stem's negation is of its last clause, which the items complete."""
    later = range(cue.last, end)
    is_narrow = document.wording.words[cue.first] in listed("narrow")
    return not is_narrow and not any(opens_a_clause(document, at) for at in later[:-1])


def _reaches(cue: Cue, sentence: Sentence, word: int) -> bool:
    document = sentence.document
    if cue.first <= word < cue.last:
        return False
    if cue.kind in ("condition", "outsider", "hearsay", "exclusion") and cue.last <= word:
        return _holds(document, cue, word)
    if cue.last <= word:
        is_narrow = document.wording.words[cue.first] in listed("narrow")
        return (not is_narrow or word - cue.last < _NARROW_REACH) and _is_one_clause(
            document, range(cue.last, word + 1)
        )
    between = range(word + 1, cue.first + 1)
    if cue.kind == "condition":
        return _holds(document, cue, word)
    if cue.kind in ("outsider", "exclusion"):
        return len(between) <= _NARROW_REACH and _is_one_clause(document, between)
    # In "the $5 million deal did not close", the figure is in the subject of what is denied.
    has_had_a_verb = any(
        is_auxiliary(document, at) and at + 1 != cue.first
        for at in range(sentence.words.start, cue.first)
    ) or any(own.kind == "past" and own.first < word for own in cues_of(sentence))
    is_narrow = document.wording.words[cue.first] in listed("narrow")
    return not (has_had_a_verb or is_narrow) and _is_one_clause(document, between)


def _holds(document: Document, cue: Cue, word: int) -> bool:
    """A condition or a voice holds across commas, up to a clause that is set against it."""
    between = range(min(cue.last, word + 1), max(cue.first, word) + 1)
    wording = document.wording
    return not any(
        ";" in wording.gaps[at]
        or (
            opens_a_clause(document, at) and (wording.words[at] != "and" or "," in wording.gaps[at])
        )
        for at in between
    )


def _is_one_clause(document: Document, words: range) -> bool:
    marks = [at for at in words if follows_a_mark(document, at)]
    # In "may, in its discretion, extend", the commas only set off a remark.
    if len(marks) > 1 and marks[0] - words.start < 2 and marks[1] - marks[0] <= _LONGEST_REMARK:
        words, marks = range(marks[1], words.stop), marks[2:]
    return not marks and not any(
        opens_a_clause(document, at)
        or is_and(document, at)
        or (subordinates(document, at) and not _lets_it_through(document, at))
        for at in words
    )


def _lets_it_through(document: Document, word: int) -> bool:
    """In "it was not shown that…", the clause is what was not shown. "As much as" opens none."""
    words = document.wording.words
    if words[word] == "as":
        return "as" in (*words[word - 2 : word], *words[word + 1 : word + 3])
    return words[word] in ("that", "que") and ("weak" in dict(unlisted(words[word - 1])))


@once
def mentioned(sentence: Sentence) -> frozenset[str]:
    """The kinds of all the cues in a sentence, and in what brings it in."""
    kinds = {cue.kind for own in (*leads(sentence), sentence) for cue in cues_of(own)}
    return frozenset(kinds | {"denial"} if denying_headnote(sentence) else kinds)
