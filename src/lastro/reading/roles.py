"""Whether a figure is an amount, a change, or one end of a change."""

from collections.abc import Sequence

from lastro.reading.phrases import FigureContext
from lastro.reading.statements import Role, Statement
from lastro.reading.tokens import BASE_PERIOD, PERIOD, SUBJECT, Token


def marks_before(context: FigureContext) -> set[str]:
    """The meanings of the last word before the figure, if it is a preposition or the like."""
    tokens = context.leading[-1].tokens
    return {t.value for t in tokens[-4:] if t.slot == "mark" and t.first == tokens[-1].first}


def closes_a_range(
    before: FigureContext, context: FigureContext, low: Statement, high: Statement
) -> bool:
    """Whether a figure ends a range, as in "$1.2 to $1.4 billion" but not "rose $4 to $162"."""
    lead = context.leading[-1]
    adjacent = not before.trailing[0].tokens and len(before.trailing) == len(context.leading) == 1
    if (
        not adjacent
        or low.fact.unit != high.fact.unit
        or any(t.slot != "mark" for t in lead.tokens)
    ):
        return False
    if any(token.value == "between" for token in before.leading[-1].tokens):
        return lead.link == "and" or not lead.link
    if lead.link or not lead.tokens:
        # "20-30" and "two or three", but not "$5 million, or $0.32 a share".
        close = abs(high.fact.amount) <= 3 * abs(low.fact.amount) <= 9 * abs(high.fact.amount)
        return not lead.tokens and (not lead.link or (lead.link == "or" and close))
    marks = marks_before(before)
    if "to" not in marks_before(context) or "by" in marks:
        return False
    if low.role == "base" and "from" in marks:
        return False
    alike = high.fact.kind == "percent" or abs(high.fact.amount) <= 2 * abs(low.fact.amount)
    return low.role != "change" or alike


def role_of(
    context: FigureContext, following: FigureContext | None, previous: Statement | None
) -> Role:
    """A figure's role, by the words next to it and the figures on both sides."""
    if context.is_a_change:
        return "change"
    lead = context.leading[-1]
    marks = marks_before(context)
    moves = "direction" in [token.slot for token in lead.tokens]
    ranges = "between" in [token.value for token in lead.tokens]
    if marks == {"by"} and any(phrase.has(("direction",)) for phrase in context.leading):
        return "change"
    if "from" in marks and not ranges:
        # Portuguese "de" is "from" only in "de 5 para 6", and in "caiu de 6 a 5".
        then = marks_before(following) if following and not following.leading[-1].link else set()
        if "of" not in marks or ("to" in then and (moves or "in" in then)):
            return "base"
    if "to" in marks:
        goes_on_from = previous and previous.role in ("base", "change") and not lead.has(SUBJECT)
        if moves or goes_on_from:
            return "end"
    # "Down from an adjusted loss of $5".
    opening = (token for token in lead.tokens[:3] if token.slot != "direction")
    from_a_noun = marks == {"of"} and next(opening, context.figure).meaning == ("mark", "from")
    if lead.link == "compare" or (previous and from_a_noun and not ranges):
        return "base"
    assert context.figure.fact
    # "Came in at 44 basis points" is a rate, and other points are changes.
    is_a_rate = (
        not moves
        and any(t.meaning in (("status", "actual"), ("mark", "verb")) for t in lead.tokens[-3:])
        and not context.trailing[0].has(("direction",))
        and "of" not in marks
    )
    if (context.figure.fact.unit == "pp" and not is_a_rate) or _is_named_a_change(
        lead.tokens, marks, context
    ):
        return "change"
    after = context.trailing[0].tokens[:3]
    return "unclear" if moves or any(t.slot == "direction" for t in after) else "level"


def _is_named_a_change(before: Sequence[Token], marks: set[str], context: FigureContext) -> bool:
    """Whether its words call it one: "rose 5%", "a rise of 5%", "growth was 5%", "a 5% rise"."""
    after = context.trailing[0].tokens
    if after and after[0].slot == "direction" and after[0].first == context.figure.last:
        return True
    if "by" in marks and "in" not in marks:
        return any(token.slot == "direction" for token in before)
    for token in reversed(before):
        if token.slot == "direction":
            return True
        skipped = token.slot in ("mark", "status") and token.value != "between"
        if not (skipped or token.slot in PERIOD or token.slot in BASE_PERIOD):
            return False
    return False
