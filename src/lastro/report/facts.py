"""The report of `lastro facts`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from lastro.facts.summary import FactsResult
from lastro.report.cards import Card, Piece, Text
from lastro.report.examples import Examples, Facet
from lastro.report.pages import Page
from lastro.report.tables import Label, Table
from lastro.report.terminal import Terminal
from lastro.report.words import Words

_MOST_IN_THE_TERMINAL = 30


class _Shown(NamedTuple):
    """The fact at a place in a result's list; with no place, the result's error."""

    result: FactsResult
    at: int | None

    @property
    def fact(self) -> Mapping[str, Any]:
        return self.result.facts[self.at or 0]


class FactsReport:
    """Takes the facts read as they come, and draws them on a page or in the terminal."""

    def __init__(self, lang: str, title: str) -> None:
        self._words, self._title = Words(lang), title
        self._examples: Examples[_Shown] = Examples(lambda shown: shown.at is not None)

    def add(self, results: Sequence[FactsResult]) -> None:
        """Add the facts of one row."""
        for result in results:
            if result.error:
                self._examples.add(_Shown(result, None), (("kind", "error"),), grave=True)
            for at, fact in enumerate(result.facts):
                self._examples.add(_Shown(result, at), (("kind", fact["kind"]),))

    def page(self, summary: Mapping[str, Any]) -> Page:
        """The page of all the facts that were added."""
        words, say = self._words, self._words.say
        names = {kind: say(kind) for kind in (*summary["kinds"], "error")}
        rows = [
            (Label(names[kind], filter={"kind": kind}), count)
            for kind, count in summary["kinds"].items()
            if count
        ]
        whole = words.counted("page.texts", summary["rows"])
        facets = {"kind": Facet(say("page.kind"), names)}
        return Page(
            lang=words.lang,
            summary=summary,
            title=self._title,
            headline=words.counted("page.facts", summary["facts"], whole=whole),
            details=[Table("kinds", say("page.kinds"), ("", say("page.count")), rows)],
            listing=self._examples.listing(say("page.read"), facets, self._card, compact=True),
        )

    def _card(self, shown: _Shown) -> Card:
        say, result = self._words.say, shown.result
        if shown.at is None:
            badges = [Label(say("error"), tone="bad")]
            return Card(result.key, badges, remarks=[Label("", result.error or "")])
        fact = shown.fact
        before, after = result.around[shown.at] if result.around else ("", "")
        return Card(
            f"{result.key}#{shown.at + 1}",
            [Label(say(fact["kind"]))],
            left=[Text("", [Piece(before), Piece(fact["text"], "backing"), Piece(after)])],
            right=[Text(say("read_as"), [Piece(_reading(fact))])],
        )

    def show(self, terminal: Terminal, summary: Mapping[str, Any]) -> None:
        """Print the first facts, and any errors."""
        say = self._words.say
        counts = say("facts", facts=summary["facts"], rows=summary["rows"])
        terminal.line((self._title, "bold"), ": ", counts)
        first = self._examples.varied(lambda shown: shown.at is not None, _MOST_IN_THE_TERMINAL)
        terminal.table(
            [(s.result.key, "dim"), say(s.fact["kind"]), s.fact["text"], (_reading(s.fact), "bold")]
            for s in first
        )
        if len(first) < summary["facts"]:
            terminal.line((say("more_facts", count=summary["facts"] - len(first)), "dim"))
        for shown in self._examples.varied(lambda shown: shown.at is None, _MOST_IN_THE_TERMINAL):
            terminal.line((shown.result.error or "", "red"))


def _reading(fact: Mapping[str, Any]) -> str:
    per = fact.get("per") and f"/{fact['per']}"
    return " ".join(filter(None, (fact.get("bound"), fact["value"], fact["unit"], per)))
