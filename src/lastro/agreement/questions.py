"""What people are asked of a result, and how Lastro's verdicts and the papers' answer the same."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from lastro.grading.graded import GradeResult
from lastro.results.types import RELATIONS, Result

System = Literal["lastro", "paper"]
SYSTEMS: tuple[System, ...] = ("lastro", "paper")


class LabelScheme(NamedTuple):
    """The answers to one question about a result, from people and from each system."""

    # People's labels, and those of them that find fault.
    labels: tuple[str, ...]
    faults: tuple[str, ...]
    # Each system's verdicts, and the labels that bear one out. With none, it does not commit.
    verdicts: Mapping[System, Mapping[str, tuple[str, ...]]]

    def asserted(self, verdict: str) -> str | None:
        """The label that a verdict of Lastro's asserts, if any. `matched` read no meaning."""
        labels = self.verdicts["lastro"][verdict]
        return labels[0] if labels and verdict != "matched" else None

    def flags(self, system: System) -> list[str]:
        """The verdicts that find fault."""
        meanings = self.verdicts[system].items()
        return [verdict for verdict, labels in meanings if set(labels) & set(self.faults)]


def _numbers(right: str, wrong: str) -> dict[str, tuple[str, ...]]:
    return {"numbers_match": (right,), "numbers_differ": (wrong,), "no_numbers": ()}


QUESTIONS = {
    "claim": LabelScheme(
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
    "answer": LabelScheme(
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
RELATION = LabelScheme(
    ("holds", "fails"),
    ("fails",),
    {
        "lastro": {"holds": ("holds",), "fails": ("fails",), "unknown": (), "absent": ()},
        "paper": _numbers("holds", "fails"),
    },
)


class Verdicts(NamedTuple):
    """Lastro's verdict, and that of the paper's metric."""

    lastro: str
    paper: str


def verdicts_of(result: Result | GradeResult) -> dict[str, Verdicts]:
    """The two systems' verdicts: under "" on the whole, and under its name on each relation."""
    if isinstance(result, GradeResult):
        lacking = "abstained" if result.outcome == "abstained" else "no_string_match"
        return {"": Verdicts(str(result.outcome), "string_match" if result.contains else lacking)}
    said: dict[str, Verdicts] = {}
    for relation in RELATIONS:
        found, numbers = getattr(result.numeric_evidence, relation)
        paper = "numbers_differ" if found < numbers else "numbers_match"
        said[relation] = Verdicts(
            getattr(result.relations, relation), paper if numbers else "no_numbers"
        )
    # Any number that fails the claim fails it, but only its own can pass it.
    differ = any(paper == "numbers_differ" for _, paper in said.values())
    whole = "numbers_differ" if differ else said["claim_source"].paper
    return {"": Verdicts(str(result.verdict), whole), **said}
