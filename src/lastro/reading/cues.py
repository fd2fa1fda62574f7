"""The words by which a sentence denies, supposes, reports or corrects something."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from lastro._cached import once
from lastro.documents.negation import (
    denies,
    first_words,
    may_deny,
    phrase_length,
    starts_a_clause,
)
from lastro.documents.sentence import Sentence
from lastro.languages import table
from lastro.reading.lexicon import phrases_in

_LONGEST_PHRASE = 4


class Cue(NamedTuple):
    """Words of one kind, such as `denial`. One that does not `govern` only may mean that."""

    kind: str
    first: int
    last: int
    governs: bool = True


@cache
def _phrases(language: str) -> dict[str, list[tuple[str, bool]]]:
    own, found = table(language, "factuality"), dict[str, list[tuple[str, bool]]]()
    for group in ("governing", "akin", "other"):
        for kind, phrases in own[group].items():
            for phrase in phrases_in(phrases):
                found.setdefault(phrase, []).append((kind, group == "governing"))
    return found


@cache
def _openers(language: str) -> frozenset[str]:
    return frozenset(phrase.lstrip("^").split()[0] for phrase in _phrases(language))


@cache
def _endings(language: str) -> re.Pattern[str]:
    endings = table(language, "factuality")["endings"]
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in endings.items()))


@lru_cache(maxsize=1 << 16)
def _may_open_a_cue(language: str, word: str, written: str) -> bool:
    return (
        may_deny(word)
        or word in first_words("rejections")
        or word in _openers(language)
        or _endings(language).fullmatch(written) is not None
    )


@once
def cues_of(sentence: Sentence) -> list[Cue]:
    """The cues of a sentence, in order."""
    document, own = sentence.document, sentence.words
    language, wording = document.scan.language, document.wording
    cues, idiom_ends = list[Cue](), 0
    for at, written in enumerate(wording.written(own.start, own.stop), own.start):
        if _may_open_a_cue(language, wording.words[at], written):
            found = _cues_at(sentence, at, written)
            idiom_ends = max([idiom_ends, *(cue.last for cue in found if cue.kind == "idioms")])
            cues += [cue._replace(governs=False) for cue in found] if at < idiom_ends else found
    return cues


def _cues_at(sentence: Sentence, at: int, written: str) -> list[Cue]:
    document, own = sentence.document, sentence.words
    language, words = document.scan.language, document.wording.words
    word, found = words[at], list[Cue]()
    if length := denies(document, at) or phrase_length(document, at, "rejections"):
        found.append(Cue("denial", at, at + length))
    elif word == ("no" if language == "en" else "nao"):
        found.append(Cue("dissent", at, at + 1, False))
    is_a_month = word == "may" and written != "may"
    if word in _openers(language) and not is_a_month:
        phrases, opens = _phrases(language), at == own.start or starts_a_clause(document, at)
        for last in range(at + 1, min(at + _LONGEST_PHRASE, own.stop) + 1):
            said = " ".join(words[at:last])
            for phrase in (said, f"^{said}") if opens else (said,):
                if phrase in phrases:
                    found += [Cue(kind, at, last, governs) for kind, governs in phrases[phrase]]
    if len(word) > 3 and (ending := _endings(language).fullmatch(written)):
        found.append(Cue(str(ending.lastgroup), at, at + 1, ending.lastgroup != "negative"))
    return found
