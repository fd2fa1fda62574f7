"""What the words alone say of a statement and its evidence."""

import re
from collections.abc import Sequence

from lastro.grounding.meaning.terms import is_negation, terms, words
from lastro.grounding.meaning.types import Question
from lastro.languages import words_of_all_languages

_NAME = re.compile(r"(?<=\s)[A-ZÀ-Ú]\w+")
_ACRONYM = re.compile(r"\b[A-Z]{2,7}\b")
# A sentence with this share of a statement's words is all but the same sentence.
_NEAR_COPY = 0.75
# A denial this many words before the shared ones bears on them.
_REACH = 3


def share_in(statement: str, text: str) -> float:
    """How many of a statement's content words a text has."""
    wanted = set(terms(statement))
    return len(wanted.intersection(terms(text))) / len(wanted) if wanted else 0.0


def unseen_names(question: Question) -> int:
    names = {term for name in _NAME.findall(question.statement) for term in terms(name)}
    return len(names & question.unseen)


def differs_by_a_telling_word(question: Question) -> bool:
    """One word that shared words hide, and that a model may miss: a denial, or IPI for ICMS."""
    return _drops_or_adds_a_denial(question) or _swaps_an_acronym(question)


def _drops_or_adds_a_denial(question: Question) -> bool:
    statement = question.statement
    copies = [e.text for e in question.evidence if share_in(statement, e.text) >= _NEAR_COPY]
    wanted, denies = set(terms(statement)), _denies(words(statement))

    def agrees(sentence: list[str]) -> bool:
        if denies:
            return _denies(sentence)
        shared = [at for at, word in enumerate(sentence) if wanted.intersection(terms(word))]
        return not _denies(sentence[max(shared[0] - _REACH, 0) : shared[-1] + 1])

    return bool(copies) and not any(agrees(words(copy)) for copy in copies)


def _denies(said: Sequence[str]) -> bool:
    denials = words_of_all_languages("meaning", "denials")
    empty = words_of_all_languages("words", "after_empty_negation")
    return any(
        word in denials or (is_negation(word) and empty.isdisjoint(said[at + 1 : at + 2]))
        for at, word in enumerate(said)
    )


def _swaps_an_acronym(question: Question) -> bool:
    said, found = (
        {acronym.lower() for acronym in _ACRONYM.findall(text)}
        for text in (question.statement, question.premise)
    )
    # "EPS" keeps the initial of "per", and "IPI" drops that of "sobre".
    initials = " ".join(
        "".join(word[0] for word in own(question.premise)) for own in (words, terms)
    )
    return bool(found - said) and any(
        acronym not in initials and not question.unseen.isdisjoint(terms(acronym))
        for acronym in said - words_of_all_languages("meaning", "taken_for_granted")
    )
