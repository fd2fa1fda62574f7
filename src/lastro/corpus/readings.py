"""The golds that a record holds only in its prose: the vote, who appealed and who won."""

from typing import NamedTuple

from lastro.corpus.appeals import (
    Appeals,
    RuledAppeal,
    read_appeals,
    result_for_appellant,
    won_what_was_admitted,
)
from lastro.facts.appeals import ADMITTED
from lastro.facts.outcomes import votes_in
from lastro.facts.parties import OPPONENT, mentions_in
from lastro.grading.graded import AnyReason
from lastro.law.decisions.dispositions import recorded_outcomes
from lastro.law.decisions.records import Decision
from lastro.text.folding import fold
from lastro.text.legal_cues import cue

# A gold is in the record's language.
_WORDS = {
    "unanimous": "unanimidade",
    "majority": "maioria",
    "casting": "voto de qualidade",
    "tie": "empate",
    "divided": "não unânime",
    "taxpayer": "contribuinte",
    "treasury": "Fazenda",
    "claimant": "autor",
    "defendant": "réu",
    "appellant": "recorrente",
    "appellee": "recorrido",
}
_WINNER, _IN_PART = "vencedor", "em parte"


class RecordedGold(NamedTuple):
    """What a record says of one field."""

    # Ways to give it, of which any is right.
    values: list[str]
    # Values that the record neither gives nor rules out.
    doubtful: tuple[str, ...] = ()
    # Why those are in doubt, or why there is no value.
    reason: AnyReason = "not_in_record"
    # Whether the names in `values` may be mere descriptions, which no other name contradicts.
    loosely_named: bool = False


def vote_of(record: Decision) -> RecordedGold:
    """The vote that carried a decision.

    A divided vote on the merits is the decision's, though the appeal was admitted unanimously.
    """
    ruling, _ = recorded_outcomes(record)
    text = " ".join(dict.fromkeys([fold(record.ruling), *(s.sentence for s in ruling)]))
    votes = set(votes_in(text)) if record.ruling or record.panel else set()
    votes.update(*(s.outcome.votes for s in ruling if s.span.section == "ruling"))
    if "casting" in votes:
        votes.discard("tie")
    if votes <= {"unanimous"} and cue("A_JUDGE_OUTVOTED").search(fold(record.ruling)):
        votes.add("divided")
    every = "; ".join(word for vote, word in _WORDS.items() if vote in votes)
    ends = (s.outcome for s in ruling if s.outcome.result not in ADMITTED)
    decisive = {vote for outcome in ends for vote in outcome.votes}
    if len(decisive) == 1 and votes == {"unanimous", *decisive} != decisive:
        return RecordedGold([_WORDS[decisive.pop()], every])
    return RecordedGold([every] if every else [])


def appellant_of(record: Decision) -> RecordedGold:
    """Each appellant, by side and by name as far as the record gives them."""
    appeals = read_appeals(record)
    if appeals.has_unidentified:
        return RecordedGold([], reason="several_appeals")
    each = (
        _describe_party(r.party, r.name, "ex_officio" in r.appeal.remedy) for r in appeals.ruled
    )
    told = "; ".join(dict.fromkeys(filter(None, each))) or appeals.appellant
    return RecordedGold([told] if told else [], loosely_named=not appeals.appellant)


def _describe_party(
    party: str | None, name: str, ex_officio: bool = False, role: str | None = None
) -> str:
    if any(mention.labels for mention in mentions_in(name)):
        name = ""  # "Contra Fogo Ltda." would be read back as a defeat.
    words = [name] if name else []
    words += (_WORDS[key] for key in (party, role) if key)
    if ex_officio:
        words.append("recurso de ofício")
    return f"{words[0]} ({', '.join(words[1:])})" if len(words) > 1 else "".join(words)


def winner_of(record: Decision) -> RecordedGold:
    """The side that won. Several appeals have a winner only if one side won them all."""
    appeals = read_appeals(record)
    ruled = [r for r in appeals.ruled if r.results != {"moot"}] or appeals.ruled
    if not ruled:
        return RecordedGold([])
    endings = [result_for_appellant(r) for r in ruled]
    if appeals.has_unidentified or any(r.results != ruled[0].results for r in appeals.effects):
        return RecordedGold([], reason="several_appeals")
    if None in endings:
        return RecordedGold([], reason="no_winner")
    if len(appeals.ruled) == 1:
        return _winner_of_one(ruled[0], appeals)
    sides = {_winning_side(r) for r in ruled}
    if "partly" in endings or len(sides) > 1 or (side := sides.pop()) is None:
        return RecordedGold([], reason="several_appeals")
    in_part = any(result_for_appellant(r) == "won" and won_what_was_admitted(r) for r in ruled)
    return RecordedGold([f"{_WINNER}: {_WORDS[side]}"], (_IN_PART,) if in_part else (), "no_winner")


def _winning_side(ruled: RuledAppeal) -> str | None:
    return (
        OPPONENT[ruled.party]
        if ruled.party and result_for_appellant(ruled) == "lost"
        else ruled.party
    )


def _winner_of_one(ruled: RuledAppeal, appeals: Appeals) -> RecordedGold:
    side, end = _winning_side(ruled), result_for_appellant(ruled)
    if end == "lost":
        name = "" if side == "treasury" else appeals.appellee
        return RecordedGold([f"{_WINNER}: {_describe_party(side, name, role='appellee')}"])
    told = f"{_WINNER}: {_describe_party(side, ruled.name, role='appellant')}"
    loosely = not appeals.appellant
    if end == "partly":
        return RecordedGold([f"{told}, {_IN_PART}"], loosely_named=loosely)
    doubtful = (_IN_PART,) if won_what_was_admitted(ruled) else ()
    return RecordedGold([told], doubtful, "no_winner", loosely)
