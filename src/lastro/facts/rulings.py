"""How an appeal or a claim ended: "negado provimento" is "desprovido", not "provido em parte"."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from lastro.text.folding import Folded, fold
from lastro.text.listed import grouped, listed, without_fillers
from lastro.text.patterns import any_of, as_listed

LONGEST_RULING = 4000
# The question of admission comes before the merits, and a ruling on the merits implies it.
ADMISSION = "admission"
_OPPOSITES = {"granted": "denied", "denied": "granted"}


class CourtRuling(NamedTuple):
    """What a court ruled on, and how: an appeal, and "denied"."""

    # What was ruled on (admission, appeal, claim, order), or "end" for an end with no ruling.
    matter: str
    result: str


class RulingClause(NamedTuple):
    """A clause of a ruling, and its span in the folded text."""

    start: int
    end: int
    # With its asides blanked out.
    text: str
    # What comes before it: "stop", "purpose" (para), "mark" (a comma) or "joint" (e).
    after: str | None


def whole_phrases(phrases: Iterable[str]) -> re.Pattern[str]:
    """A pattern for any of the phrases, as whole words."""
    return re.compile(rf"\b(?:{any_of(phrases)})\b")


class RulingWords:
    """The compiled word lists by which rulings are read."""

    def __init__(self) -> None:
        self.rulings = {
            without_fillers(phrase): CourtRuling(*name.split("_", 1))
            for name, phrases in grouped("rulings").items()
            for phrase in phrases
        }
        self.ruling = whole_phrases(self.rulings)
        self.partly, self.asides = (
            whole_phrases(listed("partly")),
            whole_phrases(listed("ruling_asides")),
        )
        self.ends = whole_phrases(listed("ruling_ends"))
        self.preliminary = whole_phrases(listed("preliminaries"))
        self.details = {
            key: {name: whole_phrases(phrases) for name, phrases in grouped(key).items()}
            for key in ("parties", "votes", "remedies")
        }
        # Commas around an aside, or around "em parte", do not end a clause.
        self.inner_commas = re.compile(rf",\s*{self.partly.pattern}\s*(?:,|$)|,\s+,")
        self.breaks = re.compile(
            rf"(?P<stop>;|\.(?:\s|$))|(?P<purpose>{whole_phrases(listed('ruling_purposes')).pattern})"
            rf"|(?P<mark>[,:()/|])|(?P<joint>{whole_phrases(listed('ruling_joints')).pattern})"
        )


@cache
def ruling_words() -> RulingWords:
    """The word lists of rulings, compiled once."""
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
    """How many distinct rulings a text has, besides those on admission."""
    return sum(ruling.matter != ADMISSION for ruling in read_rulings(text))


def read_rulings(text: str) -> list[CourtRuling]:
    """A text's distinct rulings in order, less those that are only another's effect."""
    found: list[CourtRuling] = []
    decided = effect = False
    for clause in clauses(fold(text[:LONGEST_RULING])):
        if clause.after == "stop":
            decided = effect = False
        # "Dar provimento para julgar improcedente" is one ruling and its effect.
        effect = effect or (decided and clause.after == "purpose")
        if effect:
            continue
        for ruling in rulings_in(clause.text):
            decided = decided or ruling.matter != ADMISSION
            found.append(ruling)
    return list(dict.fromkeys(found))


def clauses(folded: str) -> Iterator[RulingClause]:
    """The clauses of a folded text, in order."""
    known = ruling_words()
    text = known.asides.sub(lambda aside: " " * len(aside[0]), folded)
    text = known.inner_commas.sub(lambda commas: commas[0].replace(",", " "), text)
    start, after = 0, None
    for found in known.breaks.finditer(text):
        yield RulingClause(start, found.start(), text[start : found.start()], after)
        start, after = found.end(), found.lastgroup
    yield RulingClause(start, len(text), text[start:], after)


def rulings_in(clause: str) -> Iterator[CourtRuling]:
    """The rulings in one folded clause. It has none if it is on a preliminary question."""
    known = ruling_words()
    if known.preliminary.search(clause):
        return
    partly = known.partly.search(clause) is not None
    clause = without_fillers(known.partly.sub(" ", clause))
    at = 0
    for phrase in known.ruling.finditer(clause):
        matter, result = known.rulings[as_listed(phrase[0])]
        if not listed("denials").isdisjoint(clause[at : phrase.start()].split()):
            result = _OPPOSITES.get(result, f"not_{result}")
        # What is denied in part is granted in part. "Em parte" goes with the first verb only.
        yield CourtRuling(
            matter, "partly" if partly and not at and result in _OPPOSITES else result
        )
        at = phrase.end()
