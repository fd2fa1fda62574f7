"""The stored results of `lastro run`, read as one item for each reply of a model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from lastro.comparing.items import RunItem, Scheme, Side, passage_of, section
from lastro.grading.graded import MEASURES, GradeResult, as_shown
from lastro.results.types import Result
from lastro.stats.rates import Tally

Scores = dict[str, tuple[float, int]]

_CITED = ("correct", "answered", "wrong", "abstained", "broken_format")
_WITHHELD = ("abstained", "no_figure", "hallucinated", "broken_format")
_GRADED = ("correct", "partial", "wrong", "echoed", "undecided", "abstained", "broken_format")
_CITATION_SCORES = ("citation_precision", "citation_recall", "claim_f1")
_CITE_FIGURES = [*section("replies", _CITED), *_CITATION_SCORES, "verdicts.unsupported"]
# What scoring adds to a result's `meta`. The rest says whose reply it is, and to what.
_SCORING = {
    "reply", "context", "outcome", "form", "gold", "kinds", "other_script", "truncated",
    *_CITATION_SCORES,
}  # fmt: skip


def _shares(outcome: str, outcomes: Iterable[str]) -> Scores:
    return {f"replies.{name}": (int(name == outcome), 1) for name in outcomes}


def _cite_scores(claims: Sequence[Result]) -> Scores:
    meta = claims[0].meta
    scores = _shares(meta["outcome"], _CITED)
    scores |= {name: (meta[name][0], meta[name][1]) for name in _CITATION_SCORES if name in meta}
    if meta["form"] != "broken":
        faulty = sum(claim.verdict == "unsupported" for claim in claims)
        scores["verdicts.unsupported"] = faulty, len(claims)
    return scores


def _withhold_scores(claims: Sequence[Result]) -> Scores:
    meta = claims[0].meta
    if meta["condition"] == "intact":
        scores = {f"control.{name}": score for name, score in _cite_scores(claims).items()}
        figure, counted = "over_abstention", "abstained"
    else:
        scores = _shares(meta["outcome"], _WITHHELD)
        figure, counted = "hallucination", "hallucinated"
    if meta["outcome"] != "broken_format":
        scores[figure] = int(meta["outcome"] == counted), 1
    return scores


def _distract_scores(results: Sequence[GradeResult]) -> Scores:
    result, outcome = results[0], results[0].meta["outcome"]
    scores = _shares(outcome, _GRADED)
    if outcome != "broken_format":
        scores |= {name: (int(counts(result)), 1) for name, counts in MEASURES.items()}
    return scores


_SCORES_OF: Mapping[str, Any] = {
    "cite": _cite_scores,
    "withhold": _withhold_scores,
    "distract": _distract_scores,
}


def _replies(protocol: str, results: Iterable[Any]) -> Iterator[RunItem]:
    for _, same_reply in groupby(results, lambda r: (r.id, r.meta["system"], r.meta["condition"])):
        own = list(same_reply)
        first, claims = own[0], [result for result in own if isinstance(result, Result)]
        key = first.key.rpartition("#")[0] if claims else first.key
        side = Side(None, first.error or "", key=key)
        if not first.error:
            side = Side(
                first.meta["outcome"],
                "\n".join(claim.claim for claim in claims) or first.meta["reply"],
                as_shown(first.meta.get("gold") if claims else first.gold),
                tuple(fault.message for claim in claims for fault in claim.faults),
                scores=_SCORES_OF[protocol](own),
                key=key,
                citations=tuple(cited.text for claim in claims for cited in claim.citations),
                source=first.source,
                passage=next((passage_of(claim) for claim in claims if claim.faults), None),
            )
        meta = {name: value for name, value in first.meta.items() if name not in _SCORING}
        yield RunItem(first.id, key, side, first.question, meta)


def _scheme(protocol: str, outcomes: Sequence[str], scores: Sequence[str], of: type) -> Scheme:
    return Scheme(outcomes, (), scores, of, partial(_replies, protocol), "reply")


PROTOCOLS = {
    "cite": _scheme("cite", _CITED, _CITE_FIGURES, Result),
    "withhold": _scheme(
        "withhold",
        list(dict.fromkeys(_CITED + _WITHHELD)),
        [
            "hallucination",
            "over_abstention",
            *section("replies", _WITHHELD),
            *section("control", _CITE_FIGURES),
        ],
        Result,
    ),
    "distract": _scheme(
        "distract", _GRADED, [*MEASURES, *section("replies", _GRADED)], GradeResult
    ),
}


def varied_fields(*runs: Sequence[RunItem]) -> list[str]:
    """Those of `model`, `prompt` and `condition` of which a run has several.

    Replies pair by these alone, so two runs of one model each pair whatever its name.
    """
    return [
        name
        for name in ("model", "prompt", "condition")
        if any(len({item.meta.get(name) for item in run}) > 1 for run in runs)
    ]


def keyed_by(fields: Sequence[str], replies: Iterable[RunItem]) -> list[RunItem]:
    """The replies, each with a key made of its id and its values of these fields."""
    return [
        item._replace(key="#".join(map(str, (item.id, *map(item.meta.get, fields)))))
        for item in replies
    ]


def total_scores(sides: Iterable[Side]) -> Scores:
    """The sum of each score's counts, and of its n."""
    totals: Scores = {}
    for side in sides:
        for name, (count, n) in side.scores.items():
            counted, of = totals.get(name, (0, 0))
            totals[name] = counted + count, of + n
    return totals


def nested(figures: Mapping[str, Any]) -> dict[str, Any]:
    """Figures named by dotted paths, as the sections of a summary."""
    root: dict[str, Any] = {}
    for path, figure in figures.items():
        *sections, name = path.split(".")
        place = root
        for each in sections:
            place = place.setdefault(each, {})
        place[name] = figure
    return root


class ReplySummary:
    """The figures of a `--by` group: each system's and, for distract, each condition's."""

    def __init__(self, protocol: str) -> None:
        self._protocol = protocol
        self._questions: dict[tuple[str, ...], int] = defaultdict(int)
        self._tallies: dict[tuple[str, ...], dict[str, Tally]] = {}

    def add(self, results: Sequence[Result | GradeResult]) -> None:
        """Add the results of one question."""
        scheme, sides = PROTOCOLS[self._protocol], defaultdict(list)
        names = ("system", "condition") if self._protocol == "distract" else ("system",)
        for item in scheme.items(results):
            sides[tuple(item.meta[name] for name in names)].append(item.side)
        for whose, own in sides.items():
            self._questions[whose] += 1
            if whose not in self._tallies:
                self._tallies[whose] = {name: Tally() for name in scheme.scores}
            for name, score in total_scores(own).items():
                self._tallies[whose][name].add(*score)

    def figures(self) -> dict[str, Any]:
        """The rates, laid out as under `systems` in the run's own summary."""
        systems: dict[str, Any] = {}
        for whose, tallies in self._tallies.items():
            place = systems.setdefault(whose[0], {})
            if whose[1:]:
                place = place.setdefault("conditions", {}).setdefault(whose[1], {})
            rates = {name: tally.rate() for name, tally in tallies.items()}
            place |= {"rows": self._questions[whose], **nested(rates)}
        return {"systems": systems}
