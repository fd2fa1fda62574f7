"""How an appeal or a claim ended: "negado provimento" is "desprovido", not "provido em parte"."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lastro.grading.fields.marks import Field, FieldType, Mark, Member, mark
from lastro.grading.fields.wording import (
    grouped,
    listed,
    plain,
    telling_words,
    types_named,
    unglued,
    words_in,
)
from lastro.text.folding import Folded, fold
from lastro.text.patterns import any_of, as_listed

_SENTENCE_END, _CLAUSE_END = re.compile(r";|\.(?:\s|$)"), re.compile(r"[,:()/|]")
# In characters, and in words: further on, an "or" belongs to the grounds.
_LONGEST_RULING, _LONGEST_GUESS = 4000, 8
_OPPOSITES = {"granted": "denied", "denied": "granted"}
# The question of admission comes before the merits, and a ruling on the merits implies it.
_ADMISSION = "admission"
_DETAILS = ("parties", "votes", "remedies")


class Ruling(NamedTuple):
    # What was ruled on (admission, appeal, claim, order), or "end" for an end with no ruling.
    matter: str
    result: str


class _Reading(NamedTuple):
    admission: str | None
    merits: tuple[Ruling, ...]
    # For each of `_DETAILS`, those that the text names.
    details: tuple[frozenset[str], ...]
    others: list[str]


def _pattern(phrases: frozenset[str] | list[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of(phrases)})\b")


class _Words:
    def __init__(self) -> None:
        self.rulings = {
            unglued(phrase): Ruling(*name.split("_", 1))
            for name, phrases in grouped("rulings").items()
            for phrase in phrases
        }
        self.ruling = _pattern(list(self.rulings))
        self.partly, self.asides = _pattern(listed("partly")), _pattern(listed("ruling_asides"))
        self.ends, self.joints = _pattern(listed("ruling_ends")), _pattern(listed("ruling_joints"))
        self.purposes = _pattern(listed("ruling_purposes"))
        self.preliminary = _pattern(listed("preliminaries"))
        self.details = [
            {name: _pattern(phrases) for name, phrases in grouped(key).items()} for key in _DETAILS
        ]


@cache
def _words() -> _Words:
    return _Words()


def operative_part(text: str) -> str:
    """A ruling up to where its grounds, votes or signatures begin. Empty if it holds none."""
    known, folded = _words(), Folded(text)
    for end in (*known.ends.finditer(folded.text), None):
        part = text[: folded.position(end.start())] if end else text
        if _rulings(part):
            return " ".join(part.split()).rstrip(" ,;(")
    return ""


def rulings_on_the_merits(text: str) -> int:
    return sum(ruling.matter != _ADMISSION for ruling in _rulings(text))


def _rulings(text: str) -> list[Ruling]:
    known = _words()
    text = known.asides.sub(" ", fold(text[:_LONGEST_RULING]))
    # Commas around an aside, or around "em parte", do not end a clause.
    text = re.sub(rf",\s*({known.partly.pattern})\s*(?:,|$)|,\s+,", r" \1 ", text)
    found: list[Ruling] = []
    for sentence in _SENTENCE_END.split(text):
        before = len(found)
        for part in known.purposes.split(sentence):
            # "Dar provimento para julgar improcedente" is one ruling and its effect.
            if any(ruling.matter != _ADMISSION for ruling in found[before:]):
                break
            for clause in _CLAUSE_END.split(part):
                found += (r for piece in known.joints.split(clause) for r in _rulings_in(piece))
    return list(dict.fromkeys(found))


def _rulings_in(clause: str) -> Iterator[Ruling]:
    known = _words()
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


def _read(text: str, field: Field) -> _Reading:
    known = _words()
    operative = operative_part(text[:_LONGEST_RULING])
    rulings = _rulings(operative)
    merits = tuple(ruling for ruling in rulings if ruling.matter != _ADMISSION)
    admitted = [ruling.result for ruling in rulings if ruling.matter == _ADMISSION]
    # The last word on admission stands, but a ruling on the merits shows that a part got in.
    admission = "partly" if merits and "denied" in admitted else next(reversed(admitted), None)
    whole = plain(known.asides.sub(" ", fold(operative)))
    details = tuple(
        frozenset(name for name, pattern in names.items() if pattern.search(whole))
        for names in known.details
    )
    for pattern in (known.partly, *(p for names in known.details for p in names.values())):
        whole = pattern.sub(" ", whole)
    others = telling_words(known.ruling.sub(" ", unglued(whole)), field)
    return _Reading(admission, merits, details, [w for w in others if w not in listed("denials")])


def _is_a_ruling(gold: str, field: Field) -> bool:
    reading = _read(gold, field)
    if not reading.admission and not reading.merits:
        return False
    named = field.type == "outcome" or "outcome" in types_named(field.name)
    return named or (not reading.others and plain(operative_part(gold)) == plain(gold))


def _compare(answer: Member, gold: Member, field: Field) -> Mark:
    given, wanted = _read(answer.text, field), _read(gold.text, field)
    if not given.admission and not given.merits:
        return mark("undecided", "possible_paraphrase")
    if not listed("alternatives").isdisjoint(words_in(answer.text)[:_LONGEST_GUESS]):
        return mark("wrong", "several_guesses")
    if any(a and b and a.isdisjoint(b) for a, b in zip(given.details, wanted.details, strict=True)):
        return mark("wrong", "different")
    if listed("requests").intersection(given.others).difference(wanted.others):
        return mark("undecided", "extra_words")
    admissions = {given.admission, wanted.admission} - {None}
    if given.merits and wanted.merits:
        found = _compare_merits(given.merits, wanted.merits)
        return mark("partial", "less_specific") if found.correct and len(admissions) > 1 else found
    if "denied" in admissions and given.admission != wanted.admission:
        return mark("wrong", "different")
    if given.merits:
        return mark("undecided", "extra_words")
    if wanted.merits or len(admissions) > 1:
        return mark("partial", "less_specific")
    return mark("variant", "wording")


def _compare_merits(mine: tuple[Ruling, ...], theirs: tuple[Ruling, ...]) -> Mark:
    if set(mine) == set(theirs):
        # Which appeal had which end is more than these words tell.
        return mark("undecided", "several_rulings") if mine[1:] else mark("variant", "wording")
    if set(mine) < set(theirs):
        return mark("partial", "part_of_set")
    if {ruling.result for ruling in mine} == {ruling.result for ruling in theirs}:
        return mark("undecided", "possible_paraphrase")  # "procedente" for "provido"
    return mark("wrong", "extra_members" if set(mine) > set(theirs) else "different")


OUTCOME = FieldType(_is_a_ruling, lambda text, _: [Member(text)], _compare)
