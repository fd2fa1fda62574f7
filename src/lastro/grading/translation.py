"""Answers in another script or language: what rules can settle, and what is left to a judge."""

import re
from collections.abc import Sequence
from typing import Protocol

from lastro.grading.golds import Gold
from lastro.grading.lexicon import place_names, place_of, words
from lastro.grading.misses import contradicts
from lastro.grading.results import Match, Verdict
from lastro.grading.search import Search
from lastro.grading.sounds import strangeness
from lastro.text.folding import fold
from lastro.text.scripts import LATIN

_DIGITS = re.compile(r"\d+")
# A place that sounds this much nearer than the gold is the one that was meant.
_NEARER = 0.15


class TranslationJudge(Protocol):
    def are_translations(self, pairs: Sequence[tuple[str, str]]) -> Sequence[bool | None]:
        """For each answer and gold, whether they say the same. None when it cannot tell."""


def nearest_place(word: str, script: str) -> tuple[float, str]:
    return min(
        (strangeness(fold(name), word, script), place)
        for place, names in place_names().items()
        for name in names
        if name.isalpha() and not name.isupper()
    )


def sounds_like_another_place(search: Search, gold: Gold, match: Match) -> bool:
    """नाइजीरिया is near enough to Niger, but nearer to Nigeria."""
    token = search.tokens[match.first]
    if not gold.place or match.first != match.last or token.script == LATIN:
        return False
    distance, place = nearest_place(token.word, token.script)
    own = strangeness("".join(gold.passage.words), token.word, token.script)
    return place != gold.place and distance + _NEARER < own


def rule_out(search: Search, gold: Gold) -> Verdict | None:
    """The proof that an answer is no translation of a gold, which no judge may overrule."""
    span = search.answer.span(0, len(search.tokens) - 1)
    if _figures_differ(search, gold):
        return Verdict("wrong", ("value",), gold.alias, span)
    opposed = not any(term.numeric for term in gold.terms) and contradicts(search, gold)
    if opposed or _names_another_place(search, gold) or _names_a_namesake(search, gold):
        return Verdict("wrong", ("near_neighbour" if opposed else "different",), gold.alias, span)
    return None


def _figures_differ(search: Search, gold: Gold) -> bool:
    wanted = [term for term in gold.terms if term.numeric]
    given = [search.tokens[at] for at in search.numeric]
    if not wanted or not given:
        return False
    if any(search.hits(term, gold) for term in wanted) and len(wanted) == 1:
        return False
    return _figures(search) != _figures_of(gold) and not all(search.hits(t, gold) for t in wanted)


def _figures(search: Search) -> set[str]:
    return _digits([(t.word, t.number) for t in search.tokens if t.numeric])


def _figures_of(gold: Gold) -> set[str]:
    return _digits([(t.word, t.number) for t in gold.passage.tokens if t.numeric])


def _digits(tokens: Sequence[tuple[str, object]]) -> set[str]:
    """Figures with their marks left out, as another language may group or date them its own way."""
    written = ("".join(_DIGITS.findall(f"{word if n is None else n}")) for word, n in tokens)
    return {digits.lstrip("0") for digits in written if digits}


def _names_another_place(search: Search, gold: Gold) -> bool:
    if not gold.place:
        return False
    if place := place_of(search.answer.text):
        return place != gold.place
    if len(search.content) != 1 or (token := search.tokens[search.content[0]]).script == LATIN:
        return False
    distance, place = nearest_place(token.word, token.script)
    return distance <= 0.6 and place != gold.place


def _names_a_namesake(search: Search, gold: Gold) -> bool:
    """A person's name is not translated, so one that shares only a part is someone else's."""
    if not gold.may_be_a_person or not search.asks("asks_for_a_person") or len(gold.terms) != 2:
        return False
    found = [bool(search.hits(term, gold)) for term in gold.terms]
    if any(found) and not all(found) and len(search.content) == 2:
        lost = gold.terms[found.index(False)]
        heard = (search.tokens[at] for at in search.content)
        far = all(strangeness(lost.word, token.word, token.script) > 2.5 for token in heard)
        return far and not lost.numeric and lost.word not in words("titles")
    return False


def may_be_judged(search: Search, gold: Gold) -> bool:
    """Embeddings barely tell one number, month or negation from another, or find a word in a text."""
    if len(search.content) > 2 * len(gold.terms) + 3 or gold.is_a_value:
        return False
    if not all(search.hits(term, gold) for term in gold.terms if term.numeric):
        return False
    doubts = words("negations") | words("denials_before") | words("alternatives")
    if not doubts.isdisjoint(search.answer.words) and doubts.isdisjoint(gold.passage.words):
        return False
    if any(word[0].isdigit() for word in search.answer.words):
        return any(term.numeric for term in gold.terms)
    return True
