"""How an appeal or a claim ended: "negado provimento" is "desprovido", not "provido em parte"."""

import re
from functools import cache
from typing import NamedTuple

from lastro.grading.fields.marks import Field, FieldType, Mark, Member, mark
from lastro.grading.fields.wording import grouped, listed, plain, telling_words, types_named
from lastro.text.folding import fold
from lastro.text.patterns import any_of, as_listed

_CLAUSE_END = re.compile(r"[,;:()]|\.(?:\s|$)")
_OPPOSITES = {"granted": "denied", "denied": "granted"}
# The question of admission comes before the merits, and a ruling on the merits implies it.
_ADMISSION = "admission"
_DETAILS = ("parties", "votes", "remedies")


class Ruling(NamedTuple):
    # What was ruled on (admission, appeal, claim, order), or "end" for an end with no ruling.
    matter: str
    result: str


class _Reading(NamedTuple):
    admission: frozenset[Ruling]
    merits: tuple[Ruling, ...]
    # For each of `_DETAILS`, those that the text names.
    details: tuple[frozenset[str], ...]
    others: list[str]


def _pattern(phrases: frozenset[str] | list[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{any_of(phrases)})\b")


class _Words:
    def __init__(self) -> None:
        self.rulings = {
            phrase: Ruling(*name.split("_", 1))
            for name, phrases in grouped("rulings").items()
            for phrase in phrases
        }
        self.ruling = _pattern(list(self.rulings))
        self.partly, self.asides = _pattern(listed("partly")), _pattern(listed("ruling_asides"))
        self.ends, self.joints = _pattern(listed("ruling_ends")), _pattern(listed("ruling_joints"))
        self.preliminary = _pattern(listed("preliminaries"))
        self.details = [
            {name: _pattern(phrases) for name, phrases in grouped(key).items()} for key in _DETAILS
        ]


@cache
def _words() -> _Words:
    return _Words()


def operative_part(text: str) -> str:
    """A ruling from its first verb to where the grounds, the votes or the signatures begin."""
    known, folded = _words(), " ".join(fold(text).split())
    first = known.ruling.search(folded)
    end = known.ends.search(folded, first.end()) if first else None
    return folded[: end.start()] if end else folded


def _rulings_in(clause: str) -> list[Ruling]:
    known = _words()
    if known.preliminary.search(clause):
        return []
    partly = known.partly.search(clause) is not None
    clause = " ".join(known.partly.sub(" ", clause).split())
    found = []
    for phrase in known.ruling.finditer(clause):
        matter, result = known.rulings[as_listed(phrase[0])]
        before = [word for word in clause[: phrase.start()].split() if word not in listed("fillers")]
        if not listed("denials").isdisjoint(before[-1:]):
            result = _OPPOSITES.get(result, f"not_{result}")
        # What is denied in part is granted in part.
        found.append(Ruling(matter, "partly" if partly and result in _OPPOSITES else result))
    return found


def _read(text: str, field: Field) -> _Reading:
    known = _words()
    operative = known.asides.sub(" ", operative_part(text))
    # Commas around an aside, or around "em parte", do not end a clause.
    operative = re.sub(rf",\s*({known.partly.pattern})\s*(?:,|$)|,\s+,", r" \1 ", operative)
    clauses = (plain(c) for part in _CLAUSE_END.split(operative) for c in known.joints.split(part))
    rulings = list(dict.fromkeys(ruling for clause in clauses for ruling in _rulings_in(clause)))
    whole = plain(operative)
    details = tuple(
        frozenset(name for name, pattern in names.items() if pattern.search(whole))
        for names in known.details
    )
    for pattern in (known.partly, known.ruling, *(p for d in known.details for p in d.values())):
        whole = " ".join(pattern.sub(" ", whole).split())
    return _Reading(
        frozenset(ruling for ruling in rulings if ruling.matter == _ADMISSION),
        tuple(ruling for ruling in rulings if ruling.matter != _ADMISSION),
        details,
        [word for word in telling_words(whole, field) if word not in listed("denials")],
    )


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
    if not listed("alternatives").isdisjoint(given.others + plain(answer.text).split()):
        return mark("wrong", "several_guesses")
    found = _compare_merits(given, wanted)
    if found.outcome == "wrong":
        return found
    if given.admission and wanted.admission and given.admission.isdisjoint(wanted.admission):
        if _refuses(given) != _refuses(wanted):
            return mark("wrong", "different")
        return mark("partial", "less_specific")
    if any(a and b and a.isdisjoint(b) for a, b in zip(given.details, wanted.details, strict=True)):
        return mark("wrong", "different")
    return found


def _refuses(reading: _Reading) -> bool:
    return {ruling.result for ruling in reading.admission} == {"denied"}


def _compare_merits(given: _Reading, wanted: _Reading) -> Mark:
    mine, theirs = given.merits, wanted.merits
    if not mine and theirs:
        if not _refuses(given):
            return mark("partial", "less_specific")
        return mark("partial", "part_of_set") if _refuses(wanted) else mark("wrong", "different")
    if mine and not theirs:
        return mark("wrong", "different") if _refuses(wanted) else mark("undecided", "extra_words")
    if mine and _refuses(given) and not wanted.admission:
        return mark("wrong", "extra_members")
    if set(mine) == set(theirs):
        # Which appeal had which end is more than these words tell.
        return mark("undecided", "several_rulings") if mine[1:] else mark("variant", "wording")
    if set(mine) < set(theirs):
        return mark("partial", "part_of_set")
    if {ruling.result for ruling in mine} == {ruling.result for ruling in theirs}:
        return mark("undecided", "possible_paraphrase")  # "procedente" for "provido"
    return mark("wrong", "extra_members" if set(mine) > set(theirs) else "different")


OUTCOME = FieldType(_is_a_ruling, lambda text, _: [Member(text)], _compare)
