"""What the form of a CARF decision tells: the panel by its number, the taxes by its ementa."""

import re

from msgspec.structs import replace

from lastro.facts.references.types import Case
from lastro.grading.fields.wording import common_names_in
from lastro.law.decisions.records import Decision
from lastro.text.folding import fold

# Since 2009, a number opens with the seção, the câmara and the turma: 3401, or 9303 at the CSRF.
_PANEL_CODE = re.compile(r"(?P<section>[1239])(?P<chamber>[0-48])0(?P<panel>[1-9])-")
_OUTSIDE_A_CHAMBER = {"0": "Extraordinária", "8": "Especial"}
_FIRST_APPEAL = re.compile(r"[123]\d{2,3}-")
# A subject runs to the period that follows it, if a line break was lost.
_SUBJECT = re.compile(r"assunto\s*:\s*(.{3,160}?)(?=periodo|data d|ano.calend|exercicio|\n|$)")


def _number(record: Decision) -> str:
    cases = (reference for reference in record.references if isinstance(reference, Case))
    return next((case.number for case in cases if case.scheme.startswith("carf_")), "")


def with_its_panel(record: Decision) -> Decision:
    """The record. If it names no panel, with the one that its number stands for."""
    panel = None if record.panel else _numbered_panel(record)
    return replace(record, panel=panel) if panel else record


def _numbered_panel(record: Decision) -> str | None:
    if not (code := _PANEL_CODE.match(_number(record))):
        return None
    section, chamber, panel = code.groups()
    if section == "9":
        return f"CSRF / {panel}ª Turma"
    if kind := _OUTSIDE_A_CHAMBER.get(chamber):
        return f"{section}ª Seção / {panel}ª Turma {kind}"
    return f"{section}ª Seção / {chamber}ª Câmara / {panel}ª Turma Ordinária"


def is_a_first_appeal(record: Decision) -> bool:
    """Whether it is by a panel below the CSRF: one that hears voluntary and ex officio appeals."""
    return _FIRST_APPEAL.match(_number(record)) is not None


def subject_taxes(record: Decision) -> list[str]:
    """The short names of the taxes in an ementa's lines of "Assunto:"."""
    return common_names_in(" ; ".join(_SUBJECT.findall(fold(record.ementa))))
