"""Keep enough of the source around each piece of evidence to show it without the source."""

from collections.abc import Iterable, Sequence

from lastro.grounding.document import Document
from lastro.grounding.results import Span

_MARGIN = 160
# Of a longer span, such as a whole cited passage, only the two ends are kept.
_LONGEST_SPAN = 6000


def surroundings(spans: Iterable[Span], sources: Sequence[Document]) -> tuple[Span, ...]:
    wanted = [span for span in spans if span.in_ == "source"]
    passages: list[Span] = []
    for source in dict.fromkeys(sources):
        own = [
            span
            for span in wanted
            if (span.source, span.item, span.part) == (source.name, source.item, source.part)
            and source.text.startswith(span.text, span.start)
        ]
        merged: list[list[int]] = []
        for start, end in sorted(part for span in own for part in _parts(span)):
            start, end = _widened(source.text, start, end)
            if merged and start <= merged[-1][1] + _MARGIN:
                merged[-1][1] = max(merged[-1][1], end)
            else:
                merged.append([start, end])
        passages += (source.span(start, end) for start, end in merged)
    return tuple(dict.fromkeys(passages))


def _parts(span: Span) -> list[tuple[int, int]]:
    if span.end - span.start <= _LONGEST_SPAN:
        return [(span.start, span.end)]
    return [(span.start, span.start + _MARGIN), (span.end - _MARGIN, span.end)]


def _widened(text: str, start: int, end: int) -> tuple[int, int]:
    """Add the margin, ending between words."""
    left, right = start - _MARGIN, end + _MARGIN
    left = 0 if left <= 0 else max(left, text.find(" ", left, start) + 1)
    if right >= len(text):
        return left, len(text)
    space = text.rfind(" ", end, right)
    return left, right if space < 0 else space
