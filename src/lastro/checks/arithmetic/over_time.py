"""Formulas over one subject: its change, average or sum over time, and a range's midpoint."""

from collections.abc import Iterator
from itertools import pairwise, permutations

from lastro.checks.arithmetic import formulas
from lastro.checks.arithmetic.formulas import Derivation
from lastro.checks.arithmetic.operands import MOST_SERIES, MOST_SUBJECTS, Operands
from lastro.checks.statements.timing import as_its_base, timing, without_its_base
from lastro.checks.statements.ways import ways
from lastro.reading.ledger import ledger
from lastro.reading.series import end_of, steps_back
from lastro.reading.statements import Statement


def from_its_own(operands: Operands) -> Iterator[Derivation]:
    """Derivations from the claim's own figures: the 50% of "rose 50% to $24, from $16"."""
    claimed = operands.claimed
    if "midpoint" in operands.cues:
        ranges = {
            own.ends for own in ledger(claimed.document)[claimed.sentence].near(claimed) if own.ends
        }
        yield from (Derivation(formulas.average(2), ends) for ends in ranges)
    for base in claimed.with_role("base") if claimed.role == "change" else ():
        now = base.current()
        if (
            now
            and now.role != "change"
            and now.fact.unit == base.fact.unit
            and not (now.ends or base.ends)
        ):
            is_alone = (
                len(claimed.group) == 3
                and not base.fact.bound
                and not (claimed["base_shift"] and base.has(("part", "month")))
            )
            yield from (
                Derivation(f, (now, base), is_alone) for f in (formulas.CHANGE, formulas.GROWTH)
            )


def _named_times(
    operands: Operands, times: list[Statement]
) -> tuple[list[Statement], list[Statement]]:
    """Those of the claim's period, and those of the period that it compares with."""
    claimed, base = operands.claimed, as_its_base(operands.claimed)
    nows, bases = (
        [own for own in times if timing(side, own).agreement == "same"] for side in (claimed, base)
    )
    return nows, bases


def over_time(operands: Operands) -> Iterator[Derivation]:
    """Changes, growth rates, averages and sums of one subject at several times."""
    claimed, cues = operands.claimed, operands.cues
    for times in operands.series:
        own_cues = operands.cues_beyond(times[0])
        is_named = (
            len(operands.series) <= MOST_SERIES
            and operands.explains(times[:1])
            and own_cues.isdisjoint(("ratio", "worked_out"))
        )
        nows, bases = _named_times(operands, times)
        named = [own for own in times if own in nows or own in bases]
        for now, base in (
            pairs_in_time(operands, times) if operands.moves or "compound" in cues else ()
        ):
            years, before = (
                ((end_of(now) or 0) - (end_of(base) or 0)) // 12,
                times[times.index(base) + 1 :],
            )
            if "compound" in cues and years:
                yield Derivation(formulas.compound_growth(years), (now, base), is_named)
            elif "average" in own_cues and before:
                yield Derivation(formulas.CHANGE_OF_AVERAGES, (now, base, before[0]), is_named)
            is_plain = is_named and own_cues.isdisjoint(("average", "compound")) and len(named) <= 2
            yield from (
                Derivation(f, (now, base), is_plain) for f in (formulas.CHANGE, formulas.GROWTH)
            )
        spanned = times[times.index(named[0]) : times.index(named[-1]) + 1] if named else times
        if len(named) == 1 and "average" in own_cues:
            spanned = times[times.index(named[0]) :][:2]
        for parts in dict.fromkeys(map(tuple, (named, spanned))) if not operands.moves else ():
            if len(parts) > 1 and "average" in own_cues:
                yield Derivation(formulas.average(len(parts)), parts, is_named)
            elif (
                len(parts) > 1
                and claimed.fact.kind != "percent"
                and (len(named) > 1 or "sum" in own_cues)
            ):
                yield Derivation(
                    formulas.total(len(parts)),
                    parts,
                    is_named and "sum" in cues and len(named) > 1,
                )
        if len(named) == 2 and "ratio" in own_cues:
            yield from (Derivation(formulas.RATIO, pair) for pair in permutations(named))


def from_a_change(operands: Operands) -> Iterator[Derivation]:
    """Derivations from an amount and its change: "up 10% to $440" gives $400 and $40."""
    claimed = operands.claimed
    looks_back = claimed.role == "base" or bool(claimed["shift"])
    since = (claimed["shift"].keys() | claimed["base_shift"].keys()) - {"earlier"}
    amounts = (
        s
        for s in operands.amounts[:MOST_SUBJECTS]
        if s.role in ("level", "end") and operands.is_its_subject(s)
    )
    for now in amounts if looks_back or claimed.role == "change" else ():
        for change in now.with_role("change"):
            step, way = steps_back(as_its_base(change), change), list(ways(change))
            if len(way) != 1 or (since and step and step not in since):
                continue
            rose, pair = way == ["up"], (now, change)
            if looks_back and change.fact.unit == ("pp" if now.fact.unit == "%" else now.fact.unit):
                yield Derivation(formulas.LESS if rose else formulas.total(2), pair)
            elif change.fact.unit == "%" != now.fact.unit and looks_back:
                yield Derivation(formulas.BASE_OF_A_RISE if rose else formulas.BASE_OF_A_FALL, pair)
            elif change.fact.unit == "%" != now.fact.unit and timing(claimed, now).is_possible:
                is_named = now.terms.keys() == claimed.terms.keys()
                yield Derivation(
                    formulas.SIZE_OF_A_RISE if rose else formulas.SIZE_OF_A_FALL,
                    pair,
                    is_named,
                )


def midpoints(operands: Operands) -> Iterator[Derivation]:
    """The midpoint of each range that the claim may mean."""
    if operands.cues.isdisjoint(("midpoint", "average")):
        return
    claimed = operands.claimed
    # "The midpoint is $5" names no subject, and means the range that there is.
    amounts = operands.amounts if operands.names_a_subject else operands.of_any_subject
    fitting = [
        ends
        for ends in dict.fromkeys(own.ends for own in amounts if own.ends)
        if (not operands.names_a_subject or operands.is_its_subject(ends[0]))
        and timing(claimed, ends[0]).is_possible
    ]
    for ends in fitting[:MOST_SERIES]:
        yield Derivation(
            formulas.average(2),
            ends,
            len(fitting) == 1 and "midpoint" in operands.cues and not operands.moves,
        )


def pairs_in_time(
    operands: Operands, times: list[Statement]
) -> Iterator[tuple[Statement, Statement]]:
    """The later and the earlier amount of each change that the claim may mean."""
    claimed = operands.claimed
    nows, bases = _named_times(operands, times)
    named = [own for own in times if own in nows or own in bases]
    if len(named) > 1:
        yield from ((named[0], named[-1]), *(pairwise(named) if len(named) > 2 else ()))
        return
    now = nows[0] if nows else times[0]
    is_dated = len(claimed["year"]) + len(claimed["base_year"]) > 1 and all(map(end_of, times))
    if is_dated or not timing(without_its_base(claimed), now).is_possible:
        return
    wanted = claimed["base_shift"].keys() - {"earlier"}
    earlier = times[times.index(now) + 1 :]
    for base in bases or earlier:
        step = steps_back(base, now)
        is_wanted = (
            step in wanted or step is None
            if wanted
            else base is earlier[0] or step == "last_year"
            if earlier
            else False
        )
        if (
            base is not now
            and (bases or is_wanted)
            and timing(as_its_base(claimed), base).is_possible
        ):
            yield now, base
