"""What can be labelled in a run, with which labels, and the hash that a label attaches to."""

import hashlib
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal, NamedTuple

import msgspec

from lastro._errors import InputError
from lastro.files.runs import RunReader
from lastro.grading.graded import GradeResult
from lastro.results.types import Position, Result
from lastro.text.sentences import MARKER

Kind = Literal["claim", "answer"]

# The label of a reviewer who looked, and could not tell.
UNSURE = "unsure"
LABELS: Mapping[Kind, tuple[str, ...]] = {
    "claim": ("supported", "unsupported", "abstained", UNSURE),
    "answer": ("correct", "wrong", "partial", "abstained", UNSURE),
}
STANDINGS = ("holds", "fails", UNSURE)
_COMMANDS = ("check", "grade", "run")
# The numbers of a brief's paragraphs and footnotes, which an insertion above them shifts.
_NUMBERING = re.compile(
    rf"^\s*\d{{1,3}}(?:\.\d{{1,2}}){{0,3}}[.)]\s|\s?{MARKER}|(?:(?<=[.,;:)”\"])|(?<=[^\W\d]{{3}}))[⁰¹²³⁴-⁹]+"
)


class Content(NamedTuple):
    """Digests of what the model was given and what it said, and of none of Lastro's opinion."""

    words: str
    # With the spacing and numbering that `words` leaves out. Version 0.1 stored this one.
    as_written: str
    source: str | None = None

    @property
    def hash(self) -> str:
        """What a label attaches to."""
        return f"{self.words}.{self.source}" if self.source else self.words


class SampleItem(NamedTuple):
    """A result of the sample."""

    key: str
    # Its name in the sample and in the history, which stays when a rerun changes its key.
    name: str
    kind: Kind
    # Lastro's verdict or outcome.
    verdict: str
    hash: str
    result: Result | GradeResult
    # Every hash that the same content has gone by.
    hashes: Collection[str]


class _Citation(msgspec.Struct):
    text: str


class Head(msgspec.Struct):
    """The fields of a claim's or an answer's result that say what it is."""

    key: str
    verdict: str | None = None
    outcome: str | None = None
    question: str | None = None
    source: str | None = None
    source_hash: str | None = None
    claim: str = ""
    citations: tuple[_Citation, ...] = ()
    position: Position | None = None
    field: str | None = None
    gold: Any = None
    answer: Any = None

    def content(self) -> Content:
        """Its digests."""
        if not self.verdict:
            said = _digest(self.question, self.field, self.gold, self.answer)
            return Content(said, said)
        quotes = [citation.text for citation in self.citations]
        as_written = _digest(self.question, self.source, self.claim, quotes)
        in_a_brief = self.position and self.position.reference
        claim = _spaced(_NUMBERING.sub("", self.claim) if in_a_brief else self.claim)
        source = self.source and _spaced(self.source)
        words = _digest(self.question, source, claim, list(map(_spaced, quotes)))
        return Content(words, as_written, self.source_hash)


def read_heads(run: RunReader) -> Iterator[Head]:
    """The results that can be labelled, in order. Errors are left out."""
    if run.command not in _COMMANDS:
        raise InputError("labels.other_command", command=run.command).at(str(run.folder))
    heads = run.results(msgspec.json.Decoder(Head).decode)
    return (head for head in heads if head.verdict or head.outcome)


class _Key(msgspec.Struct):
    key: str
    verdict: str | None = None


def read_results(run: RunReader, keys: Collection[str]) -> dict[str, Result | GradeResult]:
    """The results with those keys, in full."""
    decode = msgspec.json.Decoder(_Key).decode

    def parse(line: bytes) -> Result | GradeResult | None:
        if (head := decode(line)).key not in keys:
            return None
        if head.verdict:
            return msgspec.json.decode(line, type=Result)
        return msgspec.json.decode(line, type=GradeResult)

    return {result.key: result for result in run.results(parse) if result}


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()[:16]
