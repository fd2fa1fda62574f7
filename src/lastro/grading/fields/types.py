"""The types of field, and which one a gold is."""

from collections.abc import Sequence

from lastro.grading.fields import (
    appellants,
    courts,
    judges,
    quantities,
    references,
    rulings,
    texts,
    votes,
    winners,
)
from lastro.grading.fields.marks import FieldType, GradedField
from lastro.grading.fields.wording import types_named

# In the order in which they are tried on a gold.
TYPES: dict[str, FieldType] = {
    "case": references.CASE,
    "provision": references.PROVISION,
    "date": quantities.DATE,
    "identifier": references.IDENTIFIER,
    "amount": quantities.AMOUNT,
    "boolean": texts.BOOLEAN,
    "panel": courts.PANEL,
    "class": courts.CLASS,
    "court": courts.COURT,
    "state": courts.STATE,
    "outcome": rulings.OUTCOME,
    "vote": votes.VOTE,
    "appellant": appellants.APPELLANT,
    "winner": winners.WINNER,
    "tax": texts.TAX,
    "judge": judges.JUDGE,
    "text": texts.TEXT,
    "label": texts.LABEL,
}
# No value of a field is this long, and reading prose as every type in turn is slow.
_LONGEST_TYPED = 3000


def type_of(golds: Sequence[str], field: GradedField) -> str | None:
    """Return the first type that fits every member. None if the user's choice does not fit."""
    if field.type:
        # A bare number is how many tables hold a case or a tema.
        bare = ["identifier"] if field.type in ("case", "provision") else []
        candidates = [field.type, *bare]
    elif any(len(gold) > _LONGEST_TYPED for gold in golds):
        return "text"
    else:
        named = types_named(field.name)
        candidates = list(TYPES)
        if "amount" in named:  # "valor do processo" is no process number
            candidates.insert(0, "amount")
        if "place" in named:  # the city of São Paulo is not SP
            candidates.remove("state")
    fitting = (name for name in candidates if all(TYPES[name].fits(g, field) for g in golds))
    return next(fitting, None)
