"""Does the source assert what the claim does, or only deny, suppose, ask or report it?

One side must have an operator that governs the place, and the other no word that could stand for
it. Words are no proof of meaning, so a difference is a doubt and never a fault.
"""

from collections.abc import Sequence

from lastro._cached import once
from lastro.checks.statements.mismatches import Mismatch
from lastro.documents.document import Document
from lastro.documents.sentence import Sentence, Word
from lastro.reading.cues import Cue, cues_of
from lastro.reading.factuality import governing, leads, mentioned
from lastro.reading.ledger import ledger, reading_of
from lastro.reading.statements import Statement
from lastro.reading.turns import is_a_question, opens_with, reply, retraction, speaker
from lastro.text.terms import terms

_UNREAL = frozenset({"condition", "possibility", "forecast"})
# For each operator of the source, the kinds of cue with which a claim may be saying the same.
_EXCUSES = {
    "denial": frozenset({"denial", "negative", "correction", "prohibition"}),
    "outsider": frozenset({"outsider"}),
    "hearsay": frozenset({"hearsay"}),
    "former": frozenset({"former", "revision", "past"}),
    "condition": _UNREAL,
    "possibility": _UNREAL,
    "future": _UNREAL | {"future", "obligation"},
}
# The keys of the mismatches that are of an operator.
OPERATORS = frozenset(
    {*(f"by_{kind}" for kind in _EXCUSES), "denies_it", "gives_it_away", "other_modal"}
)
_MOST_RIVALS = 48


def assertion_mismatch(said: Word, found: Word, sources: Sequence[Document]) -> Mismatch | None:
    """How the source's sentence falls short of asserting the claim's."""
    mine = _mentioned(said.sentence)
    return (
        _not_its_own(said, found, mine)
        or _out_of_date(said, found, mine, sources)
        or _other_operator(said, found, mine)
    )


@once
def _mentioned(sentence: Sentence) -> frozenset[str]:
    return mentioned(sentence) | {"forecast"} if _expects(sentence) else mentioned(sentence)


@once
def _expects(sentence: Sentence) -> bool:
    return any(t.slot == "status" and t.value == "forecast" for t in reading_of(sentence).tokens)


def _not_its_own(said: Word, found: Word, mine: frozenset[str]) -> Mismatch | None:
    """A question, an analyst's turn, or words that the next sentence takes back."""
    source, sentence = found.document, found.sentence
    label, answer = speaker(found.document, found.sentence.block), reply(sentence)
    if answer is not None and opens_with(answer, "assents"):
        return None
    if is_a_question(sentence) and mine.isdisjoint(("question", "outsider", "denial")):
        if not is_a_question(said.sentence):
            return _doubt("only_asked", said, found)
    elif (taken_back := retraction(sentence)) is not None:
        is_told = not mine.isdisjoint(("correction", "denial", "outsider", "question", "revision"))
        if not is_told and not _repeats_its_figure(found, taken_back):
            return _doubt("taken_back", said, source.word_from(taken_back.start))
    if label and mine.isdisjoint(("outsider", "question")):
        end = source.wording.word_at(label.end)
        cues = cues_of(source.sentence_holding(label.start))
        if any(cue.kind == "outsider" and cue.last <= end for cue in cues):
            return Mismatch("unconfirmed", "by_outsider", said.sentence.span(), label, firm=True)
    return None


def _repeats_its_figure(found: Word, sentence: Sentence) -> bool:
    """ "Sorry, $5 million in the third quarter" corrects something else than the figure."""
    source = found.document
    own = {fact.value for fact in source.facts_touching(found.position, found.position + 1)}
    later = source.facts_touching(sentence.start, sentence.end)
    return any(fact.value in own for fact in later) and "denial" not in {
        cue.kind for cue in cues_of(sentence) if cue.governs
    }


def _doubt(key: str, said: Word, found: Word) -> Mismatch:
    return Mismatch("unconfirmed", key, said.sentence.span(), found.sentence.span(), firm=True)


def _out_of_date(
    said: Word, found: Word, mine: frozenset[str], sources: Sequence[Document]
) -> Mismatch | None:
    """A forecast that the sources have since replaced."""
    if not _expects(found.sentence) or "revision" in mine or _revises(found):
        return None
    statements, position = reading_of(found.sentence).statements.values(), found.position
    later = (own for own in statements if own.fact.end > position)
    evidence = next(later, None)
    if not evidence or not evidence.is_a_forecast or not evidence.terms:
        return None
    claimed = reading_of(said.sentence)
    if any(period.slot == "month" for period in claimed.periods):
        return None  # It says which forecast it means.
    given = {own.fact.value for own in claimed.statements.values()}
    for source in sources:
        at = evidence.fact.start if source is found.document else 0
        for rival in ledger(source).with_term(next(iter(evidence.terms)), at, _MOST_RIVALS):
            if rival.fact.value not in given and _replaces(rival, evidence):
                return _doubt("replaced", said, source.word_from(rival.fact.start))
    return None


def _revises(place: Word) -> bool:
    cues = cues_of(place.sentence)
    return any(cue.kind == "revisions" and cue.first < place.number for cue in cues)


def _replaces(rival: Statement, evidence: Statement) -> bool:
    is_alike = (
        rival.is_a_forecast
        and (rival.role, rival.fact.unit) == (evidence.role, evidence.fact.unit)
        and rival.slots is not evidence.slots
        and all(
            rival[slot].keys() == evidence[slot].keys() for slot in ("metric", "basis", "level")
        )
        and (
            rival["word"].keys() <= evidence.loose_terms
            or evidence["word"].keys() <= rival.loose_terms
        )
        and not rival.qualifier(
            t for t in rival["word"].values() if t.value not in evidence.loose_terms
        )
    )
    mine, theirs = _foreseen(rival), _foreseen(evidence)
    is_of_its_period = mine["part"] == theirs["part"] and all(
        mine[slot] == theirs[slot] for slot in mine if mine[slot] and theirs[slot]
    )
    return is_alike and is_of_its_period and _revises(rival.document.word_from(rival.fact.start))


def _foreseen(forecast: Statement) -> dict[str, set[str]]:
    """The period that it is for. One in a label, as in "Q1 call:", is when it was made."""
    document = forecast.document
    opening = document.sentences[forecast.sentence][0]
    start = document.wording.word_at(
        max(opening, document.text.rfind(":", opening, forecast.fact.start))
    )
    return {
        slot: {value for value, token in forecast[slot].items() if token.first >= start}
        for slot in ("year", "part", "length")
    }


def _other_operator(said: Word, found: Word, mine: frozenset[str]) -> Mismatch | None:
    theirs, own = governing(found), governing(said)
    for kind, excuses in _EXCUSES.items() if theirs else ():
        # A "may" that the source has too does not stand for its "provided that".
        copied = (
            _mentioned(found.sentence) - {kind}
            if kind in _UNREAL and kind in theirs
            else frozenset()
        )
        is_left_out = kind in theirs and mine.isdisjoint(excuses - copied)
        if kind == "denial" and kind in theirs:
            is_left_out = is_left_out or _only_copies_others(said, found, theirs[kind])
            is_left_out &= not (_is_a_bound(said) and _is_a_bound(found))
        if is_left_out and (kind != "future" or _is_past(said)):
            if kind == "condition" and _is_past(found) and _stands_apart(theirs[kind], found):
                continue
            return _differs(f"by_{kind}", said, None, found, theirs[kind])
    told = _mentioned(found.sentence) if own else frozenset()
    if "denial" in own and told.isdisjoint(_EXCUSES["denial"]) and not _is_a_bound(said):
        return _differs("denies_it", said, own["denial"], found, None)
    if "outsider" in own and "outsider" not in told and not _is_of_an_outsider(found):
        return _differs("gives_it_away", said, own["outsider"], found, None)
    for one, other in (("obligation", "possibility"), ("possibility", "obligation")):
        is_opposed = one in own and other in theirs and one not in told and other not in mine
        if is_opposed and "denial" not in (*own, *theirs):
            return _differs("other_modal", said, own[one], found, theirs[other])
    return _other_permission(said, found)


def _only_copies_others(said: Word, found: Word, denial: Cue) -> bool:
    """Whether its denials are only other words of the source's: "afasta" for "não afasta"."""
    mine, theirs = (
        {
            place.document.wording.words[cue.first]
            for at in (*leads(place.sentence), place.sentence)
            for cue in cues_of(at)
            if cue.kind in _EXCUSES["denial"]
        }
        for place in (said, found)
    )
    return bool(mine) and mine <= theirs - {found.document.wording.words[denial.first]}


def _other_permission(said: Word, found: Word) -> Mismatch | None:
    """One sentence only allows, and the other only forbids."""
    sides = []
    for place in (said, found):
        cues = cues_of(place.sentence)
        deontic = [cue for cue in cues if cue.kind in ("permission", "prohibition")]
        is_denied = not deontic or any(
            cue.kind == "denial" and cue.governs and all(cue.first != own.first for own in deontic)
            for cue in cues
        )
        if is_denied or len({cue.kind for cue in deontic}) != 1:
            return None
        sides.append(deontic[0])
    if sides[0].kind == sides[1].kind:
        return None
    return _differs("other_modal", said, sides[0], found, sides[1])._replace(firm=True)


def _is_past(place: Word) -> bool:
    """Whether a verb in the past comes before it."""
    tokens = reading_of(place.sentence).tokens
    return any(t.meaning == ("status", "actual") and t.first < place.number for t in tokens) or any(
        cue.kind == "past" and cue.first < place.number for cue in cues_of(place.sentence)
    )


def _stands_apart(cue: Cue, found: Word) -> bool:
    """Whether a comma parts it from the condition, as in "If we add it up, sales were $5"."""
    between = range(min(cue.last, found.number), max(cue.first, found.number) + 1)
    return any("," in found.document.wording.gaps[at] for at in between)


def _is_a_bound(place: Word) -> bool:
    """ "Did not reach $5" puts a bound on a figure, and bounds have a check of their own."""
    facts = place.document.facts_touching(place.position, place.position + 1)
    return any(fact.bound for fact in facts)


def _is_of_an_outsider(found: Word) -> bool:
    label = speaker(found.document, found.sentence.block)
    if label or found.sentence.span().section:
        return True
    around = (*found.sentence.preceding(1), *leads(found.sentence))
    return any(cue.kind == "outsider" for own in around for cue in cues_of(own))


def _differs(key: str, said: Word, mine: Cue | None, found: Word, theirs: Cue | None) -> Mismatch:
    """The difference is firm if the claim has no word of its own that could make it up."""
    one, other = (
        place.document.span_of_words(cue.first, cue.last) if cue else place.sentence.span()
        for place, cue in ((said, mine), (found, theirs))
    )
    around = (found.sentence, *leads(found.sentence))
    known = frozenset().union(*(reading_of(own).terms for own in around))
    cues = (cue for cue in cues_of(said.sentence) if cue.kind in _UNREAL)
    modals = (said.document.wording.words[cue.first] for cue in cues if key == "by_denial")
    known = known.union(*map(terms, modals))
    is_firm = reading_of(said.sentence).terms <= known or key == "by_outsider"
    return Mismatch("unconfirmed", key, one, other, firm=is_firm)
