"""The report of `lastro grade`: outcomes by field, each cell with its examples."""

from collections.abc import Mapping, Sequence
from typing import Any

from lastro.grading.graded import OUTCOMES, GradeResult, as_shown
from lastro.grounding.notes import excerpt
from lastro.report.figures import unpaired_notes
from lastro.report.pages import Piece, highlighted, render
from lastro.report.terminal import Terminal
from lastro.report.words import Words

# A page keeps this many results of each cell, and past its total only a few. All are in
# results.jsonl.
_MOST_OF_A_CELL, _MOST_IN_ALL, _FEWEST_OF_A_CELL = 200, 4000, 10
_LONGEST_TEXT = 3000
_WORST_IN_THE_TERMINAL = 5
_FIELDS_IN_THE_TERMINAL = 40
_ORDER = (None, "wrong", "partial", "undecided", "abstained", "variant", "exact")
_STYLES = {"exact": "green", "variant": "green", "wrong": "red", "partial": "yellow"}


class GradesReport:
    def __init__(self, lang: str, title: str) -> None:
        self._words, self._title = Words(lang), title
        self._kept: dict[tuple[int, str | None], list[GradeResult]] = {}
        self._size = 0

    def add(self, results: Sequence[GradeResult]) -> None:
        for result in results:
            kept = self._kept.setdefault((_ORDER.index(result.outcome), result.field), [])
            if len(kept) < (_MOST_OF_A_CELL if self._size < _MOST_IN_ALL else _FEWEST_OF_A_CELL):
                kept.append(result)
                self._size += 1

    def _cells(self) -> list[list[GradeResult]]:
        return [self._kept[cell] for cell in sorted(self._kept, key=lambda cell: cell[0])]

    def html(self, summary: Mapping[str, Any]) -> str:
        return render(
            "grades.html",
            self._words.lang,
            title=self._title,
            summary=summary,
            warnings=self._warnings(summary),
            measures=_measures(summary),
            # A field's name may hold spaces, so its tag is its place.
            tags={name: f"f{at}" for at, name in enumerate(summary["fields"])},
            results=[result for cell in self._cells() for result in cell],
            total=summary["graded"] + summary["errors"],
            marked=_marked,
            shown=_shown,
        )

    def _warnings(self, summary: Mapping[str, Any]) -> list[str]:
        notes = unpaired_notes(self._words, summary, "grade", "only_in_answers", "only_in_gold")
        reasons = ["possible_translation", "ambiguous_language", "no_gold", "not_in_index"]
        if summary["signature"]["models"]:
            reasons = reasons[1:]
        found = ((reason, summary["reasons"].get(reason)) for reason in reasons)
        return notes + [self._words.say(f"grade.{r}_hint", count=n) for r, n in found if n]

    def show(self, terminal: Terminal, summary: Mapping[str, Any]) -> None:
        say = self._words.say
        counts = say("grade.graded", graded=summary["graded"], rows=summary["rows"])
        terminal.line((self._title, "bold"), ": ", counts)
        terminal.table(
            (
                [
                    (say(f"grade.{name}"), _STYLES.get(name, "")),
                    *terminal.rate(rate),
                    (say(f"grade.{name}_means"), "dim"),
                ]
                for name, rate in summary["outcomes"].items()
            ),
            right=(1, 2, 3),
        )
        terminal.line()
        terminal.table(
            (
                [
                    say(f"grade.{name}"),
                    say("count_of", count=rate["count"], n=rate["n"]),
                    *terminal.rate(rate)[1:],
                ]
                for name, rate in _measures(summary).items()
            ),
            right=(1, 2, 3),
        )
        if summary["fields"]:
            self._show_fields(terminal, summary["fields"])
        self._show_worst(terminal)
        if warnings := self._warnings(summary):
            terminal.line()
        for warning in warnings:
            terminal.line((warning, "yellow"))

    def _show_fields(self, terminal: Terminal, fields: Mapping[str, Any]) -> None:
        words, say = self._words, self._words.say
        # Exact and variant are in the two accuracies, which leaves room on a narrow screen.
        rates, misses = ("exact_match", "content_accuracy"), OUTCOMES[2:]
        header = ("", *(say(f"grade.{name}") for name in ("literal", "content", *misses)))
        rows: list[list[str | tuple[str, str]]] = [[(name, "dim") for name in header]]
        for name, own in list(fields.items())[:_FIELDS_IN_THE_TERMINAL]:
            shares = (words.percent(own[rate]["value"]) for rate in rates)
            counts = (own["outcomes"][outcome]["count"] for outcome in misses)
            rows.append([name, *shares, *(words.number(n) if n else ("·", "dim") for n in counts)])
        terminal.heading(say("grade.fields"))
        terminal.table(rows, right=range(1, len(header)))
        if (more := len(fields) - _FIELDS_IN_THE_TERMINAL) > 0:
            terminal.line((say("statistics.more_in_summary", count=more), "dim"), indent=2)

    def _show_worst(self, terminal: Terminal) -> None:
        """One of each field before a second of any."""
        say = self._words.say
        cells = [cell for cell in self._cells() if cell[0].outcome in (None, "wrong")]
        turns = range(_WORST_IN_THE_TERMINAL)
        worst = [cell[turn] for turn in turns for cell in cells if turn < len(cell)]
        if worst:
            terminal.heading(say("grade.worst"))
        for result in worst[:_WORST_IN_THE_TERMINAL]:
            told = result.error or say(
                "grade.instead",
                answer=excerpt(as_shown(result.answer)),
                gold=excerpt(as_shown(result.gold)) or say("grade.null"),
                reason=say(f"reasons.{result.reasons[0]}"),
            )
            terminal.line((result.key, "bold"), " ", told, indent=2)


def _measures(summary: Mapping[str, Any]) -> dict[str, Any]:
    names = ["content_accuracy", "exact_match", "proxy_hallucination", "adjusted_hallucination"]
    names += ["omitted", "invented"] if summary["fields"] or summary["invented"]["n"] else []
    if not summary["fields"] or summary["script_switch"]["count"]:
        names += ["script_switch", "language_switch"]
    return {name: summary[name] for name in names}


def _shown(value: object) -> str:
    text = as_shown(value)
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def _marked(result: GradeResult) -> list[Piece]:
    """The answer, with the part that decided its outcome highlighted."""
    text, span = _shown(result.answer), result.span
    style = "backing" if result.correct else "fault" if result.outcome == "wrong" else "quoted"
    part = span is not None and len(span.text) + 2 < len(text)
    return highlighted(text, [(span.start, span.end, style)] if span and part else [])
