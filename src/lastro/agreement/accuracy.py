"""A system's verdicts against the people's labels, and the run's rates corrected by them."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import asdict

from lastro.agreement.cells import Cell, Weighted, counting, recall, scaled, share
from lastro.agreement.questions import Question, System
from lastro.stats.agreement import Coefficient
from lastro.stats.strata import flag_kappa, total

# The confusion matrix's columns that are no label: a tie or "cannot tell"; nobody looked.
OPEN, UNLABELLED = "open", "unlabelled"


def against_people(
    question: Question, system: System, cells: Sequence[Cell], seed: int
) -> dict[str, Any]:
    meanings, flags = question.verdicts[system], question.flags(system)
    columns = (*question.labels, OPEN)
    counted = {verdict: dict.fromkeys(columns, 0) for verdict in meanings}
    weighted = {verdict: dict.fromkeys((*columns, UNLABELLED), 0.0) for verdict in meanings}
    for cell in cells:
        for people, items in cell.held.items():
            column = people[0] if len(people) == 1 else OPEN
            counted[cell.verdict][column] += items
            weighted[cell.verdict][column] += items * cell.size / cell.held.total()
        if not cell.held:
            weighted[cell.verdict][UNLABELLED] += cell.size
    return {
        "agreement": share([cell.counting(meanings[cell.verdict]) for cell in cells]),
        "faults": {
            **_precision_and_recall(cells, flags, question.faults),
            "cohen_kappa": _kappa(cells, flags, question.faults, seed),
        },
        "verdicts": {v: _precision_and_recall(cells, [v], meanings[v]) for v in meanings},
        "confusion": weighted,
        "confusion_in_sample": counted,
    }


def corrected(question: Question, cells: Sequence[Cell], labels: Collection[str]) -> dict[str, Any]:
    """The share of the run that people would give one of `labels`. `cells` are by Lastro's verdict.

    A cell without labels keeps Lastro's word in the value, and may hold anything in the interval.
    """
    meanings = question.verdicts["lastro"]
    strata, size = counting(cells, labels), sum(cell.size for cell in cells)
    said = [cell.size * any(label in labels for label in meanings[cell.verdict]) for cell in cells]
    rate = Weighted(None, reason="no_labels")
    if labelled := sum(stratum.n for stratum in strata):
        count, low, high = total(strata, finite=True)
        count += sum(own for own, stratum in zip(said, strata, strict=True) if not stratum.n)
        low, high = min(count, low) / size, min(size, max(count, high)) / size
        rate = Weighted(count / size, count, size, low, high, labelled)
    return {**asdict(rate), "uncorrected": sum(said) / size}


def _sides(cells: Sequence[Cell], verdicts: Collection[str]) -> tuple[list[Cell], list[Cell]]:
    inside = [cell for cell in cells if cell.verdict in verdicts]
    return inside, [cell for cell in cells if cell.verdict not in verdicts]


def _precision_and_recall(
    cells: Sequence[Cell], verdicts: Collection[str], labels: Collection[str]
) -> dict[str, Weighted]:
    if not labels:
        return dict.fromkeys(("precision", "recall"), Weighted(None, reason="no_commitment"))
    inside, outside = (counting(side, labels) for side in _sides(cells, verdicts))
    return {"precision": share(inside), "recall": recall(inside, outside)}


def _kappa(
    cells: Sequence[Cell], flags: Collection[str], faults: Collection[str], seed: int
) -> Coefficient:
    inside, outside = (counting(side, faults) for side in _sides(cells, flags))
    n = sum(stratum.n for stratum in (*inside, *outside))
    flagged, passed = scaled(inside), scaled(outside)
    if flagged is None or passed is None:
        return Coefficient(None, n=n, reason="no_labels" if inside and outside else "one_label")
    return Coefficient(*flag_kappa(*flagged, *passed, seed), n=n)
