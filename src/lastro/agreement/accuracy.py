"""A system's verdicts against the people's labels, and the run's rates corrected by them."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import asdict

from lastro.agreement.cells import (
    PostStratum,
    WeightedRate,
    counting,
    recall,
    scaled,
    share,
    undecided_share,
    undefined,
)
from lastro.agreement.questions import LabelScheme, System
from lastro.stats.agreement import Coefficient
from lastro.stats.strata import Stratum, flag_kappa, total

# The confusion matrix's columns that are no label: a tie or "cannot tell"; nobody looked.
OPEN, UNLABELLED = "open", "unlabelled"


def against_people(
    question: LabelScheme, system: System, cells: Sequence[PostStratum], seed: int
) -> dict[str, Any]:
    """A system's agreement, precision, recall, kappa and confusion matrices."""
    meanings, flags = question.verdicts[system], question.flags(system)
    columns = (*question.labels, OPEN)
    counted = {verdict: dict.fromkeys(columns, 0) for verdict in meanings}
    weighted = {verdict: dict.fromkeys((*columns, UNLABELLED), 0.0) for verdict in meanings}
    for cell in cells:
        for people, items in cell.labels.items():
            column = people[0] if len(people) == 1 else OPEN
            counted[cell.verdict][column] += items
            weighted[cell.verdict][column] += items * cell.size / cell.labels.total()
        if not cell.labels:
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


def corrected(
    question: LabelScheme, cells: Sequence[PostStratum], labels: Collection[str]
) -> dict[str, Any]:
    """The share of the run that people would give one of `labels`. `cells` are by Lastro's verdict.

    A cell that nobody looked at keeps Lastro's verdict in the value, and may hold anything in the
    interval.
    """
    said = [cell.size * (question.asserted(cell.verdict) in labels) for cell in cells]
    return _of_the_run(counting(cells, labels), said)


def left_undecided(question: LabelScheme, cells: Sequence[PostStratum]) -> dict[str, Any]:
    """The share of the run on which people would tie or could not tell, as `corrected` gives it."""
    strata = [
        Stratum(size, labels.total(), sum(n for given, n in labels.items() if len(given) != 1))
        for _, size, labels in cells
    ]
    said = [cell.size * (question.asserted(cell.verdict) is None) for cell in cells]
    return _of_the_run(strata, said)


def _of_the_run(strata: Sequence[Stratum], by_lastro: Sequence[int]) -> dict[str, Any]:
    size = sum(stratum.size for stratum in strata)
    if (rate := undefined(strata)) is None:
        count, low, high = total(strata, finite=True)
        count += sum(own for own, s in zip(by_lastro, strata, strict=True) if not s.drawn)
        low, high = min(count, low) / size, min(size, max(count, high)) / size
        labelled, undecided = sum(s.n for s in strata), undecided_share(strata)
        rate = WeightedRate(count / size, count, size, low, high, labelled, None, undecided)
    return {**asdict(rate), "uncorrected": sum(by_lastro) / size}


def _sides(
    cells: Sequence[PostStratum], verdicts: Collection[str]
) -> tuple[list[PostStratum], list[PostStratum]]:
    inside = [cell for cell in cells if cell.verdict in verdicts]
    return inside, [cell for cell in cells if cell.verdict not in verdicts]


def _precision_and_recall(
    cells: Sequence[PostStratum], verdicts: Collection[str], labels: Collection[str]
) -> dict[str, WeightedRate]:
    if not labels:
        return dict.fromkeys(("precision", "recall"), WeightedRate(None, reason="no_commitment"))
    inside, outside = (counting(side, labels) for side in _sides(cells, verdicts))
    return {"precision": share(inside), "recall": recall(inside, outside)}


def _kappa(
    cells: Sequence[PostStratum], flags: Collection[str], faults: Collection[str], seed: int
) -> Coefficient:
    inside, outside = (counting(side, faults) for side in _sides(cells, flags))
    n = sum(stratum.n for stratum in (*inside, *outside))
    flagged, passed = scaled(inside), scaled(outside)
    if flagged is None or passed is None:
        return Coefficient(None, n=n, reason="no_labels" if inside and outside else "one_label")
    return Coefficient(*flag_kappa(*flagged, *passed, seed), n=n)
