"""The report of `lastro grade`: outcomes by field, each cell with its examples."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from lastro.grading.graded import GradeResult, as_shown
from lastro.report.examples import Examples, GroupTags
from lastro.report.figures import unpaired_notes
from lastro.report.grade_cards import grade_card, grade_facets, grade_order, grade_tags
from lastro.report.grade_tables import (
    fields_table,
    measures_table,
    narrow_fields_table,
    outcomes_table,
    reasons_table,
)
from lastro.report.groups import group_blocks, group_facets
from lastro.report.pages import Page
from lastro.report.terminal import Terminal
from lastro.report.words import Words
from lastro.results.messages import excerpt

_WORST_IN_THE_TERMINAL = 5


class GradesReport:
    """Takes grades as they come, and draws them on a page or in the terminal."""

    def __init__(self, lang: str, title: str, groups: GroupTags | None = None) -> None:
        self._words, self._title = Words(lang), title
        self._examples = Examples(grade_order, groups)

    def add(self, results: Sequence[GradeResult]) -> None:
        """Add the grades of one row."""
        for result in results:
            self._examples.add(result, grade_tags(result), not result.correct)

    def page(self, summary: Mapping[str, Any]) -> Page:
        """The page of all the grades that were added."""
        words = self._words
        counts = {name: rate["count"] for name, rate in summary["outcomes"].items()}
        whole = words.counted("page.answers", summary["graded"])
        headline = words.counted("page.wrong", counts["wrong"], whole=whole)
        others = ((name, counts[name]) for name in ("variant", "partial", "undecided"))
        return Page(
            lang=words.lang,
            summary=summary,
            title=self._title,
            headline=headline if summary["graded"] else words.say("page.nothing_checked"),
            subtitle=" ".join(words.counted(f"page.{name}", n) for name, n in others if n),
            warnings=self._warnings(summary),
            overview=[[outcomes_table(words, summary)], [measures_table(words, summary)]],
            details=[
                fields_table(words, summary),
                *group_blocks(words, summary),
                reasons_table(words, summary),
            ],
            listing=self._examples.listing(
                words.say("grade.worst_first"),
                grade_facets(words) | group_facets(summary),
                partial(grade_card, words),
            ),
        )

    def _warnings(self, summary: Mapping[str, Any]) -> list[str]:
        notes = unpaired_notes(self._words, summary, "grade", "only_in_answers", "only_in_gold")
        reasons = ["possible_translation", "ambiguous_language", "no_gold", "not_in_index"]
        if summary["signature"]["models"]:
            reasons = reasons[1:]
        found = ((reason, summary["reasons"].get(reason)) for reason in reasons)
        return notes + [self._words.say(f"grade.{r}_hint", count=n) for r, n in found if n]

    def show(self, terminal: Terminal, summary: Mapping[str, Any]) -> None:
        """Print the main tables and the worst answers."""
        words = self._words
        counts = words.say("grade.graded", graded=summary["graded"], rows=summary["rows"])
        terminal.line((self._title, "bold"), ": ", counts)
        for table in (outcomes_table, measures_table, narrow_fields_table):
            terminal.show(table(words, summary))
        self._show_worst(terminal)
        if warnings := self._warnings(summary):
            terminal.line()
        for warning in warnings:
            terminal.line((warning, "yellow"))

    def _show_worst(self, terminal: Terminal) -> None:
        say = self._words.say
        worst = self._examples.varied(
            lambda result: result.outcome in (None, "wrong"), _WORST_IN_THE_TERMINAL
        )
        if worst:
            terminal.heading(say("grade.worst"))
        for result in worst:
            told = result.error or say(
                "grade.instead",
                answer=excerpt(as_shown(result.answer)),
                gold=excerpt(as_shown(result.gold)) or say("grade.null"),
                reason=say(f"reasons.{result.reasons[0]}"),
            )
            terminal.line((result.key, "bold"), " ", told, indent=2)
