"""Add pairs up, one id at a time."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from lastro.comparing.items import Scheme, Side
from lastro.comparing.pairs import CHANGES, Pair
from lastro.comparing.replies import nested, total_scores
from lastro.results.answers import PASSING, severity
from lastro.results.types import VERDICTS
from lastro.stats.paired import PairedTally, RateDifference, holm
from lastro.stats.unpaired import Unpaired

ANSWER_FIGURES = [f"answers.{name}" for name in (*VERDICTS, "passed")]

# A cluster in one run: its size, and a figure's name for each time that the figure counts.
_Counted = tuple[int, tuple[str, ...]]


class CompareSummary:
    """The figures of a comparison. A run's rates are over all its results in the shared ids."""

    def __init__(self, scheme: Scheme, of_briefs: bool = False) -> None:
        self._figures, self._unit, self._of_briefs = scheme.figures, scheme.unit, of_briefs
        self._rows = self._pairs = self._errors = self._other_gold = 0
        # Most clusters are alike, so each sort is tallied once, at the end.
        self._clusters: Counter[tuple[_Counted, _Counted]] = Counter()
        self._answers: Counter[tuple[_Counted, _Counted]] = Counter()
        self._scores = {name: PairedTally() for name in scheme.scores}
        self._changes = dict.fromkeys(CHANGES, 0)
        self._moves = {name: dict.fromkeys(scheme.outcomes, 0) for name in scheme.outcomes}
        self._only_in_a, self._only_in_b = Unpaired(), Unpaired()
        self._keys_only_in_a, self._keys_only_in_b = Unpaired(), Unpaired()

    def add(self, pairs: Sequence[Pair]) -> None:
        """Add the pairs of one id."""
        for pair in pairs:
            self._changes[pair.change or "same"] += 1
        self._errors += any(pair.change == "error" for pair in pairs)
        compared = [pair for pair in pairs if pair.change not in ("error", "unpaired")]
        in_a, in_b = _sides(pairs)
        if not compared and not (in_a and in_b):
            (self._only_in_a if in_a else self._only_in_b).add(pairs[0].id)
            return
        if compared:
            self._add_compared(compared)
        for pair in pairs:
            if pair.change == "unpaired":
                (self._keys_only_in_a if pair.a else self._keys_only_in_b).add(pair.key)

    def _add_compared(self, pairs: Sequence[Pair]) -> None:
        self._rows += 1
        for pair in pairs:
            if pair.a and pair.b and pair.a.outcome and pair.b.outcome:
                self._pairs += 1
                self._moves[pair.a.outcome][pair.b.outcome] += 1
                self._other_gold += pair.a.gold != pair.b.gold
        # A brief is its run's only answer, so its citations are what varies.
        for cluster in ([pair] for pair in pairs) if self._of_briefs else [pairs]:
            a, b = _sides(cluster)
            self._clusters[_counted(a), _counted(b)] += 1
            in_a, in_b = total_scores(a), total_scores(b)
            for name in in_a | in_b:
                (count_a, n_a), (count_b, n_b) = in_a.get(name, (0, 0)), in_b.get(name, (0, 0))
                self._scores[name].add(count_a, count_b, n_a, n_b)
        a, b = _sides(pairs)
        if self._unit == "claim" and a and b:
            self._answers[_whole_answer(a), _whole_answer(b)] += 1

    def figures(self) -> dict[str, Any]:
        """The entries of `summary.json`."""
        differences = _with_holm(_tallies(self._figures, self._clusters) | self._scores)
        if self._unit == "claim":
            differences |= _with_holm(_tallies(ANSWER_FIGURES, self._answers))
        return {
            "rows": self._rows,
            "pairs": self._pairs,
            "errors": self._errors,
            "other_gold": self._other_gold,
            "only_in_a": self._only_in_a.figures(),
            "only_in_b": self._only_in_b.figures(),
            "keys_only_in_a": self._keys_only_in_a.figures(),
            "keys_only_in_b": self._keys_only_in_b.figures(),
            "changes": self._changes,
            "differences": nested(differences),
            "moves": self._moves,
        }


def _sides(pairs: Sequence[Pair]) -> tuple[list[Side], list[Side]]:
    return [pair.a for pair in pairs if pair.a], [pair.b for pair in pairs if pair.b]


def _counted(sides: Sequence[Side]) -> _Counted:
    return len(sides), tuple(sorted(name for side in sides for name in side.figures))


def _whole_answer(claims: Sequence[Side]) -> _Counted:
    outcomes = {claim.outcome for claim in claims}
    verdict = min((verdict for verdict in VERDICTS if verdict in outcomes), key=severity)
    return 1, (f"answers.{verdict}", *["answers.passed"] * (verdict in PASSING))


def _tallies(
    figures: Iterable[str], clusters: Mapping[tuple[_Counted, _Counted], int]
) -> dict[str, PairedTally]:
    tallies = {figure: PairedTally() for figure in figures}
    for ((n_a, in_a), (n_b, in_b)), times in clusters.items():
        for figure, tally in tallies.items():
            tally.add(in_a.count(figure), in_b.count(figure), n_a, n_b, times)
    return tallies


def _with_holm(tallies: Mapping[str, PairedTally]) -> dict[str, RateDifference]:
    found = {figure: tally.difference() for figure, tally in tallies.items()}
    # A figure that did not move could never be significant, so it costs the others nothing.
    tested = {
        name: own.p
        for name, own in found.items()
        if own.p is not None and (own.rose or own.fell or own.value)
    }
    adjusted = dict(zip(tested, holm(list(tested.values())), strict=True))
    return {name: replace(own, p_holm=adjusted.get(name, own.p)) for name, own in found.items()}
