"""A rule's terms and rates. It has few, so any other of the same kind is a misstatement."""

from collections.abc import Sequence
from typing import NamedTuple

from lastro.checks.statements.pairing import Candidates
from lastro.documents.document import Document
from lastro.facts.types import Fact, Quantity
from lastro.law.briefs.cues import has_cue
from lastro.law.theses.restatement import Restatement
from lastro.reading.ledger import ledger
from lastro.reading.mentions import Mention
from lastro.results.accounts import Accounts
from lastro.results.types import FindingKind, Span

# A code counts its days as working days in one article, for all the others.
_DAYS = {"day", "business day"}
# With this share of its terms in a cited part, a claim is about that part and no other.
_CLOSE = 0.7


def is_a_term_or_rate(fact: Fact) -> bool:
    """Whether it is a percentage or a length of time, such as a rule lays down."""
    return fact.kind == "percent" or (fact.kind == "number" and fact.unit is not None)


class _Figures(NamedTuple):
    """Of a whole text; of the part that is cited; and of the sentences that the claim follows."""

    every: list[Mention]
    cited: list[Mention]
    followed: list[Mention]


def check_figures(
    claimed: Sequence[Mention],
    source: Document,
    rule: Sequence[Span],
    restatement: Restatement | None,
    accounts: Accounts,
) -> list[Mention]:
    """Report the terms and rates that the rule gives otherwise. Returns the facts that are left.

    Only a restatement is accused: a sentence that applies a rule has figures of its own.
    """
    figures = _figures(source, rule, restatement)
    repeated = {best.evidence for m in claimed if (best := Candidates(m, figures.cited).best)}
    stated = [m for m in claimed if is_a_term_or_rate(m.fact)]
    rest = []
    for mention in claimed:
        is_open = mention in stated and not mention.doubtful
        if is_open and any(_are_the_same_days(mention.fact, other.fact) for other in figures.cited):
            continue
        best = Candidates(mention, figures.cited).best if is_open else None
        # Of several figures, word order cannot tell which goes with which part of an article.
        if best and len(stated) > 1:
            accounts.back("claim_source", mention.span(), [best.evidence.span()])
            continue
        is_open = is_open and not best
        rival = _rival(mention, figures.followed, repeated) if is_open else None
        if not rival or not (restatement or _is_plain(rival, figures.followed)):
            rest.append(mention)
            continue
        kind, key = _finding(mention, rival, figures, restatement)
        accounts.add(kind, "claim_source", mention.span(), rival.span(), key=key)
    return rest


def _figures(source: Document, rule: Sequence[Span], restatement: Restatement | None) -> _Figures:
    every = [m for m in ledger(source).mentions if is_a_term_or_rate(m.fact)]
    cited = [m for m in every if any(s.start <= m.fact.start < s.end for s in rule)]
    if not restatement:
        return _Figures(every, cited, cited)
    words = set(restatement.rule.words)
    followed = [m for m in cited if source.wording.word_at(m.fact.start) in words]
    return _Figures(every, cited, followed)


def _are_the_same_days(one: Fact, other: Fact) -> bool:
    return {one.unit, other.unit} == _DAYS and one.value == other.value


def _rival(said: Mention, laid_down: Sequence[Mention], taken: set[Mention]) -> Mention | None:
    alike = (
        match.evidence
        for match in Candidates(said, laid_down).misstated(taken)
        if match.evidence.fact.kind == said.fact.kind and match.comparison.reason != "bound"
    )
    days = (m for m in laid_down if {m.fact.unit, said.fact.unit} == _DAYS)
    return next(alike, None) or next(days, None)


def _is_plain(rival: Mention, laid_down: Sequence[Mention]) -> bool:
    """Whether it is the rule's one figure of its kind, and no limit within which a case falls."""
    values = {m.fact.value for m in laid_down if m.fact.kind == rival.fact.kind}
    return not rival.fact.bound and len(values) == 1


def _finding(
    said: Mention, rival: Mention, figures: _Figures, restatement: Restatement | None
) -> tuple[FindingKind, str]:
    is_a_limit = rival.fact.bound and not said.fact.bound and _meets(said.fact, rival.fact)
    if not restatement or is_a_limit or has_cue("applies", said.document.text):
        return "unconfirmed", "law.other_figure"
    if Candidates(said, figures.every).best and restatement.share < _CLOSE:
        return "unconfirmed", "law.of_another_part"
    return "wrong_value", "differs"


def _meets(said: Fact, limit: Fact) -> bool:
    """Whether a figure is within a limit. One in another unit may be, so it counts."""
    if not (isinstance(said, Quantity) and isinstance(limit, Quantity)) or said.unit != limit.unit:
        return True
    return (said.amount < limit.amount) == (limit.bound in ("less", "at_most"))
