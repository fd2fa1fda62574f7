"""The text of a document, and what its layout adds to it."""

from typing import NamedTuple


class Footnote(NamedTuple):
    # Where its mark stands in the text, and where its own text does.
    anchor: int
    start: int
    end: int


class Layout(NamedTuple):
    text: str
    page_starts: tuple[int, ...] = ()
    # Indented passages: the block quotes.
    blocks: tuple[tuple[int, int], ...] = ()
    footnotes: tuple[Footnote, ...] = ()


def merged_blocks(text: str, spans: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """Indented paragraphs that follow one another make one block."""
    blocks: list[tuple[int, int]] = []
    for start, end in spans:
        if blocks and not text[blocks[-1][1] : start].strip():
            start = blocks.pop()[0]
        blocks.append((start, end))
    return tuple(blocks)
