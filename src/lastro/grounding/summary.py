"""Add results up, one answer at a time."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from lastro.grounding.results import FINDING_KINDS, MEANINGS, RELATIONS, VERDICTS, Result
from lastro.stats.rates import Tally

# With no judge nothing looks for these, so their rates are null: a gate on one must not pass.
_JUDGES_FINDINGS = frozenset({"contradicted", "not_entailed"})


class CheckSummary:
    def __init__(self, document: str | None = None, *, judged: bool = False) -> None:
        self._document, self._judged = document, judged
        self._meanings = {meaning: Tally() for meaning in MEANINGS}
        self._rows = self._claims = self._errors = 0
        self._verdicts = {verdict: Tally() for verdict in VERDICTS}
        self._findings = {kind: Tally() for kind in FINDING_KINDS}
        self._relations = {relation: Tally() for relation in RELATIONS}
        self._pooled = {relation: Tally() for relation in RELATIONS}
        self._per_answer = {relation: Tally() for relation in RELATIONS}

    def add(self, answer: Sequence[Result]) -> None:
        self._rows += 1
        if self._judged:
            meanings = Counter(result.meaning for result in answer if result.meaning)
            for meaning, tally in self._meanings.items():
                tally.add(meanings[meaning], meanings.total())
        self._errors += any(result.error for result in answer)
        answer = [result for result in answer if not result.error]
        if not answer:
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
            if self._judged or kind not in _JUDGES_FINDINGS:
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
            **({"judge": rates(self._meanings)} if self._judged else {}),
            # The text that each result's `position` counts in.
            **({} if self._document is None else {"document": self._document}),
        }
