"""Questions on a case's own dates and figures."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from lastro.experiments.questions.decisions.reading import (
    AskedDecision,
    DecisionFact,
    decision_words,
    is_a_full_date,
    spell_date,
)
from lastro.experiments.questions.evidence import gives
from lastro.experiments.questions.types import Candidate, Relevance
from lastro.facts.types import Fact, Moment, Quantity
from lastro.reading.mentions import Mention
from lastro.text.folding import fold

# In characters: how far before a fact its subject is sought; how long a quoted ementa may be
# before its credit comes; and how long a decision's heading is.
_LEAD, _QUOTATION, _HEADING = 130, 4000, 1000


def particulars(decision: AskedDecision) -> Iterator[Candidate]:
    """Yield a question on each of the case's own dates and sums that the decision plainly names.

    Those of another case, in a quoted ementa, are never asked.
    """
    leads = [
        (m, _before(m)) for m in decision.mentions if m.fact.kind in ("date", "money", "percent")
    ]
    for asked in decision_words()["particulars"]:
        lead = re.compile(f"(?:{asked['lead'].replace('{about}', asked['about'])})$")
        near = [
            (mention, bool(lead.search(before)))
            for mention, before in leads
            if mention.fact.kind == asked["kind"] and re.search(asked["about"], before)
            if not asked.get("heading") or mention.fact.start < _HEADING
        ]
        answer = next((m for m, led in near if led and _is_usable(m, asked, decision)), None)
        if answer:
            yield decision.ask(
                asked["question"],
                _gold(answer.fact),
                answer,
                ambiguous=not all(gives(other.fact, answer.fact) for other, _ in near),
                relevance=partial(_relevance, {mention.sentence for mention, _ in near}),
            )


def _before(mention: DecisionFact) -> str:
    start = mention.fact.start
    return " ".join(fold(mention.document.text[max(start - _LEAD, 0) : start]).split()) + " "


def _is_usable(mention: DecisionFact, asked: dict[str, Any], decision: AskedDecision) -> bool:
    fact = mention.fact
    if isinstance(fact, Quantity) and (fact.bound or fact.per or fact.doubtful):
        return False
    if isinstance(fact, Moment) and not is_a_full_date(fact):
        return False
    # A quoted ementa tells the dates and sums of another case.
    return asked.get("own") or not any(
        document is mention.document
        and said.rapporteurs
        and 0 < case.start - fact.start < _QUOTATION
        for case, said, document in decision.credits
    )


def _gold(fact: Fact) -> str:
    if isinstance(fact, Moment):
        return spell_date(fact)
    return " ".join(fact.text.partition("(")[0].split())


def _relevance(known: set[str], held: Sequence[Mention]) -> Relevance:
    """A sum with cents is not repeated by chance. A date or a round figure may be."""
    facts = [mention.fact for mention in held]
    has_cents = any(isinstance(f, Quantity) and f.kind == "money" and f.amount % 1 for f in facts)
    is_known = any(
        DecisionFact(mention.fact, mention.document).sentence in known for mention in held
    )
    return "same" if has_cents or is_known else "unclear"
