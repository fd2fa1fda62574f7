"""A sentence with marks for its figures and periods, so that patterns can read its shape."""

import re
from typing import NamedTuple

from lastro.documents.document import Document
from lastro.experiments.questions.results.grammar import Grammar
from lastro.facts.types import Fact, Moment, Quantity

MARK = re.compile(r"«([a-z])(\d+)»")
_UNIT_LETTERS = {"%": "p", "pp": "b", "x": "x"}


class Marked(NamedTuple):
    """In `text`, «m0» is money, «p» a percentage, «b» points, «x» a multiple, «n» a number,
    «t» a period and «o» a period that cannot be named. The digits are a place in `things`."""

    written: str
    text: str
    # A fact, or the name of a relative period with its words.
    things: list[Fact | tuple[str, str]]

    def thing(self, mark: str) -> Fact | tuple[str, str]:
        return self.things[int(mark[2:-1])]

    def quantity(self, mark: str) -> Quantity:
        found = self.thing(mark)
        assert isinstance(found, Quantity)
        return found

    def words(self, piece: str) -> str:
        """A piece of `text` with its marks written out."""

        def written(mark: re.Match[str]) -> str:
            thing = self.thing(mark[0])
            return thing.text if isinstance(thing, Fact) else thing[1]

        return MARK.sub(written, piece)


def mark(document: Document, span: tuple[int, int], grammar: Grammar) -> Marked:
    things: list[Fact | tuple[str, str]] = []

    def marked(letter: str, thing: Fact | tuple[str, str]) -> str:
        things.append(thing)
        return f"«{letter}{len(things) - 1}»"

    def relative(found: re.Match[str]) -> str:
        name = str(found.lastgroup)
        return marked("o" if name == "other" else "t", (name, found[0]))

    pieces, at = [], span[0]
    for fact in document.facts_touching(*span):
        if fact.start >= at and (letter := _letter(fact)):
            pieces += [_unmarked(document.text[at : fact.start]), marked(letter, fact)]
            at = fact.end
    text = " ".join("".join([*pieces, _unmarked(document.text[at : span[1]])]).split())
    for noise in ("speaker", "fillers", "repeated"):
        text = grammar.cues[noise].sub("", text).strip()
    return Marked(document.text[slice(*span)], grammar.period_words.sub(relative, text), things)


def _unmarked(text: str) -> str:
    return text.replace("«", '"').replace("’", "'")


def _letter(fact: Fact) -> str | None:
    if isinstance(fact, Moment):
        return "t"
    if not isinstance(fact, Quantity) or fact.doubtful:
        return None
    return "m" if fact.kind == "money" else _UNIT_LETTERS.get(fact.unit or "", "n")
