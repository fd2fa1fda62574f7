"""What can be labelled in a run, with which labels, and the hash that a label attaches to."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

import msgspec

from lastro._errors import InputError
from lastro.files.runs import RunReader
from lastro.grading.graded import GradeResult
from lastro.results.types import Result

Kind = Literal["claim", "answer"]

# The label of a reviewer who looked, and could not tell.
UNSURE = "unsure"
LABELS: Mapping[Kind, tuple[str, ...]] = {
    "claim": ("supported", "unsupported", "abstained", UNSURE),
    "answer": ("correct", "wrong", "partial", "abstained", UNSURE),
}
STANDINGS = ("holds", "fails", UNSURE)
_COMMANDS = ("check", "grade", "run")


class Item(NamedTuple):
    key: str
    kind: Kind
    # Lastro's verdict or outcome.
    verdict: str
    hash: str
    result: Result | GradeResult
    # The hashes that its source had in earlier runs, which read the same file otherwise.
    earlier_sources: Sequence[str] = ()

    def has_hash(self, other: str) -> bool:
        """Results of early versions say nothing of the source, so their hashes stop short."""
        said = self.hash.partition(".")[0]
        return other in (self.hash, said, *(f"{said}.{own}" for own in self.earlier_sources))


class _Head(msgspec.Struct):
    key: str
    verdict: str | None = None
    outcome: str | None = None
    source_hash: str | None = None


def read_items(
    run: RunReader, is_wanted: Callable[[str], bool] | None = None
) -> tuple[dict[str, str], dict[str, Item]]:
    """Every result's verdict or outcome, and the wanted results in full. Errors are left out."""
    if run.command not in _COMMANDS:
        raise InputError("labels.other_command", command=run.command).at(str(run.folder))
    verdicts: dict[str, str] = {}
    items: dict[str, Item] = {}
    heads = msgspec.json.Decoder(_Head)

    def parse(line: bytes) -> None:
        head = heads.decode(line)
        if verdict := head.verdict or head.outcome:
            verdicts[head.key] = verdict
            if is_wanted and is_wanted(head.key):
                items[head.key] = _item(line, head, verdict)

    for _ in run.results(parse):
        pass
    return verdicts, items


def _item(line: bytes, head: _Head, verdict: str) -> Item:
    """The hash covers what the model was given and what it said, and none of Lastro's opinion."""
    if head.verdict:
        claim = msgspec.json.decode(line, type=Result)
        citations = [citation.text for citation in claim.citations]
        said = _digest(claim.question, claim.source, claim.claim, citations)
        whole = f"{said}.{head.source_hash}" if head.source_hash else said
        return Item(head.key, "claim", verdict, whole, claim)
    answer = msgspec.json.decode(line, type=GradeResult)
    said = _digest(answer.question, answer.field, answer.gold, answer.answer)
    return Item(head.key, "answer", verdict, said, answer)


def _digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:16]
