"""Add pairs up, one id at a time."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from lastro.comparing.items import Kind
from lastro.comparing.pairs import Pair
from lastro.stats.paired import PairedTally, holm
from lastro.stats.unpaired import Unpaired


class CompareSummary:
    """`about` says what is compared, and opens the figures."""

    def __init__(self, kind: Kind, about: Mapping[str, Any]) -> None:
        self._about = about
        self._rows = self._pairs = self._errors = self._other_gold = 0
        self._tallies = {figure: PairedTally() for figure in kind.figures}
        self._moves = {label: dict.fromkeys(kind.labels, 0) for label in kind.labels}
        self._only_in_a, self._only_in_b = Unpaired(), Unpaired()
        self._keys_only_in_a, self._keys_only_in_b = Unpaired(), Unpaired()

    def add(self, pairs: Sequence[Pair]) -> None:
        self._errors += pairs[0].failed
        if not any(pair.b for pair in pairs):
            self._only_in_a.add(pairs[0].id)
        elif not any(pair.a for pair in pairs):
            self._only_in_b.add(pairs[0].id)
        elif not pairs[0].failed:
            self._add_shared(pairs)

    def _add_shared(self, pairs: Sequence[Pair]) -> None:
        in_a: Counter[str] = Counter()
        in_b: Counter[str] = Counter()
        n = 0
        for pair in pairs:
            a, b = pair.a, pair.b
            if a and b and a.outcome and b.outcome:
                n += 1
                in_a.update(a.figures)
                in_b.update(b.figures)
                self._moves[a.outcome][b.outcome] += 1
                self._other_gold += a.gold != b.gold
            else:
                (self._keys_only_in_a if a else self._keys_only_in_b).add(pair.key)
        self._rows += n > 0
        self._pairs += n
        for figure, tally in self._tallies.items():
            tally.add(in_a[figure], in_b[figure], n)

    def figures(self) -> dict[str, Any]:
        return {
            **self._about,
            "rows": self._rows,
            "pairs": self._pairs,
            "errors": self._errors,
            "other_gold": self._other_gold,
            "only_in_a": self._only_in_a.figures(),
            "only_in_b": self._only_in_b.figures(),
            "keys_only_in_a": self._keys_only_in_a.figures(),
            "keys_only_in_b": self._keys_only_in_b.figures(),
            "differences": self._differences(),
            "moves": self._moves,
        }

    def _differences(self) -> dict[str, Any]:
        found = {figure: tally.difference() for figure, tally in self._tallies.items()}
        # A figure on which no id moved could never be significant, so it costs the others nothing.
        tested = {name: d.p for name, d in found.items() if d.p is not None and d.rose + d.fell}
        adjusted = dict(zip(tested, holm(list(tested.values())), strict=True))
        nested: dict[str, Any] = {}
        for figure, difference in found.items():
            section, _, name = figure.rpartition(".")
            place = nested.setdefault(section, {}) if section else nested
            place[name] = replace(difference, p_holm=adjusted.get(figure, difference.p))
        return nested
