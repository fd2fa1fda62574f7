"""Compare what a citation says of a decision with the court's record."""

import re
from collections.abc import Callable, Sequence
from typing import Protocol

from lastro.documents.document import Document
from lastro.facts.compare import Comparison, compare
from lastro.facts.references.attribution import Attribution, Detail
from lastro.facts.references.courts import local_branch
from lastro.facts.references.judges import compare_judges
from lastro.facts.references.panels import compare_panels, compare_states
from lastro.facts.references.types import Case
from lastro.facts.types import Moment
from lastro.languages import table
from lastro.law.decisions.precedents import Cited, Versions, recorded_values
from lastro.results.accounts import Accounts
from lastro.results.types import Span
from lastro.text.folding import fold

# A value that cannot be read, or that says more than the record, proves nothing wrong.
_NO_CONFLICT = ("kind", "precision")


class _Placed(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def day_first(iso: str) -> str:
    """An ISO date as Brazilians write it: 03/07/2019."""
    return "/".join(reversed(iso.split("-")))


def record_document(versions: Versions) -> Document:
    """The record as one line of text, which a finding's evidence can point into."""
    parts = (
        part
        for record in versions
        for part in (
            *record.numbers,
            record.state,
            record.rapporteur,
            record.panel,
            record.judged and f"j. {day_first(record.judged)}",
            record.published and f"publ. {day_first(record.published)}",
            record.status,
        )
    )
    line = " · ".join(dict.fromkeys(filter(None, parts)))
    first = versions[0]
    return Document(line, name=first.label, part="record", url=first.url, language="pt")


class MetadataCheck:
    """Compares a citation's number, state, panel, judge, dates and court with the record."""

    def __init__(
        self, citation: Document, versions: Versions, record: Document, accounts: Accounts
    ) -> None:
        self.citation = citation
        self.versions = versions
        self.record = record
        self.accounts = accounts

    def run(self, cited: Cited) -> None:
        """Add a fault for each detail that every version contradicts, or else a doubt."""
        said = cited.attribution
        for case in (cited.reference, *cited.others):
            if isinstance(case, Case):
                self._check_number(case)
        state = said.state or _state_in(cited)
        if state:
            self._check("state", state, lambda recorded: compare_states(state.value, recorded))
        if panel := said.panel:
            self._check("panel", panel, lambda recorded: compare_panels(panel.text, recorded))
        self._check_rapporteur(said)
        for role in ("judged", "published"):
            if date := getattr(said, role):
                self._check_date(role, date)
        if said.dated:
            self._check_either_date(said.dated)
        if said.court and isinstance(cited.reference, Case):
            self._check_court(said.court, cited.reference)

    def _check(self, field: str, said: _Placed, against: Callable[[str], Comparison]) -> None:
        recorded = recorded_values(self.versions, field)
        conflicting = [value for value in recorded if all_conflict([against(value)])]
        if conflicting and len(conflicting) == len(recorded):
            self._report(field, said, recorded[0])
        elif conflicting:
            self._doubt_between_records(field, said, conflicting[0])

    def _check_number(self, case: Case) -> None:
        recorded = [
            (number, compare(case, other))
            for record in self.versions
            for number, other in zip(record.numbers, record.references, strict=False)
            if isinstance(other, Case) and other.scheme == case.scheme
        ]
        if recorded and not any(c.agrees or c.reason in ("state", "court") for _, c in recorded):
            self._report("number", case, recorded[0][0])

    def _check_court(self, said: Detail, case: Case) -> None:
        recorded = [
            (other.court, other)
            for record in self.versions
            for other in record.references
            if isinstance(other, Case) and other.court
        ]
        # "STF e STJ, REsp …" names the right one too.
        if any(court == said.value or court in self.citation.text for court, _ in recorded):
            return
        branch = local_branch(said.value)
        for court, other in recorded:
            if other.scheme == "cnj" and local_branch(court):
                # The number goes with the case to higher courts, but never to a sister court.
                impossible = branch == local_branch(court)
            else:
                # A local court after the number may be the one that the appeal came from.
                impossible = other.scheme != "cnj" and (not branch or said.start < case.start)
            if impossible:
                self._report("court", said, other.text, court=court)
                return

    def _check_rapporteur(self, said: Attribution) -> None:
        """A record names the judge who wrote the acórdão, who may not be the first rapporteur."""
        names = [*filter(None, [said.rapporteur_for_decision]), *said.rapporteurs]
        recorded = recorded_values(self.versions, "rapporteur")
        conflicting = [
            judge
            for judge in recorded
            if all_conflict([compare_judges(name.text, judge) for name in names])
        ]
        if not conflicting or self._shared_the_case(names):
            return
        if len(conflicting) == len(recorded):
            self._report("rapporteur", names[0], recorded[0])
        else:
            self._doubt_between_records("rapporteur", names[0], conflicting[0])

    def _shared_the_case(self, names: Sequence[Detail]) -> bool:
        rulings = fold(" ".join(recorded_values(self.versions, "ruling")))
        cues = table("pt", "briefs")["records"]
        if not re.search(cues["new_rapporteur"], rulings):
            return False
        return any(
            re.search(
                cues["either_rapporteur"].replace("NAME", re.escape(fold(name.text).split()[-1])),
                rulings,
            )
            for name in names
        )

    def _check_date(self, role: str, said: Moment) -> None:
        recorded = recorded_values(self.versions, role)
        conflicting = [value for value in recorded if not value.startswith(said.value)]
        if not recorded:
            self._doubt(f"no_{role}", said)
        elif len(conflicting) == len(recorded):
            self._report(role, said, day_first(recorded[0]))
        elif conflicting:
            self._doubt_between_records(role, said, day_first(conflicting[0]))

    def _check_either_date(self, said: Moment) -> None:
        """A date with no label is the judgment's or the publication's."""
        roles = {role: recorded_values(self.versions, role) for role in ("judged", "published")}
        agreeing = {
            role: [date.startswith(said.value) for date in dates] for role, dates in roles.items()
        }
        if any(agrees and all(agrees) for agrees in agreeing.values()):
            return
        if role := next((role for role, agrees in agreeing.items() if any(agrees)), None):
            self._check_date(role, said)
        elif missing := next((role for role, dates in roles.items() if not dates), None):
            self._doubt(f"no_{missing}", said)
        else:
            self._report("dated", said, day_first(roles["judged"][0]))

    def _doubt_between_records(self, field: str, said: _Placed, other: str) -> None:
        # The decisions that an ambiguous citation may mean are bound to differ.
        if not any(account.kind == "ambiguous_reference" for account in self.accounts):
            self._doubt("records_disagree", said, self._in_the_record(field, other))

    def _doubt(self, key: str, said: _Placed, found: Span | None = None) -> None:
        span = self.citation.span(said.start, said.end)
        self.accounts.add("unconfirmed", "citation_source", span, found, key=f"decisions.{key}")

    def _report(self, field: str, said: _Placed, right: str, court: str = "") -> None:
        self.accounts.add(
            "wrong_metadata",
            "citation_source",
            self.citation.span(said.start, said.end),
            self._in_the_record(field, right),
            key=f"wrong_{field}",
            court=court,
        )

    def _in_the_record(self, field: str, value: str) -> Span:
        text = self.record.text
        at = text.find(f"· {value} ") + 2 if field == "state" else text.find(value)
        if not text.startswith(value, at):
            at = text.rfind(value)
        return self.record.span(at, at + len(value))


def all_conflict(comparisons: Sequence[Comparison]) -> bool:
    """Whether there are comparisons, and each of them shows a real difference."""
    return bool(comparisons) and not any(c.agrees or c.reason in _NO_CONFLICT for c in comparisons)


def _state_in(cited: Cited) -> Detail | None:
    case = cited.reference
    if isinstance(case, Case) and case.state:
        return Detail(case.state, case.text, case.start, case.end)
    return None
