"""`labels/history.jsonl`: every label ever given, in order. Lines are added, never changed."""

import unicodedata
import uuid
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import msgspec

from lastro.files.disk import append_line
from lastro.files.labels import FOLDER


class LabelEntry(msgspec.Struct, frozen=True, kw_only=True):
    """A label; a note or relations alone; or the undoing of an earlier entry."""

    # An entry that is sent twice, because its first reply was lost, counts once.
    id: str = msgspec.field(default_factory=lambda: uuid.uuid4().hex)
    time: str = msgspec.field(
        default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds")
    )
    reviewer: str
    # The item's name in the sample.
    key: str
    hash: str
    label: str | None = None
    # The relations that the reviewer labelled apart: name -> holds, fails or unsure.
    relations: dict[str, str] = {}
    note: str = ""
    # Given in the last pass, as the final word on the item.
    settles: bool = False
    # Whether Lastro's verdict was hidden.
    blind: bool = True
    origin: Literal["page", "sheet"] = "page"
    # The id of the entry that this one takes back.
    undoes: str | None = None


class History:
    """A run's `history.jsonl`."""

    def __init__(self, run_folder: Path) -> None:
        self.path = run_folder / FOLDER / "history.jsonl"

    def append(self, entries: Sequence[LabelEntry]) -> None:
        """Several entries share one line, so that a kill keeps all of them or none."""
        if entries:
            line = msgspec.json.encode(entries[0] if len(entries) == 1 else entries)
            append_line(self.path, line)

    def read(self) -> tuple[list[LabelEntry], list[int]]:
        """The entries, and the numbers of the lines that a kill or a full disk cut short."""
        entries: dict[str, LabelEntry] = {}
        torn: list[int] = []
        decoder: msgspec.json.Decoder[LabelEntry | list[LabelEntry]]
        decoder = msgspec.json.Decoder(LabelEntry | list[LabelEntry])
        lines = self.path.read_bytes().splitlines() if self.path.exists() else []
        for number, line in enumerate(lines, 1):
            try:
                read = decoder.decode(line) if line.strip() else []
            except (msgspec.DecodeError, ValueError, RecursionError):
                torn.append(number)
                continue
            for entry in read if isinstance(read, list) else [read]:
                entries.setdefault(entry.id, entry)
        return list(entries.values()), torn


def not_undone(entries: Sequence[LabelEntry]) -> list[LabelEntry]:
    """The labels and details that nobody took back, oldest first."""
    undone = {entry.undoes for entry in entries}
    return [entry for entry in entries if not entry.undoes and entry.id not in undone]


def person(name: str) -> str:
    """A name as it is compared: `José Lima` and `jose  lima` are one reviewer."""
    letters = unicodedata.normalize("NFKD", " ".join(name.split()).casefold())
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
