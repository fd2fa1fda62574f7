"""What a claim asserts, sentence by sentence, less its markers and its pointers at the source."""

import re
from collections.abc import Iterator, Sequence

from lastro.answers.talk import is_a_signpost, is_talk, pointers_in
from lastro.checks.meaning.figures import Edit, edited
from lastro.documents.document import Document
from lastro.languages import words_of_all_languages
from lastro.results.types import Span
from lastro.text.folding import fold
from lastro.text.sentences import LIST_MARK, MARKER
from lastro.text.terms import terms

_MARKS = re.compile(rf"\s?{MARKER}|【[^】]{{0,40}}】|\*\*|^\s*(?:{LIST_MARK})")
_EMPTIED_BRACKETS = re.compile(r"\s?[(\[“\"][\s,;.]*[)\]”\"]|\s(?=[,;.])")


def statements(
    claim: Document, edits: Sequence[Edit], written_out: str = ""
) -> Iterator[tuple[Span, str]]:
    """Each sentence, and its words for the judge. A row or a JSON value comes `written_out`."""
    if written_out:
        yield claim.span(), written_out
        return
    for start, end in claim.sentences:
        own = [(max(a - start, 0), b - start, new) for a, b, new in edits if a < end and b > start]
        text = claim.text[start:end]
        # A reference that is set aside goes with the words that point at it.
        pointers = pointers_in(text)
        own = [edit for edit in own if not any(a <= edit[0] and edit[1] <= b for a, b in pointers)]
        text = " ".join(_MARKS.sub("", edited(text, own)).split())
        text = edited(text, ((a, b, "") for a, b in pointers_in(text)))
        text = _EMPTIED_BRACKETS.sub("", text).lstrip(" ,;:")
        if (terms(text) or is_a_bare_reply(text)) and not (
            len(claim.sentences) > 1 and text.endswith(":")
        ):
            yield claim.span(start, end), text[0].upper() + text[1:]


def is_a_bare_reply(statement: str) -> bool:
    """Whether it is a lone "Yes" or "No", which only its question gives a meaning."""
    return fold(statement).strip(" .!") in words_of_all_languages("meaning", "replies")


def frames_of(answer: Document, position: int) -> tuple[str, ...]:
    """The headings and stems over a place in an answer, less those that only announce it."""
    opening = answer.sentence_at(position)[0]
    above = (
        answer.text[max(own.start, answer.sentence_at(own.end - 1)[0]) : own.end]
        for own in answer.block_at(position).governors
        if own.end <= opening and own.kind in ("heading", "stem", "label")
    )
    plain = (" ".join(_MARKS.sub("", text).split()).strip("#:_ \u200b") for text in above)
    return tuple(text for text in plain if not is_talk(text) and not is_a_signpost(text, ()))
