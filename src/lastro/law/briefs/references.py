"""Find a brief's citations: each case, súmula or tema, with the details that go with it."""

import re
from typing import NamedTuple

from lastro.documents.document import Document
from lastro.facts.references.attribution import read_around, read_rapporteur
from lastro.facts.references.types import Case, CourtStatement
from lastro.law.briefs.cues import brief_cue, has_cue
from lastro.law.decisions.records import citable
from lastro.text.folding import fold

_HEADING_LENGTH = 1500
_LONGEST_PREFIX = 160


class BriefCitation(NamedTuple):
    """A case, súmula or tema that a brief cites. Its span takes in its details."""

    start: int
    end: int
    reference: Case | CourtStatement
    # Where the bracket that it stands in opens.
    bracket: int | None = None
    # Whether it gives a judge, a panel or a date.
    detailed: bool = False

    @property
    def bracketed(self) -> bool:
        """Whether it stands in brackets."""
        return self.bracket is not None

    @property
    def opens(self) -> int:
        """Where it starts, with its bracket."""
        return self.start if self.bracket is None else self.bracket

    def written(self, text: str) -> str:
        """Its text, completed if only its list says what it is: "Súmulas 5 e 7 do STJ"."""
        reference = self.reference
        alone = citable(text[self.start : self.end])
        if any(other.value == reference.value for other in alone):
            return text[self.start : self.end]
        return reference.value + text[reference.end : self.end]


def find_citations(brief: Document) -> list[BriefCitation]:
    """A brief's citations of case law in order, less those of the brief's own case."""
    text = brief.text
    cites: list[BriefCitation] = []
    for fact in brief.facts:
        floor = cites[-1].end if cites else 0
        if isinstance(fact, CourtStatement) and (fact.start >= floor or not cites[-1].detailed):
            end = _with_its_rapporteur(text, fact) if fact.kind == "tema" else fact.end
            cites.append(
                BriefCitation(fact.start, end, fact, _open_bracket(text, fact.start, floor))
            )
        elif isinstance(fact, Case) and fact.start >= floor and fact.scheme != "stj_registro":
            cites.append(_with_its_details(text, fact, floor))
    own_cases = {
        cite.reference.key for cite in cites if _is_the_briefs_own(text, cite, cite is cites[0])
    }
    return [cite for cite in cites if cite.reference.key not in own_cases]


def _open_bracket(text: str, at: int, floor: int) -> int | None:
    start = max(floor, at - _LONGEST_PREFIX)
    bracket = max(text.rfind("(", start, at), text.rfind("[", start, at))
    return bracket if bracket >= 0 and not re.search(r"[)\]]", text[bracket:at]) else None


def _with_its_details(text: str, case: Case, floor: int) -> BriefCitation:
    bracket = _open_bracket(text, case.start, floor)
    # The court and the panel may come first: "(STJ, 3ª Turma, REsp …)".
    start, attribution = read_around(text, case, case.start if bracket is None else bracket, floor)
    details = (
        attribution.rapporteurs,
        attribution.panel,
        attribution.judged,
        attribution.published,
    )
    end = max(attribution.end, case.end)
    if start != bracket:
        end = _inside_the_bracket(text, case.start, end)
    # A lead may hold the bracket: "A Quarta Turma (REsp …)".
    opens = bracket if bracket is None or bracket <= start else None
    return BriefCitation(start, end, case, opens, any(details))


def _with_its_rapporteur(text: str, tema: CourtStatement) -> int:
    end = read_rapporteur(text, tema.end).end
    return _inside_the_bracket(text, tema.start, end) if end > tema.end else end


def _inside_the_bracket(text: str, start: int, end: int) -> int:
    return end - (text[end - 1] in ")]" and "(" not in text[start:end])


def _is_the_briefs_own(text: str, cite: BriefCitation, is_first: bool) -> bool:
    case = cite.reference
    if not isinstance(case, Case) or cite.bracketed:
        return False
    before = text[max(0, cite.start - 120) : cite.start]
    if (
        not cite.detailed
        and case.scheme != "class"
        and has_cue("in_these_records", before[-70:] + text[cite.end : cite.end + 20])
    ):
        return not has_cue("attributes", text[cite.end : cite.end + 80])
    if cite.start > _HEADING_LENGTH:
        return False
    line = before.rpartition("\n")[2].strip(" \t*#_")
    labelled = len(line) < 40 and bool(
        brief_cue("own_case").match(fold(line + text[cite.start : case.end]))
    )
    rest = text[cite.end : cite.end + 200].partition("\n")[0].strip(" \r*_.")
    if labelled and not cite.detailed:
        return len(rest) < 60
    if line or not is_first:
        return False
    # A heading names the case in capitals, or under the address to the court.
    above = text[: cite.start]
    if re.search(r"[A-ZÇ]{5,} ", case.text) and not above.rstrip().endswith(":"):
        return True
    return not rest and not cite.detailed and has_cue("addressed_to", above)
