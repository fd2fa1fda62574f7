"""Formulas over several subjects at one time: gaps, shares, margins, ratios and sums."""

from collections.abc import Iterator
from itertools import combinations, product

from lastro.checks.arithmetic import formulas
from lastro.checks.arithmetic.formulas import Derivation
from lastro.checks.arithmetic.operands import (
    MOST_PARTS,
    MOST_READ,
    MOST_SERIES,
    MOST_SUBJECTS,
    Operands,
)
from lastro.checks.arithmetic.over_time import pairs_in_time
from lastro.checks.statements.measures import measure_mismatch
from lastro.checks.statements.mismatches import clash
from lastro.checks.statements.timing import timing, without_its_base
from lastro.reading.ledger import ledger
from lastro.reading.lexicon import exclusions
from lastro.reading.series import earlier_than, end_of, series_of
from lastro.reading.statements import Statement
from lastro.reading.tokens import PERIOD
from lastro.text.terms import stem, words


def _are_of_one_time(one: Statement, other: Statement) -> bool:
    if one is other or one.slots is other.slots or one.is_a_forecast != other.is_a_forecast:
        return False
    if one.mention.cell and other.mention.cell:
        return end_of(one) == end_of(other) and not clash(one, other, "length")
    is_earlier = (
        one.role == "base" or bool(one["shift"]),
        other.role == "base" or bool(other["shift"]),
    )
    return is_earlier[0] == is_earlier[1] and not any(clash(one, other, slot) for slot in PERIOD)


def _can_be_added(one: Statement, other: Statement) -> bool:
    """Not a loss and a profit, a total and an amount per share, or two ways to count one thing."""
    if not _are_of_one_time(one, other):
        return False
    return bool(one.mention.cell and other.mention.cell) or (
        ("loss" in one["sign"]) == ("loss" in other["sign"])
        and bool(one["share"]) == bool(other["share"])
        and one.fact.unit == other.fact.unit
        and not any(clash(one, other, slot) for slot in ("basis", "level"))
    )


def _leaves_out(statement: Statement) -> bool:
    document = statement.document
    start, end = map(document.wording.word_at, document.sentences[statement.sentence])
    asked = words(document.title) if document.place == "claim" else []
    return not exclusions().isdisjoint([*document.wording.words[start:end], *asked])


# A row of costs with one of these words is the cost of what was sold.
_REVENUE = frozenset(map(stem, ("sales", "revenue", "sold", "vendas", "vendidos")))


def of_two(operands: Operands) -> Iterator[Derivation]:
    """Derivations of a gap, a share, a margin, a ratio or an amount per share."""
    claimed, subjects = operands.claimed, operands.subjects
    if "margin" in claimed["metric"]:
        if not operands.moves:
            yield from _margins(operands)
            return
        for margin in _margins(operands):
            if margin.formula is formulas.SHARE:
                yield from _change_of_shares(operands, *margin.operands)
    wholes = [w for own in subjects[:MOST_SUBJECTS] for w in _wholes_of(operands, own)]
    for part, whole in product(subjects, dict.fromkeys((*subjects, *wholes))):
        if _are_of_one_time(part, whole):
            yield from (_gaps if operands.moves else _quotients)(operands, part, whole)
    if "free" in claimed["level"] and not operands.moves:
        yield from _free_cash_flows(operands)


def _names_the_pair(operands: Operands, part: Statement, whole: Statement) -> bool:
    return (
        len(operands.claimed["year"]) < 2
        and "average" not in operands.cues
        and operands.explains((part, whole))
        and _names_each(operands, (part, whole))
    )


def _gaps(operands: Operands, part: Statement, whole: Statement) -> Iterator[Derivation]:
    pair = part, whole
    are_alike = part.fact.kind == whole.fact.kind or None in (part.fact.unit, whole.fact.unit)
    if (
        whole in operands.subjects
        and are_alike
        and (_names_each(operands, pair) or _is_the_other(operands, *pair))
        and _comes_first(operands, *pair)
    ):
        is_called = "difference" in operands.cues and len(operands.series) < 2
        yield Derivation(formulas.CHANGE, pair, is_called and _names_the_pair(operands, *pair))
        yield Derivation(formulas.GROWTH, pair)
    yield from _change_of_shares(operands, *pair)


def _quotients(operands: Operands, part: Statement, whole: Statement) -> Iterator[Derivation]:
    claimed, cues, pair = operands.claimed, operands.cues, (part, whole)
    if "percent" in (part.fact.kind, whole.fact.kind):
        return
    if claimed.fact.kind == "percent":
        is_called = "share" in cues and abs(part.fact.amount) < abs(whole.fact.amount)
        yield Derivation(formulas.SHARE, pair, is_called and _names_the_pair(operands, *pair))
        return
    is_a_multiple = claimed.fact.unit == "x" or (
        claimed.fact.unit is None and not cues.isdisjoint(("ratio", "share"))
    )
    is_a_quotient = "shares" in whole.terms if claimed["share"] else is_a_multiple
    if is_a_quotient:
        is_called = "ratio" in cues and _comes_first(operands, *pair)
        yield Derivation(formulas.RATIO, pair, is_called and _names_the_pair(operands, *pair))


def _free_cash_flows(operands: Operands) -> Iterator[Derivation]:
    flows = [
        own
        for own in _with_term(operands, "cash_flow")
        if "operating" in own.loose_terms and "free" not in own.terms
    ]
    spent = [own for own in _with_term(operands, "capex") if own.fact.amount > 0]
    for flow, capex in product(flows[:MOST_SERIES], spent[:MOST_SERIES]):
        if _are_of_one_time(flow, capex):
            yield Derivation(formulas.LESS, (flow, capex))


def _margins(operands: Operands) -> Iterator[Derivation]:
    """A profit over the revenue of its period and segment; or revenue less its cost, for gross."""
    claimed = operands.claimed
    is_of_ebitda = stem("ebitda") in claimed.stems
    is_single = len(claimed["year"]) < 2 and "average" not in operands.cues
    for part in _with_term(operands, "ebitda" if is_of_ebitda else "earnings"):
        is_current = claimed.has(PERIOD) or not earlier_than(part)
        has_its_level = (
            is_of_ebitda or not claimed["level"] or claimed["level"].keys() <= part["level"].keys()
        )
        if is_current and has_its_level and not part["share"] and not clash(claimed, part, "basis"):
            company = ledger(part.document).company
            is_named = (
                is_single
                and bool(claimed["level"])
                and claimed["basis"].keys() == part["basis"].keys()
                and claimed["word"].keys() - company == part["word"].keys() - company
            )
            is_of_its_segment = part["word"].keys() - company <= claimed.loose_terms
            for whole in _wholes_of(operands, part) if is_of_its_segment else ():
                yield Derivation(formulas.SHARE, (part, whole), is_named)
    for cost in _with_term(operands, "expense") if "gross" in claimed["level"] else ():
        if cost.mention.cell and not _REVENUE.isdisjoint(cost.label):
            for whole in _wholes_of(operands, cost):
                yield Derivation(
                    formulas.MARGIN_OVER_COST, (whole, cost), is_single and not claimed["word"]
                )


def _change_of_shares(
    operands: Operands, part: Statement, whole: Statement
) -> Iterator[Derivation]:
    claimed, series = operands.claimed, series_of(part)
    if len(series) < 2 or claimed.fact.kind != "percent":
        return
    if "percent" in (part.fact.kind, whole.fact.kind):
        return
    is_named = "margin" in claimed["metric"] or _names_each(operands, (part, whole))
    if not is_named or abs(part.fact.amount) >= abs(whole.fact.amount):
        return
    for (now, base), then in product(pairs_in_time(operands, series), series_of(whole)):
        if now is part and _are_of_one_time(base, then):
            yield Derivation(formulas.CHANGE_OF_SHARES, (part, whole, base, then))


def _with_term(operands: Operands, term: str) -> list[Statement]:
    found = (
        s
        for source in operands.rivals.sources
        for s in ledger(source).with_term(term, 0, MOST_READ)
    )
    return [
        s
        for s in found
        if term in s.terms
        and operands.is_an_amount(s)
        and s.fact.kind != "percent"
        and timing(without_its_base(operands.claimed), s).is_possible
    ]


def _wholes_of(operands: Operands, part: Statement) -> list[Statement]:
    """What a margin, a share or an amount per share is of, though the claim may not name it."""
    claimed, cell = operands.claimed, part.mention.cell
    if claimed["share"]:
        return [own for own in _with_term(operands, "shares") if _are_of_one_time(part, own)][
            :MOST_SERIES
        ]
    if claimed.fact.kind != "percent":
        return []
    if "margin" in claimed["metric"]:
        revenues = [
            own
            for own in _with_term(operands, "revenue")
            if _are_of_one_time(part, own)
            and own["word"].keys() - ledger(own.document).company <= part.loose_terms
        ]
        return sorted(revenues, key=lambda own: -own.fact.amount)[:1]
    if not cell or ("share" not in operands.cues and not claimed.summed):
        return []
    source = ledger(part.document)
    cells = filter(
        None, map(source.statement, source.between(part.fact.end, cell.table.end)[:MOST_READ])
    )
    return [
        own
        for own in cells
        if own.summed
        and own.mention.cell
        and own.mention.cell.column == cell.column
        and operands.is_an_amount(own)
    ][:2]


def _names_each(operands: Operands, chosen: tuple[Statement, ...]) -> bool:
    """Whether the claim has, for each, a word or a period that sets it apart from the others."""
    claimed = operands.claimed
    words = [{*own.terms, *own["weak"], *(own.stems if own.mention.cell else ())} for own in chosen]
    if len({own.document for own in chosen}) > 1:  # Each passage's title names its figures.
        words = [own.union(s.frame_terms) for own, s in zip(words, chosen, strict=True)]
    common = set.intersection(*words)
    named = [
        frozenset((own - common) & (claimed.loose_terms | claimed.stems.keys())) for own in words
    ]
    # Of two rows, the total may have no word that the part lacks.
    has_a_plain_row = (
        len(chosen) == 2 and bool(chosen[0].mention.cell) and any(own <= common for own in words)
    )
    needed = len(chosen) - 1 if has_a_plain_row else len(chosen)
    return sum(map(bool, named)) >= needed and len(set(named)) == len(chosen)


def _is_the_other(operands: Operands, one: Statement, other: Statement) -> bool:
    """Whether "lower in the treated group" compares with the one other figure of a sentence."""
    named = operands.claimed.terms.keys()
    return (
        len(operands.subjects) == 2
        and (one.document, one.sentence) == (other.document, other.sentence)
        and not named.isdisjoint(one.terms.keys() - other.terms.keys())
        and not named.isdisjoint(one.terms.keys() & other.terms.keys())
    )


def _comes_first(operands: Operands, one: Statement, other: Statement) -> bool:
    order = list(
        dict.fromkeys(
            t.value
            for t in sorted(
                (*operands.claimed.near, *operands.claimed.terms.values()), key=lambda t: t.first
            )
        )
    )

    def place(own: Statement, rest: Statement) -> int:
        names = {*own.terms, *own.frame_terms}.difference(rest.terms, rest.frame_terms)
        return min((order.index(term) for term in names if term in order), default=len(order))

    return place(one, other) <= place(other, one)


def sums(operands: Operands) -> Iterator[Derivation]:
    """Of parts that the claim names one by one, or as the total of their measure."""
    claimed = operands.claimed
    if (
        operands.moves
        or (claimed.fact.kind == "percent" and not claimed.summed)
        or _leaves_out(claimed)
    ):
        return
    parts = [
        s
        for s in operands.subjects
        if s.role != "base"
        and (s.fact.kind == "percent") == (claimed.fact.kind == "percent")
        and (s.mention.cell or not measure_mismatch(claimed, s))
    ][: 2 * MOST_SUBJECTS]
    formula = formulas.average if "average" in operands.cues else formulas.total
    for size in range(2, min(len(parts), MOST_PARTS) + 1):
        for chosen in combinations(parts, size):
            if not all(_can_be_added(*pair) for pair in combinations(chosen, 2)):
                continue
            own_words = any(
                claimed.terms.keys()
                & own.terms.keys() - set.intersection(*(set(s.terms) for s in chosen))
                for own in chosen
            )
            is_all = (
                size == len(parts)
                and claimed.summed
                and not own_words
                and len({frozenset(s["metric"]) for s in chosen}) == 1
            )
            if is_all or _names_each(operands, chosen):
                are_whole = all(
                    operands.rivals.fit(own).is_whole for own in chosen
                ) and operands.explains(chosen)
                yield Derivation(
                    formula(size),
                    chosen,
                    are_whole and size == len(parts) and bool(operands.cues & {"sum", "average"}),
                )


def remainders(operands: Operands) -> Iterator[Derivation]:
    """A figure less a part that the claim leaves out: "excluding $5 of aid, EBITDA was $124"."""
    claimed = operands.claimed
    if claimed.role != "level" or claimed.fact.kind == "percent" or not _leaves_out(claimed):
        return
    named = ledger(claimed.document)[claimed.sentence].terms | claimed.frame_terms.keys()
    for whole in operands.subjects:
        beside = (
            operands.subjects
            if whole.mention.cell
            else ledger(whole.document)[whole.sentence].near(whole)
        )
        if _leaves_out(whole) or claimed["metric"].keys().isdisjoint(whole["metric"]):
            continue
        for part in beside:
            if (
                _are_of_one_time(whole, part)
                and part.fact.unit == whole.fact.unit
                and whole["share"].keys() == part["share"].keys()
                and not named.isdisjoint(part.terms.keys() - whole.terms.keys())
                and operands.is_allowed(part)
            ):
                # A charge had lowered the earnings, so to leave it out raises them.
                is_a_cost = ("expense" in part["metric"]) and "expense" not in whole["metric"]
                yield Derivation(formulas.total(2) if is_a_cost else formulas.LESS, (whole, part))
