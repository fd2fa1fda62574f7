"""Is the figure of the period that the claim gives it?"""

from collections.abc import Iterator
from dataclasses import replace

from lastro.checks.statements.mismatches import Mismatch, between, swapped
from lastro.checks.statements.rivals import Rivals
from lastro.checks.statements.timing import DATING, differ, timing
from lastro.reading.calendar import calendar_of
from lastro.reading.ledger import ledger
from lastro.reading.series import earlier_than
from lastro.reading.statements import Statement
from lastro.reading.tokens import BASE_PERIOD, PERIOD, Token

# Measures that add up over time.
_FLOWS = frozenset({"revenue", "earnings", "ebitda", "expense", "capex", "cash_flow"})
_DURATIONS = ("day", "week", "month")
# How many sentences back a period may have been set.
_REACH = 12
# A rival whose subject fits this much worse than the evidence's is of another subject.
_SAME_SUBJECT = 0.35
_MOST_GROWTH = 100


def period_mismatch(claimed: Statement, evidence: Statement, rivals: Rivals) -> Mismatch | None:
    """Two stated periods that differ are a fault. A period that is only lent or carried is one if
    the source has another figure for the claim's."""
    if (
        claimed.fact.unit in _DURATIONS
        and len(ledger(claimed.document)[claimed.sentence].statements) > 1
    ):
        return None  # The 90 days of "90-day delinquency" hold at any time.
    own = timing(claimed, evidence)
    if (
        own.is_possible
        and not claimed.has((PERIOD | BASE_PERIOD) - {"length"})
        and (base := _only_a_base(claimed, evidence))
    ):
        return base
    if own.agreement not in ("same", "silent"):
        assert own.said
        mismatch = between("wrong_period", own.key, claimed, own.said, evidence, own.found)
        rival = _of_the_period(claimed, evidence, rivals, own.said) or (
            earlier_than(evidence) if own.key == "period_of_another" else None
        )
        if rival:
            mismatch = mismatch._replace(key="period_of_another", instead=rival)
        if own.agreement == "ambiguous":
            is_beside = (
                rival
                and rival.group is evidence.group
                and not rival.mention.cell
                and claimed.has(("part",))
            )
            if not (rival or _names_only_the_base(claimed, evidence)):
                return None
            return mismatch if is_beside else mismatch.as_a_doubt()
        # An entry of a list or a table has no words in which to leave its heading's period.
        is_an_entry = (
            own.said.text
            and own.said.slot in ("length", "part")
            and _is_an_entry(claimed)
            and not evidence.is_a_forecast
        )
        if own.agreement == "lent" and not (rival or is_an_entry):
            return (
                None
                if evidence.is_a_forecast or own.said.slot == "shift"
                else mismatch.as_a_doubt()
            )
        return mismatch
    for said, found in swapped(claimed, evidence, "part", "year"):
        if differ(said, found):
            return between("wrong_period", "differs", claimed, said, evidence, found)
    return (
        _period_of_the_base(claimed, evidence)
        or _quarter_for_year(claimed, evidence, rivals)
        or (_given_to_another(claimed, evidence, rivals) if own.agreement == "silent" else None)
        or _carried(claimed, evidence, rivals)
    )


def _names_only_the_base(claimed: Statement, evidence: Statement) -> bool:
    """Whether it dates a change by its base alone: "rose 8% in 2030", for "8% over 2030"."""
    years = claimed["year"].keys()
    is_the_base = years and years <= evidence["base_year"].keys() - evidence["year"].keys()
    return bool(is_the_base) and not claimed.has(BASE_PERIOD) and not evidence.mention.cell


def _is_an_entry(claimed: Statement) -> bool:
    block = claimed.document.block_at(claimed.fact.start)
    has_a_verb = any(phrase.has_a_verb() for phrase in claimed.leading) or claimed.is_a_forecast
    return (
        block.kind in ("item", "table")
        and not has_a_verb
        and claimed.role == "level"
        and claimed.fact.kind == "money"
    )


def _alike(evidence: Statement, rivals: Rivals) -> Iterator[Statement]:
    """The rivals of the evidence's subject, those of its own table or sentence first."""
    least = rivals.fit(evidence).score - _SAME_SUBJECT
    alike = (
        rival
        for rival in rivals.of(evidence)
        if rival.terms.keys() == evidence.terms.keys() and rivals.fit(rival).score >= least
    )
    near = (
        ledger(evidence.document)[evidence.sentence].near(evidence)
        if not evidence.mention.cell
        else []
    )
    unnamed = (
        o for o in near if o.terms.keys() == evidence.terms.keys() and rivals.could_replace(o)
    )
    commensurate = (rival for rival in {*alike, *unnamed} if _are_commensurate(rival, evidence))
    return iter(
        sorted(
            commensurate,
            key=lambda rival: (abs(rival.sentence - evidence.sentence), rival.fact.start),
        )
    )


def _are_commensurate(one: Statement, other: Statement) -> bool:
    """Whether they could be one measure at two times, as a total and a share of it cannot."""
    small, large = sorted(abs(own.fact.amount) for own in (one, other))
    is_of_a_size = (
        bool(one.mention.cell) or one.fact.kind == "percent" or large <= _MOST_GROWTH * small
    )
    is_of_a_kind = one.fact.unit == other.fact.unit or bool(one.mention.cell)
    return is_of_a_size and is_of_a_kind and one["share"].keys() == other["share"].keys()


def _of_the_period(
    claimed: Statement, evidence: Statement, rivals: Rivals, said: Token
) -> Statement | None:
    """Another figure that the source gives for the same subject in the claimed period."""
    for rival in _alike(evidence, rivals):
        dated = rival
        if not rival.has(PERIOD) and rival.role != "base" and not rival.mention.cell:
            dated = replace(rival, slots=dict(rival.slots))
            dated.add(next(_periods_above(rival, 1), ()))
        is_silent_on_it = (
            said.slot in DATING
            and not dated.has((said.slot, "month", "shift"))
            and dated.role != "base"
        )
        if timing(claimed, dated).agreement == "same" and not is_silent_on_it:
            return rival
    return None


def _only_a_base(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """A claim with no period is of the latest, and "$5, compared with $4" gives that as $5."""
    current = earlier_than(evidence)
    if not current or claimed.role == "base" or _compares_subjects(claimed, evidence, current):
        return None
    twins = [other for other in claimed.group if abs(other.fact.amount) == abs(current.fact.amount)]
    if twins and twins[0].role == "base" and evidence.mention.cell and not twins[0].has(DATING):
        return Mismatch("wrong_period", "other_period", claimed.span(), evidence.span(), current)
    if twins:
        return None
    key = "an_earlier_column" if evidence.mention.cell else "only_a_base"
    return Mismatch("unconfirmed", key, claimed.span(), current.span(), current)


def _compares_subjects(claimed: Statement, evidence: Statement, current: Statement) -> bool:
    return bool(claimed.terms.keys() & evidence.terms.keys() - current.terms.keys())


def _period_of_the_base(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """In "$5, up 4% from 2019", the $5 is not 2019's."""
    if "base" in (claimed.role, evidence.role) or "change" in (claimed.role, evidence.role):
        return None  # A change is of both its periods.
    said = {t.meaning: t for t in claimed.tokens(DATING) if t.value not in evidence[t.slot]}
    for other in evidence.group if said and not claimed.fact.bound else ():
        based = {
            (t.slot.removeprefix("base_"), t.value): t
            for t in other.tokens(BASE_PERIOD - {"base_length", "base_day"})
        }
        if (
            based
            and all(value in claimed[slot] for slot, value in based)
            and (shared := based.keys() & said.keys())
        ):
            return between(
                "wrong_period",
                "period_of_the_base",
                claimed,
                said[min(shared)],
                other,
                based[min(shared)],
            )
    return None


def _quarter_for_year(claimed: Statement, evidence: Statement, rivals: Rivals) -> Mismatch | None:
    """ "Revenue in 2024" is the year's, though a quarter of 2024 is in 2024 too."""
    said, found = claimed.first("year"), evidence.first("part")
    if not (said and found and _FLOWS.intersection(claimed["metric"])) or said.text:
        return None
    if (
        claimed.has(("part", "month", "length"))
        or "12" in evidence["length"]
        or "base" in (claimed.role, evidence.role)
    ):
        return None
    mismatch = between("wrong_period", "other_period", claimed, said, evidence, found)
    has_the_year = any("12" in rival["length"] for rival in _alike(evidence, rivals))
    return mismatch if has_the_year else mismatch.as_a_doubt()


def _given_to_another(claimed: Statement, evidence: Statement, rivals: Rivals) -> Mismatch | None:
    """The figure's own sentence gives the claimed period to another figure of the subject."""
    if evidence.mention.cell or claimed.role == evidence.role == "base" or len(claimed["year"]) > 1:
        return None
    asked = (
        next(iter(claimed.tokens(("part", "length"))), claimed.first("year"))
        if claimed.is_terse and not claimed.mention.cell
        else None
    )
    if asked and not any(
        t.value == asked.value for t in next(_periods_above(evidence, _REACH), ())
    ):
        rival = _of_the_period(claimed, evidence, rivals, asked)
        if rival and rival.has(PERIOD) and rival.role == evidence.role:
            return between(
                "wrong_period", "period_of_another", claimed, asked, rival, None
            )._replace(instead=rival)
    for rival in ledger(evidence.document)[evidence.sentence].near(evidence):
        is_set_apart = evidence.has(PERIOD | BASE_PERIOD) or rival.role == "base"
        if (
            is_set_apart
            and rival.terms.keys() == evidence.terms.keys()
            and rivals.could_replace(rival)
        ):
            said = next(iter(claimed.tokens((*DATING, "shift", *BASE_PERIOD))), None)
            if said and said.value != "earlier" and timing(claimed, rival).agreement == "same":
                mismatch = between("wrong_period", "period_of_another", claimed, said, rival, None)
                return mismatch._replace(instead=rival)
    return None


def _periods_above(statement: Statement, reach: int) -> Iterator[list[Token]]:
    """The periods of the sentences before it, the nearest first, and then of its headings."""
    source = ledger(statement.document)
    earlier = () if statement.mention.cell else source.before(statement.sentence, reach)
    # The year of a forecast does not date the results that follow it.
    alike = (own for own in earlier if statement.is_a_forecast or not own.is_a_forecast)
    yield from filter(None, (sentence.periods for sentence in alike))
    yield from filter(None, (frame.of(PERIOD) for frame in source.frames(statement)))


def _carried(claimed: Statement, evidence: Statement, rivals: Rivals) -> Mismatch | None:
    """Where the figure's own words are silent, a period that was set before it holds."""
    if "base" in (claimed.role, evidence.role) or evidence["shift"] or evidence["month"]:
        return None
    unsaid = [
        token
        for token in claimed.tokens(("part", "year", "length"))
        if not evidence[token.slot] and not (token.fact and token.fact.kind == "date")
    ]
    if not unsaid:
        return None
    here, calendar = ledger(evidence.document)[evidence.sentence], calendar_of(evidence.document)
    above = list(_periods_above(evidence, _REACH))
    if above and (part := _parts(above[0])) and part == claimed["part"].keys():
        # The year of "the second half of 2019" does not outlast a return to the claimed quarter.
        above = [periods for periods in above if _parts(periods) in (set(), part)]
    for said in unsaid:
        set_before = [
            own for periods in above if (own := [t for t in periods if t.slot == said.slot])
        ]
        if not set_before or any(
            not differ(said, t) for t in (*set_before[0], *here.periods) if t.slot == said.slot
        ):
            continue
        if any(token.value in claimed[said.slot] for token in set_before[0]):
            continue
        found = set_before[0][0]
        mismatch = between("wrong_period", "other_period", claimed, said, evidence, found)
        rival = _of_the_period(claimed, evidence, rivals, said)
        if rival and (said.slot != "year" or rival["year"] or not rival.has(PERIOD)):
            is_sure = not said.text or claimed.is_terse or found.origin == "heading"
            is_sure = is_sure and (
                not said.text or abs(rival.sentence - evidence.sentence) <= _REACH
            )
            return (
                mismatch._replace(instead=rival)
                if is_sure
                else mismatch.as_a_doubt("period_unclear")
            )
        was_named = calendar.is_own(said) or any(
            t.value == said.value for own in set_before for t in own
        )
        if (
            not was_named
            and calendar.is_own(found)
            and said.fact
            and not (claimed.is_a_forecast or evidence.is_a_forecast)
        ):
            # So far from the figure, the period may have changed in words that are not read.
            far = (
                len(above) > 1
                and evidence.sentence > _REACH
                and not ledger(evidence.document)[evidence.sentence - 1].periods
            )
            # A call may name only the year that it compares with.
            is_the_next = (
                said.slot == "year"
                and int(said.value) == int(found.value) + 1
                and not calendar.year
            )
            return (
                mismatch.as_a_doubt("period_unclear")
                if far or said.text or is_the_next
                else mismatch
            )
    return _year_just_before(claimed, evidence)


def _year_just_before(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """A quarter's figure is in doubt if the sentence before it has turned to the full year."""
    said, source = claimed.first("part"), ledger(evidence.document)
    if not said or evidence.mention.cell or source[evidence.sentence].periods:
        return None
    lengths = [
        t for s in source.before(evidence.sentence, 1) for t in s.periods if t.slot == "length"
    ]
    if lengths and all(token.value == "12" for token in lengths):
        return between("unconfirmed", "period_unclear", claimed, said, evidence, lengths[0])
    return None


def _parts(periods: list[Token]) -> set[str]:
    return {token.value for token in periods if token.slot == "part"}
