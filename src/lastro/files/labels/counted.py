"""Which entries of the history count for a sample's items, and what is left to settle."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lastro.files.labels.alignment import row_of
from lastro.files.labels.history import LabelEntry, not_undone, person
from lastro.files.labels.items import SampleItem
from lastro.results.types import RELATIONS

# Among the relations, the label of the item as a whole.
WHOLE = ""


class Labels(NamedTuple):
    """What people have said of the items, under today's keys."""

    # Key -> reviewer -> their latest label, with their latest note and relations.
    given: dict[str, dict[str, LabelEntry]]
    # Key -> the last pass's label.
    settled: dict[str, LabelEntry]
    # Key -> reviewer, or None for the last pass -> a note or relations that have no label.
    details_only: dict[str, dict[str | None, LabelEntry]]
    # Kept but not counted: the item has changed since, or has left the run.
    stale: list[LabelEntry]
    torn_lines: list[int]

    @property
    def reviewers(self) -> list[str]:
        """Those who have a label that counts."""
        return sorted({name for by_reviewer in self.given.values() for name in by_reviewer})

    def latest(self, key: str) -> dict[str | None, LabelEntry]:
        """Each reviewer's answers on an item, labelled or not; under None, the last pass's."""
        said = self.details_only.get(key, {}) | self.given.get(key, {})
        return said | ({None: self.settled[key]} if key in self.settled else {})

    def disputes(self, key: str) -> list[str]:
        """What two reviewers answer differently: WHOLE for the label, and any relations."""
        answers = [_answers(entry) for entry in self.given.get(key, {}).values()]
        return [
            question
            for question in (WHOLE, *RELATIONS)
            if len({own[question] for own in answers if question in own}) > 1
        ]

    def unsettled(self, key: str) -> list[str]:
        """The disputes that the last pass has not answered."""
        answered = _answers(self.settled[key]) if key in self.settled else {}
        return [question for question in self.disputes(key) if question not in answered]


def _answers(entry: LabelEntry) -> dict[str, str | None]:
    return {WHOLE: entry.label, **entry.relations}


def counted(
    entries: Sequence[LabelEntry], torn: list[int], items: Mapping[str, SampleItem]
) -> Labels:
    """The labels of the items, which are given under their names."""
    twins = {(row_of(i.key), hash): i for i in items.values() for hash in i.hashes}
    names: dict[str, str] = {}
    current: dict[tuple[str, str | None], LabelEntry] = {}
    outdated: dict[tuple[str, str | None], LabelEntry] = {}
    for entry in not_undone(entries):
        name = names.setdefault(person(entry.reviewer), entry.reviewer)
        place = entry.key, None if entry.settles else name
        fits = entry.key in items and entry.hash in items[entry.key].hashes
        kept = current if fits else outdated
        kept[place] = _after(kept.get(place), entry)
    labels = Labels({}, {}, {}, [], torn)
    for (name, who), entry in outdated.items():
        # Its words may have come back elsewhere in the row, as another item.
        row = row_of(items[name].key if name in items else name)
        if (twin := twins.get((row, entry.hash))) and (twin.name, who) not in current:
            current[twin.name, who] = entry
        elif entry.label and not ((name, who) in current and current[name, who].label):
            labels.stale.append(entry)
    for (name, who), entry in current.items():
        key = items[name].key
        if not entry.label:
            labels.details_only.setdefault(key, {})[who] = entry
        elif who is None:
            labels.settled[key] = entry
        else:
            labels.given.setdefault(key, {})[who] = entry
    return labels


def _after(earlier: LabelEntry | None, entry: LabelEntry) -> LabelEntry:
    """An entry with no label changes only the details."""
    if earlier is None:
        return entry
    note, relations = entry.note, entry.relations
    if entry.origin == "sheet":  # It never showed what was given on the page.
        note = note or earlier.note
        if not (entry.label and earlier.label):
            relations = earlier.relations | relations
    if entry.label or not earlier.label:
        return replace(entry, note=note, relations=relations)
    blind = earlier.blind and (entry.blind or relations == earlier.relations)
    return replace(earlier, note=note, relations=relations, blind=blind)
