"""Add grades up, one row at a time. The fields of a row are one cluster."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from lastro.grading.graded import MEASURES, OUTCOMES, GradeResult
from lastro.stats.rates import Tally
from lastro.stats.unpaired import Unpaired

_OTHER_RATES = ("language_switch", "omitted", "invented")


class _Rates:
    def __init__(self) -> None:
        self._graded = 0
        self._outcomes = {outcome: Tally() for outcome in OUTCOMES}
        self._rates = {name: Tally() for name in (*MEASURES, *_OTHER_RATES)}

    def add(self, results: Sequence[GradeResult]) -> None:
        """Count the results of one row."""
        n = len(results)
        self._graded += n
        outcomes = Counter(result.outcome for result in results)
        for outcome, tally in self._outcomes.items():
            tally.add(outcomes[outcome], n)
        for name, counts in MEASURES.items():
            self._rates[name].add(sum(map(counts, results)), n)
        self._rates["language_switch"].add(sum(r.language_switched for r in results), n)
        # Only a value that is there can be omitted, and only one that is not can be invented.
        present = [result.outcome for result in results if result.gold_is_null is False]
        absent = [result.outcome for result in results if result.gold_is_null]
        self._rates["omitted"].add(present.count("abstained"), len(present))
        self._rates["invented"].add(absent.count("wrong"), len(absent))

    def figures(self) -> dict[str, Any]:
        """Return the figures of `summary.json`."""
        return {
            "graded": self._graded,
            "outcomes": {name: tally.rate() for name, tally in self._outcomes.items()},
            **{name: tally.rate() for name, tally in self._rates.items()},
        }


class GradeSummary:
    """The counts of a run, taken a row at a time."""

    def __init__(self) -> None:
        self._rows = self._errors = 0
        self._all = _Rates()
        self._fields: dict[str, _Rates] = {}
        self._reasons: Counter[str] = Counter()
        self._only_in_answers, self._only_in_gold = Unpaired(), Unpaired()

    def add(self, row: Sequence[GradeResult]) -> None:
        """Count the results of one row."""
        self._rows += 1
        if row[0].error:
            self._errors += 1
            return
        self._all.add(row)
        for result in row:
            self._reasons.update(result.reasons)
            if result.field is not None:
                if result.field not in self._fields:
                    self._fields[result.field] = _Rates()
                self._fields[result.field].add([result])
        if all("no_gold_row" in result.reasons for result in row):
            self._only_in_answers.add(row[0].id)
        elif all("no_answer" in result.reasons for result in row):
            self._only_in_gold.add(row[0].id)

    def figures(self) -> dict[str, Any]:
        """Return the figures of `summary.json`."""
        return {
            "rows": self._rows,
            "errors": self._errors,
            **self._all.figures(),
            "reasons": dict(self._reasons.most_common()),
            "fields": {name: rates.figures() for name, rates in self._fields.items()},
            "only_in_answers": self._only_in_answers.figures(),
            "only_in_gold": self._only_in_gold.figures(),
        }
