"""What people are asked of a result, and how Lastro's verdicts and the papers' answer the same."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from lastro.grading.graded import GradeResult
from lastro.results.types import RELATIONS, Result

System = Literal["lastro", "paper"]
SYSTEMS: tuple[System, ...] = ("lastro", "paper")


class Question(NamedTuple):
    # People's labels, and those of them that find fault.
    labels: tuple[str, ...]
    faults: tuple[str, ...]
    # Each system's verdicts, and the labels that bear one out. With none, it does not commit.
    verdicts: Mapping[System, Mapping[str, tuple[str, ...]]]

    def flags(self, system: System) -> list[str]:
        """The verdicts that find fault."""
        meanings = self.verdicts[system].items()
        return [verdict for verdict, labels in meanings if set(labels) & set(self.faults)]


def _numbers(right: str, wrong: str) -> dict[str, tuple[str, ...]]:
    return {"numbers_match": (right,), "numbers_differ": (wrong,), "no_numbers": ()}


QUESTIONS = {
    "claim": Question(
        ("supported", "unsupported", "abstained"),
        ("unsupported",),
        {
            "lastro": {
                "supported": ("supported",),
                "matched": ("supported",),
                "unsupported": ("unsupported",),
                "unverified": (),
                "abstained": ("abstained",),
            },
            "paper": _numbers("supported", "unsupported"),
        },
    ),
    "answer": Question(
        ("correct", "partial", "wrong", "abstained"),
        ("partial", "wrong"),
        {
            "lastro": {
                "exact": ("correct",),
                "variant": ("correct",),
                "partial": ("partial",),
                "wrong": ("wrong",),
                "abstained": ("abstained",),
                "undecided": (),
            },
            "paper": {
                "string_match": ("correct",),
                "no_string_match": ("partial", "wrong"),
                "abstained": ("abstained",),
            },
        },
    ),
}
RELATION = Question(
    ("holds", "fails"),
    ("fails",),
    {
        "lastro": {"holds": ("holds",), "fails": ("fails",), "unknown": (), "absent": ()},
        "paper": _numbers("holds", "fails"),
    },
)


class Said(NamedTuple):
    lastro: str
    paper: str


def said_of(result: Result | GradeResult) -> dict[str, Said]:
    """The two systems' verdicts: under "" on the whole, and under its name on each relation."""
    if isinstance(result, GradeResult):
        lacking = "abstained" if result.outcome == "abstained" else "no_string_match"
        return {"": Said(str(result.outcome), "string_match" if result.contains else lacking)}
    said: dict[str, Said] = {}
    for relation in RELATIONS:
        found, numbers = getattr(result.numeric_evidence, relation)
        paper = "numbers_differ" if found < numbers else "numbers_match"
        said[relation] = Said(
            getattr(result.relations, relation), paper if numbers else "no_numbers"
        )
    # Any number that fails the claim fails it, but only its own can pass it.
    differ = any(paper == "numbers_differ" for _, paper in said.values())
    whole = "numbers_differ" if differ else said["claim_source"].paper
    return {"": Said(str(result.verdict), whole), **said}
