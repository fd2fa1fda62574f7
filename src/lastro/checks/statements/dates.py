"""A claim's periods and dates as facts of their own, apart from any figure that they date."""

from collections.abc import Iterable, Sequence

from lastro.checks.statements.pairing import SAME_PLACE
from lastro.documents.document import Document
from lastro.facts.compare import compare, may_agree
from lastro.facts.types import Moment
from lastro.reading.calendar import calendar_of
from lastro.reading.ledger import ledger
from lastro.reading.mentions import Mention

_COMPARISON_REACH = 8


def agrees(period: Mention, other: Mention) -> bool:
    """Whether the other fact is the same period, or one that says less."""
    return may_agree(period.fact, other.fact) and compare(period.fact, other.fact).agrees


def distinct(facts: Iterable[Mention]) -> list[Mention]:
    """The first mention of each value that may be a period: a long text names a few, many times."""
    first: dict[tuple[str, str], Mention] = {}
    for mention in facts:
        if mention.fact.unit is None:
            first.setdefault((mention.fact.kind, mention.fact.value), mention)
    return list(first.values())


def sentences_like(period: Mention, sources: Sequence[Document]) -> list[list[Mention]]:
    """The facts of each sentence whose wording around a period shows that the claim means it."""
    moments = [
        m for source in sources for m in ledger(source).mentions if isinstance(m.fact, Moment)
    ]
    close = 2 * SAME_PLACE if any(agrees(period, m) for m in moments) else SAME_PLACE
    alike = (
        m for m in moments if period.likeness(m) >= (SAME_PLACE / 2 if agrees(period, m) else close)
    )
    return sentences_of(alike)


def sentences_of(places: Iterable[Mention]) -> list[list[Mention]]:
    """The facts of the sentences in which some mentions stand."""
    sentences = dict.fromkeys((m.document, m.document.sentence_at(m.fact.start)) for m in places)
    return [ledger(document).between(*sentence) for document, sentence in sentences]


def in_its_place(
    period: Mention, claimed: Sequence[Mention], setting: Sequence[Mention]
) -> Mention | None:
    """Another period that stands where the claim has this one."""
    rivals = (
        other
        for other in setting
        if isinstance(other.fact, Moment)
        and _is_a_base(other) == _is_a_base(period)
        and compare(period.fact, other.fact).reason == "value"
        and period.likeness(other) >= SAME_PLACE
        and not any(agrees(mine, other) for mine in claimed)
    )
    return max(rivals, key=period.likeness, default=None)


def gives_the_year(claimed: Mention, agreeing: Iterable[Mention]) -> bool:
    """Whether some agreeing period writes the claimed year too."""
    year = getattr(claimed.fact, "year", None)
    return any(year in (None, getattr(other.fact, "year", year)) for other in agreeing)


def is_foreign(period: Mention, sources: Sequence[Document], looks_back: bool) -> bool:
    """Whether the sources name years, or quarters, and never this one."""
    for part in ("year", "quarter"):
        if claimed := getattr(period.fact, part, None):
            named = {value for source in sources for value in calendar_of(source).named[part]}
            # "Up from last year" names the year before without writing it.
            if looks_back or _is_a_base(period):
                named |= {own - 1 or 4 for own in named}
            if named and claimed not in named:
                return True
    return False


def _is_a_base(period: Mention) -> bool:
    return period.is_beside("comparisons", _COMPARISON_REACH, 0)
