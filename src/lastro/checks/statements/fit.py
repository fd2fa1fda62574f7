"""How well a statement of the evidence is named by the words of a claimed one."""

from math import exp
from typing import NamedTuple

from lastro.reading.statements import HEADER, Statement
from lastro.text.terms import stem

# A shared meaning and a shared word make 1 between them, so "sales" fits "revenue", but less well.
_MEANING, _WORD = 0.7, 0.3
# What a word of the evidence costs if the claim lacks it. A label has fewer idle words than prose.
_COST_IN_A_LABEL, _COST_IN_PROSE = 0.6, 0.25
# A long label does not cost much more than this, or a short one would always fit better.
_MOST_COST = 1.5
# To leave these out changes no subject: "sales" are net, and "earnings" as reported.
GO_WITHOUT_SAYING = frozenset({"net", "reported", "diluted"})
_IDLE = GO_WITHOUT_SAYING | {stem(word) for word in ("total", "consolidated", "liquido")}
_IDLE_COST = 0.2


class Fit(NamedTuple):
    """`support` counts the words that the two share, and `surplus` those that the claim lacks."""

    support: float
    surplus: float
    # The share of the evidence's own words that the claim has, letter for letter.
    coverage: float

    @property
    def score(self) -> float:
        """About 1 for each word of a subject that both name."""
        return self.support - self.surplus

    @property
    def is_whole(self) -> bool:
        """Whether the claim has every word of the evidence's label."""
        return self.coverage == 1 and self.support > 0


def fit(claimed: Statement, evidence: Statement) -> Fit:
    """The fit of the evidence's subject to the claim's. Periods and values play no part."""
    mine, theirs, stems = claimed.strengths, evidence.strengths, claimed.stems
    support = _MEANING * sum(own * mine[term] for term, own in theirs.items() if term in mine)
    support += _WORD * sum(
        own * stems[word] for word, own in evidence.stems.items() if word in stems
    )
    lacking = _MEANING * sum(_cost(term) for term in evidence.terms if term not in mine)
    lacking += _WORD * sum(
        _cost(word) for word, own in evidence.stems.items() if own >= HEADER and word not in stems
    )
    lacking *= _COST_IN_A_LABEL if evidence.mention.cell else _COST_IN_PROSE
    label = evidence.label - _IDLE
    coverage = sum(word in stems for word in label) / len(label) if label else 1
    return Fit(support, _MOST_COST * (1 - exp(-lacking / _MOST_COST)), coverage)


def _cost(word: str) -> float:
    return _IDLE_COST if word in _IDLE else 1
