"""What the core's tokens tell of a measure."""

from collections.abc import Iterable

from lastro.reading.tokens import SUBJECT, Token

# These stand at a period's end.
_BALANCES = frozenset(
    {"cash", "liquidity", "debt", "backlog", "inventory", "receivables", "payables", "assets"}
    | {"liabilities", "loans", "deposits", "book_value"}
)


def is_a_balance(tokens: Iterable[Token]) -> bool:
    """Whether they name a balance, and no flow."""
    metrics = {token.value for token in tokens if token.slot == "metric"}
    return bool(metrics) and metrics <= _BALANCES


def telling_terms(tokens: Iterable[Token]) -> frozenset[str]:
    """The terms that tell subjects apart: "GAAP diluted EPS" is EPS, and "net sales" revenue."""
    terms = {token.value for token in tokens if token.slot in SUBJECT or token.slot == "weak"}
    is_net_anyway = "revenue" in terms or {"earnings", "per_share"} <= terms
    return frozenset(terms - {"reported", "diluted"} - ({"net"} if is_net_anyway else set()))
