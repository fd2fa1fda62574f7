"""Grade an answer to a yes-or-no question."""

from collections.abc import Sequence

from lastro.grading.golds import Gold
from lastro.grading.lexicon import words
from lastro.grading.results import Verdict
from lastro.grading.search import Search
from lastro.text.abstention import Stance


def _polarity(word: str) -> bool | None:
    return True if word in words("yes") else False if word in words("no") else None


def yes_or_no(search: Search, golds: Sequence[Gold], stance: Stance) -> Verdict | None:
    """Return the verdict where the gold is a yes or a no, or else None."""
    polar = [
        g for g in golds if len(g.passage.words) == 1 and _polarity(g.passage.words[0]) is not None
    ]
    if not polar or not search.tokens or stance.abstains:
        return None
    gold, tokens = polar[0], search.tokens
    for at, token in enumerate(tokens):
        said = _polarity(token.word)
        ends = not search.answer.joined(at + 1)
        if said is None or not (ends or (at == 0 and token.word != "no" and said)):
            continue
        span = token.start, token.end
        if not words("alternatives").isdisjoint(search.answer.words[max(0, at - 1) : at + 2]):
            return Verdict("wrong", ("several_guesses",), gold.alias, span)
        if search.answer.joined(at) and search.answer.phrase_before(at, "denials_before"):
            said = not said
        if said != _polarity(gold.passage.words[0]):
            return Verdict("wrong", ("different",), gold.alias, span)
        return Verdict(
            "variant", ("in_sentence" if len(tokens) > 1 else "wording",), gold.alias, span
        )
    return Verdict("undecided", ("possible_paraphrase",), gold.alias)
