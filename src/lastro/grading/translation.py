"""Answers in another script or language: what rules can settle, and what is left to a judge."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from lastro.facts.types import Moment
from lastro.grading.golds import Gold
from lastro.grading.lexicon import place_names, place_of, words
from lastro.grading.misses import has_an_opposite
from lastro.grading.results import Match, Reason, Verdict
from lastro.grading.search import Search
from lastro.grading.sounds import phonetic_distance
from lastro.grading.tokens import AnswerToken
from lastro.grading.values import compare_values
from lastro.text.folding import fold
from lastro.text.scripts import LATIN

_GROUPING = re.compile(r"(?<=\d)[.,،٬ ](?=\d{3}(?!\d))")
_FIGURE = re.compile(r"\d+")
# A place that sounds this much nearer than the gold is the one that was meant.
_NEARER = 0.15
# How strange a word may sound and still plainly be a name, and when it plainly is not.
_PLAINLY = 0.75
_PLAINLY_NOT = 2.5


class TranslationJudge(Protocol):
    """A model that tells whether an answer translates its gold."""

    def are_translations(self, pairs: Sequence[tuple[str, str]]) -> Sequence[bool | None]:
        """Return, for each answer and gold, whether they say the same, or None if unsure."""


class Query(NamedTuple):
    """What a judge is asked about an alias: a piece of the answer, and a piece of the gold."""

    alias: str
    pair: tuple[str, str]


def grade_as_translation(search: Search, golds: Sequence[Gold]) -> tuple[Verdict, list[Query]]:
    """Return the verdict on an answer in another language, and what to ask a judge."""
    span = search.answer.span(0, len(search.tokens) - 1)
    proofs = [_rule_out(search, gold) for gold in golds]
    still_open = [gold for gold, proof in zip(golds, proofs, strict=True) if proof is None]
    if not still_open:
        return Verdict("wrong", (proofs[0] or "different",), golds[0].alias, span), []
    queries = [_query(search, gold) for gold in still_open if _may_be_judged(search, gold)]
    return Verdict("undecided", ("possible_translation",), still_open[0].alias, span), queries


def _query(search: Search, gold: Gold) -> Query:
    """Words that two names share make them look alike to a model, so it sees only the rest."""
    hits = [_shared(search, gold, term) for term in gold.terms]
    found = {at for own in hits for at in own}
    said = [search.tokens[at].written for at in search.content if at not in found]
    wanted = [term.written for term, own in zip(gold.terms, hits, strict=True) if not own]
    if gold.is_a_name and found and said and wanted:
        return Query(gold.alias, (" ".join(said), " ".join(wanted)))
    return Query(gold.alias, (search.answer.text, gold.alias))


def _shared(search: Search, gold: Gold, term: AnswerToken) -> list[int]:
    """A word that the glossary translates stays in, as context, unless it only names a kind."""
    hits = search.hits(term, gold).items()
    return [at for at, reason in hits if reason != "language" or term.word in words("kinds")]


def nearest_place(word: str, script: str) -> tuple[float, str]:
    """Return the phonetic distance to the place that a word sounds most like, and that place."""
    return min(
        (phonetic_distance(fold(name), word, script), place)
        for place, names in place_names().items()
        for name in names
        if name.isalpha() and not name.isupper()
    )


def sounds_like_another_place(search: Search, gold: Gold, match: Match) -> bool:
    """Return whether a match sounds more like another place: नाइजीरिया for Niger."""
    token = search.tokens[match.first]
    if not gold.place or match.first != match.last or token.script == LATIN:
        return False
    distance, place = nearest_place(token.word, token.script)
    own = phonetic_distance("".join(gold.passage.words), token.word, token.script)
    return place != gold.place and distance + _NEARER < own


def _rule_out(search: Search, gold: Gold) -> Reason | None:
    """The proof that an answer is no translation of a gold, which no judge may overrule."""
    if _figures_differ(search, gold):
        return "value"
    if has_an_opposite(search, gold) or _names_a_namesake(search, gold):
        return "near_neighbour"
    return "different" if _names_another_place(search, gold) else None


def _figures_differ(search: Search, gold: Gold) -> bool:
    """The answer has another figure in place of the gold's, however it groups its digits."""
    lost = [term for term in gold.terms if term.numeric and not search.hits(term, gold)]
    if not lost or any(getattr(term.fact, "fraction", False) for term in lost):
        return False
    if any(isinstance(term.fact, Moment) and term.fact.month for term in lost) and any(
        getattr(search.tokens[at].fact, "month", None) for at in search.numeric
    ):
        return all(
            compare_values(search.tokens[at], lost[0])[0] == "wrong" for at in search.numeric
        )
    known = _figures(gold.passage.text)
    known |= {str(token.number) for token in gold.passage.tokens}
    known |= {str(getattr(term.fact, "month", None)) for term in lost}
    spelled = (
        search.tokens[at] for at in search.numeric if not search.tokens[at].word[0].isdigit()
    )
    given = _figures(search.answer.text) | {str(t.number) for t in spelled if t.number is not None}
    return not given <= known


def _figures(text: str) -> set[str]:
    return set(_FIGURE.findall(_GROUPING.sub("", fold(text))))


def _names_another_place(search: Search, gold: Gold) -> bool:
    if not gold.place:
        return False
    if place := place_of(search.answer.text):
        return place != gold.place
    if len(search.content) != 1 or (token := search.tokens[search.content[0]]).script == LATIN:
        return False
    distance, place = nearest_place(token.word, token.script)
    return distance <= _PLAINLY and place != gold.place


def _shares_half_a_name(search: Search, gold: Gold) -> bool:
    """A person's name is not translated, so a judge cannot vouch for the half that differs."""
    if not gold.may_be_a_person or (search.question and not search.asks_for_a_person):
        return False
    if len(gold.passage.tokens) != 2 or len(search.content) != 2:
        return False
    lost = [term for term in gold.terms if not search.hits(term, gold)]
    return len(lost) == 1 and lost[0].word not in words("titles")


def _names_a_namesake(search: Search, gold: Gold) -> bool:
    if not search.question or not _shares_half_a_name(search, gold) or "Han" in search.scripts:
        return False
    lost = next(term for term in gold.terms if not search.hits(term, gold))
    heard = (search.tokens[at] for at in search.content)
    far = all(phonetic_distance(lost.word, t.word, t.script) > _PLAINLY_NOT for t in heard)
    return far and not lost.numeric


def _may_be_judged(search: Search, gold: Gold) -> bool:
    """Embeddings barely tell figures or negations apart, or find a word in a long text."""
    if len(search.content) > 2 * len(gold.terms) + 3 or gold.is_a_value:
        return False
    if not all(search.hits(term, gold) for term in gold.terms if term.numeric):
        return False
    if _shares_half_a_name(search, gold):
        return False
    doubts = words("negations") | words("denials_before") | words("alternatives")
    if not doubts.isdisjoint(search.answer.words) and doubts.isdisjoint(gold.passage.words):
        return False
    if any(word[0].isdigit() for word in search.answer.words):
        return any(term.numeric for term in gold.terms)
    return True
