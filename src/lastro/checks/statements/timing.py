"""How the periods of two statements stand to each other. One comparison serves prose and tables."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from lastro.checks.statements.mismatches import clash
from lastro.reading.calendar import calendar_of, month_count
from lastro.reading.series import earlier_than, steps_back
from lastro.reading.statements import Statement
from lastro.reading.tokens import BASE_PERIOD, PERIOD, Token

# `differs`: both state a period, and not the same. `lent`: so it is by a heading, the question or
# an earlier clause.
# `ambiguous`: by one convention for fiscal years they differ, and by another they do not.
Agreement = Literal["same", "silent", "ambiguous", "lent", "differs"]
DATING = ("part", "year", "month")
_ANY_PERIOD = PERIOD | BASE_PERIOD
# Lengths that a year to date may have.
_SO_FAR = {"6", "9", "12", "ytd"}


class Timing(NamedTuple):
    """How two statements' periods stand, and the tokens that show it."""

    agreement: Agreement
    said: Token | None = None
    found: Token | None = None
    key: str = "other_period"

    @property
    def is_possible(self) -> bool:
        """Whether they may be of one period."""
        return self.agreement in ("same", "silent", "ambiguous")


def timing(claimed: Statement, other: Statement) -> Timing:
    """How the period that a claim gives stands to that of a statement, by their own slots."""
    if not claimed.has(_ANY_PERIOD):
        return Timing("silent")
    found = [*_clashes(claimed, other), *_relative_clashes(claimed, other)]
    for own in found:
        assert own.said
        if own.agreement == "differs":
            is_lent = own.said.origin in ("heading", "question") and not claimed.is_terse
            is_lent = is_lent or any(
                token and token.origin == "carried" for token in (own.said, own.found)
            )
            return own._replace(agreement="lent") if is_lent else own
    if unsure := next((own for own in found if own.agreement != "same"), None):
        return unsure
    # "Last year's second quarter" is not shown to be the claim's by its quarter alone.
    telling = (
        ("year", "shift") if "last_year" in other["shift"] else (*DATING, "shift", *BASE_PERIOD)
    )
    is_dated = any(own.said and own.said.slot in telling for own in found)
    return Timing("same" if is_dated or (found and not claimed.has(DATING)) else "silent")


def as_its_base(claimed: Statement) -> Statement:
    """The claim, as if it spoke of the period that it compares with."""
    slots = {
        slot: values for slot, values in claimed.slots.items() if slot not in PERIOD | BASE_PERIOD
    }
    slots |= {slot.removeprefix("base_"): claimed[slot] for slot in BASE_PERIOD if claimed[slot]}
    return replace(claimed, slots=slots, role="base")


def without_its_base(claimed: Statement) -> Statement:
    """The claim, less the period that it compares with."""
    return replace(
        claimed, slots={s: values for s, values in claimed.slots.items() if s not in BASE_PERIOD}
    )


def _clashes(claimed: Statement, other: Statement) -> Iterator[Timing]:
    """Slot by slot, with a date turned into its fiscal label where the other side has a label."""
    mine, theirs = month_count(claimed.slots), month_count(other.slots)
    slots = ["length", "part", "base_part", "base_year", "base_shift"]
    if mine and theirs:
        slot = "year" if clash(claimed, other, "year") else "month"
        yield Timing(
            "same" if mine == theirs else "differs", claimed.first(slot), other.first(slot)
        )
    elif theirs and not claimed["month"]:
        for agreement, label in _against_a_date(claimed, theirs, other):
            yield Timing(agreement, label, other.first("year"))
    elif mine and not other["month"]:
        for agreement, label in _against_a_date(other, mine, other):
            yield Timing(agreement, claimed.first("year"), label)
    else:
        slots += "year", "month"
    for slot in slots:
        if slot not in claimed.slots or slot not in other.slots:
            continue
        # A year in a row's label, as in "2029 notes", dates nothing.
        said = [
            t
            for t in claimed[slot].values()
            if t.value not in other.stems or len(claimed[slot]) == 1
        ]
        found = list(other[slot].values())
        if said and found:
            are_apart = all(differ(one, another) for one in said for another in found)
            twin = other[slot.removeprefix("base_") if slot.startswith("base_") else f"base_{slot}"]
            # Either period of a change may have been read as the other.
            is_either = other.role == "change" and any(token.value in twin for token in said)
            yield Timing(
                "same" if not are_apart else "ambiguous" if is_either else "differs",
                said[0],
                found[0],
            )


def _against_a_date(
    labelled: Statement, month: int, source: Statement
) -> Iterator[tuple[Agreement, Token]]:
    calendar = calendar_of(source.document)
    year, quarter = calendar.label(month)
    is_known = calendar.anchor is not None
    said, part = labelled.first("year"), labelled.first("part")
    if part and part.value[0] == "Q":
        is_it = f"Q{quarter}" in labelled["part"]
        yield ("same" if is_it else "differs" if is_known else "ambiguous"), part
    if said:
        years = set(map(int, labelled["year"]))
        is_fiscal = bool(part) or "12" in labelled["length"]
        by_the_date = {
            (month - 1) // 12,
            month // 12 if month % 12 == 0 and "1" in source["month"] else 0,
        }
        usual, possible = ({year}, by_the_date) if is_fiscal and is_known else (by_the_date, {year})
        if calendar.anchor and calendar.anchor.is_named and is_fiscal:
            possible = set()
        elif (month - 1) % 12 < 2:
            possible |= {(month - 1) // 12 - 1}
        elif is_fiscal and not is_known and "12" not in source["length"]:
            possible |= {(month - 1) // 12 + 1}
        yield ("same" if years & usual else "ambiguous" if years & possible else "differs"), said


def differ(said: Token, found: Token) -> bool:
    """Whether two values of one slot cannot be the same period."""
    if said.slot.endswith("length") and "ytd" in (said.value, found.value):
        return not {said.value, found.value} <= _SO_FAR
    if said.slot.endswith("part"):
        return said.value != found.value and said.value[0] == found.value[0]
    return said.value != found.value and "earlier" not in (said.value, found.value)


def _relative_clashes(claimed: Statement, other: Statement) -> Iterator[Timing]:
    """ "A year earlier" against a label, and a label against "a year earlier" or a bare base."""
    shift = next((t for t in claimed["shift"].values() if t.value != "earlier"), None)
    base_shift = next((t for t in claimed["base_shift"].values() if t.value != "earlier"), None)
    if base_shift and not other["base_shift"] and (step := steps_back(as_its_base(other), other)):
        # Without its own year, a base's year is told against the document's, which may be misread.
        unlike: Agreement = (
            "differs"
            if other["year"] or step == "last_quarter" or base_shift.value == "last_quarter"
            else "ambiguous"
        )
        yield Timing(
            "same" if step == base_shift.value else unlike, base_shift, other.tokens(BASE_PERIOD)[0]
        )
    current = earlier_than(other)
    found = next(iter(other.tokens(PERIOD - {"length"})), None)
    if current is None and not other["shift"].keys() - {"earlier"}:
        if shift and other.mention.cell and found:
            yield Timing("lent", shift, found)
        return
    theirs = steps_back(other, current)
    if shift:
        if theirs and theirs != "now":
            yield Timing("same" if theirs == shift.value else "differs", shift, found)
        return
    telling = claimed.tokens(DATING)
    mine = steps_back(claimed, current, other.document) if telling else None
    is_own = any(token.value in other[token.slot] for token in telling)
    if claimed["year"] and other["year"]:
        return  # Both are dated, and were compared as such.
    if is_own and (claimed["year"] or theirs != "last_year" or claimed.role == "base"):
        return
    if mine == "now" and claimed.role != "base" and (current or not claimed["year"]):
        yield Timing(
            "differs", telling[0], found, "period_of_another" if current else "other_period"
        )
    elif mine and theirs and mine != "now" and not other.has(DATING):
        yield Timing("same" if mine == theirs else "ambiguous", telling[0], found)
