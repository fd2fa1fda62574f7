"""Render a self-contained HTML page. Everything that goes into one is escaped."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from lastro.report.figures import figure_at, headlines, label_of
from lastro.report.words import Words


class Piece(NamedTuple):
    text: str
    # The style of its highlight; empty for none.
    mark: str


def highlighted(text: str, marks: Iterable[tuple[int, int, str]], offset: int = 0) -> list[Piece]:
    """Cut a text that starts at `offset` at its marks. Where marks overlap, the last one wins."""
    inside = [
        (max(start - offset, 0), min(end - offset, len(text)), mark)
        for start, end, mark in marks
        if start < end and start < offset + len(text) and end > offset
    ]
    cuts = sorted({0, len(text), *(edge for start, end, _ in inside for edge in (start, end))})
    return [
        Piece(text[a:b], next((m for start, end, m in reversed(inside) if start <= a < end), ""))
        for a, b in pairwise(cuts)
    ]


def render(template: str, lang: str, **values: Any) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("lastro.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    words = Words(lang)
    environment.globals.update(words=words, say=words.say)
    environment.globals.update(figure_at=figure_at, headlines=headlines, label_of=label_of)
    return environment.get_template(template).render(**values)
