"""Compare the rapporteur and the panel that a claim names in its own words with the record."""

import re
from collections.abc import Iterator

from lastro.facts.references.credits import has_a_role, read_judge
from lastro.facts.references.judges import compare_judges
from lastro.facts.references.panels import compare_panels, parse_panel, read_panel
from lastro.facts.references.types import Case
from lastro.facts.references.wording import Text
from lastro.grounding.document import Document
from lastro.grounding.metadata import all_conflict
from lastro.grounding.notes import Findings, excerpt
from lastro.grounding.precedents import Versions
from lastro.grounding.results import Span
from lastro.languages import message, table
from lastro.text.folding import fold
from lastro.text.legal_cues import cue


def check_named_judges(
    claim: Document, versions: Versions, record: Document, findings: Findings, in_a_brief: bool
) -> None:
    """A brief's sentence may credit a line of precedents, so there it is only a doubt."""
    text = Text(claim.folded, foreign=False)
    judges, panels = list(_rapporteurs(text)), list(_panels(text))
    if not (judges or panels) or cue("OF_ANOTHER_DECISION").search(text.text):
        return
    own = {reference.key for version in versions for reference in version.references}
    if any(isinstance(fact, Case) and fact.key not in own for fact in claim.facts):
        return

    def report(field: str, said: Span, right: str, sure: bool) -> None:
        at = record.text.find(right)
        told = message(
            findings.lang, f"decisions.other_{field}", said=excerpt(said.text), found=excerpt(right)
        )
        kind = "wrong_metadata" if sure and not in_a_brief else "unconfirmed"
        found = record.span(at, at + len(right))
        findings.add(kind, "claim_source", said, found, key="as_told", told=told)

    named = [claim.span(*claim.folded.span(*place)) for place in judges]
    recorded = [version.rapporteur for version in versions if version.rapporteur]
    if all_conflict([compare_judges(name.text, judge) for name in named for judge in recorded]):
        rulings = fold(" ".join(version.ruling for version in versions))
        replaced = re.search(table("pt", "briefs")["records"]["new_rapporteur"], rulings)
        report("rapporteur", named[0], recorded[0], sure=not replaced)

    named = [claim.span(*claim.folded.span(*place)) for place in panels]
    recorded = [version.panel for version in versions if version.panel]
    if all_conflict([compare_panels(name.text, panel) for name in named for panel in recorded]):
        said, theirs = parse_panel(named[0].text) or {}, parse_panel(recorded[0]) or {}
        cited = any(
            parse_panel(source.folded.text[start:end]) == said
            for version in versions
            for source in version.documents()
            for start, end in _panels(Text(source.folded, foreign=False), "(?:,|d?a|pela)")
        )
        # A turma that follows its seção may be said to hold what the seção held.
        rival = said.keys() <= theirs.keys()
        if rival or not cited:
            report("panel", named[0], recorded[0], sure=rival and not cited)


def _rapporteurs(text: Text) -> Iterator[tuple[int, int]]:
    for opening in cue("OPENS_A_JUDGE").finditer(text.text):
        if judge := read_judge(text, opening.start()):
            _, start, end = judge
            if (
                has_a_role(text, opening.start())
                or cue(r"WAS_THE_RAPPORTEUR \Z").search(text.text, 0, opening.start())
                or cue("REPORTED_THE_CASE").match(text.text, end)
            ):
                yield start, end


def _panels(text: Text, lead: str = "BEFORE_A_PANEL") -> Iterator[tuple[int, int]]:
    for opening in cue(f"{lead} ").finditer(text.text):
        if read := read_panel(text, opening.end()):
            yield opening.end(), read[1]
