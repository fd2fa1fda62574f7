"""Whether a document asserts what stands at some place, or only denies, supposes or reports it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lastro.documents.document import Document
from lastro.documents.negation import (
    denies,
    follows_a_mark,
    is_and,
    is_auxiliary,
    listed,
    opens_a_clause,
    phrase_length,
    starts_a_clause,
    subordinates,
)
from lastro.languages import table
from lastro.reading.lexicon import phrases_in, unlisted
from lastro.results.types import Span

_LONGEST_PHRASE = 4
# In words: how far an operator reaches, and how far "without" does.
_REACH, _NARROW_REACH = 40, 3
# In words: a sentence that calls the one before it an error says so by then.
_OPENING = 10
_LONGEST_REMARK = 6
# "Ana Reis, diretora:", or "Ana Reis -- Analyst". In characters, the longest such line.
_SPEAKERS_LINE = re.compile(
    r"(?:[A-ZÀ-Ú][\w.'’-]* ){1,4}(?:[A-ZÀ-Ú][\w.'’-]*(?:[,(][^:\d]*)?:|(?:--|[–—]) \D+)"
)
_LONGEST_LABEL = 100
_DISOWNING = ("errors", "corrections")
_ENDS_A_SENTENCE = re.compile(r"[.!?;…][\"'”’»)*\]\s\d\[]*$")


class Cue(NamedTuple):
    """Words of one kind, such as `denial`. One that does not `govern` only may mean that."""

    kind: str
    first: int
    last: int
    governs: bool = True


class Place(NamedTuple):
    """A word of a document."""

    document: Document
    word: int

    @property
    def position(self) -> int:
        """Where it starts, in characters."""
        return self.document.wording.span(self.word, self.word + 1)[0]

    @property
    def sentence(self) -> int:
        """The number of its sentence."""
        return self.document.sentence_index(self.position)

    def sentence_span(self) -> Span:
        """Its whole sentence."""
        return self.document.span(*self.document.sentences[self.sentence])


def place_of(document: Document, position: int) -> Place:
    """The first word from a position on, or else the last one."""
    return Place(document, min(document.wording.word_at(position), len(document.wording) - 1))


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


def leads(document: Document, sentence: int) -> list[int]:
    """The sentences that bring a sentence in: its list's stem, its headings, or a broken line."""
    start = document.sentences[sentence][0]
    block = document.block_at(start)
    found = [
        document.sentence_index(own.end - 1)
        for own in block.governors
        if own.end <= start
        and (
            (own.kind == "heading" and own.marked)
            or (own.kind in ("stem", "item") and document.text[: own.end].rstrip("*_")[-1:] == ":")
        )
    ]
    if sentence and block.kind == "paragraph" and start == block.start:
        first, last = document.sentences[sentence - 1]
        is_prose = document.block_at(first).kind in ("paragraph", "heading")
        if is_prose and not _ENDS_A_SENTENCE.search(document.text, max(first, last - 16), last):
            found.append(sentence - 1)
    return list(dict.fromkeys(found))


def governing(place: Place) -> dict[str, Cue]:
    """The operators in whose scope a word stands, under their kinds."""
    document, sentence = place.document, place.sentence
    own, found = words_of(document, sentence), {}
    for lead in leads(document, sentence):
        end = words_of(document, lead).stop
        for cue in (cue for cue in cues_of(document, lead) if cue.governs or cue.kind == "errors"):
            if cue.kind in ("denial", "errors"):
                found |= {"denial": cue} if _denies_what_follows(document, cue, end) else {}
            elif _holds(document, cue, end - 1):
                found[cue.kind] = cue
    for cue in cues_of(document, sentence):
        if cue.governs and abs(cue.first - place.word) <= _REACH and _reaches(cue, place, own):
            found[cue.kind] = cue
    return found


def _denies_what_follows(document: Document, cue: Cue, end: int) -> bool:
    """Whether a stem's negation is of its last clause, which the items complete."""
    later = range(cue.last, end)
    is_narrow = document.wording.words[cue.first] in listed("narrow")
    return not is_narrow and not any(opens_a_clause(document, at) for at in later[:-1])


def _reaches(cue: Cue, place: Place, sentence: range) -> bool:
    document, word = place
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
        for at in range(sentence.start, cue.first)
    ) or any(own.kind == "past" and own.first < word for own in cues_of(document, place.sentence))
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


def mentioned(place: Place) -> set[str]:
    """The kinds of all the cues in a word's sentence, and in what brings that in."""
    document, sentence = place.document, place.sentence
    own = (*leads(document, sentence), sentence)
    return {cue.kind for number in own for cue in cues_of(document, number)}


def opens_with(document: Document, sentence: int, *kinds: str) -> Cue | None:
    """A cue of one of the kinds that opens a sentence, after any speaker's name."""
    first = _first_word(document, sentence)
    return next(
        (c for c in cues_of(document, sentence) if c.first == first and c.kind in kinds), None
    )


def _first_word(document: Document, sentence: int) -> int:
    start = document.sentences[sentence][0]
    label = speaker(document, start)
    return document.wording.word_at(max(start, label.end) if label else start)


def speaker(document: Document, position: int) -> Span | None:
    """The label that opens the block in which a position stands, or that has the line above it."""
    for own in document.block_at(position).governors[-1:]:
        text = document.text[own.start : min(own.end, own.start + _LONGEST_LABEL)]
        if own.kind == "label" or (own.kind != "item" and _SPEAKERS_LINE.fullmatch(text)):
            return document.span(own.start, own.end)
    return None


def is_a_question(document: Document, sentence: int) -> bool:
    """Whether it asks, within quotation marks or not."""
    return "?" in document.text[slice(*document.sentences[sentence])].rstrip("\"'”’»)*")[-2:]


def reply(document: Document, sentence: int) -> int | None:
    """The sentence after one, passing over any that only ask: "Is that right?"."""
    later = range(sentence + 1, min(sentence + _LONGEST_PHRASE, len(document.sentences)))
    return next((at for at in later if not is_a_question(document, at)), None)


def retraction(document: Document, sentence: int) -> int | None:
    """The next sentence, if it takes this one back: "Sorry, I misread that", "That is not so"."""
    following = reply(document, sentence)
    if following is None or document.block_at(document.sentences[following][0]).table:
        return None
    opening = opens_with(
        document, following, "corrections", "dissent", "demonstratives", "pronouns"
    )
    own = words_of(document, following)
    start = _first_word(document, following)
    early = [cue for cue in cues_of(document, following) if start <= cue.first < start + _OPENING]
    if opening and opening.kind == "corrections":
        is_set_off = opening.last >= own.stop or follows_a_mark(document, opening.last)
        return following if is_set_off or opening.last - opening.first > 1 else None
    if opening and opening.kind == "dissent":
        return following
    denied = {cue.last + gap for cue in early if cue.kind == "denial" for gap in (0, 1)}
    is_disowned = any(
        cue.kind in ("errors", "hearsay")
        and (cue.governs or cue.kind == "errors")
        or (cue.kind == "truths" and cue.first in denied)
        for cue in early
    )
    is_of_itself = opening or document.wording.words[start : start + 1] in (["i"], ["eu"], ["me"])
    is_corrected = any(cue.kind == "corrections" and cue.last - cue.first > 1 for cue in early)
    return following if is_corrected or (is_disowned and is_of_itself) else None


def is_disputed(document: Document, sentence: int) -> bool:
    """Whether the next sentence may take this one back, though nothing shows that it does."""
    following = reply(document, sentence)
    if following is None:
        return False
    kinds = {
        cue.kind for cue in cues_of(document, following) if cue.governs or cue.kind in _DISOWNING
    }
    turns = opens_with(document, following, "contrasts", "demonstratives")
    return not kinds.isdisjoint(_DISOWNING) or bool(turns and kinds & {"denial", "hearsay"})
