"""The proper names in a text, and the ones that say whose a whole passage is."""

from itertools import pairwise

from lastro._cached import once
from lastro.documents.document import Document
from lastro.documents.sentence import Sentence
from lastro.reading.ledger import ledger, reading_of
from lastro.reading.tokens import Token, is_a_name

# A passage's first sentence is a caption if it has no figure and at most so many words.
_LONGEST_CAPTION = 14


@once
def names_in(sentence: Sentence) -> list[Token]:
    """The words of a sentence that are written as names. Its first one is, if a name follows it."""
    document, words = sentence.document, sentence.words
    if sentence.text.isupper():
        return []
    written = document.wording.written(words.start, words.stop)
    return [
        token
        for token in reading_of(sentence).tokens
        if token.slot in ("word", "weak")
        and not token.fact
        and written[token.first - words.start][0].isupper()
        and (
            is_a_name(document, token)
            or (token.last < len(document.wording) and _goes_on_as_a_name(document, token))
        )
    ]


def _is_capitalised(document: Document, word: int) -> bool:
    return document.text[document.wording.span(word, word + 1)[0]].isupper()


def _goes_on_as_a_name(document: Document, token: Token) -> bool:
    wording = document.wording
    if wording.words[token.last] == "s":
        return True
    return wording.gaps[token.last] == " " and _is_capitalised(document, token.last)


def whole_name(document: Document, token: Token) -> tuple[int, int]:
    """The words of the run of capitalised names that holds a token."""
    sentence = document.sentence_holding(document.wording.span(token.first, token.last)[0])
    first, last = token.first, token.last
    pairs = [(a, b) for a, b in pairwise(names_in(sentence)) if a.last == b.first]
    for a, b in pairs:
        last = b.last if a.last == last else last
    for a, b in reversed(pairs):
        first = a.first if b.first == first else first
    return first, last


def names_of(text: str, language: str) -> frozenset[str]:
    """The terms of the names in a short text, such as a question."""
    document = Document(text, fallback=language)
    sentences = range(len(document.sentences)) if document.wording.words else ()
    names = (token.value for at in sentences for token in names_in(document.sentence(at)))
    return frozenset(name for name in names if len(name) > 1)  # The "A" of "S.A." tells nothing.


@once
def owner(document: Document) -> frozenset[str]:
    """The names in a passage's title, or else in its opening caption or subject."""
    if document.title:
        # A title's first word is a name too.
        return names_of(f"of {document.title}", document.scan.language)
    if not document.wording.words or document.blocks[0].table:
        return frozenset()
    first = ledger(document)[0]
    figures = [token.first for token in first.tokens if token.slot == "figure"]
    end = min([_LONGEST_CAPTION, *figures[:1]])
    return frozenset(token.value for token in names_in(document.sentence(0)) if token.first < end)
