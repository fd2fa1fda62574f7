"""Formulas over several subjects at one time: gaps, shares, margins, ratios and sums."""

from collections.abc import Iterator
from itertools import combinations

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
    alike = all(
        ("loss" in s["sign"], bool(s["share"])) == ("loss" in one["sign"], bool(one["share"]))
        for s in (other,)
    )
    is_a_row = bool(one.mention.cell and other.mention.cell)
    return _are_of_one_time(one, other) and (
        is_a_row
        or (
            alike
            and one.fact.unit == other.fact.unit
            and not any(clash(one, other, slot) for slot in ("basis", "level"))
        )
    )


def _leaves_out(statement: Statement) -> bool:
    document = statement.document
    start, end = map(document.wording.word_at, document.sentences[statement.sentence])
    asked = words(document.title) if document.place == "claim" else []
    return not exclusions().isdisjoint([*document.wording.words[start:end], *asked])


# A row of costs with one of these words is the cost of what was sold.
_REVENUE = frozenset(map(stem, ("sales", "revenue", "sold", "vendas", "vendidos")))


def of_two(operands: Operands) -> Iterator[Derivation]:
    """A gap, a share, a margin, a ratio or an amount per share."""
    claimed, cues, subjects = operands.claimed, operands.cues, operands.subjects
    is_a_margin = "margin" in claimed["metric"]
    if is_a_margin and not operands.moves:
        yield from _margins(operands)
        return
    for margin in _margins(operands) if is_a_margin else ():
        if margin.formula is formulas.SHARE:
            yield from _change_of_shares(operands, *margin.operands)
    wholes = [w for own in subjects[:MOST_SUBJECTS] for w in _wholes_of(operands, own)]
    pairs = [
        (a, b)
        for a in subjects
        for b in dict.fromkeys((*subjects, *wholes))
        if _are_of_one_time(a, b)
    ]
    for part, whole in pairs:
        is_named = (
            operands.explains((part, whole))
            and _names_each(operands, (part, whole))
            and len(claimed["year"]) < 2
            and "average" not in cues
        )
        are_alike = part.fact.kind == whole.fact.kind or None in (
            part.fact.unit,
            whole.fact.unit,
        )
        if operands.moves:
            if (
                whole in subjects
                and are_alike
                and (_names_each(operands, (part, whole)) or _is_the_other(operands, part, whole))
                and _comes_first(operands, part, whole)
            ):
                yield Derivation(
                    formulas.CHANGE,
                    (part, whole),
                    is_named and "difference" in cues and not operands.series[1:],
                )
                yield Derivation(formulas.GROWTH, (part, whole))
            yield from _change_of_shares(operands, part, whole)
        elif "percent" in (part.fact.kind, whole.fact.kind):
            continue
        elif claimed.fact.kind == "percent":
            yield Derivation(
                formulas.SHARE,
                (part, whole),
                is_named and "share" in cues and abs(part.fact.amount) < abs(whole.fact.amount),
            )
        elif (
            "shares" in whole.terms
            if claimed["share"]
            else claimed.fact.unit in (None, "x")
            and (claimed.fact.unit or cues & {"ratio", "share"})
        ):
            yield Derivation(
                formulas.RATIO,
                (part, whole),
                is_named and "ratio" in cues and _comes_first(operands, part, whole),
            )
    if "free" in claimed["level"] and not operands.moves:
        flows = [
            s
            for s in _with_term(operands, "cash_flow")
            if "operating" in s.loose_terms and "free" not in s.terms
        ]
        spent = [s for s in _with_term(operands, "capex") if s.fact.amount > 0]
        yield from (
            Derivation(formulas.LESS, (a, b))
            for a in flows[:MOST_SERIES]
            for b in spent[:MOST_SERIES]
            if _are_of_one_time(a, b)
        )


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
    if (
        part.mention.cell
        and operands.claimed.fact.kind == "percent"
        and "percent" not in (part.fact.kind, whole.fact.kind)
        and ("margin" in operands.claimed["metric"] or _names_each(operands, (part, whole)))
    ):
        for now, base in (
            pairs_in_time(operands, series_of(part)) if len(series_of(part)) > 1 else ()
        ):
            then = (own for own in series_of(whole) if now is part and _are_of_one_time(base, own))
            is_a_part = abs(part.fact.amount) < abs(whole.fact.amount)
            yield from (
                Derivation(formulas.CHANGE_OF_SHARES, (part, whole, base, own))
                for own in then
                if is_a_part
            )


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
    return sum(map(bool, named)) >= len(chosen) - (
        len(chosen) == 2
        and any(own <= common for own in words)
        and chosen[0].mention.cell is not None
    ) and len(set(named)) == len(chosen)


def _is_the_other(operands: Operands, one: Statement, other: Statement) -> bool:
    """ "Lower in the treated group" compares with the only other that the sentence gives."""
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
    """ "Excluding $5 of aid, EBITDA was $124", from "EBITDA was $129, which included $5 of aid"."""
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
        for part in (
            beside
            if not _leaves_out(whole) and not claimed["metric"].keys().isdisjoint(whole["metric"])
            else ()
        ):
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
