"""A reviewed run, as `lastro agree` reads it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec

from lastro._errors import InputError
from lastro.agreement.items import LabelledItem, Votes, condition_of, majority
from lastro.agreement.questions import verdicts_of
from lastro.agreement.summary import Census, Population
from lastro.files.labels.counted import Labels
from lastro.files.labels.items import UNSURE, SampleItem
from lastro.files.labels.store import LabelStore
from lastro.files.runs import RunReader
from lastro.grading.graded import GradeResult
from lastro.results.types import RELATIONS, Result


class LabelledRun:
    """The labelled `items`, the `population` that they stand for, and counts `about` them."""

    def __init__(self, run: RunReader) -> None:
        store = LabelStore(run)
        labels = store.labels()
        if not labels.given and not labels.settled:
            problem = "agree.all_stale" if labels.stale else "labels.no_sample"
            raise InputError(problem).at(str(run.folder))
        strata = {
            key: at
            for at, drawn in enumerate(store.sample.strata)
            for key in (*drawn.sampled, *drawn.others)
        }
        self.items = [
            _labelled(store.items[key], strata[key], labels)
            for key in store.verdicts
            if key in labels.given or key in labels.settled
        ]
        kind = "claim" if self.items[0].checked else "answer"
        census: dict[str, Census] = defaultdict(Counter)
        conditions: dict[tuple[str, str], Census] = defaultdict(Counter)
        for result in _results(run, Result if kind == "claim" else GradeResult):
            if result.key in store.verdicts:
                stratum, said = strata.get(result.key), verdicts_of(result)
                for question, verdicts in said.items():
                    census[question][stratum, verdicts] += 1
                if run.command == "run":
                    conditions[condition_of(result)][stratum, said[""]] += 1
        self.population: Population | None = Population(kind, census, conditions)
        entries = [entry for given in labels.given.values() for entry in given.values()]
        self.about: dict[str, Any] = {
            "labelled": kind,
            "run": str(run.folder),
            "results": len(store.verdicts),
            "sampled": len(store.items),
            "errors": run.summary.get("errors", 0),
            "uncovered": store.uncovered,
            "stale_labels": len(labels.stale),
            "torn_lines": len(labels.torn_lines),
            "not_blind": sum(not entry.blind for entry in entries),
            "unsettled": sum(bool(labels.unsettled(key)) for key in labels.given),
            # Key -> reviewer -> note, for the items that nobody has labelled.
            "other_notes": {
                key: notes
                for key in labels.details_only
                if key not in labels.given and key not in labels.settled
                if (notes := _notes(labels, key))
            },
        }
        read = msgspec.json.encode([run.digest(), store.sample.strata, self.items])
        self.digest = hashlib.sha256(read).hexdigest()


def _results(run: RunReader, kind: type[Result | GradeResult]) -> Iterator[Result | GradeResult]:
    return run.results(partial(msgspec.json.decode, type=kind))


def _notes(labels: Labels, key: str) -> dict[str, str]:
    notes: dict[str, str] = {}
    for who, entry in labels.latest(key).items():
        if entry.note:
            name = who or entry.reviewer
            notes[name] = f"{notes.get(name, '')}\n{entry.note}".strip()
    return notes


def _labelled(item: SampleItem, stratum: int, labels: Labels) -> LabelledItem:
    given, settled = labels.given.get(item.key, {}), labels.settled.get(item.key)
    result, said = item.result, verdicts_of(item.result)
    relations: dict[str, Votes] = {}
    for name in RELATIONS:
        votes = {who: e.relations[name] for who, e in given.items() if name in e.relations}
        final = settled.relations.get(name) if settled else None
        if name in said and (votes or final):
            people = majority(votes, final, UNSURE)
            relations[name] = Votes(
                labels=votes, people=people, settled=bool(final), **said[name]._asdict()
            )
    votes = {who: str(entry.label) for who, entry in given.items()}
    return LabelledItem(
        id=result.id,
        key=item.key,
        labels=votes,
        people=majority(votes, settled.label if settled else None, UNSURE),
        settled=settled is not None,
        **said[""]._asdict(),
        notes=_notes(labels, item.key),
        stratum=stratum,
        relations=relations,
        checked=result if isinstance(result, Result) else None,
        graded=result if isinstance(result, GradeResult) else None,
    )
