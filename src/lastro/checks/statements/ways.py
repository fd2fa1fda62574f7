"""Which way a figure moved, by its words, its sign or the amounts around it."""

from lastro.reading.series import series_of
from lastro.reading.statements import Statement
from lastro.results.types import Span

# Whether more of it is better. Of any other measure, "improved" tells no direction.
_WANTED = {
    **dict.fromkeys(("revenue", "earnings", "ebitda", "margin", "cash_flow", "retention"), True),
    **dict.fromkeys(("expense", "churn", "debt"), False),
}


def ways(figure: Statement) -> dict[str, Span]:
    """The directions in which a figure moved, "up" or "down", each with the span that shows it.

    A level may have gone both ways: up on the year, and down on the quarter.
    """
    if found := stated_ways(figure):
        return found
    if figure.role == "change" and figure.fact.amount < 0:
        return {"down": figure.span()}
    if figure.mention.cell and figure.role == "change":
        return {"up": figure.span()} if figure.fact.amount and not is_negative(figure) else {}
    if figure.mention.cell and figure.fact.kind != "percent":
        return _ways_in_a_row(figure)
    for other in figure.with_role("change", "end") if figure.role != "change" else ():
        found |= stated_ways(other)
    if not found and figure.role in ("level", "end") and not figure["sign"].get("loss"):
        for base in figure.with_role("base"):
            if base.fact.unit == figure.fact.unit and base.fact.amount != figure.fact.amount:
                way = "up" if figure.fact.amount > base.fact.amount else "down"
                found[way] = figure.span_to(base)
    return found


def _ways_in_a_row(figure: Statement) -> dict[str, Span]:
    """Against each earlier cell of its row."""
    series = series_of(figure)
    earlier = series[series.index(figure) + 1 :] if figure in series else []
    if any(own.fact.amount < 0 for own in (figure, *earlier)):
        return {}
    return {"up" if figure.fact.amount > own.fact.amount else "down": own.span() for own in earlier}


def stated_ways(figure: Statement) -> dict[str, Span]:
    """The directions that its own words give, as "up" or "down"."""
    found = {}
    for value, token in figure["direction"].items():
        if value in ("better", "worse"):
            wanted = {_WANTED.get(metric) for metric in figure["metric"]}
            if (
                len(wanted) != 1
                or None in wanted
                or figure.fact.unit == "x"
                or "loss" in figure["sign"]
            ):
                continue
            value = "up" if (value == "better") in wanted else "down"
        if value != "moved":
            found[value] = figure.span(token)
    return found


def is_negative(statement: Statement) -> bool:
    """By its sign, or by its words: "a loss of $5", but not a row of "income (loss)"."""
    if statement.mention.cell:
        return statement.fact.amount < 0 or statement["sign"].keys() == {"loss"}
    return statement.fact.amount < 0 or "loss" in statement["sign"]
