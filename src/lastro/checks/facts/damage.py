"""A figure that a damaged word follows is in doubt, in the claim or in its evidence."""

import re

from lastro._cached import once
from lastro.checks.facts.evidence import FactCheck
from lastro.checks.statements.pairing import Pairing
from lastro.documents.sentence import Sentence
from lastro.facts.compare import agree_at_some_scale
from lastro.facts.types import Quantity
from lastro.reading.fact_index import fact_index
from lastro.reading.mentions import Mention

# "Não" and "didn't", with something else for the "ã" or the apostrophe.
_DAMAGED_NEGATION = re.compile(
    r"\b[Nn](?![ãÃ][Oo]|[aA]\u0303)(?:\?|[^\x00-\x7f\sº°]){1,4}[Oo]\b"
    r"|\b[a-z]{2,6}n(?![’‘´′]t)(?:\?|[^\x00-\x7f\s]){1,4}t\b"
)


@once
def _damaged_negation(sentence: Sentence) -> str | None:
    text = sentence.text
    found = _DAMAGED_NEGATION.search(text) if "?" in text or not text.isascii() else None
    return found[0] if found else None


def doubt_if_damaged(check: FactCheck, claimed: Mention, best: Pairing | None) -> bool:
    """Returns whether it did. `best` is the sound figure that backs the claimed one best."""
    if claimed.damaged:
        check.accounts.add("unconfirmed", check.relation, claimed.span(), key="damaged_claim")
        return True
    for own in (claimed, best.evidence) if best else ():
        if word := _damaged_negation(own.document.sentence_holding(own.fact.start)):
            span = claimed.span()
            check.accounts.add(
                "unconfirmed", check.relation, span, key="damaged_negation", word=word
            )
            return True
    if not isinstance(fact := claimed.fact, Quantity) or claimed.doubtful:
        return False
    alike = [
        own
        for index in ([check.cited] if check.cited else map(fact_index, check.sources))
        for own in index.damaged
        if isinstance(own.fact, Quantity) and agree_at_some_scale(fact, own.fact)
    ]
    meant = max(alike, key=claimed.likeness, default=None)
    if meant is None or (best and best.likeness >= claimed.likeness(meant)):
        return False
    check.note("unconfirmed", claimed, meant, "damaged_source")
    return True
