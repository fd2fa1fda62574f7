"""What a claim asserts, sentence by sentence, less its markers and its pointers at the source."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from lastro.checks.meaning.figures import Edit, edited
from lastro.documents.document import Document
from lastro.documents.negation import denies
from lastro.languages import words_of_all_languages
from lastro.results.types import Span
from lastro.text.folding import Folded
from lastro.text.sentences import LIST_MARK, MARKER
from lastro.text.terms import terms

_MARKS = re.compile(rf"\s?{MARKER}|【[^】]{{0,40}}】|\*\*|^\s*(?:{LIST_MARK})")
_HUSKS = re.compile(r"\s?[(\[“\"][\s,;.]*[)\]”\"]|\s(?=[,;.])")


def statements(claim: Document, edits: Sequence[Edit]) -> Iterator[tuple[Span, str]]:
    for start, end in claim.sentences:
        own = [(max(a - start, 0), b - start, new) for a, b, new in edits if a < end and b > start]
        text = _MARKS.sub("", edited(claim.text[start:end], own))
        text = _without_pointers(" ".join(text.split()))
        text = _HUSKS.sub("", text).lstrip(" ,;:")
        if terms(text) and not (len(claim.sentences) > 1 and text.endswith(":")):
            yield claim.span(start, end), text[0].upper() + text[1:]


@cache
def _pointer() -> re.Pattern[str]:
    return re.compile("|".join(sorted(words_of_all_languages("meaning", "pointers"))))


def _without_pointers(text: str) -> str:
    """ "According to the passage," is true of any passage, and no passage says it."""
    folded = Folded(text)
    for found in reversed(list(_pointer().finditer(folded.text))):
        pointer = Document(found[0])
        if not any(denies(pointer, at) for at in range(len(pointer.wording))):
            start, end = folded.span(*found.span())
            text = text[:start] + text[end:]
    return text
