"""What a heading, a label, a title or a question says. It fills a figure's empty slots."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from lastro.documents.document import Document
from lastro.documents.layout import GridCell
from lastro.documents.tables import names_a_change
from lastro.languages import table
from lastro.reading.cells import Cell, text_of
from lastro.reading.inheritance import MEASURE
from lastro.reading.statements import AROUND, HEADER, HEADING, Statement
from lastro.reading.tokens import (
    BASE_PERIOD,
    MEASURES,
    PERIOD,
    SUBJECT,
    Origin,
    Token,
    read_tokens,
    stems_between,
)
from lastro.reading.values import without_scale_note
from lastro.text.terms import NAME_BREAK

# A frame with more words of its own is a sentence, and no name of a segment.
_MOST_WORDS = 3
_LONGEST_FRAME = 600
# So many columns called "First", "Second"… are quarters.
_FEWEST_QUARTERS = 3
# The word positions of a lent token, which adjoin no word of the document.
_NOWHERE = {"first": -10, "last": -20}


class Frame(NamedTuple):
    """The tokens of a framing text, and the stems of its words."""

    tokens: tuple[Token, ...]
    stems: tuple[str, ...]

    @property
    def says_something(self) -> bool:
        """Whether it has a verb, and so is no mere name."""
        return any(
            t.slot in ("status", "direction", "weak") or t.value == "verb" for t in self.tokens
        )

    def of(self, slots: Iterable[str]) -> list[Token]:
        """Its tokens that fill one of the slots."""
        return [token for token in self.tokens if token.slot in slots]


@lru_cache(maxsize=1 << 13)
def read_frame(
    text: str, language: str, origin: Origin, place: tuple[int, int] | None = None
) -> Frame:
    """`place` is where the text stands in the document that it frames, if it does."""
    if not text:
        return Frame((), ())
    if place or origin != "stated":
        tokens, stems = read_frame(text, language, "stated")
        return Frame(tuple(replace(t, origin=origin, place=place) for t in tokens), stems)
    shown = " ".join(text[-_LONGEST_FRAME:].replace("\u200b", "").strip("#*_:-• \t").split())
    document = Document(without_scale_note(NAME_BREAK.sub(" ", shown)), fallback=language)
    found = read_tokens(document, 0, len(document.text))
    is_a_label = len(found) <= _MOST_WORDS and not any(token.slot == "status" for token in found)
    lent = (
        # In a short label, "Atacado" or "Restricted" is a name and no verb.
        replace(
            token,
            slot="word" if token.slot == "weak" and is_a_label else token.slot,
            text=shown,
            **_NOWHERE,
        )
        for token in found
        if token.slot not in ("link", "figure")
    )
    return Frame(tuple(lent), tuple(stems_between(document, found, 0, len(document.wording))))


def frames_above(document: Document, position: int) -> Iterator[Frame]:
    """The frames of the blocks that govern a position, the innermost first."""
    language = document.scan.language
    for block in reversed(document.block_at(position).governors):
        start, end = block.start, block.end
        if block.kind in ("stem", "item"):
            start = max(start, document.sentence_at(end - 1)[0])
        if block.kind == "item" and (figures := _figures_in(document, start, end)):
            end = figures[0]  # "Cloud: $5", over its parts
        if block.kind == "key" or end <= document.sentence_at(position)[0]:
            yield read_frame(document.text[start:end], language, "heading", (start, end))


def _figures_in(document: Document, start: int, end: int) -> list[int]:
    return [f.start for f in document.facts_touching(start, end) if f.kind in ("money", "percent")]


def frame_of_cells(
    document: Document, cells: Iterable[GridCell], origin: Origin = "header"
) -> Frame:
    """A label or a header, read as one text."""
    listed = list(cells)
    place = (listed[-1].start, listed[-1].end) if listed else None
    return read_frame(text_of(listed), document.scan.language, origin, place)


def frame_a_cell(statement: Statement, cell: Cell) -> None:
    """Its row's label and its column's header name and date it, as its own words would."""
    document, row = statement.document, cell.row
    label, header = frame_of_cells(document, row.labels), frame_of_cells(document, cell.header)
    quarters = table(document.scan.language, "calendar")["quarter_name"]
    if sum(text_of(own[-1:]).lower() in quarters for own in row.header) >= _FEWEST_QUARTERS and (
        quarter := quarters.get(text_of(cell.header[-1:]).lower())
    ):
        named = read_frame(
            f"Q{quarter}", "en", "header", (cell.header[-1].start, cell.header[-1].end)
        )
        header = header._replace(tokens=(*header.tokens, *named.tokens))
    sections = [frame_of_cells(document, [own]) for own in reversed(row.sections)]
    corner = frame_of_cells(document, row.corner, "heading")
    is_a_change = any(map(names_a_change, cell.header))
    if is_a_change:
        statement.role = "change"
    for frame, strength in ((label, 1), (header, HEADER)):
        statement.add(frame.of(SUBJECT | {"sign", "weak"}))
        statement.add(
            t for t in frame.tokens if t.meaning == ("status", "forecast") and frame is header
        )
        statement.add(frame.of(BASE_PERIOD))
        statement.add_stems(frame.stems, strength)
        statement.near += frame.of({"direction"})
    is_dated = bool(header.of(("year", "part")))
    for frame in (header, *([] if is_dated else [label]), *sections):
        statement.fill(frame.of(PERIOD))
    statement.fill(replace(token, origin="header") for token in corner.of(PERIOD))
    if is_dated:
        statement.add_stems((token.value for token in label.of({"year"})), 1)  # "2029 notes"
    statement.summed = not row.labels or ("mark", "sum") in [t.meaning for t in label.tokens]
    if statement.summed and sections and not statement.terms_so_far():
        statement.add(sections[0].of(SUBJECT))
    for frame in (*sections, corner):
        _surround(statement, frame)


def frame_a_source(statement: Statement, frames: Iterable[Frame]) -> None:
    """A source's headings may be stale or guessed, so they only stand around its figure."""
    for frame in frames:
        _surround(statement, frame)


def _surround(statement: Statement, frame: Frame) -> None:
    statement.frame += frame.of(SUBJECT)
    statement.add_stems(frame.stems, HEADING)


def frame_a_claim(statement: Statement, frames: Iterable[Frame]) -> None:
    """An answer's headings and its question say what its writer means, and so fill its slots."""
    for frame in frames:
        subject, own = frame.of(SUBJECT), statement.terms_so_far() - statement["share"].keys()
        asks = any(token.origin == "question" for token in frame.tokens)
        measures = {token.value for token in frame.of(MEASURES)}
        # "Revenue was $5", under "Cloud" or in answer to "What was cloud revenue?"
        is_plain = not statement["word"] and not statement.summed
        is_asked_for = not asks or not measures.isdisjoint(own)
        is_first = _is_the_first_figure(statement)
        is_a_name = len(frame.of({"word"})) <= _MOST_WORDS and (
            is_first if asks else not frame.says_something
        )
        if not (own or (statement["weak"] and asks and not is_first)) or (
            own and is_plain and is_asked_for and is_a_name
        ):
            statement.add(frame.of({"word"} if own else SUBJECT | {"weak", "sign"}))
            statement.add_stems(frame.stems, HEADING if own else 1)
            statement.summed |= not own and ("mark", "sum") in [t.meaning for t in frame.tokens]
        answers = not asks or not own or is_first
        if (
            not statement.has(MEASURES)
            and answers
            and len(measures) == 1
            and not statement.fact.counts
            and (statement.fact.unit or not own)
        ):
            statement.is_the_answer = asks and not statement.qualifier(statement["word"].values())
            statement.fill(frame.of(MEASURE))
        statement.frame += subject
        statement.add_stems(frame.stems, AROUND)
        if not own:
            _take_the_role(statement, frame)
        statement.fill(t for t in frame.tokens if t.meaning == ("status", "forecast") and answers)
        _take_the_period(statement, frame, own)


def _is_the_first_figure(statement: Statement) -> bool:
    """The first amount of an answer is the one that was asked for."""
    return not _figures_in(statement.document, 0, statement.fact.start)


def _take_the_role(statement: Statement, frame: Frame) -> None:
    """To "How much did revenue change?", a bare figure may be the change."""
    if statement.role == "level" and frame.of({"direction"}) and len(statement.group) == 1:
        statement.role = "unclear"
        statement.near += frame.of({"direction"})


def _take_the_period(statement: Statement, frame: Frame, own: set[str]) -> None:
    periods = frame.of(PERIOD - {"shift"} if own else PERIOD)
    if statement.role == "base" or statement["shift"]:
        return
    sentence = statement.document.sentences[statement.sentence]
    names_a_year = any(
        getattr(fact, "year", None) for fact in statement.document.facts_touching(*sentence)
    )
    if not statement.has(PERIOD):
        # In a sentence that dates its own figures, a later one may have missed its date.
        statement.add(
            periods
            if not names_a_year
            or not _figures_in(statement.document, sentence[0], statement.fact.start)
            else ()
        )
    elif statement.has(("part", "month")) and not (statement.is_a_forecast or names_a_year):
        statement.fill(token for token in periods if token.slot == "year")
