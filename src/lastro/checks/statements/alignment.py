"""Choose, among the places whose value agrees with a claimed figure, the one that it speaks of."""

from collections.abc import Sequence
from typing import NamedTuple

from lastro.checks.statements.assertion import assertion_mismatch
from lastro.checks.statements.directions import direction_mismatch
from lastro.checks.statements.entities import entity_mismatch
from lastro.checks.statements.mismatches import Mismatch
from lastro.checks.statements.modality import modality_mismatch
from lastro.checks.statements.pairing import Pairing
from lastro.checks.statements.periods import period_mismatch
from lastro.checks.statements.rivals import Rivals
from lastro.checks.statements.subjects import subject_mismatch
from lastro.checks.statements.timing import timing
from lastro.reading.ledger import ledger, statement_of
from lastro.reading.mentions import Mention
from lastro.reading.statements import Statement

# Of the places where a figure stands, only the likeliest are read.
_MOST_PLACES = 24
# A place overrules a table only if its own words fit within this much of the table's best cell.
_AS_GOOD = 0.35
# A sentence with this share of its words in another follows that one.
_COPIED = 0.8
_ONE_DIFFERENCE = frozenset({"other_cell", "other_period", "period_of_another"})


class Alignment(NamedTuple):
    """A place, and how it differs from the claim: its faults or, with none, one doubt."""

    pairing: Pairing
    mismatches: Sequence[Mismatch] = ()

    @property
    def is_a_fault(self) -> bool:
        """Whether the place contradicts the claim."""
        return bool(self.mismatches) and not self.mismatches[0].is_a_doubt


def align_one(pairing: Pairing, rivals: Rivals | None) -> Alignment:
    """The slots of one place against the claim's. A date or a reference has none."""
    evidence = statement_of(pairing.evidence) if rivals else None
    if not rivals or not evidence:
        return Alignment(pairing)
    claimed = rivals.claimed
    subject = subject_mismatch(claimed, evidence, rivals)
    found = [
        subject,
        period_mismatch(claimed, evidence, rivals),
        direction_mismatch(claimed, evidence),
        None if subject and not subject.is_a_doubt else modality_mismatch(claimed, evidence),
    ]
    mismatches = [_as_sure_as_its_reading(own, claimed, pairing) for own in found if own]
    said, here = claimed.word, evidence.word
    is_in_prose = not evidence.mention.cell and not claimed.mention.cell
    framing = entity_mismatch(said, here, rivals.sources) or (
        assertion_mismatch(said, here, rivals.sources) if is_in_prose else None
    )
    if framing:
        mismatches.insert(0, framing)
    return Alignment(pairing, [own for own in mismatches if not own.is_a_doubt] or mismatches[:1])


def _as_sure_as_its_reading(mismatch: Mismatch, claimed: Statement, pairing: Pairing) -> Mismatch:
    """Words are shared out among several figures with more errors than they are given to one.

    So in such a sentence some mismatches are only doubts, unless it follows the source's wording.
    """
    if claimed.mention.cell or pairing.evidence.cell or mismatch.is_a_doubt:
        return mismatch
    figures = list(ledger(claimed.document)[claimed.sentence].statements.values())
    if len(figures) == max(len(claimed.ends), 1) or _follows_the_wording(
        claimed.mention, pairing.evidence
    ):
        return mismatch
    is_later = claimed.group[0].fact.start > figures[0].fact.start
    has_no_witness = mismatch.instead is None
    is_of_its_role = mismatch.key in ("a_change", "not_a_change")
    is_open = is_of_its_role or (is_later and has_no_witness and mismatch.kind != "wrong_direction")
    is_open = is_open or (is_later and mismatch.key == "other_owner" and claimed.guessed != set())
    return mismatch.as_a_doubt() if is_open else mismatch


def _follows_the_wording(claimed: Mention, evidence: Mention) -> bool:
    """Whether most of the claim's sentence is the evidence's, so that both are read alike."""
    mine, theirs = (
        set(
            own.document.wording.words[
                slice(*own.document.sentence_words(own.document.wording.word_at(own.fact.start)))
            ]
        )
        for own in (claimed, evidence)
    )
    return len(mine & theirs) >= _COPIED * len(mine)


def align(agreeing: Sequence[Pairing], rivals: Rivals | None) -> Alignment:
    """Any place that binds is enough. Failing that, one in doubt, and then one of the subject."""
    tried: list[Alignment] = []
    in_a_table = any(pairing.evidence.cell for pairing in agreeing[:_MOST_PLACES])
    for pairing in agreeing[:_MOST_PLACES]:
        # A figure that only rounds to the claimed one, in other words, excuses no mismatch.
        if (
            tried
            and pairing.is_loose
            and pairing.likeness < agreeing[0].likeness
            and not in_a_table
        ):
            continue
        own = align_one(pairing, rivals)
        if not rivals or (not own.mismatches and not tried and not in_a_table):
            return own
        tried.append(own)
    assert rivals
    contradicting = [own for own in tried if own.is_a_fault and own.pairing.evidence.cell]

    proven = {own.mismatches[0].key for own in tried if own.is_a_fault} & _ONE_DIFFERENCE

    def counts(own: Alignment) -> bool:
        evidence = statement_of(own.pairing.evidence)
        if not evidence:
            return True
        shares = not rivals.claimed.terms or not evidence.loose_terms.isdisjoint(
            rivals.claimed.terms
        )
        return (shares or own is tried[0] or bool(evidence.mention.cell)) and all(
            _overrules(evidence, other, rivals) for other in contradicting if other is not own
        )

    def rank(own: Alignment) -> int:
        if not own.mismatches:
            return 0 if counts(own) else 4
        is_of_the_subject = all(m.kind != "wrong_subject" for m in own.mismatches)
        if not own.is_a_fault and own.mismatches[0].key in proven:
            return 4  # Another place makes the same difference sure.
        return 3 if not counts(own) or not is_of_the_subject else 2 if own.is_a_fault else 1

    return min(tried, key=rank)


def _overrules(evidence: Statement, other: Alignment, rivals: Rivals) -> bool:
    """Where a table has another figure for what the claim says, vaguer words do not outweigh it."""
    fault = other.mismatches[0]
    if not fault.instead or not rivals.fit(fault.instead).is_whole:
        return True
    fits_as_well = rivals.fit(evidence).support >= rivals.fit(fault.instead).support - _AS_GOOD
    if fault.kind != "wrong_period":
        # Prose that calls the figure what its row does is that row again.
        row = statement_of(other.pairing.evidence)
        names = [
            own is not None and own.label <= evidence.stems.keys() for own in (row, fault.instead)
        ]
        return fits_as_well and names != [True, False]
    return fits_as_well and timing(rivals.claimed, evidence).agreement == "same"
