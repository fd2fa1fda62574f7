"""The report of `lastro facts`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lastro.facts.summary import FactsResult
from lastro.facts.types import Fact
from lastro.report.pages import render
from lastro.report.terminal import Terminal

_MOST_ON_THE_PAGE = 5000
_MOST_IN_THE_TERMINAL = 30
_MARGIN = 60


class _Shown(NamedTuple):
    id: str | int
    fact: Fact
    before: str
    after: str

    @property
    def reading(self) -> str:
        fact = self.fact
        return " ".join(
            filter(None, (fact.bound, fact.value, fact.unit, fact.per and f"/{fact.per}"))
        )


class FactsReport:
    def __init__(self, lang: str, title: str) -> None:
        self.lang, self.title = lang, title
        self._shown: list[_Shown] = []
        self._errors: list[str] = []

    def note_surroundings(self, id: str | int, text: str, facts: Sequence[Fact]) -> None:
        for fact in facts[: _MOST_ON_THE_PAGE - len(self._shown)]:
            before = text[max(0, fact.start - _MARGIN) : fact.start]
            after = text[fact.end : fact.end + _MARGIN]
            if fact.start > _MARGIN:
                before = f"…{before.split(' ', 1)[-1]}"
            if fact.end + _MARGIN < len(text):
                after = f"{after.rsplit(' ', 1)[0]}…"
            self._shown.append(_Shown(id, fact, before, after))

    def add(self, results: Sequence[FactsResult]) -> None:
        if len(self._errors) < _MOST_ON_THE_PAGE:
            self._errors += (result.error for result in results if result.error)

    def html(self, summary: Mapping[str, Any]) -> str:
        return render(
            "facts.html",
            self.lang,
            title=self.title,
            summary=summary,
            shown=self._shown,
            errors=self._errors,
        )

    def show(self, terminal: Terminal, summary: Mapping[str, Any]) -> None:
        say = terminal.words.say
        terminal.line(
            (self.title, "bold"), ": ", say("facts", facts=summary["facts"], rows=summary["rows"])
        )
        first = self._shown[:_MOST_IN_THE_TERMINAL]
        terminal.table(
            [(str(item.id), "dim"), say(item.fact.kind), item.fact.text, (item.reading, "bold")]
            for item in first
        )
        if len(first) < summary["facts"]:
            terminal.line((say("more_facts", count=summary["facts"] - len(first)), "dim"))
        for error in self._errors[:_MOST_IN_THE_TERMINAL]:
            terminal.line((error, "red"))
