"""Read the details that stand before a case's number and are tightly linked to it."""

import re
from functools import cache
from typing import NamedTuple

from lastro.facts.references.courts import read_court
from lastro.facts.references.credits import has_a_role, read_judge
from lastro.facts.references.panels import read_panel, spell_panel
from lastro.facts.references.wording import ReferenceText, compiled, loosely, words
from lastro.text.folding import Folded

_REACH = 160
_MOST_FIELDS = 4
_BETWEEN_FIELDS = r"[ \t,:/()|-]*+(?:\.[ \t]+)?(?:\r?\n)?(?:d[ao]\s)?"


class LeadField(NamedTuple):
    """A panel, a court or a rapporteur, and its span in the original."""

    name: str
    value: str
    start: int
    end: int


class Lead(NamedTuple):
    """The details that stand before a case's number, and where they start."""

    start: int
    fields: list[LeadField]


@cache
def _listed(key: str) -> str:
    return loosely(words("attribution")[key])


def read_lead(text: str, case_start: int, floor: int = 0) -> Lead | None:
    """The details before a case's number, if nothing else stands there in its clause."""
    offset = max(floor, case_start - _REACH)
    window = ReferenceText(Folded(text[offset:case_start]), foreign=False)
    subject = rf"(?P<subject>{_listed('subjects')}\s+)"
    # In the middle of a sentence, only a subject opens a clause: "…, a Quarta Turma, no …".
    start = r"\A\s*|" if offset == 0 else ""
    opening = rf"(?:{start}[.;:!?|(\[>\n][\s>#-]*|(?P<weak>,\s+|\bque\s+)){subject}?(?=\w)"
    for found in compiled(opening).finditer(window.text):
        if found["weak"] and not found["subject"]:
            continue
        if fields := _read_fields(window, found):
            placed = [
                LeadField(name, value, *(offset + n for n in window.place(first, last)[1:]))
                for name, value, first, last in fields
            ]
            return Lead(offset + window.place(found.end(), found.end() + 1)[1], placed)
    return None


def _read_fields(text: ReferenceText, opening: re.Match[str]) -> list[LeadField]:
    fields: list[LeadField] = []
    at, in_prose = opening.end(), bool(opening["subject"])
    link = rf"[\s,]+{_listed('before_the_case')}\s+\Z"
    while len(fields) < _MOST_FIELDS and (field := _read_field(text, at, "|" in opening[0])):
        fields.append(field)
        if text.match(link, field.end):
            return fields
        gap = text.match(_BETWEEN_FIELDS, field.end)
        if not gap or (in_prose and "." in gap[0]):
            break
        at = gap.end()
        if at == len(text.text):
            return [] if in_prose else fields
    return []


def _read_field(text: ReferenceText, at: int, in_a_table: bool) -> LeadField | None:
    if panel := read_panel(text, at):
        return LeadField("panel", spell_panel(panel[0]), at, panel[1])
    if court := read_court(text, at):
        return LeadField("court", court[0], at, court[1])
    # "O Ministro X, no REsp …" may be any judge of the panel.
    if (in_a_table or has_a_role(text, at)) and (judge := read_judge(text, at)):
        return LeadField("rapporteur", " ".join(text.written(*judge[1:]).split()), *judge[1:])
    return None
