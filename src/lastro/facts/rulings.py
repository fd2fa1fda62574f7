"""How an appeal or a claim ended: "negado provimento" is "desprovido", not "provido em parte"."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from lastro.text.folding import Folded, fold
from lastro.text.listed import grouped, listed, unglued
from lastro.text.patterns import any_of, as_listed

LONGEST_RULING = 4000
# The question of admission comes before the merits, and a ruling on the merits implies it.
ADMISSION = "admission"
_OPPOSITES = {"granted": "denied", "denied": "granted"}


class Ruling(NamedTuple):
    # What was ruled on (admission, appeal, claim, order), or "end" for an end with no ruling.
    matter: str
    result: str


class Clause(NamedTuple):
    start: int
    end: int
    # With its asides blanked out.
    text: str
    # What parts it from the clause before: a stop, a purpose, a mark or a joint.
    after: str | None


def _pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of(phrases)})\b")


class RulingWords:
    def __init__(self) -> None:
        self.rulings = {
            unglued(phrase): Ruling(*name.split("_", 1))
            for name, phrases in grouped("rulings").items()
            for phrase in phrases
        }
        self.ruling = _pattern(self.rulings)
        self.partly, self.asides = _pattern(listed("partly")), _pattern(listed("ruling_asides"))
        self.ends = _pattern(listed("ruling_ends"))
        self.preliminary = _pattern(listed("preliminaries"))
        self.details = {
            key: {name: _pattern(phrases) for name, phrases in grouped(key).items()}
            for key in ("parties", "votes", "remedies")
        }
        # Commas around an aside, or around "em parte", do not end a clause.
        self.idle_commas = re.compile(rf",\s*{self.partly.pattern}\s*(?:,|$)|,\s+,")
        self.breaks = re.compile(
            rf"(?P<stop>;|\.(?:\s|$))|(?P<purpose>{_pattern(listed('ruling_purposes')).pattern})"
            rf"|(?P<mark>[,:()/|])|(?P<joint>{_pattern(listed('ruling_joints')).pattern})"
        )


@cache
def ruling_words() -> RulingWords:
    return RulingWords()


def operative_part(text: str) -> str:
    """A ruling up to where its grounds, votes or signatures begin. Empty if it holds none."""
    folded = Folded(text)
    for end in (*ruling_words().ends.finditer(folded.text), None):
        part = text[: folded.position(end.start())] if end else text
        if read_rulings(part):
            return " ".join(part.split()).rstrip(" ,;(")
    return ""


def rulings_on_the_merits(text: str) -> int:
    return sum(ruling.matter != ADMISSION for ruling in read_rulings(text))


def read_rulings(text: str) -> list[Ruling]:
    found: list[Ruling] = []
    decided = effect = False
    for clause in clauses(fold(text[:LONGEST_RULING])):
        if clause.after == "stop":
            decided = effect = False
        # "Dar provimento para julgar improcedente" is one ruling and its effect.
        effect = effect or (decided and clause.after == "purpose")
        for ruling in () if effect else rulings_in(clause.text):
            decided = decided or ruling.matter != ADMISSION
            found.append(ruling)
    return list(dict.fromkeys(found))


def clauses(folded: str) -> Iterator[Clause]:
    known = ruling_words()
    text = known.asides.sub(lambda aside: " " * len(aside[0]), folded)
    text = known.idle_commas.sub(lambda commas: commas[0].replace(",", " "), text)
    start, after = 0, None
    for found in known.breaks.finditer(text):
        yield Clause(start, found.start(), text[start : found.start()], after)
        start, after = found.end(), found.lastgroup
    yield Clause(start, len(text), text[start:], after)


def rulings_in(clause: str) -> Iterator[Ruling]:
    known = ruling_words()
    if known.preliminary.search(clause):
        return
    partly = known.partly.search(clause) is not None
    clause, at = unglued(known.partly.sub(" ", clause)), 0
    for phrase in known.ruling.finditer(clause):
        matter, result = known.rulings[as_listed(phrase[0])]
        if not listed("denials").isdisjoint(clause[at : phrase.start()].split()):
            result = _OPPOSITES.get(result, f"not_{result}")
        # What is denied in part is granted in part. "Em parte" goes with the first verb only.
        yield Ruling(matter, "partly" if partly and not at and result in _OPPOSITES else result)
        at = phrase.end()
