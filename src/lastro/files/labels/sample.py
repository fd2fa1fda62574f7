"""`labels/sample.json`: a seeded sample, stratified by the verdicts at the time of the draw.

A result stays in the stratum that it was drawn from, whatever a later run says of it. Its chance of
being sampled is what weights it, and that was fixed at the draw.
"""

import hashlib
import heapq
import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from lastro._errors import InputError
from lastro.files.disk import replace_file
from lastro.files.labels import FOLDER, FORMAT_VERSION
from lastro.files.labels.alignment import LastSeen

# With fewer, a stratum has no variance to estimate.
_LEAST_OF_A_STRATUM = 2


class SampleStratum(msgspec.Struct, frozen=True):
    """The results that had one verdict at the draw."""

    # The verdict or outcome at the draw. Results that a later run added have strata of their own.
    verdict: str
    # Together they are the population. The others stand in the order in which they would be drawn.
    sampled: tuple[str, ...]
    others: tuple[str, ...]

    @property
    def population(self) -> int:
        """How many results it has, sampled or not."""
        return len(self.sampled) + len(self.others)


class Sample(msgspec.Struct, frozen=True, kw_only=True):
    """What `sample.json` holds."""

    format_version: int = FORMAT_VERSION
    seed: int
    # Whether a spreadsheet of it has gone out, so that labels for it may yet come back.
    exported: bool = False
    # They name a result by the key that it had when it joined them.
    strata: tuple[SampleStratum, ...] = ()
    # Under each name, the result's key and hash when it was last seen.
    seen: dict[str, LastSeen] = {}

    @property
    def keys(self) -> list[str]:
        """The sampled results, in an order that is unrelated to the strata and the draw."""
        return _shuffled((k for s in self.strata for k in s.sampled), f"order {self.seed}")

    @property
    def names(self) -> list[str]:
        """The names of all its results, sampled or not."""
        return [name for s in self.strata for name in (*s.sampled, *s.others)]

    def renamed(self, keys: Mapping[str, str]) -> "Sample":
        """The sample with each result under its present key, less those that have none."""

        def present(names: Sequence[str]) -> tuple[str, ...]:
            return tuple(keys[name] for name in names if name in keys)

        strata = (
            SampleStratum(s.verdict, present(s.sampled), present(s.others)) for s in self.strata
        )
        return replace(self, strata=tuple(s for s in strata if s.population), seen={})

    def covering(self, verdicts: Mapping[str, str], size: int | None) -> "Sample":
        """The sample grown to `size` of the run's results. New results get their share of it."""
        known = set(self.names)
        groups: dict[str, list[str]] = {}
        for key in _shuffled(verdicts.keys() - known, f"draw {self.seed}"):
            groups.setdefault(verdicts[key], []).append(key)
        old = self.strata
        new = [SampleStratum(verdict, (), tuple(groups[verdict])) for verdict in sorted(groups)]
        if old and new:
            share = sum(map(len, groups.values())) * len(self.keys) / len(known)
            wanted = math.ceil(min(share, len(self.keys)))
            new = _grown(new, verdicts, max(wanted, _LEAST_OF_A_STRATUM * len(new)))
        return replace(self, strata=tuple(_grown([*old, *new], verdicts, size or 0)))


def _grown(
    strata: Sequence[SampleStratum], present: Mapping[str, str], size: int
) -> list[SampleStratum]:
    """Each next result comes from the stratum with the fewest, so rare verdicts are seen."""
    counts = [sum(key in present for key in stratum.sampled) for stratum in strata]
    missing = size - sum(counts)
    taken = [0] * len(strata)
    waiting = sorted((count, -strata[at].population, at) for at, count in enumerate(counts))
    while missing > 0 and waiting:
        count, rank, at = heapq.heappop(waiting)
        if taken[at] < len(strata[at].others):
            counted = strata[at].others[taken[at]] in present
            taken[at] += 1
            missing -= counted
            heapq.heappush(waiting, (count + counted, rank, at))
    return [
        SampleStratum(stratum.verdict, stratum.sampled + stratum.others[:n], stratum.others[n:])
        for stratum, n in zip(strata, taken, strict=True)
    ]


def _shuffled(keys: Iterable[str], salt: str) -> list[str]:
    """The same on every machine and Python, whatever the order of the input."""
    return sorted(keys, key=lambda key: hashlib.sha256(f"{salt} {key}".encode()).digest())


def sample_path(run_folder: Path) -> Path:
    """Where a run keeps its sample."""
    return run_folder / FOLDER / "sample.json"


def read_sample(run_folder: Path) -> Sample | None:
    """The run's sample, or None if none was drawn. Raises InputError if it is damaged."""
    path = sample_path(run_folder)
    if not path.exists():
        return None
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=dict[str, object])
        version = stored.get("format_version")
        if version == FORMAT_VERSION:
            return msgspec.convert(stored, Sample)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError("statistics.damaged", detail=error).at(str(path)) from None
    raise InputError("statistics.other_format", found=version, known=FORMAT_VERSION).at(str(path))


def write_sample(run_folder: Path, sample: Sample) -> None:
    """Replace the file whole."""
    replace_file(sample_path(run_folder), msgspec.json.encode(sample) + b"\n")
