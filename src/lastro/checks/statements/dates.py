"""A claim's periods and dates as facts of their own, apart from any figure that they date."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from lastro.checks.statements.pairing import SAME_PLACE
from lastro.documents.document import Document
from lastro.documents.negation import follows_a_mark, is_and, listed
from lastro.facts.compare import compare, may_agree
from lastro.facts.types import Moment
from lastro.reading.calendar import calendar_of
from lastro.reading.ledger import ledger
from lastro.reading.mentions import Mention
from lastro.text.terms import terms

_COMPARISON_REACH = 8
# The words that say what a date is: so many terms on each side of it, within so many characters.
_TERMS_BEFORE, _TERMS_AFTER, _LABEL_REACH = 4, 3, 600
_MOST_PLACES = 8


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


def in_anothers_place(date: Mention, places: Sequence[Mention]) -> Mention | None:
    """The date that the source tells with the claim's words, if the claimed one has others.

    A decision tells its story in one breath: "ajuizada em …, interposto em … e concluso em …".
    """
    said = _label(date)
    if any(said & _label(place) for place in places):
        return None
    rivals = (other for place in places[:_MOST_PLACES] for other in _dates_beside(place))
    return next((rival for rival in rivals if said & _label(rival)), None)


def _stretch(date: Mention) -> tuple[int, int]:
    start, end = date.document.sentence_at(date.fact.start)
    return max(start, date.fact.start - _LABEL_REACH), min(end, date.fact.end + _LABEL_REACH)


def _dates_beside(date: Mention) -> list[Mention]:
    near = ledger(date.document).between(*_stretch(date))
    return [
        other for other in near if other.fact.kind == "date" and other.fact.value != date.fact.value
    ]


def _label(date: Mention) -> set[str]:
    """The terms back to the date before it, and on to the next mark."""
    document, fact, (start, end) = date.document, date.fact, _stretch(date)
    wording, others = document.wording, [other.fact for other in _dates_beside(date)]
    start = max([start, *(other.end for other in others if other.end <= fact.start)])
    end = min([end, *(other.start for other in others if other.end > fact.start)])
    after = range(wording.word_at(fact.end), wording.word_at(end))
    own = takewhile(lambda at: not (follows_a_mark(document, at) or is_and(document, at)), after)

    def stems(indexes: Iterable[int]) -> list[str]:
        said = (wording.words[index] for index in indexes)
        return terms(
            " ".join(word for word in said if word.isalpha() and word not in listed("fillers"))
        )

    return {
        *stems(range(wording.word_at(start), wording.word_at(fact.start)))[-_TERMS_BEFORE:],
        *stems(own)[:_TERMS_AFTER],
    }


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
