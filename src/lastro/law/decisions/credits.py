"""Compare with the record who judged, and when, as a claim tells it in its own words."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lastro.documents.document import Document
from lastro.facts.references.credits import has_a_role, read_judge
from lastro.facts.references.judges import compare_judges
from lastro.facts.references.panels import compare_panels, parse_panel, read_panel
from lastro.facts.references.types import Case
from lastro.facts.references.wording import ReferenceText
from lastro.facts.types import Moment
from lastro.languages import table
from lastro.law.briefs.cues import has_cue
from lastro.law.decisions.dispositions import reported_outcomes
from lastro.law.decisions.metadata import all_conflict, day_first
from lastro.law.decisions.precedents import Versions, is_either_date, recorded_values
from lastro.results.accounts import Accounts
from lastro.results.types import FindingKind, Span
from lastro.text.folding import fold
from lastro.text.legal_cues import cue

# A year, a month or a day, as a record's date begins.
_DATED = re.compile(r"\d{4}(?:-\d\d){0,2}")
_LONGEST_LEAD, _LONGEST_TIE = 200, 24


class _Conflict(NamedTuple):
    field: str
    said: Span
    recorded: str
    sure: bool
    # Whether it is said of this very case: "o Ministro X, relator do REsp…".
    is_tied: bool = False


class ProseMetadataCheck:
    """Compares the judge, panel, court and dates in a claim's prose with the record."""

    def __init__(
        self, claim: Document, versions: Versions, record: Document, accounts: Accounts
    ) -> None:
        self.claim = claim
        self.versions = versions
        self.record = record
        self.accounts = accounts
        self.text = ReferenceText(claim.folded, foreign=False)

    def run(self, in_a_brief: bool) -> None:
        """Add an account for each conflict.

        A brief's sentence may speak of a line of precedents, so there most conflicts are only
        doubts.
        """
        own_keys = {reference.key for version in self.versions for reference in version.references}
        if cue("OF_ANOTHER_DECISION").search(self.text.text) or any(
            isinstance(fact, Case) and fact.key not in own_keys for fact in self.claim.facts
        ):
            return
        conflicts = (*self._rapporteur(), *self._panel(), *self._court(), *self._dates())
        for field, said, right, sure, is_tied in conflicts:
            at = self.record.text.find(right)
            is_a_fault = sure and (is_tied or not in_a_brief)
            kind: FindingKind = "wrong_metadata" if is_a_fault else "unconfirmed"
            found = self.record.span(at, at + len(right))
            self.accounts.add(
                kind, "claim_source", said, found, key=f"decisions.other_{field}", found=right
            )

    def _spans(self, places: Iterable[tuple[int, int]]) -> list[Span]:
        return [self.claim.span(*self.claim.folded.span(*place)) for place in places]

    def _rapporteur(self) -> Iterator[_Conflict]:
        named, recorded = (
            self._spans(_rapporteurs(self.text)),
            recorded_values(self.versions, "rapporteur"),
        )
        if all_conflict([compare_judges(name.text, judge) for name in named for judge in recorded]):
            rulings = fold(" ".join(recorded_values(self.versions, "ruling")))
            replaced = re.search(table("pt", "briefs")["records"]["new_rapporteur"], rulings)
            is_tied = has_cue("reported_it", self.claim.text[named[0].end :][:_LONGEST_TIE])
            yield _Conflict("rapporteur", named[0], recorded[0], not replaced, is_tied)

    def _panel(self) -> Iterator[_Conflict]:
        named, recorded = self._spans(_panels(self.text)), recorded_values(self.versions, "panel")
        if not all_conflict([compare_panels(n.text, panel) for n in named for panel in recorded]):
            return
        said, theirs = parse_panel(named[0].text) or {}, parse_panel(recorded[0]) or {}
        cited = any(
            parse_panel(source.folded.text[start:end]) == said
            for version in self.versions
            for source in version.documents()
            for start, end in _panels(ReferenceText(source.folded, foreign=False), "(?:,|d?a|pela)")
        )
        # A turma that follows its seção may be said to hold what the seção held.
        rival = said.keys() <= theirs.keys()
        if rival or not cited:
            yield _Conflict("panel", named[0], recorded[0], sure=rival and not cited)

    def _court(self) -> Iterator[_Conflict]:
        """Another court's outcome may be a later appeal's, in the same case."""
        case = self.versions[0].references[0]
        named = list(cue("A_HIGH_COURT").finditer(self.text.text))
        if not case.court or not named or cue(fold(case.court)).search(self.text.text):
            return
        outcomes = reported_outcomes(self.claim)
        (said,) = self._spans([named[0].span()])
        if outcomes and said.end <= outcomes[0].span.end:
            yield _Conflict("court", said, self.versions[0].label, sure=False)

    def _dates(self) -> Iterator[_Conflict]:
        """Only the record's other date is surely wrong: any other may be an earlier ruling's."""
        for role in ("judged", "published"):
            recorded = recorded_values(self.versions, role)
            if not recorded:
                continue
            for lead in cue(f"WAS_{role.upper()} ").finditer(self.text.text):
                at = self.claim.folded.position(lead.end())
                for date in self.claim.facts_touching(at, at + 1):
                    if (
                        isinstance(date, Moment)
                        and _DATED.fullmatch(date.value)
                        and not any(day.startswith(date.value) for day in recorded)
                    ):
                        swapped = bool(is_either_date(date, self.versions))
                        said = self.claim.span(date.start, date.end)
                        yield _Conflict(role, said, day_first(recorded[0]), sure=swapped)


def _rapporteurs(text: ReferenceText) -> Iterator[tuple[int, int]]:
    for opening in cue("OPENS_A_JUDGE").finditer(text.text):
        if judge := read_judge(text, opening.start()):
            _, start, end = judge
            near = max(opening.start() - _LONGEST_LEAD, 0)
            if (
                has_a_role(text, opening.start())
                or cue(r"WAS_THE_RAPPORTEUR \Z").search(text.text, near, opening.start())
                or cue("REPORTED_THE_CASE").match(text.text, end)
            ):
                yield start, end


def _panels(text: ReferenceText, lead: str = "BEFORE_A_PANEL") -> Iterator[tuple[int, int]]:
    for opening in cue(f"{lead} ").finditer(text.text):
        if read := read_panel(text, opening.end()):
            yield opening.end(), read[1]
