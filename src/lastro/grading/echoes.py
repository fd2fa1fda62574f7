"""Tell an answer from the question's own words said back."""

from collections.abc import Sequence
from itertools import takewhile

from lastro.grading.golds import Gold
from lastro.grading.lexicon import words
from lastro.grading.results import Match
from lastro.grading.search import Search
from lastro.grading.tokens import AnswerToken
from lastro.text.terms import stem

# In words. A longer question brings a passage, which holds the answer by right.
_LONGEST_QUESTION = 60
_LONGEST_CHOICE = 12


def is_an_echo(search: Search, golds: Sequence[Gold], match: Match) -> bool:
    """Return whether a match only repeats the question, as in "Belize's capital is Lima"."""
    tokens, asked = search.tokens, search.question.words if search.question else []
    own = [token for token in tokens[match.first : match.last + 1] if not token.filler]
    if not own or len(asked) > _LONGEST_QUESTION or not all(map(search.was_asked, own)):
        return False
    if not _stand_together(own, asked):
        return False
    places = [at for at, word in enumerate(asked) if stem(word) == own[-1].stem]
    said = [tokens[at] for at in search.content if tokens[at].sentence == own[0].sentence]
    said = [token for token in said if token in own or token.word not in words("kinds")]
    # "The capital of Djibouti is Djibouti."
    repeated = sum(token.word == own[-1].word for token in said) > len(places)
    if (repeated and said[-1].word == own[-1].word) or any(_is_offered(asked, n) for n in places):
        return False
    rest = [token for token in said if token not in own]
    restates = any(map(search.was_asked, rest))
    names = [t for t in rest if t.capital and len(t.word) > 1 and not t.opens_sentence]
    terms = (term for gold in golds if not gold.reasons for term in gold.terms)
    if len(own) == 1 or all(token.numeric for token in own) or all(map(search.was_asked, terms)):
        # A question may well hold its own answer, above all one word or figure of it. So it takes
        # a restatement that ends in another answer.
        last = next((t for t in reversed(rest) if not search.was_asked(t)), own[0])
        is_a_rival = last.numeric if own[0].numeric else last in names
        return restates and is_a_rival and not repeated and last.start > own[0].start
    return restates or bool(names)


def _stand_together(own: Sequence[AnswerToken], asked: Sequence[str]) -> bool:
    """ "The request line" is news to one who asks for the first line of a request."""
    content = [stem(word) for word in asked if word not in words("fillers")]
    return len(own) == 1 or any(
        all(token.stem in content[at : at + len(own)] for token in own)
        for at in range(len(content))
    )


def _is_offered(asked: Sequence[str], at: int) -> bool:
    """Whether a word is among the question's alternatives: "Which is larger, X or Y?"."""
    return any(
        word in words("choices")
        for side in (asked[at::-1], asked[at:])
        for word in takewhile(lambda word: word not in words("which"), side[:_LONGEST_CHOICE])
    )
