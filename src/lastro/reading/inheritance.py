"""What a figure takes over from the one before it: "revenue was $5, up 3%, and hardware $2"."""

from collections.abc import Iterable

from msgspec.structs import replace

from lastro.reading.phrases import FigureContext
from lastro.reading.statements import Statement
from lastro.reading.tokens import BASE_PERIOD, FACETS, MEASURES, PERIOD, SUBJECT, Token

MEASURE = MEASURES | FACETS | {"sign"}
_WORDS = ("word", "weak")
# Limits that keep a sentence of hundreds of figures linear.
_MOST_TAKEN = 24
_LARGEST_GROUP = 8


def inherit(figure: Statement, parent: Statement, context: FigureContext) -> None:
    """Fill a figure's role, subject and period from the figure before it."""
    lead, link = context.leading[-1], context.leading[0].link
    restates = _restates(figure, parent, context)
    _take_role(figure, parent, context, restates)
    _take_subject(figure, parent, context, restates)
    tied = link not in ("and", "clause", "aside") or figure.role in ("change", "base")
    tied = tied and not (link == "aside" and lead.has(PERIOD))
    goes_on = restates or (figure.role in ("base", "end") and not link)
    if tied and goes_on and len(parent.group) < _LARGEST_GROUP:
        figure.group = parent.group
        figure.group.append(figure)
    if figure.role != "base":
        # One subject has no two amounts at one time: "$5 in the quarter, $14 in nine months".
        is_a_second = restates and figure.role == parent.role == "level" and link == "comma"
        is_a_second |= (parent.role, figure.role) == ("level", "end")
        is_sure = (restates or link in ("and", "or")) and not is_a_second
        _share_period(figure, parent.current() or parent, is_sure)
        if (parent.role, figure.role) == ("base", "end"):  # "The target for 2033 goes from 5 to 4"
            before = {token for phrase in parent.leading for token in phrase.tokens}
            take_period(figure, (token for token in parent.tokens(PERIOD) if token in before))
        if link != "aside" or restates:
            figure.fill(parent.tokens(("status",)))


def take_period(figure: Statement, tokens: Iterable[Token]) -> None:
    """Give a figure the periods that it lacks: "in the quarter" takes which quarter it is."""
    offered = [token for token in tokens if token.slot in PERIOD]
    if not figure.has(PERIOD):
        figure.add(offered)
    elif not figure.has(("year", "shift", "part", "month")) and figure["length"].keys() == {"3"}:
        figure.fill(token for token in offered if token.slot in ("part", "year"))


def _is_a_share(figure: Statement, context: FigureContext) -> bool:
    """Whether it is the figure before it in other terms: "or 20% of sales"."""
    lead = context.leading[-1]
    return lead.link == "or" and figure.fact.kind == "percent" and not lead.has(MEASURES)


def _restates(figure: Statement, parent: Statement, context: FigureContext) -> bool:
    """Whether it names no subject but its parent's."""
    if figure.role == "base":
        return figure.terms_so_far() <= parent.terms_so_far() | {"per_share"}
    return _is_a_share(figure, context) or not figure.has(MEASURES | {"word"})


def _take_role(
    figure: Statement, parent: Statement, context: FigureContext, restates: bool
) -> None:
    lead, link = context.leading[-1], context.leading[0].link
    bare = not lead.tokens and figure.role == "level"
    if bare and (link == "or" or (link == "and" and restates and parent.role == "base")):
        figure.role = parent.role
    # "Compared with $6 for hardware" compares two subjects, not two times.
    other_subject = figure["word"].keys() - parent["word"].keys() and not figure.has(PERIOD)
    if figure.role == "base" and lead.link == "compare" and other_subject:
        figure.role = "level"
    after = context.trailing[0].tokens[:2]
    is_a_share = figure.fact.kind == "percent" and any(t.meaning == ("mark", "of") for t in after)
    if lead.has_a_verb() or link in ("aside", "compare") or is_a_share:
        return
    if figure.role == "level" and parent.role == "change" and not lead.has(MEASURES | {"mark"}):
        figure.role = "change" if figure.fact.unit == parent.fact.unit else "unclear"
    if figure.role in ("change", "end") and figure.fact.amount >= 0:  # A minus says it itself.
        figure.fill(parent.tokens(("direction",)))


def _take_subject(
    figure: Statement, parent: Statement, context: FigureContext, restates: bool
) -> None:
    lead, link = context.leading[-1], context.leading[0].link
    # With a verb of its own, it may be of something that is named in words which are not read.
    stands_apart = figure.role == "level" and (
        link == "aside" or (link in ("and", "clause") and _has_a_verb(context))
    )
    named_before = any(phrase.has(("word",)) for phrase in context.leading)
    # "Cloud revenue was $5 and hardware was $6", but not "the tax rate was 21% and occupancy 93%".
    parallel = not (named_before and lead.has_a_verb()) or bool(parent["word"])
    if restates or (parallel and not figure.has(MEASURES)):
        left_out = {"sign"} if figure.role == "base" else {"share"} if link == "or" else set()
        if bool(figure.fact.unit) != bool(parent.fact.unit) and not restates:
            left_out |= MEASURE
        taken = parent.tokens(MEASURE - left_out)
        if _is_a_share(figure, context):
            figure.add(token for token in taken if token.slot == "metric")
        sure = restates and not stands_apart
        sure = sure and (link == "or" or figure["share"].keys() <= parent["share"].keys())
        new = {token.slot for token in taken} - figure.slots.keys()
        figure.guessed = set(parent.guessed) if sure else new
        figure.fill(taken)
    words = parent.tokens(_WORDS)[-_MOST_TAKEN:]
    if restates:
        figure.add(words)
        figure.guessed |= {"word"} if stands_apart else set()
        figure.near += parent.near[-_MOST_TAKEN:]
    elif not named_before and not lead.has(MEASURES):
        # "Demands $5 of one tax and $6 of another" shares what stands before the first figure.
        own = {token for phrase in parent.trailing for token in phrase.tokens}
        shared = [token for token in words if token not in own]
        # In "the Basic plan", a listed word is a part of the name.
        starts = {token.first for token in shared}
        figure.add([*shared, *(t for t in parent.tokens(FACETS) if t.last in starts)])
    lent = SUBJECT - {"metric"} if lead.has(("metric",)) else SUBJECT
    figure.near += parent.tokens(lent)[-_MOST_TAKEN:]


def _has_a_verb(context: FigureContext) -> bool:
    phrases = (*context.leading, context.trailing[0])
    return any(phrase.has_a_verb() or phrase.has(("weak",)) for phrase in phrases)


def _share_period(figure: Statement, parent: Statement, is_sure: bool) -> None:
    if parent.role == "base":
        return
    own = figure.tokens(PERIOD)
    take_period(
        figure, (t if is_sure else replace(t, origin="carried") for t in parent.tokens(PERIOD))
    )
    # "Rose 6% to $5 in Q1" dates all of its figures.
    for other in figure.group[:-1]:
        in_other_terms = other.role != figure.role or other.fact.unit != figure.fact.unit
        if other.role != "base" and in_other_terms:
            take_period(other, own)
            if other.role == "change":
                other.fill(figure.tokens(BASE_PERIOD))
