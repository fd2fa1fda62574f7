"""Find the answer that a reply marks as final: in a box or a tag, or after "Answer:"."""

import re
from collections.abc import Iterator
from functools import cache

from lastro.grading.lexicon import phrase_pattern, says
from lastro.text.abstention import read_stance
from lastro.text.folding import Folded
from lastro.text.sentences import LIST_MARK, sentence_spans

Span = tuple[int, int]

_BOX = re.compile(r"\\(?:boxed|fbox) ?\{")
_BRACE = re.compile(r"\\.|[{}]")
_TAG = re.compile(r"<(answer|final_answer|resposta)>((?:(?!<\1>).)*?)(?:</\1>|\Z)", re.I | re.S)
# GSM8K's mark, which is not a Markdown heading.
_HASHES = re.compile(r"(?:^|(?<= ))#### ?([-$\d][^\n]{0,40}+)\s*\Z", re.MULTILINE)
_BETWEEN_BOXES = re.compile(r"(?:[\s,;$=]|\\[()]|\b(?:and|or|e|ou|[xyz])\b){0,20}")
_PADDING = re.compile(r"(?:[\s:*_]|\\\[|\$\$)*")
_LIST = re.compile(rf"(?:[ \t]*{LIST_MARK}[^\n]*\n*)+")
# A name, a figure or notation, after an article at most.
_NAMES_SOMETHING = re.compile(r"(?:[a-z]+ ){0,2}[^\sa-z]")
_NAME_OR_FIGURE = re.compile(r"\d|[a-zà-ú] [A-ZÀ-Ú]\w|\A\s*[A-ZÀ-Ú]\w+\W*\Z")
_SHORT_ANSWER = 5
_LOOK_BACK = 200


def marked_answer(reply: str) -> Span | None:
    """Return the span of the last answer that a reply marks, or None if it marks none."""
    folded = Folded(reply)
    labelled = list(_after(_label(), folded))
    # A base model goes on to ask and answer questions of its own.
    going_on = labelled and _next_question().search(reply, labelled[0])
    end = going_on.start() if going_on else len(reply)
    spans = [span for span in _enclosed(reply) if span[0] < end]
    starts = [start for start in labelled if start < end]
    span: Span | None
    if starts and (not spans or starts[-1] > max(spans)[1]):
        span = _statement(reply[:end], starts[-1], whole_line=starts[-1] < len("**Resposta:** "))
    else:
        span = max(spans, default=None) or _announced(folded)
    span = span if span and reply[slice(*span)].strip() else None
    return _corrected(reply[:end], span[1] if span else 0) or span


def _corrected(reply: str, start: int) -> Span | None:
    """What follows the last "Wait, no", if it names something and is more than a check."""
    rest = Folded(reply[start:])
    for after in list(_after(_correction(), rest))[-1:]:
        said = Folded(rest.original[after:])
        confirms = says(said.text, "checks", "yes")
        if not confirms and _NAME_OR_FIGURE.search(said.original):
            first, last = _announced(said) or (0, len(said.original))
            return start + after + first, start + after + last
    return None


@cache
def _correction() -> re.Pattern[str]:
    said = "|".join(phrase_pattern(key).pattern for key in ("corrections", "no"))
    # The stop of a choice's letter ends no sentence: "C. No, only some are".
    return re.compile(rf"(?:(?<!\b[a-j])\.|\?|\A)\s{{1,4}}(?:{said})[,:](?: (?:{said})[,.:!])?")


@cache
def _label() -> re.Pattern[str]:
    label, final = phrase_pattern("answer_labels").pattern, phrase_pattern("final_labels").pattern
    return re.compile(rf"(?:^|(?<=[.!?] ))[ *_#>-]{{0,8}}(?:{label}|{final})[*_ ]{{0,4}}(?::|$)"
                      rf"|{final}[*_ ]{{0,4}}:", re.MULTILINE)  # fmt: skip


@cache
def _next_question() -> re.Pattern[str]:
    return re.compile(rf"^{phrase_pattern('question_labels').pattern}:", re.I | re.M)


def _after(pattern: re.Pattern[str], folded: Folded) -> Iterator[int]:
    return (folded.span(*found.span())[1] for found in pattern.finditer(folded.text))


def _enclosed(reply: str) -> Iterator[Span]:
    yield from (found.span(2) for found in _TAG.finditer(reply))
    yield from (found.span(1) for found in _HASHES.finditer(reply))
    start = end = 0
    while box := _BOX.search(reply, end):
        # Boxes side by side are one answer in parts.
        if not end or not _BETWEEN_BOXES.fullmatch(reply, end, box.start()):
            if end:
                yield start, end
            start = box.start()
        end = _closing_brace(reply, box.end())
    if end:
        yield start, end


def _closing_brace(reply: str, start: int) -> int:
    depth = 1
    for brace in _BRACE.finditer(reply, start):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.end()
    return len(reply)


def _announced(folded: Folded) -> Span | None:
    """What follows the last "the answer is", unless that is doubted or only starts a story."""
    reply = folded.original
    for found in list(phrase_pattern("conclusions").finditer(folded.text))[-1:]:
        before = folded.text[max(0, found.start() - _LOOK_BACK) : found.start()]
        sentence = re.split(r"[.!?;\n]", before)[-1]
        clause = sentence.rpartition(",")[2]
        doubted = says(clause, "denials", "hearsay")
        if doubted or says(sentence, "if"):
            return None
        start, end = _statement(reply, folded.span(*found.span())[1])
        if len(reply[start:end].split()) <= _SHORT_ANSWER or _NAMES_SOMETHING.match(reply, start):
            return start, end
    return None


def _statement(reply: str, start: int, *, whole_line: bool = False) -> Span:
    """The sentence or the list that starts at a place. After a refusal, all that is left."""
    padding = _PADDING.match(reply, start)
    assert padding
    start = padding.end()
    if "\n" in padding[0] and (listed := _LIST.match(reply, reply.rfind("\n", 0, start) + 1)):
        return listed.span()
    line = reply[start:].partition("\n")[0]
    # With nothing before it, "12." would be the number of an item.
    length = len(line) if whole_line else next(sentence_spans(f"= {line}"))[1] - len("= ")
    goes_on = line[:length].rstrip("* ").endswith(":") or read_stance(line[:length]).declines
    if goes_on:
        return start, len(reply)
    said = Folded(line[:length])
    reason = phrase_pattern("reasons").search(said.text)
    is_a_reason = reason and said.text[: reason.start()].endswith(", ")
    return start, start + (said.position(reason.start() - 2) if reason and is_a_reason else length)
