"""Read what a transcript states: a measure, a period and a figure."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lastro.experiments.questions.calls import Call, Period
from lastro.experiments.questions.grammar import Grammar
from lastro.experiments.questions.marking import MARK, Marked
from lastro.facts.types import Quantity
from lastro.text.patterns import as_listed

_LONGEST_SENTENCE = 600
# How many sentences back a segment's name, or a period, still holds.
_SEGMENT_REACH, _PERIOD_REACH = 8, 6


class Statement(NamedTuple):
    ask: str
    # "Adjusted EBITDA", its "ebitda", and "for Coatings".
    measure: str
    head: str
    place: str
    per_share: bool
    period: Period | None
    # What a change is measured against, as written.
    base: str
    # One figure, or the two ends of a range.
    figures: tuple[Quantity, ...]
    sentence: Marked
    # It may be said of a segment that its sentence does not name.
    adrift: bool


def read_statements(
    sentences: Sequence[Marked], call: Call, grammar: Grammar
) -> Iterator[Statement]:
    for at, sentence in enumerate(sentences):
        if len(sentence.text) > _LONGEST_SENTENCE or not re.search("«[mpbnx]", sentence.text):
            continue
        earlier = sentences[max(at - _SEGMENT_REACH, 0) : at]
        for ask, found in _clauses(sentence, grammar):
            groups = found.groupdict()
            head = as_listed(found["head"].lower())
            place = groups.get("place") or groups.get("opening_place") or ""
            yield Statement(
                ask,
                found["measure"],
                head,
                place,
                bool(groups.get("per")),
                _period(ask, found, sentence, earlier, call, grammar),
                sentence.words(groups.get("base") or ""),
                tuple(sentence.quantity(m) for m in (found["value"], groups.get("high")) if m),
                sentence,
                not place and _is_adrift(found, head, [*earlier, sentence], grammar),
            )


def _clauses(sentence: Marked, grammar: Grammar) -> Iterator[tuple[str, re.Match[str]]]:
    """A later clause is read only after one that was understood, and that named no segment."""
    text, understood = sentence.text, False
    for start in (0, *(joint.end() for joint in grammar.cues["joint"].finditer(text))):
        for ask, frame in grammar.frames:
            if (found := frame.match(text, start)) and not grammar.cues["unsafe"].search(
                text, 0, found.end() + 12
            ):
                yield ask, found
                groups = found.groupdict()
                understood = not (groups.get("place") or groups.get("opening_place"))
                understood &= not _names_a_part(found, grammar)
        if not understood:
            return


def _period(
    ask: str,
    found: re.Match[str],
    sentence: Marked,
    earlier: Sequence[Marked],
    call: Call,
    grammar: Grammar,
) -> Period | None:
    """The clause's own period; else the one that the talk was last about."""
    ahead = ask == "forecast"
    pieces = [(sentence, found[0]), (sentence, sentence.text[: found.start()])]
    pieces += [(sentence, sentence.text[found.end() :])]
    pieces += [(other, other.text) for other in reversed(earlier[-_PERIOD_REACH:])]
    for at, (owner, piece) in enumerate(pieces):
        if at and ahead != bool(grammar.cues["forecast"].search(piece)):
            if ahead and owner is not sentence:
                return None
            continue
        if periods := call.periods_in(owner, grammar.cues["compared"].sub("", piece), ahead):
            return periods.pop() if len(periods) == 1 else None
    # A last quarter's call tells of the whole year as much as of the quarter.
    return None if ahead or call.quarter == 4 else call.period


def _names_a_part(found: re.Match[str], grammar: Grammar) -> bool:
    """Whether the measure has a word of its own, as "coal revenue" has."""
    plain = {*grammar.measures["accounting"], *grammar.measures["whole_company"]}
    return not plain.issuperset(_modifiers(found))


def _modifiers(found: re.Match[str]) -> list[str]:
    return found["measure"].removesuffix(found["head"]).lower().replace("-", " ").split()


def _is_adrift(found: re.Match[str], head: str, told: Sequence[Marked], grammar: Grammar) -> bool:
    if head not in grammar.measures["divisible"]:
        return False
    if {*_modifiers(found)} & {*grammar.measures["surely_whole"]}:
        return False
    for sentence in reversed(told):
        text = MARK.sub("0", sentence.text)
        if grammar.cues["segment"].search(text):
            return True
        if grammar.cues["whole"].search(text):
            return False
    return False
