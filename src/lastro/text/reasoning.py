"""The reasoning that some models write out beside their answer, in the tags that they use."""

import re
from collections.abc import Iterator

_NAME = (
    r"(?:\w{1,8}:)?(?:think(?:ing)?|thoughts?|reasoning|reflection|scratch_?pad"
    r"|pensamento|racioc[ií]nio)"
)
_MARK = re.compile(
    rf"(?P<open>(?:<|&lt;|◁)\|?{_NAME}(?: \w+=[^<>]{{1,80}})?\|?(?:>|&gt;|▷)|(?-i:\[THINK\])"
    rf"|<\|(?:begin_of|start)_{_NAME}\|>|<\|channel\|?>(?:analysis|commentary|thought)"
    r'|<details type="reasoning"[^<>]{0,80}>|\A\s*Thinking\.\.\.\n(?=[\s\S]*\.\.\.done thinking))'
    rf"|(?P<close>(?:<|&lt;|◁)\|?/{_NAME} ?\|?(?:>|&gt;|▷)|\[/THINK\]|<\|end(?:_of)?_{_NAME}\|>"
    r"|<\|channel\|>final(?:<\|message\|>)?|<channel\|>|(?-i:assistantfinal)|\.\.\.done thinking\.)"
    r"|(?P<details></details>)"
    # A chat template's own tokens are no part of the answer either.
    r"|<\|start\|>assistant|<\|\w{1,24}\|>",
    re.IGNORECASE,
)
_SIGNS = ("<", "&lt;", "◁", "THINK]", "think]", "assistantfinal", "...done")
# A tag that is spoken of, as in "the <think> tag" or in code, opens nothing.
_IN_A_SENTENCE = re.compile(r"(?:[^\W\d] |`)\Z")


def reasoning_spans(reply: str) -> Iterator[tuple[int, int]]:
    """Yield the spans of a reply's reasoning and template tokens, in order.

    Reasoning that never closes runs to the end. A closing tag with no opening one, which the
    prompt held, closes all that precedes it.
    """
    if not any(map(reply.__contains__, _SIGNS)):
        return
    spans: list[tuple[int, int]] = []
    opened: re.Match[str] | None = None
    for mark in _MARK.finditer(reply):
        if reply[mark.start() - 1 : mark.start()] == "`" == reply[mark.end() : mark.end() + 1]:
            continue
        if mark["open"]:
            opened = opened or mark
        elif opened and (mark["close"] or (mark["details"] and "<details" in opened[0])):
            spans.append((opened.start(), mark.end()))
            opened = None
        elif mark["close"]:
            spans = [(0, mark.end())]
        elif not opened and not mark["details"]:
            spans.append(mark.span())
    if opened and not _IN_A_SENTENCE.search(reply, max(0, opened.start() - 2), opened.start()):
        spans.append((opened.start(), len(reply)))
    yield from spans


def blank_reasoning(reply: str) -> str:
    """Return the reply with spaces in place of its reasoning, so that offsets hold."""
    pieces: list[str] = []
    at = 0
    for start, end in reasoning_spans(reply):
        pieces += reply[at:start], " " * (end - start)
        at = end
    return "".join(pieces) + reply[at:]


def without_reasoning(reply: str) -> str:
    """Return what a reply says outside its reasoning: the reply itself, if it has none."""
    blanked = blank_reasoning(reply)
    return reply if blanked == reply else blanked.strip()
