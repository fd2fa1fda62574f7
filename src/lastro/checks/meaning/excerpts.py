"""A sentence of the source as the judge reads it: on one line, and a cell with its labels."""

import json
import re
import textwrap
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise

from lastro.checks.meaning.types import Excerpt
from lastro.documents.blocks import Block
from lastro.documents.document import Document
from lastro.documents.sentence import Sentence
from lastro.languages import words_of_all_languages
from lastro.reading.cells import text_of
from lastro.reading.ledger import ledger
from lastro.results.messages import scale_note
from lastro.results.types import Span
from lastro.text.folding import fold
from lastro.text.terms import NAME_BREAK, terms

_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|\\[\"\\/bfnrt]")
_PLAIN_VALUES = {"true": "yes", "false": "no", "null": "unknown"}
_MARKUP = re.compile(r"^#+ |\*\*|__")
# In characters: the longest heading or stem that is shown whole.
_LONGEST_GOVERNOR = 300
# Of a wider row, only the cells that the rules found are shown.
_FEW_CELLS = 4


def text_for_the_judge(sentence: Sentence, cells: Collection[int] = ()) -> str:
    """`cells` are the positions of the cells that matter, if it is a row and only some do."""
    document = sentence.document
    start, end = sentence.start, sentence.end
    block = document.block_at(start)
    if block.table:
        return _row(document, block, start, cells)
    text = _one_line(document.text[start:end])
    if block.kind != "field":
        return text
    keys = (document.text[own.start : own.end] for own in block.governors[-2:])
    name, value = NAME_BREAK.sub(" ", _unescaped(" ".join(keys))), _unescaped(text)
    is_whole = (start, end) == (block.start, block.end)
    return f"{name}: {_PLAIN_VALUES.get(value, value).rstrip('.')}." if name and is_whole else value


def _row(document: Document, block: Block, start: int, wanted: Collection[int]) -> str:
    """Each cell as "row, column = value". A header says nothing by itself."""
    assert block.table
    row = next((row for row in block.table.rows if row.start <= start < row.end), None)
    if row is None:
        return ""
    label = text_of((*row.sections[-1:], *row.labels))
    scales = {
        m.cell.column: m.cell.scale for m in ledger(document).between(row.start, row.end) if m.cell
    }
    cells = [
        (column, cell)
        for column, cell in row.cells.items()
        if not wanted
        or len(row.cells) <= _FEW_CELLS
        or any(cell.start <= at < cell.end for at in wanted)
    ]
    said = []
    for column, cell in cells:
        header = text_of(row.header[column]) if column >= 0 else ""
        scale = scale_note(
            scales.get(column) if scales.get(column) != 1 else None, document.scan.language
        )
        said.append(f"{', '.join(filter(None, (label, header)))} = {cell.text}{scale}.")
    return _one_line(" ".join(said) or label)


def _one_line(text: str) -> str:
    return _MARKUP.sub("", " ".join(text.split()))


def _unescaped(written: str) -> str:
    plain = _ESCAPE.sub(lambda escape: json.loads(f'"{escape[0]}"'), written)
    return " ".join(plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split())


def excerpts(
    shown: Sequence[Sentence],
    core: Collection[Sentence],
    cells: Sequence[Span],
    fit: Callable[[str], str],
) -> Iterator[Excerpt]:
    """The sentences in order, each after the title, headings and speaker that frame it.

    `cells` are those that the rules found, and `fit` shortens a text that is too long.
    """
    told: list[tuple[int, int]] = []
    last: Document | None = None
    for sentence in shown:
        document, span = sentence.document, sentence.span()
        if document is not last:
            last, told = document, []
            # A súmula does not name itself, and a claim about it does.
            if title := document.title or (document.part == "wording" and document.name):
                yield Excerpt(document.span(span.start, span.start), f"{_one_line(title)}:", False)
        governors = document.block_at(span.start).governors
        # A title in plain text is only a guess, and so only the nearest counts.
        for own in (own for own in governors if own.marked or own is governors[-1]):
            is_new = own.end <= span.start and not any(
                a < own.end and own.start < b for a, b in told
            )
            if is_new and own.kind != "key":
                start = max(
                    own.start, document.sentence_at(own.end - 1)[0], own.end - _LONGEST_GOVERNOR
                )
                told.append((start, own.end))
                yield Excerpt(
                    document.span(start, own.end), _ended(document.text[start : own.end]), False
                )
        told.append((span.start, span.end))
        wanted = [
            own.start
            for own in cells
            if own.item == span.item and span.start <= own.start < span.end
        ]
        if text := fit(text_for_the_judge(sentence, wanted)):
            is_a_heading = document.block_at(span.start).kind == "heading"
            yield Excerpt(span, _ended(text) if is_a_heading else text, sentence in core)


def _ended(heading: str) -> str:
    """On one line, a heading needs a colon to part it from what follows. A broken line does not."""
    text = _one_line(heading)
    goes_on = fold(text.rpartition(" ")[2]) in words_of_all_languages("words", "function_words")
    return f"{text}:" if text[-1:].isalnum() and not goes_on else text


def shortened(text: str, wanted: Collection[str], max_chars: int) -> str:
    """Of a sentence that is too long to read, the stretch that holds most of some terms."""
    if len(text) <= max_chars:
        return text
    pieces = textwrap.wrap(text, max_chars // 2 - 1)
    stretches = (" ".join(pair) for pair in pairwise(pieces))
    return max(stretches, key=lambda own: len(set(terms(own)).intersection(wanted)), default=text)
