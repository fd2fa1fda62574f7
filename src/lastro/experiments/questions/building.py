"""Choose the questions of each document."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from lastro._errors import InputError
from lastro.experiments.questions.checks import citations_or_fault
from lastro.experiments.questions.types import BuiltQuestion, Candidate, Fault, Source

Chosen = tuple[BuiltQuestion, Candidate]

# To check a candidate is to read the whole document, so one in which so many fail is left.
_MOST_FAILED = 200


@dataclass
class BuildCounts:
    """How many documents were read, which could not be, and why candidates were dropped."""

    documents: int = 0
    dropped: Counter[Fault] = field(default_factory=Counter)
    unread: list[InputError] = field(default_factory=list)


def build(
    sources: Iterable[Source | InputError], seed: int, per_document: int, totals: BuildCounts
) -> Iterator[Chosen]:
    """Yield each document's questions, each with the candidate that it came from."""
    for source in sources:
        if isinstance(source, InputError):
            totals.unread.append(source)
        else:
            totals.documents += 1
            yield from islice(_choose(source, seed, totals), per_document)


def _choose(source: Source, seed: int, totals: BuildCounts) -> Iterator[Chosen]:
    """The candidates that pass, in an order that only the seed and the document decide."""
    asked: set[object] = set()
    count, failed, scan = 0, 0, source.texts[0].scan
    for candidate in _shuffled(source.candidates, Random(ascii((seed, source.name)))):
        marks = {candidate.topic, candidate.question, candidate.gold}
        if marks & asked:
            continue
        citations = citations_or_fault(candidate, source)
        if isinstance(citations, str):
            totals.dropped[citations] += 1
            failed += not candidate.ambiguous
            if failed == _MOST_FAILED:
                return
            continue
        asked |= marks
        count += 1
        question = BuiltQuestion(
            f"{source.name}:{count}",
            candidate.question,
            candidate.gold,
            source.name,
            citations,
            scan.stated or scan.language,
            candidate.kind,
        )
        yield question, candidate


def _shuffled(candidates: Sequence[Candidate], rng: Random) -> list[Candidate]:
    """Within a rank, each topic has the same chance, however many candidates it has."""
    draws = {topic: rng.random() for topic in dict.fromkeys(c.topic for c in candidates)}
    return sorted(candidates, key=lambda own: (own.rank, draws[own.topic], rng.random()))
