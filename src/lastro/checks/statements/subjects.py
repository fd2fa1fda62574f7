"""Is the figure said of the same thing? In a table, it is if no other cell is named better."""

from lastro.checks.statements.measures import are_akin, measure_mismatch
from lastro.checks.statements.mismatches import Mismatch, between
from lastro.checks.statements.owners import other_owner
from lastro.checks.statements.rivals import Rivals
from lastro.checks.statements.timing import timing
from lastro.reading.statements import Statement
from lastro.reading.tokens import MEASURES, PERIOD

# By how much a cell must fit better: to count at all, to count from another table, and to be surely
# the one meant though the claim does not repeat its label.
_BETTER, _BETTER_ELSEWHERE, _FAR_BETTER = 0.15, 0.6, 0.9


def subject_mismatch(claimed: Statement, evidence: Statement, rivals: Rivals) -> Mismatch | None:
    """How the claim's subject differs from the evidence's, if it does."""
    measure = measure_mismatch(claimed, evidence)
    if not evidence.mention.cell:
        return measure or other_owner(claimed, evidence, rivals)
    row = _other_cell(claimed, evidence, rivals)
    if row and measure and row.is_a_doubt:
        return row._replace(kind=measure.kind)
    return row or measure or _unnamed_cell(claimed, evidence, rivals)


def _other_cell(claimed: Statement, evidence: Statement, rivals: Rivals) -> Mismatch | None:
    """A cell of the claim's period whose labels the claim names better."""
    own, cell = rivals.fit(evidence), evidence.mention.cell
    assert cell
    doubt, better = None, rivals.better_than(evidence, _BETTER)
    for rival in better:
        theirs, other = rivals.fit(rival), rival.mention.cell
        gain = theirs.score - own.score
        is_beside = other is not None and other.table is cell.table
        if not other or not timing(claimed, rival).is_possible or measure_mismatch(claimed, rival):
            continue
        if is_beside and other.row is not cell.row and other.column != cell.column and own.is_whole:
            continue
        if claimed.label.isdisjoint(rival.stems) and claimed.terms.keys().isdisjoint(rival.terms):
            continue  # Only the words of another figure name it.
        is_named = bool(evidence.label) and evidence.label <= claimed.label
        if (own.is_whole and claimed.guessed) or (
            is_named and not evidence.label <= rival.stems.keys()
        ):
            continue
        names_more = theirs.support >= own.support + _BETTER
        if own.is_whole and not names_more and (not is_beside or other.row is not cell.row):
            continue
        if not is_beside and gain < _BETTER_ELSEWHERE:
            continue
        is_sure = gain >= _FAR_BETTER or (
            is_beside and theirs.is_whole and (names_more or gain >= _BETTER_ELSEWHERE)
        )
        is_sure = (
            is_sure
            and (is_beside or not own.is_whole)
            and theirs.coverage > own.coverage / 2
            and bool(evidence.terms or (evidence.summed and cell.row.labels) or evidence.label)
        )
        is_its_own = any(
            not t.text or t.origin == "header"
            for term, t in claimed.terms.items()
            if term in rival.terms and term not in evidence.terms
        )
        is_sure = is_sure and (
            is_its_own or claimed.is_terse or not any(t.text for t in claimed.terms.values())
        )
        if other.row is cell.row:  # A header that was not read names nothing else.
            is_sure = is_sure and any(
                token.origin == "header" and token.value not in rival.terms
                for token in evidence.terms.values()
            )
        best = _in_its_column(rival, better, evidence, rivals)
        mismatch = Mismatch("wrong_subject", "other_cell", claimed.span(), evidence.span(), best)
        if is_sure:
            return mismatch
        doubt = doubt or mismatch.as_a_doubt()
    return doubt


def _in_its_column(
    rival: Statement, among: list[Statement], evidence: Statement, rivals: Rivals
) -> Statement:
    """Of the cells that fit as well as the rival, the one of the evidence's period."""
    equals = (other for other in among if rivals.fit(other) == rivals.fit(rival))
    dated = (o for o in equals if all(o[slot].keys() == evidence[slot].keys() for slot in PERIOD))
    best = next(dated, rival)
    return best if timing(rivals.claimed, best).is_possible else rival


def _unnamed_cell(claimed: Statement, evidence: Statement, rivals: Rivals) -> Mismatch | None:
    """Among a table's many figures, one that the claim does not name agrees by chance."""
    if not claimed.terms or rivals.fit(evidence).support or are_akin(claimed, evidence):
        return None
    said = (claimed.tokens(MEASURES) or list(claimed.terms.values()))[0]
    return between(
        "unconfirmed",
        "subject_unclear",
        claimed,
        said,
        evidence,
        next(iter(evidence.terms.values()), None),
    )
