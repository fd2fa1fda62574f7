"""Grade an outcome: "negado provimento" is "desprovido", not "provido em parte"."""

from typing import NamedTuple

from lastro.facts.rulings import (
    ADMISSION,
    LONGEST_RULING,
    CourtRuling,
    operative_part,
    read_rulings,
    ruling_words,
)
from lastro.grading.fields.marks import FieldType, GradedField, Mark, Member, mark
from lastro.grading.fields.wording import as_a_whole, content_words, types_named
from lastro.text.folding import fold
from lastro.text.listed import listed, plain, without_fillers, words_in

# In words: further on, an "or" belongs to the grounds.
_LONGEST_GUESS = 8


class _Reading(NamedTuple):
    admission: str | None
    merits: tuple[CourtRuling, ...]
    # The parties, the votes and the remedies that the text names.
    details: tuple[frozenset[str], ...]
    others: list[str]


def _read(text: str, field: GradedField) -> _Reading:
    known = ruling_words()
    operative = operative_part(text[:LONGEST_RULING])
    rulings = read_rulings(operative)
    merits = tuple(ruling for ruling in rulings if ruling.matter != ADMISSION)
    admitted = [ruling.result for ruling in rulings if ruling.matter == ADMISSION]
    # The last word on admission stands, but a ruling on the merits shows that a part got in.
    admission = "partly" if merits and "denied" in admitted else next(reversed(admitted), None)
    whole = plain(known.asides.sub(" ", fold(operative)))
    details = tuple(
        frozenset(name for name, pattern in names.items() if pattern.search(whole))
        for names in known.details.values()
    )
    for pattern in (known.partly, *(p for names in known.details.values() for p in names.values())):
        whole = pattern.sub(" ", whole)
    others = content_words(known.ruling.sub(" ", without_fillers(whole)), field)
    return _Reading(admission, merits, details, [w for w in others if w not in listed("denials")])


def _is_a_ruling(gold: str, field: GradedField) -> bool:
    reading = _read(gold, field)
    if not reading.admission and not reading.merits:
        return False
    named = field.type == "outcome" or "outcome" in types_named(field.name)
    return named or (not reading.others and plain(operative_part(gold)) == plain(gold))


def _compare(answer: Member, gold: Member, field: GradedField) -> Mark:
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


def _compare_merits(mine: tuple[CourtRuling, ...], theirs: tuple[CourtRuling, ...]) -> Mark:
    if set(mine) == set(theirs):
        # Which appeal had which end is more than these words tell.
        return mark("undecided", "several_rulings") if mine[1:] else mark("variant", "wording")
    if set(mine) < set(theirs):
        return mark("partial", "part_of_set")
    if {ruling.result for ruling in mine} == {ruling.result for ruling in theirs}:
        return mark("undecided", "possible_paraphrase")  # "procedente" for "provido"
    return mark("wrong", "extra_members" if set(mine) > set(theirs) else "different")


OUTCOME = FieldType(_is_a_ruling, as_a_whole, _compare)
