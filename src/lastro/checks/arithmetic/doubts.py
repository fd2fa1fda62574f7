"""A figure that looks computed, though no formula is shown to give it, is in doubt and no fault."""

from collections.abc import Iterator
from itertools import permutations, product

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
# How many sentences back an operand may stand, and among how many figures.
_NEAR, _FAR = (2, 8), (16, 16)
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
    """A doubt, if figures near it in the answer give it, with no formula named.

    It takes so many `digits` to show that a figure does not come out by chance.
    """
    claimed, size = deriver.claimed, abs(deriver.claimed.fact.amount)
    # A writer who says "therefore" may draw on anything said before.
    infers = _infers(deriver, "inferences")
    if infers and digits > 2:
        digits -= 1
    is_telling = bool(deriver.sources) and claimed.fact.step * 10 ** (digits - 1) <= size
    may_be_its_own = digits > 2 and claimed.fact.step * 10 <= size
    if not (is_telling or may_be_its_own):
        return None
    for own in _over_its_neighbours(claimed, infers or bool(deriver.operands.cues)):
        is_allowed = is_telling or _is_its_own(deriver, own)
        if is_allowed and deriver.has_its_unit(own) and deriver.match(own) == "agrees":
            return deriver.account("unconfirmed", "worked_out", own)
    return None


def _over_its_neighbours(claimed: Statement, reaches_far: bool) -> Iterator[Derivation]:
    """Simple formulas over the answer's figures before and beside one, the likeliest first."""
    answer = ledger(claimed.document)
    sentences_back, most_figures = _FAR if reaches_far else _NEAR
    sentences = [answer[claimed.sentence], *answer.before(claimed.sentence, sentences_back)]
    figures = (own for sentence in sentences for own in sentence.statements.values())
    near = [own for own in figures if own is not claimed][:most_figures]
    beside = sentences[0].near(claimed)
    ranges = dict.fromkeys(own.ends for own in near if own.ends)

    yield from (Derivation(formulas.REST, (own,)) for own in beside if own.fact.unit == "%")
    yield from (Derivation(formulas.average(2), ends) for ends in ranges)
    simple = [formulas.CHANGE, formulas.total(2), formulas.SHARE, formulas.RATIO, formulas.GROWTH]
    if claimed.fact.unit != "x":
        simple.remove(formulas.RATIO)
    others = [own for own in near if abs(own.fact.amount) != abs(claimed.fact.amount)]
    for a, b in permutations(others, 2):
        if a.fact.unit == b.fact.unit:
            yield from (Derivation(formula, (a, b)) for formula in simple)
    for own in beside:
        if own.fact.per or claimed["length"]:
            yield from (Derivation(formulas.times(count), (own,)) for count in _PERIODS)
    for a, b in permutations(beside, 2):
        if claimed.fact.kind == a.fact.kind == "money" and not b.fact.unit:
            yield Derivation(formulas.EACH, (a, b))
    for ends, own in product(ranges, near):
        if not own.ends and own.fact.unit == ends[0].fact.unit:
            yield Derivation(formulas.GROWTH_TO_A_MIDPOINT, (*ends, own))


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
