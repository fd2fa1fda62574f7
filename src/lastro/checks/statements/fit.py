"""How well a statement of the evidence is named by the words of a claimed one."""

from math import exp

import msgspec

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


class Fit(msgspec.Struct, frozen=True, gc=False):
    """`support` counts the words that the two share, and `surplus` those that the claim lacks."""

    support: float
    surplus: float
    # The share of the evidence's own words that the claim has, letter for letter.
    coverage: float
    # The support less the surplus: about 1 for each word of a subject that both name.
    score: float

    @property
    def is_whole(self) -> bool:
        """Whether the claim has every word of the evidence's label."""
        return self.coverage == 1 and self.support > 0


def fit(claimed: Statement, evidence: Statement) -> Fit:
    """The fit of the evidence's subject to the claim's. Periods and values play no part."""
    terms, stems = claimed.strengths, claimed.stems
    # Plain loops: a claim about a filing is fitted to hundreds of cells.
    shared_terms = shared_words = lacking_terms = lacking_words = 0.0
    for term, strength in evidence.strengths.items():
        if term in terms:
            shared_terms += strength * terms[term]
    for term in evidence.terms:
        if term not in terms:
            lacking_terms += _IDLE_COST if term in _IDLE else 1
    for word, strength in evidence.stems.items():
        if word in stems:
            shared_words += strength * stems[word]
        elif strength >= HEADER:
            lacking_words += _IDLE_COST if word in _IDLE else 1
    support = _MEANING * shared_terms + _WORD * shared_words
    lacking = _MEANING * lacking_terms + _WORD * lacking_words
    lacking *= _COST_IN_A_LABEL if evidence.mention.cell else _COST_IN_PROSE
    surplus = _MOST_COST * (1 - exp(-lacking / _MOST_COST))
    label = evidence.label - _IDLE
    coverage = len(stems.keys() & label) / len(label) if label else 1
    return Fit(support, surplus, coverage, support - surplus)
