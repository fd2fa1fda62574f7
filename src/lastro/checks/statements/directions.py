"""Did the figure move the same way, and is it the same end of the move?"""

from lastro.checks.statements.mismatches import Mismatch, swapped
from lastro.checks.statements.ways import is_negative, stated_ways, ways
from lastro.reading.ledger import ledger
from lastro.reading.series import series_of
from lastro.reading.statements import Statement
from lastro.reading.tokens import BASE_PERIOD
from lastro.text.terms import stem

# Measures whose sign is part of what they say.
SIGNED = frozenset({"earnings", "ebitda", "cash_flow"})
_MOVES = frozenset({"up", "down", "better", "worse", "moved"})


def direction_mismatch(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """How the claim's sign, direction or role differs from the evidence's, if it does."""
    if evidence.mention.cell:
        return (
            _other_cell_sign(claimed, evidence)
            or _other_way(claimed, evidence)
            or _other_role_of_a_cell(claimed, evidence)
            or _against_its_own_figures(claimed)
        )
    return (
        (_other_cell_sign if claimed.mention.cell else _other_sign)(claimed, evidence)
        or _other_way(claimed, evidence)
        or _other_end(claimed, evidence)
        or _swapped_word(claimed, evidence)
        or _second_base(claimed, evidence)
    )


def _other_role_of_a_cell(claimed: Statement, evidence: Statement) -> Mismatch | None:
    spans = claimed.span(), evidence.span()
    if claimed.role == "change" and evidence.role == "level" and not evidence.is_a_rate:
        # A cash flow's rows are changes, whatever their labels say.
        is_an_amount = len(series_of(evidence)) > 1 and _MOVES.isdisjoint(evidence.loose_terms)
        return (
            Mismatch("unconfirmed", "not_a_change", *spans)
            if is_an_amount and stem("change") not in evidence.stems
            else None
        )
    if (
        claimed.role in ("level", "end")
        and evidence.role == "change"
        and claimed.fact.kind != "percent"
    ):
        return None if claimed.loose_terms & _MOVES else Mismatch("unconfirmed", "a_change", *spans)
    return None


def _other_sign(claimed: Statement, evidence: Statement) -> Mismatch | None:
    if (
        not evidence["sign"]
        or claimed.fact.amount * evidence.fact.amount < 0
        or "sign" in claimed.guessed | evidence.guessed
    ):
        return None
    # "Income was a loss of $5" is a loss, and "income (loss) of $5" is taken for one.
    mine, theirs = (
        max(figure["sign"].values(), key=lambda token: token.first, default=None)
        for figure in (claimed, evidence)
    )
    if claimed.fact.amount < 0 or "change" in (claimed.role, evidence.role):
        return None
    if theirs and not mine and theirs.value == "loss" and "earnings" in evidence["metric"]:
        mine = claimed["metric"].get("earnings")
    if mine and theirs and (mine.value == "loss") != (theirs.value == "loss"):
        return Mismatch("wrong_direction", "other_way", claimed.span(mine), evidence.span(theirs))
    return None


def _other_way(claimed: Statement, evidence: Statement) -> Mismatch | None:
    said_ways = claimed["direction"].keys()
    if not said_ways or "base" in (claimed.role, evidence.role):
        return None
    if said_ways <= {"up", "down"} and said_ways <= evidence["direction"].keys():
        return None
    # A smaller loss is a higher profit.
    if ("loss" in claimed["sign"]) != ("loss" in evidence["sign"]):
        return None
    mine, theirs = stated_ways(claimed), ways(evidence)
    if mine and theirs and mine.keys().isdisjoint(theirs):
        said, found = (next(iter(way.values())) for way in (mine, theirs))
        key = (
            "other_way_in_a_row"
            if found.row is not None and evidence.role != "change"
            else "other_way"
        )
        mismatch = Mismatch("wrong_direction", key, said, found)
        # "Lowered the cost of standing up the firm to $5" has both, and Lastro took the nearer.
        verbs = (
            t
            for phrase in claimed.leading
            for t in phrase.tokens
            if t.slot == "direction" and claimed.span(t).text.endswith("ed")
        )
        has_both = said.text in ("up", "down") and any(verb.value in theirs for verb in verbs)
        return mismatch.as_a_doubt() if has_both or _compares_subjects(claimed) else mismatch
    return None


def _compares_subjects(claimed: Statement) -> bool:
    """Whether its only direction may tell two subjects apart: "the larger segment"."""
    said, part = claimed["direction"].values(), claimed["mark"].get("part")
    return part is not None and all(token.last == part.first for token in said)


def _other_end(claimed: Statement, evidence: Statement) -> Mismatch | None:
    if claimed.role == evidence.role:
        return None
    spans = claimed.span(), evidence.span()
    roles = claimed.role, evidence.role
    # "$4 in 2020, compared with $5 in 2021" may be told from either end.
    dated = any(t.value in evidence[t.slot] for t in claimed.tokens(("year", "part", "month")))
    dated = dated or (claimed.has(("year", "part", "month")) and "from" not in claimed["mark"])
    if evidence.role == "base" and "still" in claimed["mark"] and claimed.role == "level":
        roles = "end", "base"
    if roles == ("end", "base") or (roles == ("base", "end") and not dated):
        return Mismatch("wrong_direction", f"not_the_{roles[0]}", *spans)
    if roles == ("base", "level") and not dated:
        # "$4, compared with $5" for "$5, compared with $4".
        mine = {other.fact.amount for other in claimed.with_role("level", "end")}
        bases = (f for f in evidence.with_role("base") if f.terms.keys() <= evidence.terms.keys())
        if any(base.fact.amount in mine for base in bases):
            return Mismatch("wrong_direction", "not_the_base", *spans)
    # "95% of last year's sales" is no growth of 95%.
    of = evidence["mark"].get("of") if evidence.fact.unit == "%" else None
    a_share = of and of.first == evidence.document.wording.word_at(evidence.fact.end)
    an_amount = evidence.role == "level" and bool(a_share or evidence.with_role("change"))
    if claimed.role == "change" and (evidence.role in ("end", "base") or an_amount):
        return Mismatch("wrong_subject", "not_a_change", *spans)
    if (
        roles == ("end", "change")
        or (roles == ("base", "change") and claimed.fact.kind == "money")
        or (
            roles == ("level", "change")
            and claimed["metric"]
            and any(
                end.fact.unit == claimed.fact.unit for end in evidence.with_role("end", "level")
            )
        )
    ):
        # A rate of growth may itself move: "the decline narrowed to 13%".
        is_open = claimed.fact.unit == "%" and claimed.terms.keys().isdisjoint(evidence["metric"])
        return Mismatch("unconfirmed" if is_open else "wrong_subject", "a_change", *spans)
    if roles == ("level", "change") and claimed.fact.kind == "money":
        # "Revenue was $4", from "revenue rose by $4". With other words, it may name the change.
        same = not claimed["metric"].keys().isdisjoint(evidence["metric"])
        if same and "actual" in claimed["status"] and not claimed.loose_terms & _MOVES:
            plain = claimed.terms.keys() <= evidence.terms.keys() and not evidence["word"]
            return Mismatch("wrong_subject" if plain else "unconfirmed", "a_change", *spans)
    return None


def _second_base(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """In "up 28% on last year and 20% on 2019", a plain "up" is the 28%."""
    base = next(iter(evidence.tokens(BASE_PERIOD)), None)
    if (
        not base
        or evidence.role != "change"
        or claimed.has(BASE_PERIOD)
        or "last_year" in evidence["base_shift"]
    ):
        return None
    for usual in ledger(evidence.document)[evidence.sentence].near(evidence):
        if (
            usual.role == "change"
            and "last_year" in usual["base_shift"]
            and usual.terms.keys() == evidence.terms.keys()
            and usual.fact.unit == evidence.fact.unit
            and usual.fact.amount != evidence.fact.amount
        ):
            return Mismatch("unconfirmed", "other_base", claimed.span(), evidence.span(base), usual)
    return None


def _other_cell_sign(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """Brackets around a cost or an outflow say nothing, and around a profit or a change they do."""
    mine, theirs = is_negative(claimed), is_negative(evidence)
    if mine == theirs or not evidence.fact.amount:
        return None
    mismatch = Mismatch("wrong_direction", "other_sign", claimed.span(), evidence.span())
    unsigned = evidence if mine else claimed
    if (
        "down" in ways(unsigned)
        or "down" in unsigned.loose_terms
        or (unsigned.mention.is_beside("falling", 16, 3) and len(unsigned["sign"]) < 2)
    ):
        return None
    if mine:
        is_written = claimed.fact.amount < 0 and "expense" not in evidence["metric"]
        return (
            mismatch
            if is_written or (evidence["sign"] and "earnings" in evidence["metric"])
            else None
        )
    is_a_result = not SIGNED.isdisjoint(evidence["metric"]) and not SIGNED.isdisjoint(
        claimed["metric"]
    )
    if evidence.role == "change" or evidence.is_a_rate:
        return mismatch if "up" in ways(claimed) or claimed.mention.cell else None
    profit = claimed["sign"].get("profit")
    if not profit or "loss" in claimed.loose_terms:
        return None
    if is_a_result:
        return mismatch.as_a_doubt() if claimed.is_terse else mismatch
    # "Was positive". In a row of "(gain) loss", brackets may be the gain.
    is_said = profit.origin == "stated" and not claimed["metric"]
    return mismatch if is_said and not evidence.has(("sign", "metric")) else None


def _against_its_own_figures(claimed: Statement) -> Mismatch | None:
    """A fault, if its own two amounts belie its direction: "fell from $4 to $5"."""
    said = stated_ways(claimed)
    if claimed.role != "end" or len(said) != 1 or is_negative(claimed):
        return None
    for base in claimed.with_role("base")[:1]:
        if (
            base.fact.unit == claimed.fact.unit
            and not is_negative(base)
            and base.fact.amount != claimed.fact.amount
            and base.terms.keys() == claimed.terms.keys()
        ) and ("up" if claimed.fact.amount > base.fact.amount else "down") not in said:
            return Mismatch(
                "wrong_direction",
                "against_its_figures",
                next(iter(said.values())),
                claimed.span_to(base),
            )
    return None


def _swapped_word(claimed: Statement, evidence: Statement) -> Mismatch | None:
    for said, found in swapped(claimed, evidence, "direction"):
        if {said.value, found.value} == {"up", "down"}:
            return Mismatch("wrong_direction", "differs", claimed.span(said), evidence.span(found))
    return None
