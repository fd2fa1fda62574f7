"""Is the figure of the same period? Its own sentence decides, and failing that the ones before."""

from lastro.grounding.binding.conflicts import Conflict, clash, could_replace, swapped
from lastro.grounding.binding.figures import Figure
from lastro.grounding.binding.ledger import ledger
from lastro.grounding.binding.tokens import PERIOD, Token
from lastro.grounding.results import Span

_CALENDAR = ("part", "year", "month", "length")
# How many sentences back a period may have been set.
_REACH = 12
# Lengths that a year to date may have.
_SO_FAR = {"6", "9", "12", "ytd"}


def period_conflict(claimed: Figure, evidence: Figure) -> Conflict | None:
    return (
        _other_period(claimed, evidence)
        or _base_for_current(claimed, evidence)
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
        if (pair := clash(claimed, evidence, slot)) and _differ(*pair):
            return _wrong(claimed, evidence, *pair)
    return None


def _swapped_period(claimed: Figure, evidence: Figure) -> Conflict | None:
    for slot in ("part", "year"):
        for said, found in swapped(claimed, evidence, slot):
            if _differ(said, found):
                return _wrong(claimed, evidence, said, found)._replace(key="differs")
    return None


def _base_for_current(claimed: Figure, evidence: Figure) -> Conflict | None:
    """In "$5, compared with $4 a year ago", each figure has not the other's period."""
    if claimed.role == "base":
        for base in evidence.with_role("base") if evidence.role != "base" else ():
            if said := _names_the_period_of(claimed, base, evidence):
                return Conflict(
                    "wrong_period", "period_of_another", _span(claimed, said), base.span()
                )
        return None
    if evidence.role != "base":
        for base in evidence.with_role("base"):
            if said := _names_the_period_of(claimed, base, evidence):
                return Conflict(
                    "wrong_period", "period_of_another", _span(claimed, said), base.span()
                )
        return None
    current = next(iter(evidence.with_role("level", "end", "change")), None)
    if (
        current is None
        or claimed["shift"]
        or claimed.terms.keys() & evidence.terms.keys() - current.terms.keys()
    ):
        return None
    own = {token[:2] for token in evidence.tokens(PERIOD)}
    mine = list(claimed.tokens(_CALENDAR))
    if not evidence["shift"] and any(t[:2] in own for t in mine if t.slot != "length"):
        return None
    now = {t[:2] for t in current.tokens(PERIOD)} or ledger(evidence.document).main_period
    telling = [token for token in mine if token.slot != "length"]
    if telling and all(token[:2] in now for token in telling):
        said = _span(claimed, telling[0])
        return Conflict("wrong_period", "period_of_another", said, current.span())
    if any(other.fact.amount == current.fact.amount for other in claimed.statement):
        return None
    if telling or ("forecast" in claimed["status"] and "forecast" in evidence["status"]):
        return None
    return Conflict("unconfirmed", "only_a_base", claimed.span(), current.span())


def _names_the_period_of(claimed: Figure, base: Figure, current: Figure) -> Token | None:
    """The claim gives all that the source says of the base's period, and the current has it not."""
    theirs = {token[:2] for token in base.tokens(("part", "year", "month", "shift"))}
    mine = {token[:2]: token for token in claimed.tokens(PERIOD)}
    telling = theirs - {token[:2] for token in current.tokens(PERIOD)} - {("shift", "earlier")}
    return mine[min(telling)] if telling and theirs <= mine.keys() else None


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
    here = {token[:2] for token in source[evidence.sentence].periods}
    earlier = [s for s in source.before(evidence.sentence, _REACH) if s.periods]
    for said in unsaid:
        frames = [[t for t in s.periods if t.slot == said.slot] for s in earlier]
        frames = [frame for frame in frames if frame]
        if said[:2] in here or not frames or not all(_differ(said, t) for t in frames[0]):
            continue
        found = frames[0][0]
        if rival := _figure_of_the_period(claimed, evidence, said):
            return _wrong(claimed, evidence, said, found)._replace(instead=rival)
        if said[:2] in source.main_period or any(t[:2] == said[:2] for f in frames for t in f):
            continue
        forecast = "forecast" in claimed["status"] or "forecast" in evidence["status"]
        if found[:2] in source.main_period and not forecast and said.fact:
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
    for rival in source.by_term.get(next(iter(evidence["metric"]), ""), ())[:64]:
        if rival.terms.keys() != evidence.terms.keys() or not could_replace(rival, claimed):
            continue
        periods = list(rival.tokens(PERIOD))
        if not periods and rival.role != "base":
            periods = next((s.periods for s in source.before(rival.sentence, 1)), [])
        if any(token[:2] == said[:2] for token in periods) and not _other_period(claimed, rival):
            return rival
    return None
