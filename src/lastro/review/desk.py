"""One sitting at a run: which items a reviewer gets, what they may see, and what is saved."""

from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec

from lastro._errors import InputError
from lastro.files.labels.history import Entry, person, standing
from lastro.files.labels.items import LABELS, STANDINGS, Item
from lastro.files.labels.store import Labels, LabelStore, draw_sample
from lastro.files.runs import RESULTS, RunReader
from lastro.report.words import Words
from lastro.review.cards import Card, card_of, relations_of
from lastro.review.whole_sources import WholeSources

LONGEST_NAME, LONGEST_NOTE = 100, 10_000


class Change(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A label or an undo, as the page sends it."""

    id: Annotated[str, msgspec.Meta(min_length=8, max_length=64)]
    reviewer: str
    key: str
    hash: str
    label: str | None = None
    relations: dict[str, str] = {}
    note: Annotated[str, msgspec.Meta(max_length=LONGEST_NOTE)] = ""
    # The id of the item's label as the page knew it, so that no tab overwrites another unawares.
    replaces: str | None = None
    undoes: str | None = None
    # The kind of pass that the page was opened for.
    settles: bool = False


def reviewer_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError("review.bad_name", limit=LONGEST_NAME)
    return name


@dataclass
class Desk:
    store: LabelStore
    words: Words
    blind: bool = True
    # The last pass: only the disputed items, with everyone's labels.
    settling: bool = False
    whole: WholeSources = field(default_factory=WholeSources)

    def __post_init__(self) -> None:
        self._version = self._results_version()

    def follow_reruns(self) -> None:
        if (version := self._results_version()) != self._version:
            self.store, self._version = draw_sample(RunReader(self.store.run.folder)), version

    def _results_version(self) -> tuple[int, int]:
        status = (self.store.run.folder / RESULTS).stat()
        return status.st_mtime_ns, status.st_size

    def items(self, labels: Labels) -> list[Item]:
        return [
            item
            for key, item in self.store.items.items()
            if not self.settling or labels.is_disputed(key) or key in labels.settled
        ]

    def card(self, item: Item) -> Card:
        return card_of(item, self.words, self.blind, self.whole)

    def others(self, labels: Labels, key: str, reviewer: str = "") -> list[str]:
        """What each reviewer said of an item, where this sitting may know it."""
        given = labels.given.get(key, {}) if self.settling or not self.blind else {}
        return [
            self._told(name, entry)
            for name, entry in given.items()
            if self.settling or person(name) != person(reviewer)
        ]

    def _told(self, name: str, entry: Entry) -> str:
        say = self.words.say
        relations = (
            f"{say(f'review.{relation}')} {say(f'review.label_{said}')}"
            for relation, said in entry.relations.items()
        )
        note = [f"“{entry.note}”"] if entry.note else []
        return " · ".join([f"{name}: {say(f'review.label_{entry.label}')}", *relations, *note])

    def own(self, labels: Labels, key: str, reviewer: str) -> Entry | None:
        if self.settling:
            return labels.settled.get(key)
        given = labels.given.get(key, {})
        return next((e for name, e in given.items() if person(name) == person(reviewer)), None)

    def progress(self, reviewer: str) -> dict[str, Any]:
        labels = self.store.labels()
        own = {item.key: self.own(labels, item.key, reviewer) for item in self.items(labels)}
        stale = {entry.key for entry in labels.stale if self._is_by(entry, reviewer)}
        undoable = (
            entry
            for entry in reversed(standing(self.store.history.read()[0]))
            if entry.origin == "page" and self._is_by(entry, reviewer)
            if entry == own.get(entry.key)
        )
        return {
            "settling": self.settling,
            "blind": self.blind,
            "items": [
                {
                    "key": key,
                    "kind": self.store.items[key].kind,
                    "hash": self.store.items[key].hash,
                    "own": entry,
                    "changed": key in stale,
                }
                for key, entry in own.items()
            ],
            "undoable": next(undoable, None),
        }

    def _is_by(self, entry: Entry, reviewer: str) -> bool:
        return entry.settles == self.settling and person(entry.reviewer) == person(reviewer)

    def save(self, change: Change) -> None:
        """On the disk when this returns."""
        if any(entry.id == change.id for entry in self.store.history.read()[0]):
            return
        if change.settles != self.settling:
            raise InputError("review.other_pass")
        item = self.store.items.get(change.key)
        if item is None or not item.has_hash(change.hash):
            raise InputError("review.item_changed")
        own = self.own(self.store.labels(), item.key, change.reviewer)
        if (own.id if own else None) != (change.undoes or change.replaces):
            raise InputError("review.labelled_elsewhere")
        if not _fits(change, item):
            raise InputError("review.bad_request")
        entry = Entry(
            id=change.id,
            reviewer=reviewer_name(change.reviewer),
            key=item.key,
            hash=item.hash,
            label=change.label,
            relations=change.relations,
            note=change.note.strip(),
            settles=self.settling,
            blind=self.blind,
            undoes=change.undoes,
        )
        self.store.history.append([entry])


def _fits(change: Change, item: Item) -> bool:
    return (
        change.label in ((None,) if change.undoes else LABELS[item.kind])
        and set(change.relations) <= set(relations_of(item))
        and set(change.relations.values()) <= set(STANDINGS)
    )
