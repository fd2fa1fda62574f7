"""Keep enough of the source around each piece of evidence to show it without the source."""

from collections.abc import Iterable, Sequence
from itertools import starmap

from msgspec.structs import replace

from lastro.documents.document import Document
from lastro.results.types import Span

_MARGIN = 160
# Of a longer span, such as a whole cited passage, only the two ends are kept.
_LONGEST_SPAN = 6000


def surroundings(spans: Iterable[Span], sources: Sequence[Document]) -> tuple[Span, ...]:
    """The stretches of source around some spans, with those that are near each other joined."""
    wanted: dict[tuple[object, ...], list[Span]] = {}
    for span in spans:
        wanted.setdefault(_source_key(span), []).append(span)
    passages: list[Span] = []
    for source in dict.fromkeys(sources):
        parts: list[tuple[int, int]] = []
        for span in wanted.get(("source", source.name, source.item, source.part), ()):
            if source.text.startswith(span.text, span.start):
                parts += _parts(span)
        merged: list[list[int]] = []
        for start, end in sorted(parts):
            start, end = _widened(source.text, start, end)
            if merged and start <= merged[-1][1] + _MARGIN:
                merged[-1][1] = max(merged[-1][1], end)
            else:
                merged.append([start, end])
        passages += starmap(source.span, merged)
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


def narrowed(passages: Iterable[Span], spans: Sequence[Span]) -> list[Span]:
    """The surroundings of some spans, cut out of longer passages."""
    pieces = []
    for passage in passages:
        for span in spans:
            start, end = span.start - passage.start, span.end - passage.start
            if (
                _source_key(span) == _source_key(passage)
                and start >= 0
                and passage.text[start:end] == span.text
            ):
                start, end = _widened(passage.text, start, end)
                text, at = passage.text[start:end], passage.start + start
                pieces.append(replace(span, start=at, end=at + len(text), text=text))
    return pieces


def joined(passages: Sequence[Span]) -> tuple[Span, ...]:
    """Passages that overlap, made one."""
    sources = list(dict.fromkeys(map(_source_key, passages)))
    merged: list[Span] = []
    for passage in sorted(
        passages, key=lambda span: (sources.index(_source_key(span)), span.start)
    ):
        last = merged[-1] if merged else None
        if last and _source_key(last) == _source_key(passage) and passage.start <= last.end:
            shared = last.text[passage.start - last.start :][: len(passage.text)]
            # Two versions of a decision have one name.
            if passage.text.startswith(shared):
                text = last.text + passage.text[len(shared) :]
                merged[-1] = replace(last, end=last.start + len(text), text=text)
                continue
        merged.append(passage)
    return tuple(merged)


def _source_key(span: Span) -> tuple[object, ...]:
    return span.in_, span.source, span.item, span.part
