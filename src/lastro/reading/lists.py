""" "Cloud and hardware were $5 and $6, respectively": each figure gets its own member of a list."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from lastro.reading.phrases import FigureContext, Phrase
from lastro.reading.statements import Statement
from lastro.reading.tokens import MEASURES, PERIOD, SUBJECT

_LISTED = SUBJECT | PERIOD
# A longer run of figures is a table.
_LONGEST_LIST = 32


def distribute(contexts: Sequence[FigureContext], figures: Sequence[Statement]) -> None:
    """Give each figure of a "respectively" list its own subject or period."""
    start = 0
    for at in range(1, len(contexts) + 1):
        if at == len(contexts) or not _goes_on(contexts[at - 1], contexts[at]):
            if 1 < at - start <= _LONGEST_LIST:
                earlier = figures[max(start - _LONGEST_LIST, 0) : start]
                _distribute(contexts[start:at], figures[start:at], earlier)
            start = at


def _goes_on(before: FigureContext, context: FigureContext) -> bool:
    between = [*before.trailing, *context.leading]
    listed = context.leading[0].link in ("and", "comma", "clause")
    return listed and all(t.slot in ("mark", "share") for p in between for t in p.tokens)


def _distribute(
    contexts: Sequence[FigureContext], figures: Sequence[Statement], earlier: Sequence[Statement]
) -> None:
    count = len(figures)
    after = _members(contexts[-1].trailing, count)[:count]
    before = _members(contexts[0].leading, count)[-count:]
    members = after if len(after) == count else before if len(before) == count else None
    if members:
        are_periods = (
            all(member.has(PERIOD) for member in members)
            and sum(m.has(SUBJECT) for m in members) < count
        )
        given = [
            [t for t in member.tokens if t.slot in PERIOD or not are_periods] for member in members
        ]
    elif len(earlier) >= count:
        given = [figure.tokens(_LISTED) for figure in earlier[-count:]]
    else:
        return
    everything = [token for figure in figures for token in figure.tokens(_LISTED)]
    everything += (token for tokens in given for token in tokens)
    listed = {token for tokens in given for token in tokens}
    # What only one member says holds for all: the "revenue" of "cloud and hardware revenue".
    members_with = Counter(slot for tokens in given for slot in {t.slot for t in tokens})
    shared = [t for t in dict.fromkeys(everything) if t not in listed or members_with[t.slot] < 2]
    # In "Acme's bookings and sales", the name is of both.
    if (
        all(any(token.slot in MEASURES for token in tokens) for tokens in given)
        and members_with["word"] == 1
        and any(t.slot == "word" for t in given[0])
    ):
        listed -= {token for token in given[0] if token.slot == "word"}
    for figure, tokens in zip(figures, given, strict=True):
        own = [token for token in tokens if token.slot in _LISTED]
        figure.slots = {s: values for s, values in figure.slots.items() if s not in _LISTED}
        figure.add(own)
        figure.add(t for t in shared if t.slot == "word" and t not in listed)
        figure.fill(token for token in shared if token.slot in _LISTED and token.slot != "word")
        figure.near = [token for token in figure.near if token not in listed]
        figure.group = [figure]
        figure.guessed = set()


def _members(phrases: Sequence[Phrase], count: int) -> list[Phrase]:
    """The longest run of phrases that name something, joined by commas and "and"."""
    if len(dated := [phrase for phrase in phrases if phrase.has(PERIOD)]) == count:
        return dated
    runs = groupby(phrases, lambda p: p.has(_LISTED) and p.link not in ("aside", "compare"))
    return max((list(run) for named, run in runs if named), key=len, default=[])
