"""The words by which a sentence denies, supposes, reports or corrects something."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lastro.documents.document import Document
from lastro.documents.negation import (
    denies,
    phrase_length,
    starts_a_clause,
)
from lastro.languages import table
from lastro.reading.lexicon import phrases_in

_LONGEST_PHRASE = 4


class Cue(NamedTuple):
    """Words of one kind, such as `denial`. One that does not `govern` only may mean that."""

    kind: str
    first: int
    last: int
    governs: bool = True


def words_of(document: Document, sentence: int) -> range:
    """The numbers of a sentence's words."""
    return range(*map(document.wording.word_at, document.sentences[sentence]))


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


class _Cues(dict[int, list[Cue]]):
    """Each sentence's cues, read on demand."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def __missing__(self, sentence: int) -> list[Cue]:
        return self.setdefault(sentence, list(_read(self._document, sentence)))


def cues_of(document: Document, sentence: int) -> list[Cue]:
    """The cues of a sentence, in order."""
    return document.once(_Cues)[sentence]


def _read(document: Document, sentence: int) -> Iterator[Cue]:
    language, wording, own = document.scan.language, document.wording, words_of(document, sentence)
    phrases, openers, endings = _phrases(language), _openers(language), _endings(language)
    idiom_ends = 0
    for at in own:
        word = wording.words[at]
        found: list[Cue] = []
        if length := denies(document, at) or phrase_length(document, at, "rejections"):
            found.append(Cue("denial", at, at + length))
        elif word == ("no" if language == "en" else "nao"):
            found.append(Cue("dissent", at, at + 1, False))
        if word in openers and not _is_a_month(document, at):
            opens = at == own.start or starts_a_clause(document, at)
            for last in range(at + 1, min(at + _LONGEST_PHRASE, own.stop) + 1):
                said = " ".join(wording.words[at:last])
                meant = (*phrases.get(said, ()), *(phrases.get(f"^{said}", ()) if opens else ()))
                found += (Cue(kind, at, last, governs) for kind, governs in meant)
        if len(word) > 3 and (ending := endings.fullmatch(_written(document, at))):
            found.append(Cue(str(ending.lastgroup), at, at + 1, ending.lastgroup != "negative"))
        idiom_ends = max([idiom_ends, *(cue.last for cue in found if cue.kind == "idioms")])
        yield from (cue._replace(governs=False) if at < idiom_ends else cue for cue in found)


def _written(document: Document, word: int) -> str:
    return document.text[slice(*document.wording.span(word, word + 1))]


def _is_a_month(document: Document, word: int) -> bool:
    return document.wording.words[word] == "may" and _written(document, word) != "may"
