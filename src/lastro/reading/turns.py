"""Who says a sentence, and whether the next one answers it or takes it back."""

import re

from lastro.documents.document import Document
from lastro.documents.negation import follows_a_mark, listed
from lastro.reading.cues import Cue, cues_of, words_of
from lastro.results.types import Span

# In words: a sentence that calls the one before it an error says so by then.
_OPENING = 10
# "Ana Reis, diretora:", or "Ana Reis -- Analyst". In characters, the longest such line.
_SPEAKERS_LINE = re.compile(
    r"(?:[A-ZÀ-Ú][\w.'’-]* ){1,4}(?:[A-ZÀ-Ú][\w.'’-]*(?:[,(][^:\d]*)?:|(?:--|[–—]) \D+)"
)
_LONGEST_LABEL = 100
_DISOWNING = ("errors", "corrections")
# So many questions in a row may stand between a sentence and its reply.
_MOST_QUESTIONS = 3
# In words: the longest headnote that the next one may answer, and the longest such answer.
_HEADNOTE, _ITS_ANSWER = 25, 3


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
    later = range(sentence + 1, min(sentence + 1 + _MOST_QUESTIONS, len(document.sentences)))
    return next((at for at in later if not is_a_question(document, at)), None)


def denying_headnote(document: Document, sentence: int) -> Cue | None:
    """The next headnote, if it denies this one: "VIOLAÇÃO DA LEI. INEXISTÊNCIA."."""
    if sentence + 1 == len(document.sentences) or len(words_of(document, sentence)) > _HEADNOTE:
        return None
    after = words_of(document, sentence + 1)
    said = " ".join(document.wording.words[at] for at in after[: _ITS_ANSWER + 1])
    return Cue("denial", after.start, after.stop) if said in listed("answers") else None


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
        (cue.kind in ("errors", "hearsay") and (cue.governs or cue.kind == "errors"))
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
