"""A claim's periods as facts of their own. Those that frame a figure are judged in `binding`."""

from collections.abc import Iterable, Sequence
from itertools import chain

from lastro.documents.document import Document
from lastro.facts.compare import compare, may_agree
from lastro.facts.types import Moment
from lastro.grounding.backing import SAME_PLACE
from lastro.grounding.evidence import FactCheck
from lastro.grounding.mentions import Mention, mentions
from lastro.languages import words_of_all_languages

_COMPARISON_REACH = 8


def check_periods(periods: Sequence[Mention], check: FactCheck) -> list[Mention]:
    """Report the periods that the evidence contradicts. Returns the evidence for dated ones."""
    confirmed = []
    judged = {finding.span for finding in check.findings} if periods else ()
    claimed, cited = _distinct(periods), _distinct(check.cited or ()) if periods else []
    for period in periods:
        if judged and period.span() in judged:
            continue
        settings = _settings(period, check)
        named = cited if check.cited is not None else chain.from_iterable(settings)
        agreeing = [m for m in named if _agrees(period, m)]
        conflicts = (
            [] if agreeing else [_conflict(period, claimed, setting) for setting in settings]
        )
        if agreeing and isinstance(period.fact, Moment) and period.fact.year:
            confirmed.append(agreeing[0])
        if conflicts and all(conflicts) and conflicts[0]:
            check.findings.add(
                "wrong_period", check.relation, period.span(), conflicts[0].span(), key="differs"
            )
            check.absent_from_source = True
        elif not _is_written_out(period, agreeing):
            _note_if_foreign(period, check)
    for date, backings in check.backed.items():
        if date.fact.kind == "date" and not _is_written_out(date, [b.evidence for b in backings]):
            _note_if_foreign(date, check)
    return confirmed


def _distinct(facts: Iterable[Mention]) -> list[Mention]:
    """The first mention of each value that may be a period: a long text names a few, many times."""
    first: dict[tuple[str, str], Mention] = {}
    for mention in facts:
        if mention.fact.unit is None:
            first.setdefault((mention.fact.kind, mention.fact.value), mention)
    return list(first.values())


def _is_written_out(claimed: Mention, agreeing: Sequence[Mention]) -> bool:
    """Whether some agreeing period gives the claimed year too."""
    year = getattr(claimed.fact, "year", None)
    return any(year in (None, getattr(other.fact, "year", year)) for other in agreeing)


def _note_if_foreign(claimed: Mention, check: FactCheck) -> None:
    if _is_foreign(claimed, check.sources):
        check.findings.add("unconfirmed", "claim_source", claimed.span(), key="period_unnamed")


def _settings(period: Mention, check: FactCheck) -> list[Sequence[Mention]]:
    """The facts of each passage that the claim may stand on."""
    if check.cited is not None:
        return [check.cited]
    if check.backed:
        nearest = min(check.backed, key=lambda claimed: abs(claimed.fact.start - period.fact.start))
        places = [pairing.evidence for pairing in check.backed[nearest]]
    else:
        moments = (m for m in check.everywhere if isinstance(m.fact, Moment))
        # With no figure to tie it to a sentence, only close wording shows that one is meant.
        named = any(_agrees(period, m) for m in check.everywhere)
        close = 2 * SAME_PLACE if named else SAME_PLACE
        places = [
            m
            for m in moments
            if period.likeness(m) >= (SAME_PLACE / 2 if _agrees(period, m) else close)
        ]
    sentences = dict.fromkeys((m.document, m.document.sentence_at(m.fact.start)) for m in places)
    return [mentions(document, *sentence) for document, sentence in sentences]


def _agrees(period: Mention, other: Mention) -> bool:
    return may_agree(period.fact, other.fact) and compare(period.fact, other.fact).agrees


def _conflict(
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
        and not any(_agrees(mine, other) for mine in claimed)
    )
    return max(rivals, key=period.likeness, default=None)


def _is_a_base(period: Mention) -> bool:
    before = period.neighbours[0][:_COMPARISON_REACH]
    return not words_of_all_languages("words", "comparisons").isdisjoint(before)


def _is_foreign(period: Mention, sources: Sequence[Document]) -> bool:
    """The source names years, or quarters, and never this one."""
    for part in ("year", "quarter"):
        claimed = getattr(period.fact, part)
        if not claimed:
            continue
        named = {value for source in sources for value in source.once(_calendar)[part]}
        # "Up from last year" names the year before without writing it.
        implied = {year - 1 for year in named} if part == "year" and _is_a_base(period) else set()
        if named and claimed not in named | implied:
            return True
    return False


def _calendar(source: Document) -> dict[str, set[int]]:
    moments = [fact for fact in source.facts if isinstance(fact, Moment)]
    return {
        "year": {moment.year for moment in moments if moment.year is not None},
        "quarter": {moment.quarter for moment in moments if moment.quarter is not None},
    }
