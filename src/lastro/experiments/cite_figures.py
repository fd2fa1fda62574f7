"""The figures of `run cite`, which are also those of the control in `run withhold`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from lastro.results.summary import CheckSummary
from lastro.results.types import Result
from lastro.stats.rates import Rate, Tally

OUTCOMES = ("correct", "answered", "wrong", "abstained", "broken_format")
FORMS = ("json", "prose", "broken")
SCORES = ("citation_precision", "citation_recall", "claim_f1")


class Shares:
    """The share of replies that have each name. The replies to one question are a cluster."""

    def __init__(self, names: Iterable[str]) -> None:
        self._tallies = {name: Tally() for name in names}

    def add(self, names: Iterable[str], replies: int) -> None:
        """Count the names that one question's replies have."""
        counts = Counter(names)
        for name, tally in self._tallies.items():
            tally.add(counts[name], replies)

    def rates(self) -> dict[str, Rate]:
        """Return each name's share of the replies."""
        return {name: tally.rate() for name, tally in self._tallies.items()}


class CiteFigures:
    """Adds up outcomes, forms, citation scores and the verdicts of `check`."""

    def __init__(self) -> None:
        self._replies, self._forms = Shares(OUTCOMES), Shares(FORMS)
        self._scores = {name: Tally() for name in SCORES}
        self._claims = CheckSummary()

    def add(self, trials: Sequence[list[Result]]) -> None:
        """Count one question's trials, each given as its results."""
        metas = [results[0].meta for results in trials]
        self._replies.add((meta["outcome"] for meta in metas), len(metas))
        self._forms.add((meta["form"] for meta in metas), len(metas))
        for name, tally in self._scores.items():
            scores = [meta[name] for meta in metas if name in meta]
            tally.add(sum(count for count, _ in scores), sum(n for _, n in scores))
        if read := [own for results in trials for own in results if own.meta["form"] != "broken"]:
            self._claims.add(read)

    def figures(self) -> dict[str, Any]:
        """Return its entries of `summary.json`."""
        checked = self._claims.figures()
        return {
            "replies": self._replies.rates(),
            "forms": self._forms.rates(),
            **{name: tally.rate() for name, tally in self._scores.items()},
            **{name: own for name, own in checked.items() if name not in ("rows", "errors")},
        }
