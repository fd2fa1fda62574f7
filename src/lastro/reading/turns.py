"""Who says a sentence, and whether the next one answers it or takes it back."""

import re

from lastro._cached import once
from lastro.documents.blocks import Block
from lastro.documents.document import Document
from lastro.documents.negation import follows_a_mark, listed
from lastro.documents.sentence import Sentence
from lastro.reading.cues import Cue, cues_of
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


def opens_with(sentence: Sentence, *kinds: str) -> Cue | None:
    """A cue of one of the kinds that opens a sentence, after any speaker's name."""
    for cue in _opening_cues(sentence):
        if cue.kind in kinds:
            return cue
    return None


@once
def _opening_cues(sentence: Sentence) -> list[Cue]:
    first = _first_word(sentence)
    return [cue for cue in cues_of(sentence) if cue.first == first]


def _first_word(sentence: Sentence) -> int:
    if label := speaker(sentence.document, sentence.block):
        return sentence.document.wording.word_at(max(sentence.start, label.end))
    return sentence.words.start


def speaker(document: Document, block: Block) -> Span | None:
    """The label that opens a block, or that has the line above it."""
    for own in block.governors[-1:]:
        text = document.text[own.start : min(own.end, own.start + _LONGEST_LABEL)]
        if own.kind == "label" or (own.kind != "item" and _SPEAKERS_LINE.fullmatch(text)):
            return document.span(own.start, own.end)
    return None


def is_a_question(sentence: Sentence) -> bool:
    """Whether it asks, within quotation marks or not."""
    return "?" in sentence.text.rstrip("\"'”’»)*")[-2:]


@once
def reply(sentence: Sentence) -> Sentence | None:
    """The sentence after one, passing over any that only ask: "Is that right?"."""
    later = sentence.following(_MOST_QUESTIONS)
    return next((own for own in later if not is_a_question(own)), None)


@once
def denying_headnote(sentence: Sentence) -> Cue | None:
    """The next headnote, if it denies this one: "VIOLAÇÃO DA LEI. INEXISTÊNCIA."."""
    if len(sentence.words) > _HEADNOTE or not (following := sentence.following(1)):
        return None
    after, words = following[0].words, sentence.document.wording.words
    said = " ".join(words[at] for at in after[: _ITS_ANSWER + 1])
    return Cue("denial", after.start, after.stop) if said in listed("answers") else None


@once
def retraction(sentence: Sentence) -> Sentence | None:
    """The next sentence, if it takes this one back: "Sorry, I misread that", "That is not so"."""
    document, following = sentence.document, reply(sentence)
    if following is None or following.block.table:
        return None
    opening = opens_with(following, "corrections", "dissent", "demonstratives", "pronouns")
    start = _first_word(following)
    early = [cue for cue in cues_of(following) if start <= cue.first < start + _OPENING]
    if opening and opening.kind == "corrections":
        is_set_off = opening.last >= following.words.stop or follows_a_mark(document, opening.last)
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


def is_disputed(sentence: Sentence) -> bool:
    """Whether the next sentence may take this one back, though nothing shows that it does."""
    following = reply(sentence)
    if following is None:
        return False
    kinds = {cue.kind for cue in cues_of(following) if cue.governs or cue.kind in _DISOWNING}
    turns = opens_with(following, "contrasts", "demonstratives")
    return not kinds.isdisjoint(_DISOWNING) or bool(turns and kinds & {"denial", "hearsay"})
