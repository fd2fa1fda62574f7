"""Does the source give the figure as the claim does: as a result or as a plan?"""

import re
from functools import cache

from lastro._cached import once
from lastro.checks.statements.mismatches import Mismatch, between
from lastro.documents.document import Document
from lastro.documents.sentence import Sentence
from lastro.facts.bounds import side
from lastro.languages import LANGUAGES, table
from lastro.reading.calendar import calendar_of
from lastro.reading.cues import Cue
from lastro.reading.factuality import governing, mentioned
from lastro.reading.ledger import ledger
from lastro.reading.lexicon import phrases_in
from lastro.reading.statements import Statement
from lastro.reading.tokens import Token
from lastro.text.terms import terms

# A set of opposites, and one side of it.
Side = tuple[str, int]
# In words: what follows "excluding".
_LEFT_OUT = 3


def modality_mismatch(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """Guidance for a result is a fault. An opposite is only a doubt."""
    if evidence.mention.cell:
        return _other_status(claimed, evidence)
    checks = (
        _other_status,
        _other_basis,
        _dropped_basis,
        _beyond_its_range,
        _beyond_its_figure,
        _opposite,
    )
    return next(filter(None, (check(claimed, evidence) for check in checks)), None)


def _beyond_its_range(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """A doubt, if it is "at least $71" of a range that ends there."""
    if (
        evidence.ends
        and not claimed.ends
        and side(claimed.fact) == (1 if evidence is evidence.ends[1] else -1)
    ):
        low, high = evidence.ends
        return (
            Mismatch("unconfirmed", "bound", claimed.span(), low.span_to(high))
            if claimed.fact.amount == evidence.fact.amount
            else None
        )
    return None


def _beyond_its_figure(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """A doubt, if it is "less than $4.2" of a plain $4.2, which only rounding could make true."""
    mine, theirs = claimed.fact, evidence.fact
    is_plain = not (theirs.bound or evidence.ends)
    if mine.bound in ("more", "less") and is_plain and mine.amount == theirs.amount:
        return Mismatch("unconfirmed", "bound", claimed.span(), evidence.span())
    return None


def _other_status(claimed: Statement, evidence: Statement) -> Mismatch | None:
    mine, theirs, plan = claimed["status"], evidence["status"], evidence["status"].get("forecast")
    if claimed.is_a_forecast == evidence.is_a_forecast or "beaten" in mine or "beaten" in theirs:
        return None
    if claimed["metric"] and evidence["metric"] and mine and theirs:
        said, found = (status.get("forecast") or status["actual"] for status in (mine, theirs))
        key = "not_a_forecast" if claimed.is_a_forecast else "a_forecast"
        mismatch = between("wrong_subject", key, claimed, said, evidence, found)
        return mismatch.as_a_doubt() if said.text and not claimed.is_terse else mismatch
    if not plan:
        return None
    # "Closed 25% of its stores", from "we plan to close 25%".
    verbs = (t.value for t in evidence["word"].values() if 0 <= t.first - plan.last <= 1)
    if done := next((claimed["weak"][verb] for verb in verbs if verb in claimed["weak"]), None):
        return between("unconfirmed", "a_forecast", claimed, done, evidence, plan)
    # "Q2 EPS $3", of the quarter just reported, where the source only expects it.
    is_reported = any(
        calendar_of(evidence.document).is_own(t) and not t.text for t in claimed["part"].values()
    )
    if is_reported and len(theirs) == 1 and not mine and not evidence["part"]:
        return Mismatch("unconfirmed", "a_forecast", claimed.span(), evidence.span(plan))
    return None


def _other_basis(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """GAAP, for a figure that leaves something out; or a basis that the figure beside it has."""
    reported, said = claimed["basis"].get("reported"), claimed["basis"].get("adjusted")
    if not (reported or said):
        return None
    without = _exclusion(evidence)
    if reported and without and "reported" not in evidence["basis"] and not _exclusion(claimed):
        found = evidence.document.span_of_words(without.first, without.last)
        return Mismatch("unconfirmed", "other_subject", claimed.span(reported), found, firm=True)
    source = ledger(evidence.document)
    if not said or said.text or without or "adjusted" in evidence.loose_terms:
        return None
    later = range(evidence.sentence, min(evidence.sentence + 2, len(evidence.document.sentences)))
    for other in (own for at in later for own in source[at].statements.values()):
        is_alike = (
            other.fact.unit == evidence.fact.unit
            and other["metric"].keys() <= evidence["metric"].keys()
        )
        if is_alike and "adjusted" in other["basis"] and other.fact.value != evidence.fact.value:
            return Mismatch(
                "unconfirmed", "other_owner", claimed.span(said), evidence.span(), other
            )
    return None


def _exclusion(statement: Statement) -> Cue | None:
    return governing(statement.word).get("exclusion")


def _dropped_basis(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """Plain profit, for a profit that is adjusted or leaves something out."""
    source, said = evidence.document, ledger(claimed.document)[claimed.sentence]
    if claimed["basis"] or "reported" in evidence["basis"]:
        return None
    adjusted, found = evidence["basis"].get("adjusted"), None
    if adjusted and adjusted.origin == "stated" and not _is_a_party(source, adjusted):
        found = evidence.span(adjusted)
    elif without := _exclusion(evidence):
        left_out = " ".join(source.wording.words[without.last : without.last + _LEFT_OUT])
        is_told = "exclusion" in mentioned(claimed.word.sentence)
        if not is_told and said.vocabulary.isdisjoint(terms(left_out)[:1]):
            found = source.span_of_words(without.first, without.last)
    if found is None or "adjusted" in said.vocabulary:
        return None
    return Mismatch("unconfirmed", "dropped_basis", claimed.span(), found, firm=True)


def _is_a_party(source: Document, basis: Token) -> bool:
    """A Portuguese adjective follows its noun: "lucro recorrente", and not "a recorrente"."""
    before = source.wording.words[basis.first - 1 : basis.first]
    return source.scan.language == "pt" and not terms(" ".join(before))


def _opposite(claimed: Statement, evidence: Statement) -> Mismatch | None:
    """Raised for reaffirmed, or opened for closed."""
    theirs = _sides(evidence.document.sentence(evidence.sentence))
    mine = _sides(claimed.document.sentence(claimed.sentence)) if theirs else {}
    for (name, own), said in mine.items():
        found = theirs.get((name, 1 - own))
        if found and (name, own) not in theirs and (name, 1 - own) not in mine:
            spans = claimed.document.span_of_words(*said), evidence.document.span_of_words(*found)
            return Mismatch("unconfirmed", "differs", *spans)
    return None


@once
def _sides(sentence: Sentence) -> dict[Side, tuple[int, int]]:
    """Where each side first stands in a sentence, in words."""
    document, first, last = sentence.document, sentence.words.start, sentence.words.stop
    sides, openers, pattern = _opposites()
    words = document.wording.words[first:last]
    places: dict[Side, tuple[int, int]] = {}
    for found in () if openers.isdisjoint(words) else pattern.finditer(" ".join(words)):
        if (own := sides[found[0]]) not in places:
            at = first + found.string.count(" ", 0, found.start())
            places[own] = at, at + len(found[0].split())
    return places


@cache
def _opposites() -> tuple[dict[str, Side], frozenset[str], re.Pattern[str]]:
    sides = {
        phrase: (name, at)
        for language in LANGUAGES
        for name, both in table(language, "binding")["opposites"].items()
        for at, listed in enumerate(both)
        for phrase in phrases_in(listed)
    }
    longest_first = "|".join(sorted(sides, key=len, reverse=True))
    openers = frozenset(phrase.split()[0] for phrase in sides)
    return sides, openers, re.compile(rf"\b(?:{longest_first})\b")
