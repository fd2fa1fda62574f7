"""Tell a claim from the talk around it: greetings, offers, accounts of method, and headings."""

import re
from collections.abc import Container, Sequence
from functools import cache

from lastro.documents.document import Document
from lastro.documents.negation import denies
from lastro.languages import words_of_all_languages
from lastro.reading.frames import read_frame
from lastro.reading.ledger import ledger
from lastro.reading.tokens import PERIOD, SUBJECT
from lastro.text.folding import Folded, fold
from lastro.text.terms import stem, words

_EDGE = " \t\r\n.,;:!?¡¿…*_#>-()🙂😊"
# So many words that neither the source nor the question has make a heading a claim.
_NEW_WORDS = 2


@cache
def _any(key: str) -> str:
    return f"(?:{'|'.join(sorted(words_of_all_languages('chat', key)))})"


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    opening = rf"(?:{_any('connectives')}[,:]? |step \d[:.] |{_any('attributions')} )*"
    return (
        re.compile(rf"(?:{_any('talk')}[,!.;:]* ?(?:- )?)+"),
        re.compile(rf"{opening}{_any('method')}"),
        re.compile(rf"{_any('source_lines')}[*_]*: "),
        re.compile(rf"\W*(?:{_any('attributions')} ?)+"),
    )


def is_talk(sentence: str) -> bool:
    """Whether a sentence with no figure in it greets, offers help or describes a method."""
    plain = " ".join(fold(sentence[:400]).split()).strip(_EDGE)
    talk, method, _, _ = _patterns()
    is_a_formula = "=" in plain and not re.search(r"= ?\D{0,3}\d[\d.,]*\D{0,12}$", plain)
    return bool(talk.fullmatch(plain) or method.match(plain) or is_a_formula)


def is_a_source_line(line: str) -> bool:
    """Whether a line only names where the answer is from: "Source: the annual report"."""
    return _patterns()[2].match(fold(line[:40]).lstrip(_EDGE)) is not None and not re.search(
        '["“]|[$%]', line
    )


def without_attribution(claim: str) -> str:
    """The claim, less an opening such as "According to the filing,"."""
    folded = Folded(claim)
    found = _patterns()[3].match(folded.text)
    return (
        claim[folded.position(found.end()) :] if found and found.end() < len(folded.text) else claim
    )


@cache
def _pointer() -> re.Pattern[str]:
    return re.compile("|".join(sorted(words_of_all_languages("meaning", "pointers"))))


def pointers_in(sentence: str) -> list[tuple[int, int]]:
    """Where its words only point at the source: "According to the text,", "O STJ entende que"."""
    folded = Folded(sentence)
    found = ((own, Document(own[0])) for own in _pointer().finditer(folded.text))
    return [
        folded.span(*own.span())
        for own, pointer in found
        if not any(denies(pointer, at) for at in range(len(pointer.wording)))
    ]


def is_attributed(sentence: str) -> bool:
    """Whether the words around a quotation give it to someone."""
    return not words_of_all_languages("chat", "speech").isdisjoint(words(sentence))


def asserts_something(heading: str, question: str, sources: Sequence[Document]) -> bool:
    """Whether a heading or a lead-in with no figure says more than what kind of thing follows."""
    frame = read_frame(
        without_attribution(heading), "en" if not sources else sources[0].scan.language, "stated"
    )
    asked: Container[str] = read_frame(question, "en", "stated").stems
    named = [
        t
        for t in frame.of(("word", "weak"))
        if t.value not in signposts() and t.value in frame.stems
    ]
    new = [
        t
        for t in named
        if t.value not in asked and not any(t.value in ledger(s).stems for s in sources)
    ]
    has_a_verb = (
        any(t.slot == "weak" for t in named)
        or bool(frame.of({"status"}))
        or any(t.value in ("verb", "not") for t in frame.of({"mark"}))
    )
    moves = any(word in words_of_all_languages("chat", "moves") for word in words(heading))
    return (
        len(new) >= _NEW_WORDS
        or (bool(new) and has_a_verb)
        or (moves and not heading.rstrip("* ").endswith(":"))
    )


def is_a_signpost(lead: str, known: Container[str]) -> bool:
    """Whether a lead-in only says what kind of thing follows, or who speaks, or what is `known`."""
    named = read_frame(lead, "en", "stated").of(SUBJECT | PERIOD | {"weak"})
    return is_attributed(lead) or all(t.value in signposts() or t.value in known for t in named)


@cache
def signposts() -> frozenset[str]:
    """The stems of the words that only say what kind of thing follows."""
    return frozenset(map(stem, words_of_all_languages("chat", "signposts")))
