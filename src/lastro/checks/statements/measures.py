"""Two values of one closed list, such as gross and net, are two subjects."""

from itertools import product

from lastro.checks.statements.mismatches import Mismatch, between, clash
from lastro.reading.lexicon import related_metrics
from lastro.reading.statements import Statement
from lastro.reading.tokens import FACETS

# No amount per share is this large.
_BEYOND_A_SHARE = 100_000


def measure_mismatch(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """Two values of one closed list: gross and net, revenue and costs."""
    guessed = claimed.guessed | evidence.guessed
    slots = [slot for slot in claimed.slots if slot in FACETS]
    if claimed.fact.counts or evidence.fact.counts or not claimed.fact.unit:
        slots.append("counted")
    if claimed.fact.unit and not are_akin(claimed, evidence):
        slots.append("metric")
    pairs = [
        pair for slot in slots if slot not in guessed and (pair := clash(claimed, evidence, slot))
    ]
    gross, a_share = claimed["level"].get("gross"), evidence["share"].get("per_share")
    if gross and a_share and "share" not in guessed and "gross" not in evidence.loose_terms:
        pairs.append((gross, a_share))
    for said, found in pairs:
        if evidence.mention.cell and said.value in evidence.loose_terms:
            continue  # "Net cash", under "Operating activities"
        mismatch = between("wrong_subject", "other_subject", claimed, said, evidence, found)
        # A label may name two measures, and mean the one: "Purchases of property and equipment".
        is_open = (
            evidence.mention.cell
            and not claimed.terms.keys().isdisjoint(evidence.terms)
            and said.slot != found.slot
        )
        is_lent = said.origin in ("heading", "question") and not claimed.is_terse
        return mismatch.as_a_doubt("subject_unclear") if is_open or is_lent else mismatch
    per_share = claimed["share"].get("per_share")
    a_total = not evidence["share"] and abs(evidence.fact.amount) >= _BEYOND_A_SHARE
    if (
        per_share
        and a_total
        and "share" not in guessed
        and claimed.fact.kind == "money"
        and not per_share.text
    ):
        return Mismatch("wrong_subject", "not_per_share", claimed.span(per_share), evidence.span())
    return None


def are_akin(claimed: Statement, evidence: Statement) -> bool:
    """Whether speakers use the one's measure for the other's, or its clause names both."""
    pairs = product(claimed["metric"], evidence["metric"])
    named = not evidence.loose_terms.isdisjoint(claimed["metric"])
    # "25% of sales" is a margin, and "fell to a loss" is of whatever fell.
    named |= (
        "margin" in claimed["metric"]
        and evidence.fact.unit == "%"
        and "revenue" in evidence["metric"]
        and evidence.role != "change"
    )
    named |= (
        evidence.role == "end"
        and any(
            t.first == s.first
            for t in evidence["metric"].values()
            for s in evidence["sign"].values()
            if not t.text
        )
        and any(not other.terms.keys().isdisjoint(claimed["metric"]) for other in evidence.group)
    )
    return named or not related_metrics().isdisjoint(pairs)
