"""The items of `lastro agree` that are worth a look and are no disagreement."""

from collections.abc import Iterator, Mapping

from lastro.agreement.items import LabelledItem
from lastro.agreement.questions import QUESTIONS
from lastro.grading.graded import as_shown
from lastro.report.agreement_cards import LabelNames, as_title, contradicts, kind_of
from lastro.report.tables import Cell, Label, Table
from lastro.report.words import Words
from lastro.results.messages import excerpt

_MOST_ROWS = 200


class ItemLists:
    """Gathers a run's undecided items, those that the paper's metric gets wrong, and the notes."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._undecided: list[list[Cell]] = []
        self._paper: list[list[Cell]] = []
        self._notes: list[list[Cell]] = []

    def add(self, item: LabelledItem) -> None:
        """Put an item in each list that it belongs to. A table's row belongs to none."""
        if item.checked:
            text = Label(excerpt(item.checked.claim), excerpt(item.checked.source or ""))
        elif item.graded:
            text = Label(excerpt(as_shown(item.graded.answer)), excerpt(item.graded.question or ""))
        else:
            return
        names = LabelNames(self._words, kind := kind_of(item))
        if len(item.people) != 1:
            self._undecided.append([item.key, text, names.verdict("lastro", str(item.lastro))])
        if contradicts(QUESTIONS[kind], "paper", item):
            verdict = names.verdict("paper", str(item.paper))
            self._paper.append([item.key, text, verdict, names.label(item.people[0])])
        self._notes += ([item.key, *note] for note in item.notes.items())

    def tables(self, kind: str, other_notes: Mapping[str, Mapping[str, str]]) -> Iterator[Table]:
        """A table for each list. `other_notes` are those of the items that have no label."""
        say, paper = self._words.say, LabelNames(self._words, kind).system("paper")
        item, text = say("agree.item"), say("agree.text")
        notes: list[list[Cell]] = [[k, *n] for k, own in other_notes.items() for n in own.items()]
        for name, header, rows in (
            ("notes", [item, say("agree.reviewer"), say("agree.note")], notes + self._notes),
            ("undecided", [item, text, "Lastro"], self._undecided),
            ("paper", [item, text, paper, say("agree.people")], self._paper),
        ):
            more = len(rows) - _MOST_ROWS
            note = say("agree.more_in_results", count=more) if more > 0 else ""
            title = say(f"agree.list_{name}")
            yield Table(f"{name}-items", title, [*map(as_title, header)], rows[:_MOST_ROWS], note)
