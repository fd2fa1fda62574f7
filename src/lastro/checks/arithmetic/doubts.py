"""A figure that looks computed, though no formula is shown to give it, is in doubt and no fault."""

from itertools import permutations

from lastro.checks.arithmetic import formulas
from lastro.checks.arithmetic.derivation import Deriver
from lastro.checks.arithmetic.formulas import Derivation
from lastro.languages import words_of_all_languages
from lastro.reading.ledger import ledger
from lastro.reading.statements import Statement
from lastro.reading.values import is_unscaled
from lastro.results.accounts import Account
from lastro.text.legal_cues import cue
from lastro.text.terms import words

# Months in a quarter, quarters in a year, and months in a year.
_PERIODS = (3, 4, 12)
_SENTENCES_BACK, _NEIGHBOURS, _FAR_REACH = 2, 8, 2
# A figure with so many digits that count is no sum of two others by chance.
_TELLING_DIGITS = 4


def looks_computed(deriver: Deriver) -> Account | None:
    """If the figure looks computed from what the source has, why it cannot be told."""
    claimed, operands = deriver.claimed, deriver.operands
    if unnamed := from_its_neighbours(deriver) or _in_a_decision(deriver):
        return unnamed
    has_a_table = any(own.mention.cell for own in operands.amounts) or (
        not operands.cues.isdisjoint(("ratio", "worked_out"))
        and any(block.table for source in deriver.sources for block in source.blocks)
    )
    is_a_rate = (
        claimed.fact.kind == "percent"
        or claimed.fact.unit in ("x", "day")
        or (is_unscaled(claimed.fact) and claimed.fact.step < 1 and not claimed.fact.unit)
    )
    cues = operands.cues - {"share", "ratio"} if not is_a_rate else operands.cues
    if not has_a_table and claimed.fact.kind != "percent":
        cues -= {"sum", "worked_out"}
    is_in_reach = any(operands.explains(own.operands) for own in deriver.derivations)
    if (
        _infers(deriver, "conclusions")
        or (is_in_reach and (cues or operands.moves))
        or (operands.moves and operands.has_amounts)
        or (has_a_table and (operands.moves or cues or is_a_rate))
    ):
        return deriver.not_derived()
    return None


def from_its_neighbours(deriver: Deriver, digits: int = 2) -> Account | None:
    """A doubt, if figures near it in the answer give it, with no formula named."""
    claimed = deriver.claimed
    answer = ledger(claimed.document)
    here = answer[claimed.sentence]
    # A writer who says "therefore" may draw on anything said before.
    infers = _infers(deriver, "inferences")
    reach = _FAR_REACH if infers or deriver.operands.cues else 1
    sentences = [here, *answer.before(claimed.sentence, reach**3 * _SENTENCES_BACK)]
    near = [
        own for sentence in sentences for own in sentence.statements.values() if own is not claimed
    ][: reach * _NEIGHBOURS]
    digits -= infers and digits > 2
    simple = formulas.CHANGE, formulas.total(2), formulas.SHARE, formulas.RATIO, formulas.GROWTH
    pairs = (
        (a, b)
        for a, b in permutations(near, 2)
        if a.fact.unit == b.fact.unit
        and abs(a.fact.amount) != abs(claimed.fact.amount) != abs(b.fact.amount)
    )
    found = [
        Derivation(formula, pair)
        for pair in pairs
        for formula in simple
        if formula is not formulas.RATIO or claimed.fact.unit == "x"
    ]
    found += (
        Derivation(formulas.times(count), (own,))
        for own in here.near(claimed)
        if own.fact.per or claimed["length"]
        for count in _PERIODS
    )
    each = permutations(here.near(claimed), 2) if claimed.fact.kind == "money" else ()
    found += (
        Derivation(formulas.EACH, (a, b))
        for a, b in each
        if a.fact.kind == "money" and not b.fact.unit
    )
    ranges = dict.fromkeys(own.ends for own in near if own.ends)
    found[:0] = [Derivation(formulas.average(2), ends) for ends in ranges]
    found[:0] = [
        Derivation(formulas.REST, (own,)) for own in here.near(claimed) if own.fact.unit == "%"
    ]
    found += (
        Derivation(formulas.GROWTH_TO_A_MIDPOINT, (*ends, own))
        for ends in ranges
        for own in near
        if not own.ends and own.fact.unit == ends[0].fact.unit
    )
    may_be_chance = (
        claimed.fact.step * 10 ** (digits - 1) > abs(claimed.fact.amount) or not deriver.sources
    )
    own = next(
        (
            own
            for own in found
            if (
                not may_be_chance
                or (
                    _is_its_own(deriver, own)
                    and digits > 2
                    and claimed.fact.step * 10 <= abs(claimed.fact.amount)
                )
            )
            and deriver.has_its_unit(own)
            and deriver.match(own) == "agrees"
        ),
        None,
    )
    return deriver.account("unconfirmed", "worked_out", own) if own else None


def from_a_change_in_the_source(deriver: Deriver) -> Account | None:
    """A doubt, if it is the change in its subject, though no word of the claim calls it one."""
    pairs = ((times[0], base) for times in deriver.operands.series for base in times[1:2])
    found = (
        Derivation(formulas.CHANGE, pair) for pair in pairs if _says_more_than(deriver, pair[0])
    )
    own = next(
        (own for own in found if deriver.has_its_unit(own) and deriver.match(own) == "agrees"), None
    )
    return deriver.account("unconfirmed", "worked_out", own) if own else None


def _says_more_than(deriver: Deriver, amount: Statement) -> bool:
    return not deriver.claimed.loose_terms <= amount.loose_terms | {"actual", "verb", "in", "of"}


def _is_its_own(deriver: Deriver, derivation: Derivation) -> bool:
    return deriver.operands.moves and all(
        own.sentence == deriver.claimed.sentence for own in derivation.operands
    )


def _infers(deriver: Deriver, key: str) -> bool:
    """Whether a word of a list in `arithmetic.toml` leads up to the figure in its sentence."""
    document, start = deriver.claimed.document, deriver.claimed.fact.start
    before = words(document.text[document.sentence_at(start)[0] : start])
    return not words_of_all_languages("arithmetic", key).isdisjoint(before)


def _in_a_decision(deriver: Deriver) -> Account | None:
    """A decision's sums have no labels to go by, so two that add up only spare the claim."""
    fact, text = deriver.claimed.fact, deriver.claimed.document.folded.text
    is_telling = len(fact.amount.normalize().as_tuple().digits) >= _TELLING_DIGITS
    for source in (own for own in deriver.sources if own.outline and fact.kind != "number"):
        read = ledger(source)
        alike = list(
            filter(None, (read.statement(m) for m in read.mentions if m.fact.unit == fact.unit))
        )
        if fact.kind == "percent":
            found = [
                Derivation(formulas.REST, (own,)) for own in alike if cue("THE_REST").search(text)
            ]
        else:
            pairs = (
                (a, b)
                for at, a in enumerate(alike)
                for b in alike[at + 1 : at + 4]
                if a.fact.amount != b.fact.amount
            )
            ordered = (tuple(sorted(pair, key=lambda own: -own.fact.amount)) for pair in pairs)
            may_be = is_telling or cue("ADDS_UP|THE_REST").search(text)
            found = [
                Derivation(f, pair)
                for pair in ordered
                if may_be
                for f in (formulas.total(2), formulas.LESS)
            ]
        if own := next((own for own in found if own.result() == fact.amount), None):
            return deriver.account("unconfirmed", "worked_out", own)
    return None
