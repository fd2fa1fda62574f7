"""A restatement that denies what its rule lays down, or allows what the rule denies."""

import re
from collections.abc import Iterator
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from lastro.documents.negation import is_auxiliary, listed
from lastro.law.decisions.polarity import denial_length
from lastro.law.theses.clauses import LIMITS, Thesis, read_clauses
from lastro.law.theses.restatement import Restatement
from lastro.reading.cues import cues_of
from lastro.results.accounts import Accounts
from lastro.results.types import Span

# So many terms after a denial show what it is of.
_REACH = 4
# With fewer of its terms in the rule, a claim may be reasoning from the opposite case.
_CLOSE = 0.7
_PREFIXED = re.compile(r"(?:in|im|des|extra|i(?=[lrm]))(\w{5,})")
_INFLECTION = re.compile(r"(?:[ao]s?|is|l|s)$")
_PARTICIPLE = re.compile(r"[ai]d[oa]s?$")


class _MainClauses(NamedTuple):
    """The main clauses of one of the two texts."""

    thesis: Thesis
    words: list[int]
    # The kinds of cue that each word is.
    cues: dict[int, set[str]]

    def written(self, at: int) -> str:
        return self.thesis.document.wording.words[at]

    def heads(self) -> list[tuple[int, str]]:
        """Its content words and their stems, less the modals that a denial reaches through."""
        words = (at for at in self.words if self.written(at) not in listed("passed_over"))
        return [(at, term) for at in words for term in self.thesis.terms([at])]

    def span(self, *words: int) -> Span:
        return self.thesis.document.span_of_words(min(words), max(words) + 1)


class _Contradiction(NamedTuple):
    denied: Span
    affirmed: Span
    is_sure: bool


def check_denials(restatement: Restatement, accounts: Accounts) -> None:
    """Add an account if one of the claim and its rule denies what the other says.

    It is a fault if both have the very same verb or adjective, or one allows it; or else a doubt.
    """
    if _is_of_the_opposite_case(restatement):
        return
    said, rule = _main_clauses(restatement.said), _main_clauses(restatement.rule)
    # Each as the claim's span, the rule's span, and whether it is sure.
    found: list[tuple[Span, Span, bool]] = list(_contradictions(said, rule, restatement.share))
    for denied, affirmed, is_sure in _contradictions(rule, said, restatement.share):
        found.append((affirmed, denied, is_sure))
    if not found:
        return
    here, there, is_sure = max(found, key=itemgetter(2))
    if is_sure:
        accounts.add("wrong_direction", "claim_source", here, there, key="law.denied")
    else:
        accounts.add("unconfirmed", "claim_source", here, there, key="decisions.one_denies")


def _is_of_the_opposite_case(restatement: Restatement) -> bool:
    """Whether the claim speaks of the rule's exception, or of its condition's failing."""
    said, rule = (list(read_clauses(thesis)) for thesis in (restatement.said, restatement.rule))
    main = frozenset().union(*(c.terms for c in rule if c.role == "main"))
    for limit in (c for c in rule if c.role in LIMITS and c.terms - main):
        alike = [
            clause
            for clause in said
            if 2 * len(clause.terms & limit.terms - main) >= len(limit.terms - main)
        ]
        is_kept = (c.role == limit.role and c.is_denied == limit.is_denied for c in alike)
        is_turned = (limit.role == "exception" or c.is_denied != limit.is_denied for c in alike)
        if any(is_turned) and not any(is_kept):
            return True
    return False


def _main_clauses(thesis: Thesis) -> _MainClauses:
    document = thesis.document
    cues: dict[int, set[str]] = {}
    clauses = (c for c in read_clauses(thesis) if c.role in ("main", "universal"))
    starts = (document.wording.span(at, at + 1)[0] for at in thesis.words)
    for sentence in dict.fromkeys(map(document.sentence_holding, starts)):
        for cue in cues_of(sentence):
            cues.setdefault(cue.first, set()).add(cue.kind)
    return _MainClauses(thesis, [at for clause in clauses for at in clause.words], cues)


def _contradictions(
    side: _MainClauses, other: _MainClauses, share: float
) -> Iterator[_Contradiction]:
    """Where the first denies what the second says with no word that may be a denial."""
    yield from _opposites(side, other)
    yield from _with_for_without(side, other, share)
    if _leans_negative(other, side):
        return
    theirs = other.heads()
    allows = any(other.cues.get(at, set()) & {"possibility", "permission"} for at in other.words)
    denials = list(_denials(side))
    for at, heads in denials:
        terms = [term for _, term in heads]
        windows = (theirs[first : first + _REACH + 1] for first in range(len(theirs)))
        alike = max(([h for h in w if h[1] in terms] for w in windows), key=len, default=[])
        has_the_head = terms[0] in (term for _, term in alike)
        subject = [term for word, term in side.heads() if word < at][-1:]
        is_anchored = has_the_head or not other.thesis.terms().isdisjoint(subject)
        is_enough = len(alike) >= min(len(terms), 2 if is_anchored else 3)
        if is_enough and not any(_is_denied(other, word) for word, _ in alike):
            is_of_a_verb = side.written(at) in listed("before_a_verb") and not any(
                side.written(word) in listed("passed_over") for word in range(at, heads[0][0])
            )
            is_sure = (has_the_head if is_of_a_verb else allows) and share >= _CLOSE
            affirmed = other.span(*(word for word, _ in alike))
            yield _Contradiction(
                side.span(at, heads[-1][0]), affirmed, is_sure and len(denials) == 1
            )


def _denials(side: _MainClauses) -> Iterator[tuple[int, list[tuple[int, str]]]]:
    """Each with the terms after it. "Sem culpa" and "bens não abrangidos" only name a thing."""
    heads, resume = side.heads(), 0
    for at in side.words:
        length = denial_length(side.thesis.document, at) if at >= resume else 0
        reached = [head for head in heads if head[0] >= at + length][:_REACH] if length else []
        if not reached or side.written(at) in listed("narrow"):
            continue
        if reached[0][0] != at + 1 or not _PARTICIPLE.search(side.written(at + 1)):
            resume = reached[0][0]
            yield at, reached


def _leans_negative(side: _MainClauses, other: _MainClauses) -> bool:
    """Whether it has a word of its own that may do a denial's work: "fora", "só", "ausência"."""
    words = side.thesis.document.wording.words
    shared = {tuple(other.thesis.document.wording.words[at : at + 2]) for at in other.thesis.words}
    return any(
        side.cues.get(at, set()) & {"denial", "negative", "prohibition"}
        or words[at] in listed("clouds")
        for at in side.words
        if shared.isdisjoint((tuple(words[at : at + 2]), tuple(words[at - 1 : at + 1])))
    )


def _opposites(one: _MainClauses, other: _MainClauses) -> Iterator[_Contradiction]:
    """A negative prefix, as in "inválida", on a predicate or after the same noun."""
    theirs = {_INFLECTION.sub("", other.written(at)): at for at in other.thesis.words}
    mine = {_INFLECTION.sub("", one.written(at)) for at in one.thesis.words}
    for at in one.thesis.words:
        if not (prefixed := _PREFIXED.fullmatch(one.written(at))):
            continue
        word, base = (_INFLECTION.sub("", form) for form in (prefixed[0], prefixed[1]))
        if base in theirs and word not in theirs and base not in mine:
            places = (one, at), (other, theirs[base])
            if any(_is_denied(side, place - 1) for side, place in places):
                continue
            nouns = [side.thesis.terms([max(place - 1, 0)]) for side, place in places]
            # Of another kind of thing, a claim may well say that the rule does not hold.
            have_as_many_denials = len(list(_denials(one))) == len(list(_denials(other)))
            is_alike = nouns[0] & nouns[1] and have_as_many_denials
            if is_alike or all(_is_a_predicate(*place) for place in places):
                yield _Contradiction(one.span(at), other.span(theirs[base]), True)


def _with_for_without(
    one: _MainClauses, other: _MainClauses, share: float
) -> Iterator[_Contradiction]:
    """One has a thing that the other is without: "com" and "sem efeito suspensivo"."""

    def phrases(side: _MainClauses, key: str) -> dict[frozenset[str], int]:
        starts = (at for at in side.words if side.written(at) in listed(key))
        return {side.thesis.terms([at + 1, at + 2]): at for at in starts if at + 2 in side.words}

    without, having = phrases(one, "narrow"), phrases(other, "affirmers")
    is_sure = share >= _CLOSE and not any(chain(_denials(one), _denials(other)))
    for terms in without.keys() & having.keys() - phrases(other, "narrow").keys():
        here, there = without[terms], having[terms]
        yield _Contradiction(one.span(here, here + 2), other.span(there, there + 2), is_sure)


def _is_denied(side: _MainClauses, at: int) -> bool:
    earlier = range(max(at - 2 * _REACH, 0), at + 1)
    return any(denial_length(side.thesis.document, word) for word in earlier)


def _is_a_predicate(side: _MainClauses, at: int) -> bool:
    """It follows a copula, or a verb such as "reputou"."""
    return bool(at) and (
        is_auxiliary(side.thesis.document, at - 1) or "past" in side.cues.get(at - 1, ())
    )
