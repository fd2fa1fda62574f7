"""Is the figure of the same period? Its own sentence decides, and failing that the ones before."""

from collections.abc import Iterable

from msgspec.structs import replace

from lastro.grounding.binding.conflicts import Conflict, clash, could_replace, swapped
from lastro.grounding.binding.ledger import ledger
from lastro.reading.figures import Figure
from lastro.reading.tokens import BASE_PERIOD, PERIOD, Token
from lastro.results.types import Span

_CALENDAR = ("part", "year", "month", "length")
_DATING = frozenset({"part", "year", "month"})
_BASE_DATING = frozenset({"base_part", "base_year", "base_month", "base_shift"})
_ANY_PERIOD = PERIOD | BASE_PERIOD
_MOST_RIVALS = 64
# Measures that add up over time.
_FLOWS = frozenset({"revenue", "earnings", "ebitda", "expense", "capex", "cash_flow"})
# How many sentences back a period may have been set.
_REACH = 12
# Lengths that a year to date may have.
_SO_FAR = {"6", "9", "12", "ytd"}


def period_conflict(claimed: Figure, evidence: Figure) -> Conflict | None:
    if not claimed.has(_ANY_PERIOD):
        return _base_for_current(claimed, evidence) or _swapped_period(claimed, evidence)
    return (
        _other_period(claimed, evidence)
        or _base_for_current(claimed, evidence)
        or _period_of_another(claimed, evidence)
        or _quarter_for_year(claimed, evidence)
        or _swapped_period(claimed, evidence)
        or _other_frame(claimed, evidence)
    )


def _wrong(claimed: Figure, evidence: Figure, said: Token, found: Token) -> Conflict:
    return Conflict("wrong_period", "other_period", _span(claimed, said), _span(evidence, found))


def _span(figure: Figure, token: Token) -> Span:
    fact = token.fact
    return figure.document.span(fact.start, fact.end) if fact else figure.span(token)


def _differ(said: Token, found: Token) -> bool:
    if said.slot.endswith("length") and "ytd" in (said.value, found.value):
        return not {said.value, found.value} <= _SO_FAR
    if said.slot.endswith("part"):
        return said.value != found.value and said.value[0] == found.value[0]
    if said.slot.endswith("year") and said.fact and found.fact:
        # A fiscal year need not be the year of its dates.
        dated = [getattr(token.fact, "month", None) is not None for token in (said, found)]
        if dated[0] != dated[1] and abs(int(said.value) - int(found.value)) == 1:
            return not any(
                token.fact and token.fact.value != token.value and not by_date
                for token, by_date in zip((said, found), dated, strict=True)
            )
    return said.value != found.value and "earlier" not in (said.value, found.value)


def _other_period(claimed: Figure, evidence: Figure) -> Conflict | None:
    for slot in (*_CALENDAR, "shift", "base_part", "base_year", "base_shift"):
        if slot in claimed.slots and (pair := clash(claimed, evidence, slot)) and _differ(*pair):
            return _wrong(claimed, evidence, *pair)
    # "A year ago" is not the second quarter, seen from the third.
    for prefix in ("", "base_"):
        said = next((t for t in claimed[f"{prefix}shift"].values() if t.value != "earlier"), None)
        found = next(iter(evidence[f"{prefix}part"].values()), None)
        if said and found and (prefix or evidence.role == "base"):
            steps = steps_back(evidence, prefix, evidence.current())
            if steps and said.value not in steps:
                return _wrong(claimed, evidence, said, found)
    return None


def steps_back(figure: Figure, prefix: str, now: Figure | None = None) -> set[str]:
    """Whether its period, or with "base_" its base's, is `last_year` or `last_quarter`."""
    if stated := figure[f"{prefix}shift"].keys() - {"earlier"}:
        return stated
    now = figure if prefix else now
    then, source = figure[f"{prefix}part"].keys(), figure.document.place == "source"
    main = {
        value for slot, value in ledger(figure.document).main_period if slot == "part" and source
    }
    current = (now["part"].keys() if now else None) or main
    if not then or len(current) != 1 or not now:
        return set()
    return {"last_year" if then == current else "last_quarter"}


def _quarter_for_year(claimed: Figure, evidence: Figure) -> Conflict | None:
    """ "Revenue in 2024" is the year's, though a quarter of 2024 is in 2024 too."""
    said = next(iter(claimed["year"].values()), None)
    found = next(iter(evidence["part"].values()), None)
    if not (said and found and _FLOWS.intersection(claimed["metric"])) or claimed.role == "base":
        return None
    if (
        claimed.has(("part", "month", "length"))
        or "12" in evidence["length"]
        or evidence.role == "base"
    ):
        return None
    conflict = _wrong(claimed, evidence, said, found)
    rival = _figure_of_the_period(claimed, evidence, replace(said, slot="length", value="12"))
    return conflict if rival else conflict._replace(kind="unconfirmed")


def _swapped_period(claimed: Figure, evidence: Figure) -> Conflict | None:
    for said, found in swapped(claimed, evidence, "part", "year"):
        if _differ(said, found):
            return _wrong(claimed, evidence, said, found)._replace(key="differs")
    return None


def _base_for_current(claimed: Figure, evidence: Figure) -> Conflict | None:
    """In "$5, compared with $4 a year ago", the $4 is not this period's."""
    looks_back = evidence["shift"].keys() - {"earlier"}
    if claimed.role == "base" or claimed["shift"] or not (looks_back or evidence.role == "base"):
        return None
    current = evidence.current()
    if current and claimed.terms.keys() & evidence.terms.keys() - current.terms.keys():
        return None  # It is compared with another subject, not with another time.
    own = {token.meaning for token in evidence.tokens(_DATING)}
    now = {token.meaning for token in current.tokens(_DATING)} if current else set()
    slots = {slot for slot, _ in now}
    now |= {main for main in ledger(evidence.document).main_period if main[0] not in slots}
    telling = claimed.tokens(_DATING)
    # The source tells the two apart by a year that the claim leaves out.
    year_left_out = not claimed["year"] and ("last_year" in looks_back or bool(evidence["year"]))
    if any(token.meaning in own for token in telling) and not (year_left_out and current):
        return None
    found = current.span() if current else evidence.span(*evidence["shift"].values())
    if telling and all(token.meaning in now for token in telling):
        key = "period_of_another" if current else "other_period"
        # With no base beside it, "last year" may be the very year that the source reports on.
        if current or year_left_out:
            return Conflict("wrong_period", key, _span(claimed, telling[0]), found)
    if telling or not current:
        return None
    if any(other.fact.amount == current.fact.amount for other in claimed.statement):
        return None
    return Conflict("unconfirmed", "only_a_base", claimed.span(), found)


def _period_of_another(claimed: Figure, evidence: Figure) -> Conflict | None:
    """The sentence gives the claimed period to another figure of the subject, or to the base."""
    mine = {token.meaning: token for token in claimed.tokens(_DATING | _BASE_DATING | {"shift"})}
    lacking = mine.keys() - {token.meaning for token in evidence.tokens(_ANY_PERIOD)}
    lacking -= {("shift", "earlier"), ("base_shift", "earlier")}
    if not lacking or claimed.role == evidence.role == "base":
        return None
    if "last_year" in evidence["shift"] and claimed["year"]:
        lacking = {pair for pair in lacking if pair[0] == "year"}
    for other in evidence.statement[:_MOST_RIVALS]:
        based = {(t.slot.removeprefix("base_"), t.value) for t in other.tokens(_BASE_DATING)}
        undated = evidence.role != "base" and not other["base_shift"] and claimed.role != "base"
        if based and undated and based <= mine.keys() and based & lacking:
            said = _span(claimed, mine[min(based & lacking)])
            return Conflict(
                "wrong_period",
                "period_of_the_base",
                said,
                _span(other, other.tokens(_BASE_DATING)[0]),
            )
    for rival in ledger(evidence.document)[evidence.sentence].near(evidence):
        theirs = {t.meaning for t in rival.tokens(_DATING | _BASE_DATING | {"shift"})}
        alike = rival.terms.keys() == evidence.terms.keys() and rival.fact.unit == claimed.fact.unit
        if not (alike and theirs & lacking and theirs <= mine.keys()):
            continue
        set_apart = evidence.has(_DATING | _BASE_DATING) or rival.role == "base"
        set_apart = set_apart or bool(evidence["shift"])
        if (
            set_apart
            and (rival.role == "change") == (evidence.role == "change")
            and rival.fact.amount != evidence.fact.amount
        ):
            said = _span(claimed, mine[min(theirs & lacking)])
            return Conflict("wrong_period", "period_of_another", said, rival.span())
    return None


def _parts(periods: Iterable[Token]) -> set[str]:
    return {token.value for token in periods if token.slot == "part"}


def _other_frame(claimed: Figure, evidence: Figure) -> Conflict | None:
    """The figure's sentence is silent, so a period set by an earlier one holds."""
    if evidence.role == "base" or evidence["shift"] or claimed.role == "base":
        return None
    unsaid = [
        token
        for token in claimed.tokens(("part", "year", "length"))
        if not evidence[token.slot] and not (token.fact and token.fact.kind == "date")
    ]
    if not unsaid:
        return None
    source = ledger(evidence.document)
    here = {token.meaning for token in source[evidence.sentence].periods}
    earlier = [s for s in source.before(evidence.sentence, _REACH) if s.periods]
    if earlier and (part := _parts(earlier[0].periods)) and part == claimed["part"].keys():
        # The year of "the second half of 2019" does not outlast a return to the claimed quarter.
        earlier = [s for s in earlier if _parts(s.periods) in (set(), part)]
    for said in unsaid:
        frames = [[t for t in s.periods if t.slot == said.slot] for s in earlier]
        frames = [frame for frame in frames if frame]
        if said.meaning in here or not frames or not all(_differ(said, t) for t in frames[0]):
            continue
        found = frames[0][0]
        if rival := _figure_of_the_period(claimed, evidence, said):
            return _wrong(claimed, evidence, said, found)._replace(instead=rival)
        if said.meaning in source.main_period or any(
            t.meaning == said.meaning for f in frames for t in f
        ):
            continue
        forecast = "forecast" in claimed["status"] or "forecast" in evidence["status"]
        if found.meaning in source.main_period and not forecast and said.fact:
            conflict = _wrong(claimed, evidence, said, found)
            # So far from the figure, the period may have changed in words that are not read.
            far = (
                len(earlier) > 1
                and evidence.sentence > _REACH
                and not source[evidence.sentence - 1].periods
            )
            return conflict._replace(kind="unconfirmed", key="period_unclear") if far else conflict
    return None


def _figure_of_the_period(claimed: Figure, evidence: Figure, said: Token) -> Figure | None:
    """Another figure that the source gives for the same subject in the claimed period."""
    source = ledger(evidence.document)
    for rival in source.with_term(next(iter(evidence["metric"]), ""), evidence, _MOST_RIVALS):
        if rival.terms.keys() != evidence.terms.keys() or not could_replace(rival, claimed):
            continue
        periods = rival.tokens(PERIOD)
        if not periods and rival.role != "base":
            periods = next((s.periods for s in source.before(rival.sentence, 1)), [])
        if any(token.meaning == said.meaning for token in periods) and not _other_period(
            claimed, rival
        ):
            return rival
    return None
