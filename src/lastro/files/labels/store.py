"""A run with its sample, and the labels that count for the run as it is now."""

from collections.abc import Mapping
from itertools import count

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.files.labels.alignment import LastSeen, align
from lastro.files.labels.counted import Labels, counted
from lastro.files.labels.history import History, not_undone
from lastro.files.labels.items import Content, SampleItem, read_heads, read_results
from lastro.files.labels.same_content import read_same_content
from lastro.files.labels.sample import Sample, read_sample, write_sample
from lastro.files.runs import RunReader
from lastro.results.types import Result

DEFAULT_SIZE, DEFAULT_SEED = 100, 0


class _Aligned:
    """A run's results, under the names that they have in a sample."""

    def __init__(self, run: RunReader, sample: Sample) -> None:
        self.run, self.history = run, History(run.folder)
        # Every result's verdict or outcome, and its digests, as the run has it now.
        self.verdicts: dict[str, str] = {}
        self.contents: dict[str, Content] = {}
        for head in read_heads(run):
            self.verdicts[head.key] = str(head.verdict or head.outcome)
            self.contents[head.key] = head.content()
        self._same = read_same_content(run.folder)
        self._before = self._last_seen(sample)
        self._keys = align(self._before, {key: own.hash for key, own in self.contents.items()})

    def _last_seen(self, sample: Sample) -> dict[str, LastSeen]:
        """A sample of version 0.1 has only keys, but its labels have hashes."""
        unseen = [name for name in sample.names if name not in sample.seen]
        if not unseen:
            return sample.seen
        words = {own.as_written: own.words for own in self.contents.values()}
        labelled = {}
        for entry in not_undone(self.history.read()[0]):
            said, dot, source = entry.hash.partition(".")
            labelled[entry.key] = words.get(said, said) + dot + source
        return sample.seen | {name: LastSeen(name, labelled.get(name)) for name in unseen}

    def updated(self, sample: Sample, keys: Mapping[str, str]) -> Sample:
        """The sample, with what each of its results is now, or was when it was last there."""
        seen = {
            name: LastSeen(keys[name], self.contents[keys[name]].hash)
            if name in keys
            else self._before[name]
            for name in sample.names
        }
        return replace(sample, seen=seen)

    def with_new_names(self) -> dict[str, str]:
        """Every result's key under its name. A new result is named by its key, if that is free."""
        keys, known = dict(self._keys), set(self._keys.values())
        for key in (key for key in self.verdicts if key not in known):
            names = (f"{key}~{number}" if number else key for number in count())
            keys[next(own for own in names if own not in keys and own not in self._before)] = key
        return keys


class LabelStore(_Aligned):
    """`sample` and `items` go by today's keys, and the stored sample and history by names."""

    def __init__(self, run: RunReader) -> None:
        stored = read_sample(run.folder)
        if stored is None:
            raise InputError("labels.no_sample").at(str(run.folder))
        super().__init__(run, stored)
        self.as_stored = self.updated(stored, self._keys)
        self.sample = stored.renamed(self._keys)
        sampled = {name: self._keys[name] for name in stored.keys if name in self._keys}
        results = read_results(run, set(sampled.values()))
        self.named = {
            name: SampleItem(
                key,
                name,
                "claim" if isinstance(results[key], Result) else "answer",
                self.verdicts[key],
                self.contents[key].hash,
                results[key],
                self._same.hashes(self.contents[key]),
            )
            for name, key in sampled.items()
        }
        self.items = {item.key: item for item in self.named.values()}

    @property
    def uncovered(self) -> int:
        """How many results a later run added, which have had no chance to be sampled."""
        return len(self.verdicts) - len(self._keys)

    def labels(self) -> Labels:
        """The labels that count, read anew each time: another process may have added some."""
        return counted(*self.history.read(), self.named)


def draw_sample(run: RunReader, size: int | None = None, seed: int | None = None) -> LabelStore:
    """The run with its sample, which is drawn if it has none. Once in use, it can only grow."""
    stored = read_sample(run.folder)
    sample = stored or Sample(seed=DEFAULT_SEED if seed is None else seed)
    aligned = _Aligned(run, sample)
    if not aligned.verdicts:
        raise InputError("labels.nothing_to_label").at(str(run.folder))
    keys = aligned.with_new_names()
    had = len(keys.keys() & sample.keys)
    if seed not in (None, sample.seed) or (size or had) < had:
        if sample.exported or not_undone(aligned.history.read()[0]):
            raise InputError("labels.sample_in_use", size=had, seed=sample.seed).at(str(run.folder))
        sample = Sample(seed=sample.seed if seed is None else seed)
    verdicts = {name: aligned.verdicts[key] for name, key in keys.items()}
    sample = aligned.updated(sample.covering(verdicts, size or had or DEFAULT_SIZE), keys)
    if sample != stored:
        write_sample(run.folder, sample)
    return LabelStore(run)
