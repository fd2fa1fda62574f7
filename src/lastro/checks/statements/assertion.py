"""Does the source assert what the claim does, or only deny, suppose, ask or report it?

One side must have an operator that governs the place, and the other no word that could stand for
it. Words are no proof of meaning, so a difference is a doubt and never a fault.
"""

from collections.abc import Sequence

from lastro.checks.statements.mismatches import Mismatch
from lastro.documents.document import Document
from lastro.reading.cues import Cue, cues_of
from lastro.reading.factuality import Place, governing, leads, mentioned, place_of
from lastro.reading.ledger import ledger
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


def assertion_mismatch(said: Place, found: Place, sources: Sequence[Document]) -> Mismatch | None:
    """How the source's sentence falls short of asserting the claim's."""
    mine = _mentioned(said)
    return (
        _not_its_own(said, found, mine)
        or _out_of_date(said, found, mine, sources)
        or _other_operator(said, found, mine)
    )


def _mentioned(place: Place) -> set[str]:
    tokens = ledger(place.document)[place.sentence].tokens
    expects = any(token.meaning == ("status", "forecast") for token in tokens)
    return mentioned(place) | ({"forecast"} if expects else set())


def _not_its_own(said: Place, found: Place, mine: set[str]) -> Mismatch | None:
    """A question, an analyst's turn, or words that the next sentence takes back."""
    source, sentence = found.document, found.sentence
    label, answer = speaker(source, found.position), reply(source, sentence)
    if answer is not None and opens_with(source, answer, "assents"):
        return None
    if is_a_question(source, sentence) and mine.isdisjoint(("question", "outsider", "denial")):
        if not is_a_question(said.document, said.sentence):
            return _doubt("only_asked", said, found)
    elif (taken_back := retraction(source, sentence)) is not None:
        is_told = not mine.isdisjoint(("correction", "denial", "outsider", "question", "revision"))
        if not is_told and not _repeats_its_figure(found, taken_back):
            return _doubt("taken_back", said, place_of(source, source.sentences[taken_back][0]))
    if label and mine.isdisjoint(("outsider", "question")):
        end = source.wording.word_at(label.end)
        cues = cues_of(source, source.sentence_index(label.start))
        if any(cue.kind == "outsider" and cue.last <= end for cue in cues):
            return Mismatch("unconfirmed", "by_outsider", said.sentence_span(), label, firm=True)
    return None


def _repeats_its_figure(found: Place, sentence: int) -> bool:
    """ "Sorry, $5 million in the third quarter" corrects something else than the figure."""
    source = found.document
    own = {fact.value for fact in source.facts_touching(found.position, found.position + 1)}
    later = source.facts_touching(*source.sentences[sentence])
    return any(fact.value in own for fact in later) and "denial" not in {
        cue.kind for cue in cues_of(source, sentence) if cue.governs
    }


def _doubt(key: str, said: Place, found: Place) -> Mismatch:
    return Mismatch("unconfirmed", key, said.sentence_span(), found.sentence_span(), firm=True)


def _out_of_date(
    said: Place, found: Place, mine: set[str], sources: Sequence[Document]
) -> Mismatch | None:
    """A forecast that the sources have since replaced."""
    sentence = ledger(found.document)[found.sentence]
    expects = any(token.meaning == ("status", "forecast") for token in sentence.tokens)
    if not expects or "revision" in mine or _revises(found):
        return None
    later = (own for at, own in sentence.statements.items() if own.fact.end > found.position)
    evidence = next(later, None)
    if not evidence or not evidence.is_a_forecast or not evidence.terms:
        return None
    claimed = ledger(said.document)[said.sentence]
    if any(period.slot == "month" for period in claimed.periods):
        return None  # It says which forecast it means.
    given = {own.fact.value for own in claimed.statements.values()}
    for source in sources:
        at = evidence.fact.start if source is found.document else 0
        for rival in ledger(source).with_term(next(iter(evidence.terms)), at, _MOST_RIVALS):
            if rival.fact.value not in given and _replaces(rival, evidence):
                return _doubt("replaced", said, place_of(source, rival.fact.start))
    return None


def _revises(place: Place) -> bool:
    cues = cues_of(place.document, place.sentence)
    return any(cue.kind == "revisions" and cue.first < place.word for cue in cues)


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
    return is_alike and is_of_its_period and _revises(place_of(rival.document, rival.fact.start))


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


def _other_operator(said: Place, found: Place, mine: set[str]) -> Mismatch | None:
    theirs, own = governing(found), governing(said)
    for kind, excuses in _EXCUSES.items():
        # A "may" that the source has too does not stand for its "provided that".
        copied = _mentioned(found) - {kind} if kind in _UNREAL and kind in theirs else set()
        is_left_out = kind in theirs and mine.isdisjoint(excuses - copied)
        if kind == "denial" and kind in theirs:
            is_left_out = is_left_out or _only_copies_others(said, found, theirs[kind])
            is_left_out &= not (_is_a_bound(said) and _is_a_bound(found))
        if is_left_out and (kind != "future" or _is_past(said)):
            if kind == "condition" and _is_past(found) and _stands_apart(theirs[kind], found):
                continue
            return _differs(f"by_{kind}", said, None, found, theirs[kind])
    told = _mentioned(found) if own else set()
    if "denial" in own and told.isdisjoint(_EXCUSES["denial"]) and not _is_a_bound(said):
        return _differs("denies_it", said, own["denial"], found, None)
    if "outsider" in own and "outsider" not in told and not _is_of_an_outsider(found):
        return _differs("gives_it_away", said, own["outsider"], found, None)
    for one, other in (("obligation", "possibility"), ("possibility", "obligation")):
        is_opposed = one in own and other in theirs and one not in told and other not in mine
        if is_opposed and "denial" not in (*own, *theirs):
            return _differs("other_modal", said, own[one], found, theirs[other])
    return _other_permission(said, found)


def _only_copies_others(said: Place, found: Place, denial: Cue) -> bool:
    """Whether its denials are only other words of the source's: "afasta" for "não afasta"."""
    mine, theirs = (
        {
            place.document.wording.words[cue.first]
            for at in (*leads(place.document, place.sentence), place.sentence)
            for cue in cues_of(place.document, at)
            if cue.kind in _EXCUSES["denial"]
        }
        for place in (said, found)
    )
    return bool(mine) and mine <= theirs - {found.document.wording.words[denial.first]}


def _other_permission(said: Place, found: Place) -> Mismatch | None:
    """One sentence only allows, and the other only forbids."""
    sides = []
    for place in (said, found):
        cues = cues_of(place.document, place.sentence)
        deontic = [cue for cue in cues if cue.kind in ("permission", "prohibition")]
        is_denied = any(
            cue.kind == "denial" and cue.governs and all(cue.first != own.first for own in deontic)
            for cue in cues
        )
        if is_denied or len({cue.kind for cue in deontic}) != 1:
            return None
        sides.append(deontic[0])
    if sides[0].kind == sides[1].kind:
        return None
    return _differs("other_modal", said, sides[0], found, sides[1])._replace(firm=True)


def _is_past(place: Place) -> bool:
    """Whether a verb in the past comes before it."""
    tokens = ledger(place.document)[place.sentence].tokens
    return any(t.meaning == ("status", "actual") and t.first < place.word for t in tokens) or any(
        cue.kind == "past" and cue.first < place.word
        for cue in cues_of(place.document, place.sentence)
    )


def _stands_apart(cue: Cue, found: Place) -> bool:
    """Whether a comma parts it from the condition, as in "If we add it up, sales were $5"."""
    between = range(min(cue.last, found.word), max(cue.first, found.word) + 1)
    return any("," in found.document.wording.gaps[at] for at in between)


def _is_a_bound(place: Place) -> bool:
    """ "Did not reach $5" puts a bound on a figure, and bounds have a check of their own."""
    facts = place.document.facts_touching(place.position, place.position + 1)
    return any(fact.bound for fact in facts)


def _is_of_an_outsider(found: Place) -> bool:
    source, label = found.document, speaker(found.document, found.position)
    around = [found.sentence - 1] if found.sentence else []
    around += [source.sentence_index(label.start)] if label else leads(source, found.sentence)
    if label or found.sentence_span().section:
        return True
    return any(c.kind == "outsider" for at in around for c in cues_of(source, at))


def _differs(key: str, said: Place, mine: Cue | None, found: Place, theirs: Cue | None) -> Mismatch:
    """The difference is firm if the claim has no word of its own that could make it up."""
    one, other = (
        place.document.span_of_words(cue.first, cue.last) if cue else place.sentence_span()
        for place, cue in ((said, mine), (found, theirs))
    )
    around = (found.sentence, *leads(found.document, found.sentence))
    known = frozenset().union(*(ledger(found.document)[at].terms for at in around))
    cues = (cue for cue in cues_of(said.document, said.sentence) if cue.kind in _UNREAL)
    modals = (said.document.wording.words[cue.first] for cue in cues if key == "by_denial")
    known = known.union(*map(terms, modals))
    is_firm = ledger(said.document)[said.sentence].terms <= known or key == "by_outsider"
    return Mismatch("unconfirmed", key, one, other, firm=is_firm)
