"""What a comparison needs of each result of a run."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import msgspec

from lastro.grading.graded import MEASURES, OUTCOMES, GradeResult, as_shown
from lastro.results.types import FINDING_KINDS, VERDICTS, Verdict

# An answer is as good as its worst claim. It has abstained only if all of it has.
_WORST_FIRST: tuple[Verdict, ...] = (
    "unsupported", "unverified", "matched", "supported", "abstained",
)  # fmt: skip


class Item(NamedTuple):
    id: str | int
    key: str
    # Its verdict or outcome; None if its row ended in an error.
    label: str | None
    # The figures that count it, named as in the run's summary.
    figures: frozenset[str]
    text: str
    gold: str | None = None
    why: tuple[str, ...] = ()


class Kind(NamedTuple):
    """How the runs of one command are compared."""

    labels: Sequence[str]
    figures: Sequence[str]
    read: Callable[[bytes], Item]
    # Makes one item of an answer's, for runs whose items differ. None if keys always pair.
    merge: Callable[[Sequence[Item]], Item] | None = None


class _Finding(msgspec.Struct):
    kind: str
    message: str = ""
    fault: bool = True


class _Claim(msgspec.Struct):
    id: str | int
    key: str
    claim: str
    verdict: Verdict | None
    findings: list[_Finding] = []
    error: str | None = None


def _read_claim(line: bytes) -> Item:
    result = msgspec.json.decode(line, type=_Claim)
    figures = {f"verdicts.{result.verdict}", *(f"findings.{f.kind}" for f in result.findings)}
    why = tuple(finding.message for finding in result.findings if finding.fault)
    text = result.error or result.claim
    return Item(result.id, result.key, result.verdict, frozenset(figures), text, None, why)


def _whole_answer(claims: Sequence[Item]) -> Item:
    verdict = min((claim.label for claim in claims), key=_WORST_FIRST.index)
    found = {name for claim in claims for name in claim.figures if name.startswith("findings.")}
    return Item(
        claims[0].id,
        str(claims[0].id),
        verdict,
        frozenset({f"verdicts.{verdict}", *found}),
        "\n".join(claim.text for claim in claims),
        why=tuple(message for claim in claims for message in claim.why),
    )


def _read_grade(line: bytes) -> Item:
    result = msgspec.json.decode(line, type=GradeResult)
    if result.outcome is None:
        return Item(result.id, result.key, None, frozenset(), result.error or "")
    figures = {f"outcomes.{result.outcome}", *(n for n in MEASURES if MEASURES[n](result))}
    answer, gold = as_shown(result.answer), as_shown(result.gold)
    return Item(result.id, result.key, result.outcome, frozenset(figures), answer, gold)


def _section(name: str, members: Sequence[str]) -> list[str]:
    return [f"{name}.{member}" for member in members]


KINDS: Mapping[str, Kind] = {
    "check": Kind(
        VERDICTS,
        _section("verdicts", VERDICTS) + _section("findings", FINDING_KINDS),
        _read_claim,
        _whole_answer,
    ),
    "grade": Kind(OUTCOMES, [*MEASURES, *_section("outcomes", OUTCOMES)], _read_grade),
}
