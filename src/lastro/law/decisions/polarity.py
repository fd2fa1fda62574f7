"""Notice a claim that affirms the very words that a decision denies, or denies what it affirms.

Word order is no proof of meaning, so this only keeps such a claim from being `matched`.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from lastro._cached import once
from lastro.documents.document import Document
from lastro.documents.negation import denies, follows_a_mark, listed, phrase_length
from lastro.law.decisions.voices import is_another_voice
from lastro.reading.turns import denying_headnote
from lastro.results.accounts import Accounts
from lastro.results.types import Span
from lastro.text.legal_cues import cue
from lastro.text.terms import terms

# Two terms are a phrase if they are this near, in terms.
_PHRASE = 2
_MOST_PLACES = 50


class _PolarTerm(NamedTuple):
    stem: str
    word: int
    sentence: int
    # None where a negation is near, and may or may not reach it.
    affirmed: bool | None
    # The word that denies it, or else its own.
    cue: int


class _TermIndex(NamedTuple):
    terms: list[_PolarTerm]
    places: dict[tuple[str, str], list[int]]


def doubt_denials(claim: Document, sources: Sequence[Document], accounts: Accounts) -> None:
    """Doubt the first phrase that the claim affirms and a source denies, or the reverse."""
    mine = _term_index(claim)
    for at, said in enumerate(mine.terms):
        if said.affirmed is None:
            continue
        found = (
            (source, _term_index(source).terms, place)
            for following in _following(mine.terms, at)
            for source in sources
            for place in _term_index(source).places.get((said.stem, following.stem), ())
        )
        occurrences = [
            (theirs[place].affirmed, span)
            for source, theirs, place in islice(found, _MOST_PLACES)
            if (span := _phrase(source, theirs, place))
            and not is_another_voice(claim, source, span.start, span.end)
        ]
        ways = [affirmed for affirmed, _ in occurrences]
        opposed = [span for affirmed, span in occurrences if affirmed is (not said.affirmed)]
        # A denial can be worded in many ways, so a negation nearby may be the claim's.
        needed = 1 if said.affirmed else max(1, ways.count(None))
        if len(opposed) >= needed and said.affirmed not in ways:
            span = _phrase(claim, mine.terms, at)
            accounts.add(
                "unconfirmed", "claim_source", span, opposed[0], key="decisions.one_denies"
            )
            return


def _following(found: list[_PolarTerm], at: int) -> list[_PolarTerm]:
    return [t for t in found[at + 1 : at + 1 + _PHRASE] if t.sentence == found[at].sentence]


def _phrase(document: Document, found: list[_PolarTerm], at: int) -> Span:
    words = [found[at].cue, *(term.word for term in (found[at], *_following(found, at)))]
    return document.span_of_words(min(words), max(words) + 1)


@once
def _term_index(document: Document) -> _TermIndex:
    found = [
        term for number in range(len(document.sentences)) for term in _terms_of(document, number)
    ]
    places: dict[tuple[str, str], list[int]] = {}
    for at, term in enumerate(found):
        for following in _following(found, at):
            places.setdefault((term.stem, following.stem), []).append(at)
    return _TermIndex(found, places)


def _terms_of(document: Document, number: int) -> Iterator[_PolarTerm]:
    words, indexes = document.wording.words, document.sentence(number).words
    denials = {index: n for index in indexes if (n := denial_length(document, index))}
    negative = (index for index in indexes if words[index].removesuffix("s") in _opposites())
    last_denial = max([*denials, *negative], default=-1)
    headnote = None if denials else denying_headnote(document.sentence(number))
    answer = headnote.last - 1 if headnote else None
    # The negation that applies to the next term.
    pending = answer
    polarity_unknown = answer is not None
    resume = 0
    for index in indexes:
        word = words[index]
        if index in denials:
            # "Não afastou" denies nothing surely, and an opening "Sem …" sets a condition.
            sets_a_condition = index == indexes.start and word in listed("narrow")
            pending = index if pending is None and not sets_a_condition else None
            polarity_unknown = True
            resume = index + denials[index]
            continue
        if index > indexes.start and follows_a_mark(document, index) and answer is None:
            pending = None
        base = _opposites().get(word.removesuffix("s"))
        skipped = index < resume or word in listed("passed_over") or word in listed("rejections")
        if skipped or not (stems := terms(base or word)):
            continue
        if _is_an_outcome(word):
            pending = None
            continue
        may_be_denied = polarity_unknown or index < last_denial
        affirmed: bool | None = True
        if pending is not None:
            affirmed = None if base else False
        elif base:
            affirmed = None if polarity_unknown else False
        elif may_be_denied and words[index - 1] not in listed("affirmers"):
            affirmed = None
        yield _PolarTerm(stems[0], index, number, affirmed, index if pending is None else pending)
        polarity_unknown = polarity_unknown or bool(base) or word in listed("clouds")
        pending = None


def denial_length(document: Document, index: int) -> int:
    """How many words, from this one on, make up a denial or a rejection."""
    word = document.wording.words[index]
    if word.removesuffix("s") in _opposites():
        return 0
    length = phrase_length(document, index, "rejections") if word in _openers() else 0
    length = length or denies(document, index)
    following = document.wording.words[index + length : index + length + 1] if length else ()
    return 0 if any(map(_is_an_outcome, following)) else length


def _is_an_outcome(word: str) -> bool:
    """Outcomes have a check of their own."""
    return cue("OF_AN_APPEAL").fullmatch(word) is not None


@cache
def _openers() -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in listed("rejections"))


@cache
def _opposites() -> dict[str, str]:
    return {pair.replace("-", ""): pair.partition("-")[2] for pair in listed("opposites")}
