"""The local judge's models in Lastro's home: where they lie, and whether they can be used."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from lastro._errors import InputError
from lastro._home import judge_record

FORMAT_VERSION = 1


class Pin(NamedTuple):
    """A model at one commit of the hub, with the size of each file that loading it takes."""

    name: str
    revision: str
    files: Mapping[str, int]

    @property
    def folder(self) -> Path:
        """Where a fetch puts its files."""
        return judge_record().parent / self.revision

    def is_whole(self, name: str, path: Path) -> bool:
        """Whether `path` can be its file of that name."""
        return path.is_file() and path.stat().st_size == self.files[name]

    def missing(self) -> list[str]:
        """The files that its folder lacks, or holds only in part."""
        return [name for name in self.files if not self.is_whole(name, self.folder / name)]


class _Record(msgspec.Struct):
    format_version: int
    revisions: dict[str, str] = {}


def write_record(pins: Collection[Pin]) -> None:
    """Make the local judge the default. The record is written whole or not at all."""
    record = _Record(FORMAT_VERSION, {pin.name: pin.revision for pin in pins})
    draft = judge_record().with_suffix(".draft")
    draft.write_bytes(msgspec.json.format(msgspec.json.encode(record)) + b"\n")
    draft.replace(judge_record())


def require_fetched(pins: Collection[Pin]) -> None:
    """Raise InputError, saying what to do, unless a finished fetch left these models whole."""
    path = judge_record()
    try:
        record = msgspec.json.decode(path.read_bytes(), type=_Record)
    except (OSError, ValueError):
        raise unusable("fetch.damaged", path=path) from None
    if record.format_version != FORMAT_VERSION:
        raise unusable("fetch.other_version")
    for pin in pins:
        if record.revisions.get(pin.name) != pin.revision:
            raise unusable("fetch.other_version")
        if missing := pin.missing():
            raise unusable("fetch.damaged", path=pin.folder / missing[0])


def unusable(reason: str, **values: object) -> InputError:
    """The error for a fetched judge that cannot be used. `reason` is a message's key."""
    return InputError("fetch.unusable", reason=InputError(reason, **values))
