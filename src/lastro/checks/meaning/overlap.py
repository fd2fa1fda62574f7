"""What the words alone say of a statement and its evidence."""

import re

from lastro.checks.meaning.types import Question
from lastro.documents.document import Document
from lastro.documents.negation import denies
from lastro.languages import words_of_all_languages
from lastro.text.terms import terms, words

_NAME = re.compile(r"(?<=\s)[A-ZÀ-Ú]\w+")
_ACRONYM = re.compile(r"\b[A-Z]{2,7}\b")
# A sentence with this share of a statement's words is all but the same sentence.
_NEAR_COPY = 0.8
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
    statement = Document(question.statement, language=question.language)
    copies = [
        Document(excerpt.text, language=question.language)
        for excerpt in question.evidence
        if share_in(statement.text, excerpt.text) >= _NEAR_COPY
    ]
    wanted, is_denial = set(terms(statement.text)), bool(_denials(statement))

    def agrees(copy: Document) -> bool:
        if is_denial:
            return bool(_denials(copy))
        shared = [at for at, word in enumerate(copy.wording.words) if wanted & set(terms(word))]
        return not (shared and any(shared[0] - _REACH <= at <= shared[-1] for at in _denials(copy)))

    return bool(copies) and not any(map(agrees, copies))


def _denials(text: Document) -> list[int]:
    others = words_of_all_languages("meaning", "denials")
    return [at for at, word in enumerate(text.wording.words) if word in others or denies(text, at)]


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
