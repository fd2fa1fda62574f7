"""The report of `lastro agree`: how far the people agree, Lastro with them, and where not."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import msgspec

from lastro.agreement.accuracy import UNLABELLED
from lastro.agreement.items import LabelledItem
from lastro.agreement.questions import SYSTEMS
from lastro.agreement.reviewers import MOST_PAIRED
from lastro.agreement.upgrade import upgraded
from lastro.files.runs import RunReader
from lastro.report.agreement_cards import SORTS, LabelNames, card, facets, sorts_of, tags_of
from lastro.report.agreement_lists import ItemLists
from lastro.report.agreement_tables import AgreementTables, fault_rate
from lastro.report.examples import Examples
from lastro.report.pages import Block, Page
from lastro.report.terminal import Terminal
from lastro.report.words import Words

# Krippendorff's marks for labels to rely on, and for tentative conclusions.
_RELIABLE, _TENTATIVE = 0.8, 0.667
_COUNTED = (
    "empty_labels",
    "repeated_labels",
    "uncovered",
    "stale_labels",
    "torn_lines",
    "not_blind",
    "unsettled",
)
_MOST_NAMED = 10
_MOST_UNDECIDED = 0.5
_ENOUGH_TO_SEE_A_SLIP = 10


class AgreementReport:
    """Gathers the labelled items, for the page and the terminal."""

    def __init__(self, lang: str, title: str) -> None:
        self._words, self._title = Words(lang), title
        self._examples: Examples[LabelledItem] = Examples(
            lambda item: SORTS.index(sorts_of(item)[0])
        )
        self._lists = ItemLists(self._words)

    def add(self, items: Sequence[LabelledItem]) -> None:
        """Take in more items."""
        for item in items:
            self._lists.add(item)
            if sorts := sorts_of(item):
                self._examples.add(item, tags_of(item, sorts), grave=True)

    def page(self, summary: Mapping[str, Any]) -> Page:
        """The report."""
        words, tables = self._words, AgreementTables(self._words, summary)
        headline, *rest = self._findings(summary)
        overview: list[list[Block]] = [
            [tables.between(), tables.pairs()],
            [tables.who_saw(), tables.label_counts()],
        ]
        details: list[Block] = []
        if "corrected" in summary:
            overview = [
                [tables.corrected(), tables.between()],
                [tables.against(), tables.who_saw(), tables.pairs()],
            ]
            notes = summary.get("other_notes", {})
            details.append(tables.conditions())
            for system in SYSTEMS:
                details += tables.confusion(system), tables.per_verdict(system)
            details += tables.relations(), *self._lists.tables(summary["labelled"], notes)
        return Page(
            lang=words.lang,
            summary=summary,
            title=self._title,
            headline=headline,
            subtitle=" ".join([*rest, *self._counts(summary)]),
            warnings=list(self._warnings(summary)),
            overview=overview,
            details=details,
            listing=self._examples.listing(
                words.say("agree.examples"),
                facets(words, summary["labelled"]),
                partial(card, words),
            ),
        )

    def show(self, terminal: Terminal, summary: Mapping[str, Any]) -> None:
        """Print the findings and the tables."""
        tables = AgreementTables(self._words, summary)
        for sentence in self._findings(summary):
            terminal.line((sentence, "bold"))
        for sentence in self._counts(summary):
            terminal.line(sentence)
        for warning in self._warnings(summary):
            terminal.line((warning, "yellow"))
        for table in tables.between(), tables.pairs(), tables.who_saw():
            terminal.show(table)
        if "corrected" not in summary:
            terminal.show(tables.label_counts())
            return
        for table in tables.corrected(), tables.conditions(), tables.against():
            terminal.show(table)
        for caveat in tables.caveats():
            terminal.line((caveat, "dim"), indent=2)
        for table in tables.confusion("lastro"), tables.per_verdict("lastro"), tables.relations():
            terminal.show(table)

    def _findings(self, summary: Mapping[str, Any]) -> Iterator[str]:
        words, say = self._words, self._words.say
        if "corrected" in summary:
            yield from self._faults(fault_rate(summary["corrected"]), summary["labelled"])
        alpha = summary["krippendorff_alpha"]
        if alpha["reason"]:
            yield say("agree.cannot_measure", reason=say(f"agree.{alpha['reason']}"))
            return
        value = alpha["value"]
        level = "reliable" if value >= _RELIABLE else "tentative" if value >= _TENTATIVE else "poor"
        if level == "reliable" and alpha["low"] < _TENTATIVE:
            level = "too_few"
        yield say(f"agree.{level}", alpha=words.decimal(value), low=words.decimal(alpha["low"]))

    def _faults(self, rate: Mapping[str, Any], kind: str) -> Iterator[str]:
        """The rate of faults is no finding where most results are undecided."""
        words, undecided = self._words, rate["undecided"]
        is_exact = rate["labelled"] == rate["n"]
        figures = {
            "rate": words.percent(rate["value"] or 0),
            "interval": words.say("agree.all_labelled") if is_exact else words.interval(rate),
            "own": words.percent(rate["uncorrected"]),
            "undecided": words.percent(undecided),
        }
        if rate["reason"] or undecided > _MOST_UNDECIDED:
            yield words.say(f"agree.mostly_undecided_{kind}", **figures)
        else:
            yield words.say(f"agree.faulty_{kind}{'_undecided' if undecided else ''}", **figures)

    def _counts(self, summary: Mapping[str, Any]) -> Iterator[str]:
        say = self._words.say
        if "results" in summary:
            labelled = sum(summary["people"][sort] for sort in ("decided", "tied", "unsure"))
            yield say("agree.of_run", items=labelled, results=summary["results"])
        reviewers = len(summary["reviewers"])
        yield say("agree.counts", reviewers=reviewers, items=summary["items"])
        if reviewers > 1:
            seen = summary["items_by_reviewers"].items()
            counts = [
                self._words.counted("agree.seen_by", int(n), items=items) for n, items in seen
            ]
            yield say("agree.items_seen", counts=_listed(counts, "; "))

    def _warnings(self, summary: Mapping[str, Any]) -> Iterator[str]:
        say = self._words.say
        named = {name: summary.get(name) for name in ("columns_left_out", "read_as_empty")}
        counted = {name: summary.get(name) for name in _COUNTED}
        if summary.get("layout") != "long":  # Elsewhere, a gap is how to say "not seen".
            del counted["empty_labels"]
        if summary.get("layout") == "wide" and len(summary["reviewers"]) > 2:
            named["wide"] = list(summary["reviewers"])
        if "layout" in summary and summary["labels"] >= _ENOUGH_TO_SEE_A_SLIP:
            named["used_once"] = [label for label, n in summary["label_counts"].items() if n == 1]
        if len(summary["reviewers"]) > MOST_PAIRED:
            counted["most_paired"] = MOST_PAIRED
        if summary.get("extrapolated"):
            yield say("agree.extrapolated")
        if "people" in summary:
            counted |= {sort: summary["people"][sort] for sort in ("tied", "unsure")}
            names = LabelNames(self._words, summary["labelled"])
            named["unlabelled"] = [
                names.verdict("lastro", verdict).text
                for verdict, row in summary["lastro"]["confusion"].items()
                if 0 < row[UNLABELLED] == sum(row.values())
            ]
        yield from (say(f"agree.{key}", count=count) for key, count in counted.items() if count)
        yield from (say(f"agree.{key}", names=_listed(own)) for key, own in named.items() if own)


def _listed(names: Sequence[str], between: str = ", ") -> str:
    return between.join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else "")


def redraw(run: RunReader, lang: str) -> Page:
    """The page of a stored `lastro agree`."""
    report = AgreementReport(lang, run.title)
    for item in run.results(msgspec.json.Decoder(LabelledItem).decode):
        report.add([item])
    return report.page(upgraded(run.summary))
