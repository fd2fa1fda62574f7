"""Read a summary of version 0.1, which spread a stratum's decided labels over the undecided."""

from collections.abc import Mapping
from typing import Any

from lastro.agreement.accuracy import OPEN, UNLABELLED
from lastro.agreement.questions import QUESTIONS


def upgraded(summary: Mapping[str, Any]) -> Mapping[str, Any]:
    """The summary, with corrected rates worked out anew from its confusion matrix if it is old."""
    if "corrected" not in summary or "undecided" in summary["corrected"]:
        return summary
    question, size = QUESTIONS[summary["labelled"]], summary["results"]
    rows = summary["lastro"]["confusion"]

    def shares(labels: tuple[str, ...]) -> dict[str, float]:
        said = [row for v, row in rows.items() if (question.asserted(v) or OPEN) in labels]
        count = sum(row[label] for row in rows.values() for label in labels)
        return {
            "value": (count + sum(row[UNLABELLED] for row in said)) / size,
            "uncorrected": sum(sum(row.values()) for row in said) / size,
        }

    undecided = sum(row[OPEN] for row in rows.values()) / size
    corrected = {
        name: rate
        | shares((name,) if name in question.labels else question.faults)
        | {"undecided": undecided}
        for name, rate in summary["corrected"].items()
    }
    corrected["undecided"] = shares((OPEN,)) | {"low": None, "high": None, "reason": None}
    return {**summary, "corrected": corrected, "extrapolated": bool(undecided)}
