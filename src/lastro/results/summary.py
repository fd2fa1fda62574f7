"""Add results up, one answer at a time."""

from collections.abc import Sequence
from typing import Any

from lastro.results.answers import PASSING, roll_up
from lastro.results.types import (
    FINDING_KINDS,
    MEANINGS,
    RELATIONS,
    VERDICTS,
    FindingKind,
    Result,
)
from lastro.stats.rates import Tallies, Tally

# With no judge nothing looks for these, so their rates are null: a gate on one must not pass.
_JUDGES_FINDINGS: tuple[FindingKind, ...] = ("contradicted", "not_entailed")


class CheckSummary:
    """The figures of a run of `check`. `document` is the text of a brief, if it is of one."""

    def __init__(self, document: str | None = None, *, judged: bool = False) -> None:
        self._document, self._judged = document, judged
        self._rows = self._claims = self._errors = 0
        self._verdicts, self._findings, self._meanings = Tallies(), Tallies(), Tallies()
        self._answers, self._passed = Tallies(), Tally()
        self._relations = {relation: Tally() for relation in RELATIONS}
        self._pooled = {relation: Tally() for relation in RELATIONS}
        self._per_answer = {relation: Tally() for relation in RELATIONS}

    def add(self, answer: Sequence[Result]) -> None:
        """Count the results of one row."""
        self._rows += 1
        if self._judged:
            meanings = [result.meaning for result in answer if result.meaning]
            self._meanings.add(meanings, len(meanings))
        checked = [result for result in answer if not result.error]
        self._errors += len(checked) < len(answer)
        if answer:
            # A row that could not be checked has not passed, so no gate can overlook it.
            verdict = roll_up(answer).verdict
            self._answers.add([verdict] if verdict else [], 1)
            self._passed.add(verdict in PASSING)
        # A document's unread pages keep it from passing, but are none of its claims.
        checked = [own for own in checked if all(pages.source for pages in own.pages)]
        # A brief is the run's only answer, so its citations are what varies.
        for cluster in [checked] if self._document is None else ([result] for result in checked):
            self._add_cluster(cluster)

    def _add_cluster(self, answer: Sequence[Result]) -> None:
        self._claims += len(answer)
        self._verdicts.add([result.verdict for result in answer if result.verdict], len(answer))
        kinds = [kind for result in answer for kind in {f.kind for f in result.findings}]
        self._findings.add(kinds, len(answer))
        for relation in RELATIONS:
            holding = failing = matched = total = 0
            for result in answer:
                standing = getattr(result.relations, relation)
                holding, failing = holding + (standing == "holds"), failing + (standing == "fails")
                found, quantities = getattr(result.numeric_evidence, relation)
                matched, total = matched + found, total + quantities
            self._relations[relation].add(holding, holding + failing)
            self._pooled[relation].add(matched, total)
            if total:
                self._per_answer[relation].add(matched / total)

    def figures(self) -> dict[str, Any]:
        """The counts and rates, as `summary.json` has them."""

        def rates(tallies: dict[Any, Tally]) -> dict[str, Any]:
            return {name: tally.rate() for name, tally in tallies.items()}

        findings = {kind: self._findings.rate(kind) for kind in FINDING_KINDS}
        if not self._judged:
            findings |= dict.fromkeys(_JUDGES_FINDINGS, Tally().rate())
        meanings = {meaning: self._meanings.rate(meaning) for meaning in MEANINGS}
        return {
            "rows": self._rows,
            "claims": self._claims,
            "errors": self._errors,
            "answers": {
                **{v: self._answers.rate(v) for v in VERDICTS},
                "passed": self._passed.rate(),
            },
            "verdicts": {verdict: self._verdicts.rate(verdict) for verdict in VERDICTS},
            "findings": findings,
            "relations": rates(self._relations),
            "numeric_evidence": {**rates(self._pooled), "per_answer": rates(self._per_answer)},
            **({"judge": meanings} if self._judged else {}),
            # The text that each result's `position` counts in.
            **({} if self._document is None else {"document": self._document}),
        }
