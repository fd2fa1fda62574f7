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

# With fewer, a stratum has no variance to estimate.
_LEAST_OF_A_STRATUM = 2


class Stratum(msgspec.Struct, frozen=True):
    # The verdict or outcome at the draw. Results that a later run added have strata of their own.
    verdict: str
    # Together they are the population. The others stand in the order in which they would be drawn.
    sampled: tuple[str, ...]
    others: tuple[str, ...]

    @property
    def population(self) -> int:
        return len(self.sampled) + len(self.others)


class Sample(msgspec.Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    seed: int
    # Whether a spreadsheet of it has gone out, so that labels for it may yet come back.
    exported: bool = False
    strata: tuple[Stratum, ...] = ()

    @property
    def keys(self) -> list[str]:
        """In an order that has nothing to do with the strata, nor with the draw."""
        return _shuffled((k for s in self.strata for k in s.sampled), f"order {self.seed}")

    def within(self, verdicts: Mapping[str, str]) -> "Sample":
        """Without the results that the run no longer has."""
        present = verdicts.__contains__
        strata = (
            Stratum(s.verdict, tuple(filter(present, s.sampled)), tuple(filter(present, s.others)))
            for s in self.strata
        )
        return replace(self, strata=tuple(s for s in strata if s.population))

    def renamed(self, moves: Mapping[str, str]) -> "Sample":
        """With each key that has moved under its new name."""

        def moved(keys: Sequence[str]) -> tuple[str, ...]:
            return tuple(moves.get(key, key) for key in keys)

        return replace(
            self,
            strata=tuple(
                Stratum(s.verdict, moved(s.sampled), moved(s.others)) for s in self.strata
            ),
        )

    def covering(self, verdicts: Mapping[str, str], size: int | None) -> "Sample":
        """Grown to `size` of the run's results. Results that are new get their share of it."""
        known = {key for s in self.strata for key in (*s.sampled, *s.others)}
        groups: dict[str, list[str]] = {}
        for key in _shuffled(verdicts.keys() - known, f"draw {self.seed}"):
            groups.setdefault(verdicts[key], []).append(key)
        old = self.strata
        new = [Stratum(verdict, (), tuple(groups[verdict])) for verdict in sorted(groups)]
        if old and new:
            share = sum(map(len, groups.values())) * len(self.keys) / len(known)
            wanted = math.ceil(min(share, len(self.keys)))
            new = _grown(new, verdicts, max(wanted, _LEAST_OF_A_STRATUM * len(new)))
        return replace(self, strata=tuple(_grown([*old, *new], verdicts, size or 0)))


def _grown(strata: Sequence[Stratum], present: Mapping[str, str], size: int) -> list[Stratum]:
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
        Stratum(stratum.verdict, stratum.sampled + stratum.others[:n], stratum.others[n:])
        for stratum, n in zip(strata, taken, strict=True)
    ]


def _shuffled(keys: Iterable[str], salt: str) -> list[str]:
    """The same on every machine and Python, whatever the order of the input."""
    return sorted(keys, key=lambda key: hashlib.sha256(f"{salt} {key}".encode()).digest())


def sample_path(run_folder: Path) -> Path:
    return run_folder / FOLDER / "sample.json"


def read_sample(run_folder: Path) -> Sample | None:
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
    replace_file(sample_path(run_folder), msgspec.json.encode(sample) + b"\n")
