"""Identify a decision from its own text."""

import re
from functools import cache

from lastro.documents.decisions.sections import SINGLE_JUDGE_TITLE
from lastro.documents.document import Document
from lastro.facts.references.judges import is_placeholder
from lastro.facts.references.panels import parse_panel, spell_panel
from lastro.facts.references.types import PROCEEDINGS, Case
from lastro.facts.types import Moment
from lastro.languages import table
from lastro.law.decisions.records import Decision, citable
from lastro.text.folding import Folded

_HEADING_LENGTH = 1500
# What may stand before a decision's own number on its line: a short label, or Markdown.
_LABEL = re.compile(
    r"[\W_]*(?:[^\W\d][\w.]*[ \t\xa0]+){0,2}(?:(?i:processo|autos|n[º°o.]+)\W*)+|[\W_]*"
)
_COMPACT_DATE = re.compile(r"(\d{4})\.?(\d\d)\.?(\d\d)(?:\d{4}|\d{6})?")
_FIRST_YEAR = 1900


@cache
def _patterns(part: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in table("pt", "records")["heading"][part]]


def find_part(folded: Folded, part: str, within: int | None = None) -> str:
    """A part of a decision, such as "rapporteur", as written.

    Empty unless it starts before `within`.
    """
    for pattern in _patterns(part):
        found = pattern.search(folded.text)
        if found and (within is None or found.start() < within):
            return folded.original[slice(*folded.span(*found.span("value")))].strip()
    return ""


def iso_date(written: str) -> str:
    """The first date in a cell or a line, in ISO form. Empty if it has none since 1900."""
    compact = _COMPACT_DATE.fullmatch(written)
    text = (
        "-".join(compact.groups()) if compact else re.sub(r"(?<=\d{4})(?=[A-Za-z])", " ", written)
    )
    text = re.sub(r"(?<=de )([12])\.(\d{3})", r"\1\2", text[:80]).replace("DATA:", " ")
    for fact in Document(text, language="pt").facts:
        if isinstance(fact, Moment) and fact.day and (fact.year or 0) >= _FIRST_YEAR:
            return fact.value
    return ""


def own_numbers(text: str) -> list[Case]:
    """The numbers that head a text, one of each scheme. Those it cites stand inside sentences."""
    heading = text[:_HEADING_LENGTH]
    found: dict[str, Case] = {}
    end = -1
    for case in citable(heading):
        line = heading[heading.rfind("\n", 0, case.start) + 1 : case.start]
        beside = end >= 0 and not heading[end : case.start].strip(" \r\n(-–")
        if isinstance(case, Case) and (beside or (len(line) < 40 and _LABEL.fullmatch(line))):
            starts_a_line = not heading[: case.start].rstrip(" \t").endswith((",\n", "(\n"))
            if starts_a_line and (not found or case.start - end < 400):
                found.setdefault(case.scheme, case)
                end = case.end
    return in_citing_order(list(found.values()))


def in_citing_order(cases: list[Case]) -> list[Case]:
    """The cases, with a decision's own number before those of its proceeding."""
    return sorted(
        cases, key=lambda c: PROCEEDINGS.index(c.scheme) if c.scheme in PROCEEDINGS else -1
    )


def read_decision(text: str, page_starts: tuple[int, ...] = ()) -> Decision | None:
    """The record that a decision's text gives of itself. None if no number heads it."""
    cases = own_numbers(text)
    if not cases:
        return None
    folded = Folded(text)
    # A single judge's decision has no panel or ruling of its own, though it may quote others'.
    title = SINGLE_JUDGE_TITLE.search(text)
    end_of_own_parts = title.start() if title else None
    rapporteur = find_part(folded, "rapporteur")
    panel = parse_panel(find_part(folded, "panel", end_of_own_parts))
    ementa = find_part(folded, "ementa", 4 * _HEADING_LENGTH) if _has_an_ementa(text) else ""
    return Decision(
        numbers=tuple(spelling(case) for case in cases),
        rapporteur="" if is_placeholder(rapporteur) else " ".join(rapporteur.split()),
        panel=spell_panel(panel) if panel else "",
        judged=iso_date(find_part(folded, "judged")),
        state=cases[0].state or "",
        ementa=ementa,
        ruling=find_part(folded, "ruling", end_of_own_parts),
        text=text,
        page_starts=page_starts,
    )


def _has_an_ementa(text: str) -> bool:
    """Its own, under a title, and not one that it quotes."""
    start = text[: 4 * _HEADING_LENGTH]
    title = re.search(r"\bE ?M ?E ?N ?T ?A\b|(?im:^\W*(?:ementa|assunto)\s*[:\n])", start)
    return title is not None and not SINGLE_JUDGE_TITLE.search(start, 0, title.start())


def spelling(case: Case) -> str:
    """A spelling that reads back as the same case, when it stands alone."""
    for written in (case.value, f"processo {case.value}"):
        if any(read.key == case.key for read in citable(written)):
            return written
    return case.text
