"""The figures of a document's tables that can be asked for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from lastro.documents.cells import is_value
from lastro.documents.document import Document
from lastro.documents.layout import GridCell
from lastro.experiments.questions.results.periods import UNDATED, Period, period_of
from lastro.experiments.questions.results.reports import Disclosure
from lastro.experiments.questions.results.terms import is_a_balance, telling_terms
from lastro.experiments.questions.results.types import AskedFigure
from lastro.experiments.questions.results.vocabulary import listed, section
from lastro.reading.cells import Cell, text_of
from lastro.reading.frames import frame_of_cells
from lastro.reading.ledger import ledger
from lastro.reading.statements import Statement
from lastro.reading.tokens import MEASURES, PERIOD, SUBJECT
from lastro.reading.values import without_scale_note
from lastro.text.terms import words

_LONGEST_LABEL = 10  # words
# A figure of fewer digits recurs by chance.
_FEWEST_DIGITS = 3
_NOTE_MARKS = re.compile(r"\(\s*[\da-z⁰¹²³⁴-⁹](?:\s*,\s*\w)*\s*\)|[*†®™⁰¹²³⁴-⁹]+|\.{2,}|:\s*$")
# The amounts that a row's label has, by their period and then their section.
_Amounts = dict[Period, dict[str, set[Decimal]]]


def cell_figures(document: Document, report: Disclosure) -> Iterator[AskedFigure]:
    """Each cell that its labels name and date."""
    cells = list(_dated_cells(document, report))
    amounts: dict[object, _Amounts] = defaultdict(lambda: defaultdict(lambda: defaultdict(set)))
    sections: dict[int, str] = {}
    for statement, cell, period in cells:
        if cell.row.start not in sections:
            sections.update(_sections(document, cell))
        amounts[_key(statement, cell)][period][sections[cell.row.start]].add(
            abs(statement.fact.amount)
        )
    for statement, cell, period in cells:
        if not period.year or not (gold := _gold(statement, cell)):
            continue
        alike = [own for at, own in amounts[_key(statement, cell)].items() if at.may_be(period)]
        is_alone = all(found <= {statement.fact.amount} for own in alike for found in own.values())
        if figure := _figure(statement, cell, sections[cell.row.start], is_alone):
            rivals = (own.get(figure.part, set()) - {statement.fact.amount} for own in alike)
            is_ambiguous = any(rivals) if figure.part else not is_alone
            yield figure._replace(period=period, gold=gold, is_ambiguous=is_ambiguous)


def _dated_cells(
    document: Document, report: Disclosure
) -> Iterator[tuple[Statement, Cell, Period]]:
    own = ledger(document)
    for mention in own.mentions:
        cell = mention.cell
        statement = cell and is_value(cell.row.cells[cell.column].text) and own.statement(mention)
        if cell and statement and statement.role == "level":
            is_at_a_date = bool(statement["day"]) and not statement["length"]
            yield statement, cell, period_of(statement, report, is_at_a_date) or UNDATED


def _sections(document: Document, cell: Cell) -> Iterator[tuple[int, str]]:
    """Where each row of the table starts, and its section. "Net cash from financing" ends one."""
    ended: set[GridCell] = set()
    for row in cell.table.rows:
        above = [own for own in row.sections[-1:] if own not in ended]
        frame = frame_of_cells(document, above)
        yield row.start, "" if frame.of(PERIOD) else _label(above)
        stems = set(frame.stems)
        if (
            len(stems) > 1
            and len(stems - set(frame_of_cells(document, row.labels).stems)) < len(stems) / 3
        ):
            ended.update(above)


def _key(statement: Statement, cell: Cell) -> object:
    frames = (frame_of_cells(statement.document, own) for own in (cell.row.labels, cell.header))
    terms = telling_terms(token for frame in frames for token in frame.tokens)
    return terms, statement.fact.kind == "percent", tuple(statement["dilution"])


def _label(cells: Sequence[GridCell]) -> str:
    """On one line, with no note or note's mark."""
    text = " ".join(_NOTE_MARKS.sub(" ", without_scale_note(text_of(cells))).split())
    return (
        re.sub(r" ?\(? ?\)$", "", text)
        if text.count("(") < text.count(")") or text.endswith("( )")
        else text
    )


def _figure(statement: Statement, cell: Cell, under: str, is_alone: bool) -> AskedFigure | None:
    """With no period or gold yet. `is_alone` if its label has no other amount for the period."""
    document, row = statement.document, cell.row
    label, own = _label(row.labels), frame_of_cells(document, row.labels)
    above = frame_of_cells(document, row.sections[-1:] if under else ())
    if not _is_whole(label, document) or own.of(PERIOD) or statement.is_a_forecast:
        return None
    named = [*own.tokens]
    if columns := [c for c in cell.header if frame_of_cells(document, [c]).of(SUBJECT | {"weak"})]:
        # A row for each part of the business, and a column for each measure.
        measure = frame_of_cells(document, columns)
        if own.of(MEASURES) or under or len(columns) > 1 or not measure.of(MEASURES):
            return None
        label, named = f"{_label(columns)}, {label}", [*named, *measure.tokens]
    else:
        # A balance over a length of time is a change in it, which only a section would tell.
        is_a_change = is_a_balance(own.tokens) and bool(statement["day"] and statement["length"])
        stands_alone = bool(own.of(MEASURES)) and not is_a_change
        # What a table works out from its sections is under none of them.
        if stands_alone and is_alone and (statement.summed or "earnings" in statement["metric"]):
            under = ""
        if not (stands_alone or above.of(MEASURES)) or (under and not _is_whole(under, document)):
            return None
        named += above.tokens if under else ()
    if frame_of_cells(document, row.corner).of({"word"}) and not is_alone:
        return None
    rank = int(bool(under or columns))
    return AskedFigure(
        statement, "cell", label, telling_terms(named), UNDATED, "", part=under, rank=rank
    )


def _is_whole(label: str, document: Document) -> bool:
    """Whether it is short, legible, and not half of a label that takes two rows."""
    said = words(label)
    if not 0 < len(said) <= _LONGEST_LABEL or "\ufffd" in label or label.split()[0].islower():
        return False
    return said[-1] not in listed(document.scan.language, "unfinished")


def _gold(statement: Statement, cell: Cell) -> str | None:
    """The figure with its currency and scale. None if either, or its sign, is in doubt."""
    fact, document = statement.fact, statement.document
    number = re.search(r"\d(?:[\d.,]*\d)?", fact.text)
    if not number or fact.amount <= 0 or len(fact.figure.as_tuple().digits) < _FEWEST_DIGITS:
        return None
    if fact.unit == "%":
        return f"{number[0]}%" if "%" in fact.text else None
    is_scaled = cell.is_sure_of_scale and len({f.value for f in statement.mention.readings}) == 1
    labels = (cell.row.labels, cell.row.sections[-1:], cell.header)
    counts = any(frame_of_cells(document, own).of({"counted"}) for own in labels)
    if (
        fact.kind != "money"
        or not cell.scale
        or not is_scaled
        or (counts and fact.text[0].isdigit())
    ):
        return None
    asking = section(document.scan.language, "asking")
    scale = asking["scales"].get(f"{(fact.amount / fact.figure).normalize():f}")
    sign = asking["currencies"].get(fact.unit, f"{fact.unit} ")
    return f"{sign}{number[0]} {scale[fact.figure >= 2]}".strip() if scale else None
