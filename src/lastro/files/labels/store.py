"""A run with its sample, and the labels that count for the run as it is now."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.files.labels.history import Entry, History, person, standing
from lastro.files.labels.items import Item, read_items
from lastro.files.labels.moves import Finder, read_same_sources, row_of
from lastro.files.labels.sample import Sample, read_sample, write_sample
from lastro.files.runs import RunReader

DEFAULT_SIZE, DEFAULT_SEED = 100, 0


class Labels(NamedTuple):
    # Key -> reviewer -> their latest label.
    given: dict[str, dict[str, Entry]]
    # Key -> the last pass's label.
    settled: dict[str, Entry]
    # Kept but not counted: the item has changed since, or has left the run.
    stale: list[Entry]
    torn_lines: list[int]

    @property
    def reviewers(self) -> list[str]:
        return sorted({name for by_reviewer in self.given.values() for name in by_reviewer})

    def is_disputed(self, key: str) -> bool:
        """Two reviewers differ on the label, or on a relation that both of them labelled."""
        entries = self.given.get(key, {}).values()
        said = {pair for entry in entries for pair in (("", entry.label), *entry.relations.items())}
        return len(said) > len(dict(said))


class LabelStore:
    def __init__(self, run: RunReader) -> None:
        stored = read_sample(run.folder)
        if stored is None:
            raise InputError("labels.no_sample").at(str(run.folder))
        self.run, self.history = run, History(run.folder)
        # Every result's verdict or outcome, as the run has it now.
        rows, same = set(map(row_of, stored.keys)), read_same_sources(run.folder)
        self.verdicts, items = read_items(run, lambda key: row_of(key) in rows)
        for key, item in items.items():
            earlier = same.get(row_of(key), {}).get(item.hash.partition(".")[2], ())
            items[key] = item._replace(earlier_sources=earlier)
        self.finder = Finder(items)
        # The stored sample keeps the keys of its draw. These lead from them to today's.
        self.moves = self.finder.permutation(
            (e.key, e.hash) for e in standing(self.history.read()[0])
        )
        self.sample = stored.renamed(self.moves).within(self.verdicts)
        self.items = {key: items[key] for key in self.sample.keys}

    @property
    def uncovered(self) -> int:
        """Results that a later run added, and that have had no chance to be sampled."""
        return len(self.verdicts) - sum(stratum.population for stratum in self.sample.strata)

    def labels(self) -> Labels:
        """Read anew each time, since another process may have added some."""
        entries, torn = self.history.read()
        return _counted([self.current(entry) for entry in entries], self.items, torn)

    def current(self, entry: Entry) -> Entry:
        """The entry under the key that its item has now."""
        item = self.finder.find(entry.key, entry.hash)
        return replace(entry, key=item.key) if item and item.key != entry.key else entry


def _counted(entries: Sequence[Entry], items: Mapping[str, Item], torn: list[int]) -> Labels:
    labels = Labels({}, {}, [], torn)
    names: dict[str, str] = {}
    outdated: dict[tuple[str, str | None], Entry] = {}
    current = set()
    for entry in standing(entries):
        name = names.setdefault(person(entry.reviewer), entry.reviewer)
        place = entry.key, None if entry.settles else name
        if entry.key not in items or not items[entry.key].has_hash(entry.hash):
            outdated[place] = entry
            continue
        current.add(place)
        if entry.settles:
            labels.settled[entry.key] = entry
        else:
            labels.given.setdefault(entry.key, {})[name] = entry
    labels.stale.extend(entry for place, entry in outdated.items() if place not in current)
    return labels


def draw_sample(run: RunReader, size: int | None = None, seed: int | None = None) -> LabelStore:
    """Draw the run's sample, or keep the one that it has. Once in use, a sample can only grow."""
    verdicts, _ = read_items(run)
    if not verdicts:
        raise InputError("labels.nothing_to_label").at(str(run.folder))
    sample = stored = read_sample(run.folder)
    if stored:
        as_drawn = {new: old for old, new in LabelStore(run).moves.items()}
        verdicts = {as_drawn.get(key, key): verdict for key, verdict in verdicts.items()}
    had = len(sample.within(verdicts).keys) if sample else 0
    if sample and (seed not in (None, sample.seed) or (size or had) < had):
        if sample.exported or standing(History(run.folder).read()[0]):
            raise InputError("labels.sample_in_use", size=had, seed=sample.seed).at(str(run.folder))
        sample = Sample(seed=sample.seed if seed is None else seed)
    sample = sample or Sample(seed=DEFAULT_SEED if seed is None else seed)
    sample = sample.covering(verdicts, size or had or DEFAULT_SIZE)
    if sample != stored:
        write_sample(run.folder, sample)
    return LabelStore(run)
