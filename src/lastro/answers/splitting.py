"""Cut an answer into claims, each with its place, its [n] markers and its quotations."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from lastro.answers.markers import is_only_markers, markers_in
from lastro.answers.markup import without_markup
from lastro.answers.rows import Claim
from lastro.answers.talk import is_a_source_line, is_attributed, is_talk
from lastro.documents.blocks import Block
from lastro.documents.document import Document
from lastro.documents.layout import Layout
from lastro.languages import words_of_all_languages
from lastro.results.types import Position
from lastro.text.abstention import read_stance
from lastro.text.folding import fold
from lastro.text.sentences import LIST_MARK

_QUOTATION = re.compile(
    r'“([^“”]+)”|«([^«»]+)»|(?<![\w"])"(?=\S)([^"]+)"(?!\w)|^[ \t]*>[ \t]?(.+(?:\n[ \t]*>.*)*)',
    re.MULTILINE,
)
_LIST_MARK = re.compile(LIST_MARK)
_LIST_TITLE = re.compile(r"^[#* ]*(\w+)[:* ]*$", re.MULTILINE)
_SOURCE_ENTRY = re.compile(r'[-* ]*(?:\[\^?\d+\]|\d+\.|(?<=[-*] ))[^"“]*')
_NOTE = re.compile(r'\[\^?\w{1,12}\]:? [^"“$%]*')
_FOOTNOTE = re.compile(r'[ \t]*\[\^?\w{1,12}\^?\]: [^"“$%\n]*')
_LONGEST_NOTE = 400
_FIGURE = re.compile(r"[$€£] ?\d|\d ?%|\d[.,]\d|\d{3}")
# One or two words in quotes are a term or an irony more often than a quotation.
_FEWEST_QUOTED_WORDS = 3
# A longer quotation is of someone, whether or not the sentence says of whom.
_LONGEST_TERM = 7

Stretch = tuple[int, int]


def answer_document(
    answer: Layout, question: str = "", language: str | None = None, fallback: str | None = None
) -> Document:
    """The answer as it is read: without its markup, and framed by its question."""
    plain = answer._replace(text=without_markup(answer.text))
    return Document(plain, "claim", title=question, language=language, fallback=fallback)


def split_answer(answer: Layout) -> tuple[Claim, ...]:
    """A claim for each sentence, table row and JSON value. If there is none, the whole answer."""
    text, document = answer.text, answer_document(answer)
    first = len(document.text) - len(document.text.lstrip(" "))
    last = _end_of_its_claims(text)
    is_json = any(block.kind == "field" for block in document.blocks[:1])
    quotations = [
        found
        for found in (() if is_json else _QUOTATION.finditer(text, first, last))
        if len(found[found.lastindex or 0].split()) >= _FEWEST_QUOTED_WORDS
    ]
    whole = _trimmed(text, first, last)
    # A refusal's apologies and offers of help are no claims.
    refuses = not quotations and read_stance(text[first:last]).abstains
    stretches = (
        [] if refuses else [own for own in _stretches(document, text, quotations) if own[0] < last]
    )
    claims = [claim for own in stretches if (claim := _claim(document, text, own, quotations))]
    if all(claim.frames for claim in claims):
        said = text[slice(*whole)]
        return (Claim(said, markers=markers_in(said), position=Position(whole)),)
    return tuple(claims)


def _trimmed(text: str, start: int, end: int) -> Stretch:
    piece = text[start:end]
    return end - len(piece.lstrip()), max(start + len(piece.rstrip()), end - len(piece.lstrip()))


def _end_of_its_claims(answer: str) -> int:
    """Where its closing list of sources starts, if it has one."""
    names = words_of_all_languages("words", "source_lists")
    titles = [title for title in _LIST_TITLE.finditer(answer) if fold(title[1]) in names]
    if not titles or not titles[-1].start():
        return len(answer)
    entries = filter(str.strip, answer[titles[-1].end() :].splitlines())
    # An entry that quotes is a citation, and stays to be checked.
    return titles[-1].start() if all(map(_SOURCE_ENTRY.fullmatch, entries)) else len(answer)


def _stretches(document: Document, text: str, quotations: list[re.Match[str]]) -> Iterator[Stretch]:
    """The sentences, with those that a quotation or a lone marker ties together made one."""
    starts = [found.start() for found in quotations]
    joined: list[list[int]] = []
    for start, end in document.sentences:
        table = document.block_at(start).table
        if table and not any(
            row.start <= start < row.end and row.cells
            for row in table.rows[
                max(bisect_right(table.rows, start, key=lambda row: row.start) - 1, 0) :
            ][:1]
        ):
            continue  # Its header only frames its rows.
        around = bisect_right(starts, start - 1)
        within_a_quotation = around and quotations[around - 1].end() > start
        brought_in = joined and text[joined[-1][1] - 1] == ":" and text[start : start + 1] in '>"“«'
        if joined and (within_a_quotation or brought_in or is_only_markers(text[start:end])):
            joined[-1][1] = end
        else:
            joined.append([start, end])
    for start, end in joined:
        yield _trimmed(text, start, end)


def _claim(
    document: Document, text: str, stretch: Stretch, quotations: list[re.Match[str]]
) -> Claim | None:
    start, end = stretch
    block = document.block_at(start)
    if not block.table and (mark := _LIST_MARK.match(text, start, end)):
        start = mark.end()
    said, plain = text[start:end], document.text[start:end]
    if (
        not any(map(str.isalnum, plain))
        or _NOTE.fullmatch(said)
        or _is_in_a_footnote(text, start, end)
        or is_a_source_line(text[block.start : block.end])
    ):
        return None
    inside = quotations[
        bisect_left(quotations, start, key=re.Match.start) : bisect_left(
            quotations, end, key=re.Match.start
        )
    ]
    quotes = tuple(found[found.lastindex or 0].replace("\n>", "\n") for found in inside)
    if quotes and read_stance(said).abstains:
        quotes = ()  # It names what it could not find.
    has_a_figure = any(
        f.kind != "period"
        for f in document.facts_touching(start, end)
        if _FIGURE.search(f.text) and f.text.strip("%") not in ("100", "365", "360")
    )
    if not (has_a_figure or quotes) and is_talk(plain) and not read_stance(said).declines:
        return None
    if block.kind == "field" and plain in ("true", "false", "null"):
        return None
    markers = markers_in(said)
    is_given = markers or is_attributed(_QUOTATION.sub(" ", said))
    terms = [
        n
        for n, quote in enumerate(quotes)
        if not is_given and len(quote.split()) <= _LONGEST_TERM and inside[n].lastindex != 4
    ]
    leads = block.kind == "heading" or (
        block.kind in ("stem", "item")
        and end == block.end
        and plain.rstrip("*_\u200b ").endswith(":")
    )
    leads = leads or (
        block.kind == "item" and plain[-1] not in ".!" and _has_items(document, block)
    )
    frames = (
        leads
        and not quotes
        and not any(
            f.kind not in ("period", "date")
            and (f.kind == "money" or _FIGURE.search(f.text) or f.kind not in ("number", "percent"))
            for f in document.facts_touching(start, end)
        )
    )
    return Claim(
        said,
        quotes,
        len(quotes) > 1,
        True,
        markers,
        position=Position((start, end)),
        unattributed=tuple(terms),
        frames=frames,
    )


def _is_in_a_footnote(text: str, start: int, end: int) -> bool:
    """Whether a sentence is on the line of "[^2]: Tariff sheet", and gives no sum or quote."""
    line = text.rfind("\n", max(start - _LONGEST_NOTE, 0), start) + 1
    return start - line <= _LONGEST_NOTE and _FOOTNOTE.fullmatch(text, line, end) is not None


def _has_items(document: Document, item: Block) -> bool:
    at = bisect_right(document.blocks, item.start, key=lambda block: block.start)
    return any(item in following.governors for following in document.blocks[at : at + 1])
