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


class Cue(NamedTuple):
    """Words of one kind, such as `denial`. One that does not `govern` only may mean that."""

    kind: str
    first: int
    last: int
    governs: bool = True


class _CuePhrase(NamedTuple):
    words: list[str]
    # Whether it counts only where a clause starts. The table marks that with "^".
    must_open: bool
    kind: str
    governs: bool


@cache
def _phrases(language: str) -> dict[str, list[_CuePhrase]]:
    """Under their first word, the shortest first."""
    lists, found = table(language, "factuality"), dict[str, list[_CuePhrase]]()
    for group in ("governing", "akin", "other"):
        for kind, phrases in lists[group].items():
            for written in phrases_in(phrases):
                words = written.lstrip("^").split()
                phrase = _CuePhrase(words, written.startswith("^"), kind, group == "governing")
                found.setdefault(words[0], []).append(phrase)
    return {
        word: sorted(phrases, key=lambda phrase: (len(phrase.words), phrase.must_open))
        for word, phrases in found.items()
    }


@cache
def _endings(language: str) -> re.Pattern[str]:
    endings = table(language, "factuality")["endings"]
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in endings.items()))


@lru_cache(maxsize=1 << 16)
def _may_open_a_cue(language: str, word: str, written: str) -> bool:
    return (
        may_deny(word)
        or word in first_words("rejections")
        or word in _phrases(language)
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
            for cue in found:
                idiom_ends = max(idiom_ends, cue.last) if cue.kind == "idioms" else idiom_ends
            cues += [cue._replace(governs=False) for cue in found] if at < idiom_ends else found
    return cues


def _cues_at(sentence: Sentence, at: int, written: str) -> list[Cue]:
    document, own = sentence.document, sentence.words
    language, words = document.scan.language, document.wording.words
    word, found = words[at], list[Cue]()
    rejection = word in first_words("rejections") and phrase_length(document, at, "rejections")
    if length := denies(document, at) or rejection:
        found.append(Cue("denial", at, at + length))
    elif word == ("no" if language == "en" else "nao"):
        found.append(Cue("dissent", at, at + 1, False))
    is_a_month = word == "may" and written != "may"
    if word in _phrases(language) and not is_a_month:
        for phrase in _phrases(language)[word]:
            last = at + len(phrase.words)
            if last > own.stop or words[at:last] != phrase.words:
                continue
            if not phrase.must_open or at == own.start or starts_a_clause(document, at):
                found.append(Cue(phrase.kind, at, last, phrase.governs))
    if len(word) > 3 and (ending := _endings(language).fullmatch(written)):
        found.append(Cue(str(ending.lastgroup), at, at + 1, ending.lastgroup != "negative"))
    return found
