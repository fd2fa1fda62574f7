"""Read what a transcript states: a measure, a period and a figure."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lastro.experiments.questions.results.calls import Call, Period
from lastro.experiments.questions.results.grammar import Grammar
from lastro.experiments.questions.results.marking import Marked
from lastro.facts.types import Quantity
from lastro.text.patterns import as_listed

_LONGEST_SENTENCE = 600
# How many sentences back a segment's name, a period and an interrupted outlook still hold.
_SEGMENT_REACH, _PERIOD_REACH, _OUTLOOK_REACH = 8, 12, 2


class Statement(NamedTuple):
    ask: str
    # The frame's named groups, with marks written out: measure, head, place, base and the like.
    said: dict[str, str]
    period: Period | None
    # One figure, or the two ends of a range.
    figures: tuple[Quantity, ...]
    sentence: Marked
    # It may be said of a part of the business that its clause does not name.
    adrift: bool

    @property
    def ahead(self) -> bool:
        return _looks_ahead(self.ask)

    @property
    def is_a_change(self) -> bool:
        return self.ask.endswith(("rise", "fall"))

    @property
    def is_placed(self) -> bool:
        """Whether its clause says whose figure it is."""
        return any(self.said[group] for group in ("place", "opening_place", "owner", "agent"))

    @property
    def head(self) -> str:
        return as_listed(self.said["head"].lower())

    @property
    def modifiers(self) -> list[str]:
        words = self.said["measure"].replace(self.said["head"], "")
        return words.lower().replace("-", " ").split()


def _looks_ahead(ask: str) -> bool:
    return ask.startswith("forecast")


def read_statements(
    sentences: Sequence[Marked], call: Call, grammar: Grammar
) -> Iterator[Statement]:
    for at, sentence in enumerate(sentences):
        if len(sentence.text) > _LONGEST_SENTENCE or not re.search("«[mpbnx]", sentence.text):
            continue
        earlier = sentences[max(at - _PERIOD_REACH, 0) : at]
        first: Statement | None = None
        last_end = 0
        for ask, found in _clauses(sentence.text, grammar):
            groups = found.groupdict()
            statement = Statement(
                "level" if ask == "per_share" else ask,
                defaultdict(str, {k: sentence.words(v) for k, v in groups.items() if v}),
                _period(ask, found, sentence, earlier, call, grammar),
                tuple(sentence.quantity(m) for m in (found["value"], groups.get("high")) if m),
                sentence,
                adrift=False,
            )
            before = sentence.text[: found.start()]
            # "Orrery reported revenue of $5 million and net income of $1 million."
            if first and not statement.is_placed and grammar.cues["object"].match(found[0]):
                statement.said["agent"] = (
                    first.said["agent"] if found.start() <= last_end + 1 else ""
                )
            first, last_end = first or statement, found.end()
            adrift = _is_adrift(statement, before, first, earlier[-_SEGMENT_REACH:], grammar)
            yield statement._replace(adrift=adrift)


def _clauses(text: str, grammar: Grammar) -> Iterator[tuple[str, re.Match[str]]]:
    """Each figure is read once, by the frame that starts earliest and so sees most."""
    cues, read = grammar.cues, set()
    for start in (0, *(joint.end() for joint in cues["joint"].finditer(text))):
        if cues["comparing"].search(text, 0, start):
            continue
        for ask, frame in grammar.frames:
            found = frame.match(text, start)
            if not found or found["value"] in read:
                continue
            read.add(found["value"])
            ahead = not _looks_ahead(ask) and cues["forecast"].search(text, 0, found.end("value"))
            if not ahead and not cues["unsafe"].search(text, 0, found.start("value")):
                yield ask, found


def _period(
    ask: str,
    found: re.Match[str],
    sentence: Marked,
    earlier: Sequence[Marked],
    call: Call,
    grammar: Grammar,
) -> Period | None:
    """The clause's own period; else its sentence's; else the one that the talk was last about."""
    ahead, cues = _looks_ahead(ask), grammar.cues

    def named(owner: Marked, piece: str) -> set[Period | None]:
        return call.periods_in(owner, cues["compared"].sub("", piece), ahead)

    if spelled := call.spelled_out(sentence, cues["compared"].sub("", found[0])):
        return spelled
    rest = sentence.text[found.end() :]
    for piece in (found[0], sentence.text[: found.start()], cues["comparing"].split(rest)[0]):
        if periods := named(sentence, piece):
            return periods.pop() if len(periods) == 1 else None
    for other in reversed(earlier):
        if bool(cues["forecast"].search(other.text)) != ahead:
            if ahead and other not in earlier[-_OUTLOOK_REACH:]:
                return None
            continue
        periods = {p for p in named(other, other.text) if p and p.length != "day"}
        # The year to date is an aside: the talk soon comes back to the quarter, unannounced.
        to_date = any(period and period.length in ("half", "nine_months") for period in periods)
        if to_date and (other is not earlier[-1] or cues["second_base"].search(sentence.written)):
            return None
        if periods:
            return periods.pop() if len(periods) == 1 else None
    # A last quarter's call tells of the whole year as much as of the quarter.
    return None if ahead or call.quarter == 4 else call.period


def _names_a_part(statement: Statement, grammar: Grammar) -> bool:
    """Whether it has a place, an owner or a word of its own, as "coal revenue" has."""
    plain = {*grammar.measures["accounting"], *grammar.measures["whole_company"]}
    return statement.is_placed or not plain.issuperset(statement.modifiers)


def _is_adrift(
    statement: Statement, before: str, first: Statement, earlier: Sequence[Marked], grammar: Grammar
) -> bool:
    said, cues = statement.said, grammar.cues
    if any(
        said[group] and cues["no_company"].fullmatch(said[group]) for group in ("owner", "agent")
    ):
        return True
    if statement.is_placed:
        return False
    # "HPMC margins", "North America sales": the first word's capital alone tells nothing.
    own = said["measure"].replace(said["head"], "")
    if cues["other_subject"].search(own) or cues["coined"].match(own):
        return False
    if first.figures == statement.figures and cues["attached"].match(before):
        return True
    if said["per"] or re.search(grammar.measures["per_share"], statement.head):
        return False
    if cues["other_subject"].search(before) or cues["segment"].search(before):
        return True
    if statement.head not in grammar.measures["divisible"]:
        return False
    if {*statement.modifiers} & {*grammar.measures["surely_whole"]}:
        return False
    if before and first.figures != statement.figures and _names_a_part(first, grammar):
        return True
    for sentence in (statement.sentence, *reversed(earlier)):
        if cues["segment"].search(sentence.text):
            return True
        if cues["whole"].search(sentence.text):
            return False
    return False
