"""An answer given by way of the gold is not the gold: "near Paris", "before 1945", "Goya's son"."""

from lastro.grading.golds import Gold
from lastro.grading.lexicon import words
from lastro.grading.results import Match
from lastro.grading.search import Search

# A longer reply has room to answer and then to describe.
_SHORT_REPLY = 12


def is_indirect(search: Search, gold: Gold, match: Match) -> bool:
    """Return whether a match only locates the answer, or names a relative of it."""
    if len(search.tokens) > _SHORT_REPLY:
        return False
    if gold.is_a_value:
        return _follows(search, gold, match, "beside_a_value")
    if not gold.is_a_name:
        return False
    if not search.asks("asks_where") and _follows(search, gold, match, "beside_a_place"):
        return True
    if search.question and not search.asks_for_a_person:
        return False
    owned = search.answer.words[match.last + 1 : match.last + 3]
    if len(owned) == 2 and owned[0] == "s" and owned[1] in words("kin"):
        return not search.asks("kin")
    at = match.first - 1
    while at > 0 and search.tokens[at].word in words("titles"):
        at -= 1
    of_kin = at > 0 and search.answer.words[at] in words("of")
    return of_kin and search.answer.words[at - 1] in words("kin") and not search.asks("kin")


def _follows(search: Search, gold: Gold, match: Match, key: str) -> bool:
    """Unless the question or the gold speaks in the same way."""
    for at in range(max(0, match.first - 3), match.first):
        length = search.answer.phrase_at(at, key)
        between = search.tokens[at + length : match.first]
        if length and all(t.filler for t in between) and search.answer.joined(match.first):
            opener = search.tokens[at]
            return not search.was_asked(opener) and opener.word not in gold.passage.words
    return False
