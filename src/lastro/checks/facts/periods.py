"""A claim's periods, apart from the figures that they date."""

from collections.abc import Sequence
from itertools import chain

from lastro.checks.facts.evidence import FactCheck
from lastro.checks.statements import dates
from lastro.facts.types import Moment, Quantity
from lastro.reading.ledger import statement_of
from lastro.reading.mentions import Mention
from lastro.reading.series import earlier_than


def check_periods(check: FactCheck, periods: Sequence[Mention]) -> None:
    """A period that the evidence has backs the claim, and another in its place is a fault."""
    if periods:
        _check_each(check, periods)
    for date, places in check.found.items():
        evidence = (own.evidence for own in places)
        if date.fact.kind == "date" and not dates.gives_the_year(date, evidence):
            _doubt_if_foreign(check, date, False)


def _check_each(check: FactCheck, periods: Sequence[Mention]) -> None:
    judged = {own.span for own in check.accounts if own.kind}
    claimed = dates.distinct(periods)
    cited = dates.distinct(check.cited.facts) if check.cited else None
    backing = filter(None, (statement_of(own[0].evidence) for own in check.found.values()))
    looks_back = any(earlier_than(own) or own["shift"] for own in backing)
    for period in periods:
        if period.fact in check.settled or period.span() in judged:
            continue
        settings = [check.cited.facts] if check.cited else _settings(check, period)
        named = chain.from_iterable(settings) if cited is None else cited
        agreeing = [m for m in named if dates.agrees(period, m)]
        others = [] if agreeing else [dates.in_its_place(period, claimed, own) for own in settings]
        if (
            agreeing
            and isinstance(period.fact, Moment)
            and period.fact.year
            and _may_rest_on_a_year(check, period)
        ):
            check.accounts.back(check.relation, period.span(), [agreeing[0].span()])
        if others and all(others) and others[0]:
            check.note("wrong_period", period, others[0], "differs")
        elif not dates.gives_the_year(period, agreeing):
            _doubt_if_foreign(check, period, looks_back)


def _may_rest_on_a_year(check: FactCheck, period: Mention) -> bool:
    """A claim whose figures were set aside, as the question's, is not borne out by its year."""
    return not any(isinstance(m.fact, Quantity) and not m.doubtful for m in check.rivals) or any(
        own.backing for own in check.accounts
    )


def _settings(check: FactCheck, period: Mention) -> list[list[Mention]]:
    """The facts of each sentence that the claim may stand on."""
    if not check.found:
        return [] if check.accounts else dates.sentences_like(period, check.sources)
    nearest = min(check.found, key=lambda claimed: abs(claimed.fact.start - period.fact.start))
    return dates.sentences_of(own.evidence for own in check.found[nearest])


def _doubt_if_foreign(check: FactCheck, period: Mention, looks_back: bool) -> None:
    if dates.is_foreign(period, check.sources, looks_back):
        check.accounts.add("unconfirmed", "claim_source", period.span(), key="period_unnamed")
