"""A label follows its claim when a rerun renumbers the claims or reads a source anew."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from lastro._errors import InputError
from lastro.files.disk import replace_file
from lastro.files.labels import FOLDER, FORMAT_VERSION
from lastro.files.labels.items import Item
from lastro.files.runs import RunReader

# With these settings equal too, two runs were given the same bytes.
_GIVEN = ("sources_hash", "index_hash", "replies_hash")


class _SameSources(msgspec.Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    # For each row, the earlier hashes of a text whose file has not changed, under its present one.
    rows: dict[str, dict[str, list[str]]] = {}


class _Source(msgspec.Struct):
    key: str
    source: str | None = None
    source_hash: str | None = None


def row_of(key: str) -> str:
    """The row that a result's key belongs to."""
    return key.rpartition("#")[0] or key


def _path(folder: Path) -> Path:
    return folder / FOLDER / "same_sources.json"


def read_same_sources(folder: Path) -> dict[str, dict[str, list[str]]]:
    """For each row and hash of a source, the hashes that the same source had in earlier runs."""
    path = _path(folder)
    try:
        stored = (
            msgspec.json.decode(path.read_bytes(), type=_SameSources)
            if path.exists()
            else _SameSources()
        )
    except msgspec.DecodeError as error:
        raise InputError("statistics.damaged", detail=error).at(str(path)) from None
    if stored.format_version != FORMAT_VERSION:
        raise InputError(
            "statistics.other_format", found=stored.format_version, known=FORMAT_VERSION
        ).at(str(path))
    return stored.rows


class Rerun:
    """Made before a labelled run is replaced, to note which texts were only read anew."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._before = self._read() if (folder / FOLDER).is_dir() else None

    def _read(self) -> tuple[list[Any], dict[tuple[str, str | None], str]] | None:
        try:
            run = RunReader(self._folder)
            results = run.results(msgspec.json.Decoder(_Source).decode)
            hashes = {(row_of(r.key), r.source): r.source_hash for r in results if r.source_hash}
        except InputError:
            return None  # What cannot be read has no labels that count.
        settings = run.signature.get("settings", {})
        return [run.signature.get("input_hash"), *map(settings.get, _GIVEN)], hashes

    def note_same_sources(self) -> None:
        """If both runs were given the same files, a hash that differs is of the same source."""
        after = self._read() if self._before else None
        if not (self._before and after and self._before[0] == after[0]):
            return
        moved = [
            (place[0], old, after[1][place])
            for place, old in self._before[1].items()
            if after[1].get(place, old) != old
        ]
        rows = read_same_sources(self._folder) if moved else {}
        for row, old, new in moved:
            known = rows.setdefault(row, {})
            known[new] = sorted({old, *known.get(old, ()), *known.get(new, ())})
        if moved:
            replace_file(_path(self._folder), msgspec.json.encode(_SameSources(rows=rows)) + b"\n")


class Finder:
    """Finds the item that a label was given to, under whatever key it now has in its row."""

    def __init__(self, items: Mapping[str, Item]) -> None:
        self._items = items
        self._rows: dict[str, list[Item]] = {}
        for item in items.values():
            self._rows.setdefault(row_of(item.key), []).append(item)

    def find(self, key: str, hash: str) -> Item | None:
        """The item that has the hash: the one under that key, or else the nearest in its row."""
        if (own := self._items.get(key)) and own.has_hash(hash):
            return own
        alike = (
            item
            for item in self._rows.get(row_of(key), ())
            if item.kind == "claim" and item.has_hash(hash)
        )
        return min(alike, key=lambda item: abs(_number(item.key) - _number(key)), default=None)

    def permutation(self, labelled: Iterable[tuple[str, str]]) -> dict[str, str]:
        """Each labelled key that moved, to its new one. Displaced keys take those left free."""
        found = {key: item.key for key, hash in labelled if (item := self.find(key, hash))}
        sources = {
            new: old for old, new in sorted(found.items(), key=lambda pair: pair[0] != pair[1])
        }
        moves = {old: new for new, old in sources.items() if old != new}
        displaced, freed = (
            sorted(a - b) for a, b in (({*moves.values()}, {*moves}), ({*moves}, {*moves.values()}))
        )
        return moves | dict(zip(displaced, freed, strict=True))


def _number(key: str) -> int:
    number = key.rpartition("#")[2]
    return int(number) if number.isdecimal() else 0
