"""Did the figure move the same way, and is it the same end of the move?"""

from lastro.grounding.binding.conflicts import Conflict, swapped
from lastro.reading.figures import Figure
from lastro.results.types import Span

# Whether more of it is better. Of any other measure, "improved" tells no direction.
_WANTED = {
    **dict.fromkeys(("revenue", "earnings", "ebitda", "margin", "cash_flow", "retention"), True),
    **dict.fromkeys(("expense", "churn", "debt"), False),
}
_MOVES = frozenset({"up", "down", "better", "worse", "moved"})


def direction_conflict(claimed: Figure, evidence: Figure) -> Conflict | None:
    return (
        _other_sign(claimed, evidence)
        or _other_way(claimed, evidence)
        or _other_end(claimed, evidence)
        or _swapped_word(claimed, evidence)
        or _denied(claimed, evidence)
    )


def ways(figure: Figure) -> dict[str, Span]:
    """ "up" or "down", with the words or the figures that say so. A level may have gone both ways:
    up on the year, and down on the quarter."""
    if found := _stated_ways(figure):
        return found
    if figure.role == "change" and figure.fact.amount < 0:
        return {"down": figure.span()}
    for other in figure.with_role("change", "end") if figure.role != "change" else ():
        found |= _stated_ways(other)
    if not found and figure.role in ("level", "end") and not figure["sign"].get("loss"):
        for base in figure.with_role("base"):
            if base.fact.unit == figure.fact.unit and base.fact.amount != figure.fact.amount:
                way = "up" if figure.fact.amount > base.fact.amount else "down"
                found[way] = figure.span_to(base)
    return found


def _stated_ways(figure: Figure) -> dict[str, Span]:
    found = {}
    for value, token in figure["direction"].items():
        if value in ("better", "worse"):
            wanted = {_WANTED.get(metric) for metric in figure["metric"]}
            if len(wanted) != 1 or None in wanted or "loss" in figure["sign"]:
                continue
            value = "up" if (value == "better") in wanted else "down"
        if value != "moved":
            found[value] = figure.span(token)
    return found


def _other_sign(claimed: Figure, evidence: Figure) -> Conflict | None:
    if (
        not evidence["sign"]
        or claimed.fact.amount * evidence.fact.amount < 0
        or "sign" in claimed.guessed | evidence.guessed
    ):
        return None
    # "Income was a loss of $5" is a loss, and "income (loss) of $5" is taken for one.
    mine, theirs = (
        figure["sign"].get("loss") or figure["sign"].get("profit") for figure in (claimed, evidence)
    )
    if claimed.fact.amount < 0 or "change" in (claimed.role, evidence.role):
        return None
    if theirs and not mine and theirs.value == "loss" and "earnings" in evidence["metric"]:
        mine = claimed["metric"].get("earnings")
    if mine and theirs and (mine.value == "loss") != (theirs.value == "loss"):
        return Conflict("wrong_direction", "other_way", claimed.span(mine), evidence.span(theirs))
    return None


def _other_way(claimed: Figure, evidence: Figure) -> Conflict | None:
    said_ways = claimed["direction"].keys()
    if not said_ways or "base" in (claimed.role, evidence.role):
        return None
    if said_ways <= {"up", "down"} and said_ways <= evidence["direction"].keys():
        return None
    # A smaller loss is a higher profit.
    if ("loss" in claimed["sign"]) != ("loss" in evidence["sign"]):
        return None
    mine, theirs = _stated_ways(claimed), ways(evidence)
    if mine and theirs and mine.keys().isdisjoint(theirs):
        said, found = (next(iter(way.values())) for way in (mine, theirs))
        return Conflict("wrong_direction", "other_way", said, found)
    return None


def _other_end(claimed: Figure, evidence: Figure) -> Conflict | None:
    if claimed.role == evidence.role:
        return None
    spans = claimed.span(), evidence.span()
    roles = claimed.role, evidence.role
    # "$4 in 2020, compared with $5 in 2021" may be told from either end.
    dated = any(t.value in evidence[t.slot] for t in claimed.tokens(("year", "part", "month")))
    dated = dated or (claimed.has(("year", "part", "month")) and "from" not in claimed["mark"])
    if evidence.role == "base" and "still" in claimed["mark"] and claimed.role == "level":
        roles = "end", "base"
    if roles == ("end", "base") or (roles == ("base", "end") and not dated):
        return Conflict("wrong_direction", f"not_the_{roles[0]}", *spans)
    if roles == ("base", "level") and not dated:
        # "$4, compared with $5" for "$5, compared with $4".
        mine = {other.fact.amount for other in claimed.with_role("level", "end")}
        bases = (f for f in evidence.with_role("base") if f.terms.keys() <= evidence.terms.keys())
        if any(base.fact.amount in mine for base in bases):
            return Conflict("wrong_direction", "not_the_base", *spans)
    # "95% of last year's sales" is no growth of 95%.
    of = evidence["mark"].get("of") if evidence.fact.unit == "%" else None
    a_share = of and of.first == evidence.document.wording.word_at(evidence.fact.end)
    an_amount = evidence.role == "level" and bool(a_share or evidence.with_role("change"))
    if claimed.role == "change" and (evidence.role in ("end", "base") or an_amount):
        return Conflict("wrong_subject", "not_a_change", *spans)
    if roles == ("end", "change") or (
        roles == ("level", "change")
        and claimed["metric"]
        and any(end.fact.unit == claimed.fact.unit for end in evidence.with_role("end", "level"))
    ):
        return Conflict("wrong_subject", "a_change", *spans)
    if roles == ("level", "change") and claimed.fact.kind == "money":
        # "Revenue was $4", from "revenue rose by $4". With other words, it may name the change.
        same = not claimed["metric"].keys().isdisjoint(evidence["metric"])
        if same and "actual" in claimed["status"] and not claimed.loose_terms & _MOVES:
            plain = claimed.terms.keys() <= evidence.terms.keys() and not evidence["word"]
            return Conflict("wrong_subject" if plain else "unconfirmed", "a_change", *spans)
    return None


def _denied(claimed: Figure, evidence: Figure) -> Conflict | None:
    """One says "not" of the figure. Other words may say so in the other, so it is only a doubt."""
    mine, theirs = claimed["mark"].get("not"), evidence["mark"].get("not")
    if bool(mine) == bool(theirs) or claimed.fact.bound or evidence.fact.bound:
        return None
    if any(
        token.value == "not"
        for figure in (claimed, evidence)
        if "not" not in figure["mark"]
        for token in figure.near
    ):
        return None
    said = claimed.span(mine) if mine else claimed.span()
    return Conflict(
        "unconfirmed", "denied", said, evidence.span(theirs) if theirs else evidence.span()
    )


def _swapped_word(claimed: Figure, evidence: Figure) -> Conflict | None:
    for said, found in swapped(claimed, evidence, "direction"):
        if {said.value, found.value} == {"up", "down"}:
            return Conflict("wrong_direction", "differs", claimed.span(said), evidence.span(found))
    return None
