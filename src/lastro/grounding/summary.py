"""Add results up, one answer at a time."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from lastro.grounding.results import FINDING_KINDS, RELATIONS, VERDICTS, Result
from lastro.stats.rates import Tally

# Nothing looks for these, so their rates are null: a gate on one must not pass.
_UNCHECKED = frozenset({"contradicted", "not_entailed"})


class CheckSummary:
    def __init__(self, document: str | None = None) -> None:
        self._document = document
        self._rows = self._claims = self._errors = 0
        self._verdicts = {verdict: Tally() for verdict in VERDICTS}
        self._findings = {kind: Tally() for kind in FINDING_KINDS}
        self._relations = {relation: Tally() for relation in RELATIONS}
        self._pooled = {relation: Tally() for relation in RELATIONS}
        self._per_answer = {relation: Tally() for relation in RELATIONS}

    def add(self, answer: Sequence[Result]) -> None:
        self._rows += 1
        if answer[0].error:
            self._errors += 1
            return
        # A brief is the run's only answer, so its citations are what varies.
        for cluster in [answer] if self._document is None else ([result] for result in answer):
            self._add_cluster(cluster)

    def _add_cluster(self, answer: Sequence[Result]) -> None:
        self._claims += len(answer)
        verdicts = Counter(result.verdict for result in answer)
        kinds = Counter(kind for result in answer for kind in {f.kind for f in result.findings})
        for verdict, tally in self._verdicts.items():
            tally.add(verdicts.get(verdict, 0), len(answer))
        for kind, tally in self._findings.items():
            if kind not in _UNCHECKED:
                tally.add(kinds.get(kind, 0), len(answer))
        for relation in RELATIONS:
            standings = [getattr(result.relations, relation) for result in answer]
            holding = standings.count("holds")
            self._relations[relation].add(holding, holding + standings.count("fails"))
            counts = [getattr(result.numeric_evidence, relation) for result in answer]
            matched, total = map(sum, zip(*counts, strict=True))
            self._pooled[relation].add(matched, total)
            if total:
                self._per_answer[relation].add(matched / total)

    def figures(self) -> dict[str, Any]:
        def rates(tallies: dict[Any, Tally]) -> dict[str, Any]:
            return {name: tally.rate() for name, tally in tallies.items()}

        return {
            "rows": self._rows,
            "claims": self._claims,
            "errors": self._errors,
            "verdicts": rates(self._verdicts),
            "findings": rates(self._findings),
            "relations": rates(self._relations),
            "numeric_evidence": {**rates(self._pooled), "per_answer": rates(self._per_answer)},
            # The text that each result's `position` counts in.
            **({} if self._document is None else {"document": self._document}),
        }
