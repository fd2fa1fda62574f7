"""Who brought each appeal that a record rules on, and who won."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lastro.corpus.litigants import listed_parties, lists_several_appellants
from lastro.facts.appeals import ADMITTED, LOST, Appeal, owner_named, read_appeal
from lastro.facts.parties import OPPONENT, SIDES, mentions_in, read_mention
from lastro.law.decisions.carf import is_a_first_appeal
from lastro.law.decisions.dispositions import StatedOutcome, recorded_outcomes
from lastro.law.decisions.records import Decision
from lastro.text.folding import Folded, fold
from lastro.text.legal_cues import cue

# In characters: how far the sentence that opens a relatório is read.
_OPENING = 300
_UNDECIDED = {"inquiry", "stayed"}
# When one of these is granted, the rulings that follow are its effects on an earlier appeal.
_REOPENING = {"clarification", "internal"}
# The appeals that come before a recurso especial.
_BELOW = {"voluntary", "ex_officio", "appeal", "by_instrument"}
# A recurso especial, and the agravo by which the same party has it admitted.
_REFUSED_SPECIAL = {frozenset({"special"}), frozenset({"interlocutory", "against_refusal"})}
_OTHER_AT_FIRST = {"voluntary": "AN_APPEAL_EX_OFFICIO", "ex_officio": "A_VOLUNTARY_APPEAL"}


class RuledAppeal(NamedTuple):
    """An appeal, with all that the ruling says of it."""

    appeal: Appeal
    stated: tuple[StatedOutcome, ...]
    # The appellant's, where the record gives it.
    name: str = ""

    @property
    def party(self) -> str | None:
        """The appellant's side or role in the suit, if that is known."""
        return self.appeal.party if self.appeal.party in OPPONENT else None

    @property
    def results(self) -> set[str]:
        """Its results, point by point. Being admitted is not one."""
        return {stated.outcome.result for stated in self.stated} - ADMITTED


class Appeals(NamedTuple):
    """A decision's appeals. It `has_unidentified` ones if some could not be told apart."""

    ruled: list[RuledAppeal]
    has_unidentified: bool = False
    # The rulings on earlier appeals that follow from the first.
    effects: Sequence[RuledAppeal] = ()
    # The parties as the record lists them.
    appellant: str = ""
    appellee: str = ""


def read_appeals(record: Decision) -> Appeals:
    """The appeals that a record rules on, each with its appellant if the record shows one."""
    ruling, others = recorded_outcomes(record)
    ruled = _grouped(ruling)
    effects = []
    if ruled and "special" in ruled[0].appeal.remedy:
        # "Dar provimento ao recurso especial para negar provimento ao recurso voluntário."
        ruled = [r for r in ruled if r.appeal.remedy.isdisjoint(_BELOW)]
    if ruled and ruled[0].appeal.remedy & _REOPENING and ruled[0].results - LOST:
        effects = [r for r in ruled[1:] if r.appeal.remedy != ruled[0].appeal.remedy]
        ruled = [r for r in ruled if r not in effects]
    appellant, appellee = listed_parties(record)
    if len(ruled) == 1:
        ruled = [_with_its_appellant(ruled[0], record, others, appellant, appellee)]
    has_unidentified = _has_unidentified(ruled, record, ruling, others) or lists_several_appellants(
        record
    )
    both = {r.party for r in ruled} >= SIDES
    return Appeals(ruled, has_unidentified and not both, effects, appellant, appellee)


def _grouped(stated: Sequence[StatedOutcome]) -> list[RuledAppeal]:
    ruled: list[RuledAppeal] = []
    for item in stated:
        appeal, name = _with_its_name(item.outcome.appeal, item.span.text)
        same = (n for n, known in enumerate(ruled) if (known.appeal, known.name) == (appeal, name))
        at = next(same, None)
        # "Conhecer do agravo para negar provimento ao recurso especial" is one party's appeal.
        if at is None and ruled and _goes_on(ruled[-1], appeal, name):
            at = len(ruled) - 1
        if at is None:
            ruled.append(RuledAppeal(appeal, (item,), name))
        else:
            known = ruled[at]
            merged = Appeal(
                known.appeal.remedy or appeal.remedy, known.appeal.party or appeal.party
            )
            ruled[at] = RuledAppeal(merged, (*known.stated, item), known.name or name)
    return ruled


def _with_its_name(appeal: Appeal, words: str) -> tuple[Appeal, str]:
    """The "União" of "União Química Ltda." is no treasury."""
    name = owner_named(words)
    if name and appeal.party == "treasury" and read_mention(name).kind != "public":
        appeal = appeal._replace(party=None)
    return appeal, name


def _goes_on(last: RuledAppeal, appeal: Appeal, name: str) -> bool:
    if name and (last.name or last.results):
        return False
    if appeal.party and last.appeal.party:
        return appeal.party == last.appeal.party and appeal.may_be(last.appeal)
    return not last.results or (not appeal.party and appeal.remedy <= last.appeal.remedy)


def _with_its_appellant(
    ruled: RuledAppeal,
    record: Decision,
    others: Sequence[Sequence[StatedOutcome]],
    listed: str,
    appellee: str,
) -> RuledAppeal:
    """A lone "recurso" is the one that the decision's class names, and that its ementa ends on."""
    remedy = ruled.appeal.remedy or _class_of(record).remedy
    merged = Appeal(remedy, ruled.appeal.party)
    told = [(first.appeal, first.name) for stated in others for first in _grouped(stated)[:1]]
    name = ""
    candidates = (_listed(listed, appellee), (merged, ruled.name), *told, *_opening(record))
    for appeal, written in candidates:
        if appeal.may_be(merged) or {appeal.remedy, remedy} == _REFUSED_SPECIAL:
            party = merged.party if merged.party in OPPONENT else appeal.party or merged.party
            merged, name = Appeal(merged.remedy or appeal.remedy, party), name or written
    whole = fold(f"{record.ruling}\n{record.ementa}\n{record.text}")
    plain = not merged.remedy and merged.party not in OPPONENT and is_a_first_appeal(record)
    if plain and not cue("AN_APPEAL_EX_OFFICIO").search(whole):
        # CARF names an appeal ex officio as that, so a plain "recurso" is the taxpayer's.
        merged = Appeal(frozenset({"voluntary"}), "taxpayer")
    return RuledAppeal(merged, ruled.stated, name)


def _class_of(record: Decision) -> Appeal:
    if record.references[0].court == "CARF":
        return Appeal() if is_a_first_appeal(record) else Appeal(frozenset({"special"}))
    return Appeal((read_appeal(fold(record.label.split()[0])) or Appeal()).remedy)


def _opening(record: Decision) -> Iterator[tuple[Appeal, str]]:
    """The appeal in "Trata-se de agravo interposto por…", if a relatório opens with that."""
    folded = Folded(record.text)
    if opens := cue("REPORT_OPENS").search(folded.text):
        start = folded.position(opens.end())
        words = re.split(r"[,;]|\.\s+(?=[A-Z][a-z])", record.text[start : start + _OPENING])[0]
        appeal = read_appeal(fold(words))
        if appeal and appeal.remedy:
            yield _with_its_name(appeal, words)


def _listed(appellant: str, appellee: str) -> tuple[Appeal, str]:
    """Whoever appeals against the treasury is the taxpayer."""
    mine, theirs = (_side_of(name) for name in (appellant, appellee))
    if mine == "treasury":
        return Appeal(party=mine), ""
    return Appeal(party="taxpayer" if appellant and theirs == "treasury" else None), appellant


def _side_of(name: str) -> str | None:
    mentions = mentions_in(name)
    sides = {side for mention in mentions for side in mention.labels & SIDES}
    has_a_name = any(mention.others for mention in mentions)
    only = not has_a_name or "ex_officio" in read_mention(name).labels
    return sides.pop() if only and len(sides) == 1 else None


def _has_unidentified(
    ruled: list[RuledAppeal],
    record: Decision,
    ruling: list[StatedOutcome],
    others: Sequence[Sequence[StatedOutcome]],
) -> bool:
    if len(ruled) != 1:
        return not all(r.party or r.name for r in ruled)
    remedy, results = ruled[0].appeal.remedy, ruled[0].results - {"moot"}
    # One appeal is both won and lost only point by point.
    if results & LOST and results - LOST and not any(s.outcome.limited for s in ruling):
        return True
    if first := next((kind for kind in _OTHER_AT_FIRST if kind in remedy), None):
        ends = " ".join(s.span.text for stated in others for s in stated)
        return cue(_OTHER_AT_FIRST[first]).search(fold(f"{record.ruling} {ends}")) is not None
    # Embargos are plural by nature.
    plural = any(cue("SEVERAL_APPEALS").search(fold(s.span.text)) for s in ruling)
    if plural and "clarification" not in remedy:
        return True
    alike = ([r for r in _grouped(stated) if r.appeal.remedy] for stated in others)
    return any(len(appeals) > len({one.appeal.remedy for one in appeals}) for appeals in alike)


def result_for_appellant(ruled: RuledAppeal) -> str | None:
    """How it went for the appellant: "won", "lost" or "partly". None if for neither side."""
    results = ruled.results - {"moot"}
    if not results or results & _UNDECIDED:
        return None
    if results <= LOST:
        return "lost"
    # To clarify a ruling need not change who won by it.
    if "clarification" in ruled.appeal.remedy:
        return None
    if "partly" in results or {"granted", "denied"} <= results:
        return "partly"
    return "won"


def won_what_was_admitted(ruled: RuledAppeal) -> bool:
    """Whether a win may also be called partial, as part of the appeal was not admitted."""
    left_out = {"partly_admitted", *LOST}
    return any(s.outcome.limited or s.outcome.result in left_out for s in ruled.stated)
