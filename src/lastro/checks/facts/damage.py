"""A figure that a damaged word follows is in doubt, in the claim or in its evidence."""

from lastro.checks.facts.evidence import FactCheck
from lastro.checks.statements.pairing import Pairing
from lastro.facts.compare import agree_at_some_scale
from lastro.facts.types import Quantity
from lastro.reading.mentions import Mention
from lastro.reading.pools import pool_of


def doubt_if_damaged(check: FactCheck, claimed: Mention, best: Pairing | None) -> bool:
    """Returns whether it did. `best` is the sound figure that backs the claimed one best."""
    if claimed.damaged:
        check.accounts.add("unconfirmed", check.relation, claimed.span(), key="damaged_claim")
        return True
    if not isinstance(fact := claimed.fact, Quantity) or claimed.doubtful:
        return False
    alike = [
        own
        for pool in ([check.cited] if check.cited else map(pool_of, check.sources))
        for own in pool.damaged
        if isinstance(own.fact, Quantity) and agree_at_some_scale(fact, own.fact)
    ]
    meant = max(alike, key=claimed.likeness, default=None)
    if meant is None or (best and best.likeness >= claimed.likeness(meant)):
        return False
    check.note("unconfirmed", claimed, meant, "damaged_source")
    return True
