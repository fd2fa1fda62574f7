"""One review of a run: which items a reviewer gets, what they may see, and what is saved."""

from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec

from lastro._errors import InputError
from lastro.files.labels.counted import Labels
from lastro.files.labels.history import LabelEntry, not_undone, person
from lastro.files.labels.items import LABELS, STANDINGS, SampleItem
from lastro.files.labels.store import LabelStore, draw_sample
from lastro.files.runs import RESULTS, RunReader
from lastro.report.words import Words
from lastro.results.types import RELATIONS
from lastro.review.cards import ReviewCard, card_of, relation_questions, relations_of
from lastro.review.whole_sources import WholeSources

LONGEST_NAME, LONGEST_NOTE = 100, 10_000


class SaveRequest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A label, a note or relations, or an undo, as the page sends it."""

    id: Annotated[str, msgspec.Meta(min_length=8, max_length=64)]
    reviewer: str
    # The item's name in the sample, which a rerun does not change.
    key: str
    hash: str
    label: str | None = None
    # None leaves them as they are, so that no tab erases what another has saved.
    relations: dict[str, str] | None = None
    note: Annotated[str, msgspec.Meta(max_length=LONGEST_NOTE)] | None = None
    # The id of the item's label as the page knew it, so that no tab overwrites another unawares.
    replaces: str | None = None
    undoes: str | None = None
    # The kind of pass that the page was opened for.
    settles: bool = False


def reviewer_name(typed: str) -> str:
    """The name with single spaces. Raises InputError if it is empty or too long."""
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError("review.bad_name", limit=LONGEST_NAME)
    return name


@dataclass
class ReviewSession:
    """A run's sample, as the page and the spreadsheets show it."""

    store: LabelStore
    words: Words
    blind: bool = True
    # The last pass: only the disputed items, with everyone's labels.
    settling: bool = False
    whole: WholeSources = field(default_factory=WholeSources)

    def __post_init__(self) -> None:
        self._version = self._results_version()

    def follow_reruns(self) -> None:
        """Read the run again if its results have been replaced."""
        if (version := self._results_version()) != self._version:
            self.store, self._version = draw_sample(RunReader(self.store.run.folder)), version

    def _results_version(self) -> tuple[int, int]:
        status = (self.store.run.folder / RESULTS).stat()
        return status.st_mtime_ns, status.st_size

    def items(self, labels: Labels) -> list[SampleItem]:
        """The items of this pass, in the order in which they are shown."""
        return [
            item
            for key, item in self.store.items.items()
            if not self.settling or labels.disputes(key) or key in labels.settled
        ]

    def card(self, item: SampleItem) -> ReviewCard:
        """What a reviewer is shown of the item."""
        return card_of(item, self.words, self.blind, self.whole)

    def others(self, labels: Labels, key: str, reviewer: str = "") -> list[str]:
        """A line for each reviewer's answers on an item. None in a blind first pass."""
        if self.blind and not self.settling:
            return []
        questions = relation_questions(self.store.items[key], self.words)
        return [
            self._in_words(name, entry, questions)
            for name, entry in labels.latest(key).items()
            if name and (self.settling or person(name) != person(reviewer))
        ]

    def _in_words(self, name: str, entry: LabelEntry, questions: dict[str, str]) -> str:
        say = self.words.say
        label = say(f"review.label_{entry.label}" if entry.label else "agree.label_unlabelled")
        relations = (
            f"{questions.get(relation, relation)} {say(f'review.label_{said}')}"
            for relation, said in entry.relations.items()
        )
        note = [f"“{entry.note}”"] if entry.note else []
        return " · ".join([f"{name}: {label}", *relations, *note])

    def own(self, labels: Labels, key: str, reviewer: str) -> LabelEntry | None:
        """The reviewer's label in this pass, or else their note and relations, if any."""
        said = labels.latest(key)
        if self.settling:
            return said.get(None)
        return next((e for who, e in said.items() if who and person(who) == person(reviewer)), None)

    def progress(self, reviewer: str) -> dict[str, Any]:
        """For the page: each item with the reviewer's answers, and the label to undo next."""
        labels = self.store.labels()
        stale = {entry.key for entry in labels.stale if self._is_by(entry, reviewer)}
        items: list[dict[str, Any]] = [
            {
                "key": item.name,
                "hash": item.hash,
                "own": self.own(labels, item.key, reviewer),
                "changed": item.name in stale,
                "unsettled": [name for name in labels.unsettled(item.key) if name in RELATIONS]
                if self.settling
                else [],
            }
            for item in self.items(labels)
        ]
        labelled = {item["own"].id: item for item in items if item["own"] and item["own"].label}
        undoable = (
            {"id": entry.id, "key": labelled[entry.id]["key"]}
            for entry in reversed(not_undone(self.store.history.read()[0]))
            if entry.id in labelled and entry.origin == "page" and self._is_by(entry, reviewer)
        )
        return {
            "settling": self.settling,
            "blind": self.blind,
            "items": items,
            "undoable": next(undoable, None),
        }

    def _is_by(self, entry: LabelEntry, reviewer: str) -> bool:
        return entry.settles == self.settling and person(entry.reviewer) == person(reviewer)

    def save(self, request: SaveRequest) -> None:
        """On the disk when this returns. Raises InputError if the page was out of date."""
        if any(entry.id == request.id for entry in self.store.history.read()[0]):
            return
        if request.settles != self.settling:
            raise InputError("review.other_pass")
        item, is_a_label = self.store.named.get(request.key), request.label or request.undoes
        is_current = item is not None and request.hash in item.hashes
        # A note on what has since changed is kept too, under the hash that it was written for.
        if item is None or (is_a_label and not is_current):
            raise InputError("review.item_changed")
        own = self.own(self.store.labels(), item.key, request.reviewer) if is_current else None
        expected = request.undoes or request.replaces
        if is_a_label and (own.id if own and own.label else None) != expected:
            raise InputError("review.labelled_elsewhere")
        if not _is_valid(request, item):
            raise InputError("review.bad_request")
        relations, note = (own.relations, own.note) if own else ({}, "")
        entry = LabelEntry(
            id=request.id,
            reviewer=reviewer_name(request.reviewer),
            key=item.name,
            hash=item.hash if is_current else request.hash,
            label=request.label,
            relations=relations if request.relations is None else request.relations,
            note=note if request.note is None else request.note.strip(),
            settles=self.settling,
            blind=self.blind,
            undoes=request.undoes,
        )
        self.store.history.append([entry])


def _is_valid(request: SaveRequest, item: SampleItem) -> bool:
    relations = request.relations or {}
    if request.label is None:
        says_something = request.undoes or (request.note, request.relations) != (None, None)
    else:
        says_something = request.label in LABELS[item.kind] and not request.undoes
    allowed = relations_of(item) if request.hash in item.hashes else RELATIONS
    return bool(
        says_something and {*relations} <= {*allowed} and {*relations.values()} <= {*STANDINGS}
    )
