"""Tell which of many texts hold a run of words, without reading them all."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

# Digits and signs between two letters. A text that holds a run has each of the run's figures.
_FIGURE = re.compile(r"[a-z]([^a-z]{1,24}+)(?=[a-z])")


class Finder:
    """`texts` and runs are words run together, as `Wording.joined` has them."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts
        self._by_figure: dict[str, list[str]] = {}
        for name, text in texts.items():
            for figure in set(_FIGURE.findall(text)):
                self._by_figure.setdefault(figure, []).append(name)

    def holding(self, runs: Sequence[str]) -> Iterator[str]:
        """The names of the texts that hold every run, in their order."""
        figures = (figure for run in runs for figure in _FIGURE.findall(run))
        holders = sorted((self._by_figure.get(figure, []) for figure in figures), key=len)
        names: Iterable[str] = holders[0] if holders else self._texts
        for others in map(set, holders[1:3]):
            names = [name for name in names if name in others]
        return (name for name in names if all(run in self._texts[name] for run in runs))
