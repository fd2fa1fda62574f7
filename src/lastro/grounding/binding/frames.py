"""A terse claim may drop what sets its figure apart. That is a doubt, and never a fault."""

from lastro.grounding.binding.conflicts import Conflict
from lastro.grounding.binding.ledger import ledger
from lastro.reading.figures import Figure
from lastro.reading.tokens import BASE_PERIOD


def dropped_frame(claimed: Figure, evidence: Figure) -> Conflict | None:
    return (
        _forecast_as_a_result(claimed, evidence)
        or _second_base(claimed, evidence)
        or _year_as_a_quarter(claimed, evidence)
    )


def _forecast_as_a_result(claimed: Figure, evidence: Figure) -> Conflict | None:
    """ "Q2 EPS $3", of the quarter just reported, where the source only expects it."""
    forecast = evidence["status"].get("forecast")
    if not forecast or len(evidence["status"]) > 1 or claimed["status"] or evidence["part"]:
        return None
    if not any(("part", part) in ledger(evidence.document).main_period for part in claimed["part"]):
        return None
    return Conflict("unconfirmed", "a_forecast", claimed.span(), evidence.span(forecast))


def _second_base(claimed: Figure, evidence: Figure) -> Conflict | None:
    """In "up 28% on last year and 20% on 2019", a plain "up" is the 28%."""
    if evidence.role != "change" or claimed.has(BASE_PERIOD):
        return None
    base = next(iter(evidence.tokens(BASE_PERIOD)), None)
    if not base or "last_year" in evidence["base_shift"]:
        return None
    for usual in ledger(evidence.document)[evidence.sentence].near(evidence):
        if (
            usual.role == "change"
            and "last_year" in usual["base_shift"]
            and usual.terms.keys() == evidence.terms.keys()
            and usual.fact.unit == evidence.fact.unit
            and usual.fact.amount != evidence.fact.amount
        ):
            return Conflict("unconfirmed", "other_base", claimed.span(), evidence.span(base), usual)
    return None


def _year_as_a_quarter(claimed: Figure, evidence: Figure) -> Conflict | None:
    """The sentence just before has turned to the full year."""
    said, source = next(iter(claimed["part"].values()), None), ledger(evidence.document)
    if not said or source[evidence.sentence].periods:
        return None
    periods = next((sentence.periods for sentence in source.before(evidence.sentence, 1)), [])
    lengths = [token for token in periods if token.slot == "length"]
    if not lengths or any(token.value != "12" for token in lengths):
        return None
    return Conflict("unconfirmed", "period_unclear", claimed.span(said), evidence.span(lengths[0]))
