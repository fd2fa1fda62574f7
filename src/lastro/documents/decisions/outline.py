"""Say, for any place in a decision, which part it is in."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from lastro.documents.decisions.sections import Border, Section, divide
from lastro.documents.decisions.speakers import speakers
from lastro.languages import table
from lastro.text.folding import Folded
from lastro.text.legal_cues import cue

# The sections that do not speak for the court.
OTHER_VOICES = frozenset({"report", "argument", "appealed", "dissent", "separate", "question"})
# What an index's record already tells of its texts.
_RECORDED: dict[str | None, Section] = {"ementa": "ementa", "ruling": "ruling"}


class Outline:
    """A decision's stretches, each in one voice. A stretch that nothing names has no section."""

    def __init__(self, folded: Folded, part: str | None = None) -> None:
        self._length = len(folded.original)
        borders: list[Border] = [(0, _RECORDED.get(part))]
        if part not in _RECORDED:
            borders += divide(folded)
        heard: dict[int, Section | None] = {}
        for (start, section), (end, _) in pairwise([*borders, (self._length, None)]):
            heard[start] = section
            if section not in ("dissent", "separate"):
                heard.update(speakers(folded.original, start, end, section))
        runs = groupby(sorted(heard.items()), key=lambda border: border[1])
        self._borders = [next(run) for _, run in runs]

    def stretches(
        self, start: int = 0, end: int | None = None
    ) -> Iterator[tuple[int, int, Section | None]]:
        """The start, end and section of each part between two positions."""
        end = self._length if end is None else end
        first = bisect_right(self._borders, start, key=lambda border: border[0]) - 1
        for index in range(first, len(self._borders)):
            at, section = self._borders[index]
            if at >= end and index > first:
                return
            following = self._borders[index + 1 : index + 2]
            yield max(at, start), min(following[0][0], end) if following else end, section

    def section(self, start: int, end: int) -> Section | None:
        """The section that holds most of a span."""
        lengths: Counter[Section | None] = Counter()
        for first, last, section in self.stretches(start, end):
            lengths[section] += last - first
        return lengths.most_common(1)[0][0]


def read_outline(folded: Folded, part: str | None = None) -> Outline | None:
    """None for a text that is no decision. `part` is what an index calls the text, if any."""
    if part is None:
        is_a_decision = any(stem in folded.text for stem in table("pt", "decisions")["stems"])
        is_a_decision = is_a_decision and cue("DECISION").search(folded.text) is not None
    else:
        is_a_decision = part in ("text", *_RECORDED)
    return Outline(folded, part) if is_a_decision else None
