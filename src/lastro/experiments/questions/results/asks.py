"""What there is to ask of a statement in prose, and the answer."""

from lastro.experiments.questions.results.phrases import is_a_measure
from lastro.experiments.questions.results.subjects import Subject
from lastro.experiments.questions.results.terms import is_a_balance
from lastro.experiments.questions.results.types import Ask
from lastro.experiments.questions.results.vocabulary import listed, section
from lastro.reading.statements import Statement
from lastro.reading.tokens import BASE_PERIOD

# Speakers drop the scale of a large sum, so a smaller one must be per share or a price.
_SMALLEST_SUM = 10_000
# The measures whose level is a percentage.
_RATIOS = frozenset(
    {"margin", "occupancy", "retention", "churn", "market_share", "tax_rate"}
    | {"return_on_equity", "return_on_assets", "return_on_capital"}
)
DIRECTIONS: tuple[Ask, ...] = ("up", "down", "better")


def ask_of(statement: Statement, subject: Subject) -> Ask | None:
    """Return what to ask of a statement, or None unless its figure suits its measure.

    A margin is no sum, and revenue no percentage.
    """
    unit, head = statement.fact.unit, subject.head
    is_a_ratio, is_a_sum = _is_a_ratio(subject), _is_a_sum(statement, subject)
    ways = {t.value for word in subject.predicate for t in word.tokens if t.slot == "direction"}
    if subject.action:
        return "action" if is_a_sum and not statement.is_a_forecast else None
    if is_of_a_base(statement):
        return None
    if subject.whole:
        is_a_share = unit == "%" and statement.role in ("level", "end")
        return "share" if is_a_share and not statement.is_a_forecast else None
    # In "22% sales growth", the noun after the name makes it a change.
    if statement.role == "change" or (
        ways and subject.is_in_passing and statement.role == "unclear"
    ):
        suits = unit == "pp" if is_a_ratio else unit == "%" or is_a_sum
        told = ways if ways == statement["direction"].keys() and suits else ()
        return next((ask for ask in DIRECTIONS if ask in told and len(ways) == 1), None)
    if not _is_a_level(statement, bool(ways)):
        return None
    if not (
        unit in ("%", "x") if is_a_ratio else is_a_sum or (unit == "%" and not is_a_measure(head))
    ):
        return None
    return "balance" if is_a_balance(head.tokens) or head.is_listed("balances") else "level"


def _is_a_level(statement: Statement, moves: bool) -> bool:
    earlier = statement.group[: statement.group.index(statement)]
    if statement.role == "level":
        is_of_the_base = any(other.role == "base" for other in earlier)
        return not is_of_the_base and (not moves or len(statement.group) > 1)
    # In "we raised our guidance, now at $5", it is the guidance that moves.
    is_revised = statement.role == "unclear" and statement.is_a_forecast and not moves
    return statement.role == "end" or is_revised


def _is_a_ratio(subject: Subject) -> bool:
    head = subject.head
    metrics = {token.value for token in head.tokens if token.slot == "metric"}
    is_listed = not listed(head.language, "ratios").isdisjoint(head.folded.split())
    return is_listed or (bool(metrics) and metrics <= _RATIOS)


def _is_a_sum(statement: Statement, subject: Subject) -> bool:
    fact = statement.fact
    if statement["share"] or any(w.has("share") or w.is_listed("prices") for w in subject.name):
        return fact.kind == "money" and fact.amount < _SMALLEST_SUM
    is_a_count = subject.head.has("counted") or fact.counts
    return (fact.kind == "money" or not (fact.unit or is_a_count)) and fact.amount >= _SMALLEST_SUM


def gold_of(statement: Statement) -> str | None:
    """Return the figure or range as a gold. None for a bound, a figure in words, or a rate.

    A fall or a loss has no sign, since the question says that it is one.
    """
    facts = [end.fact for end in statement.ends] or [statement.fact]
    if any(f.bound not in (None, "about") or f.per or f.damaged or f.amount <= 0 for f in facts):
        return None
    is_in_order = len(facts) == 1 or facts[0].amount < facts[1].amount
    if not is_in_order or not any(map(str.isdigit, facts[-1].text)):
        return None
    ends = [" ".join(fact.text.split()).replace(" .", ".") for fact in facts]
    asking = section(statement.document.scan.language, "asking")
    return ends[0] if len(ends) == 1 else str(asking["range"].format(*ends))


def is_of_a_base(statement: Statement) -> bool:
    """Whether a figure is of the period that another is compared with.

    The 9% of "up 3% over the first quarter of 2030, which grew 9%" is that quarter's.
    """
    earlier = statement.group[: statement.group.index(statement)]
    is_a_remark = bool(statement.leading) and statement.leading[-1].link == "aside"
    return is_a_remark and any(other.has(BASE_PERIOD) for other in earlier)
