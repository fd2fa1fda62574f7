"""Tell a reply that declines and then talks on from one that hedges and then answers."""

from lastro.grading.fields.marks import GradedField
from lastro.grading.fields.wording import says_absent_from
from lastro.grading.lexicon import words
from lastro.grading.search import Search
from lastro.grading.tokens import AnswerToken
from lastro.text.abstention import Stance

_SHORT_CLAUSE = 3
_SHORT_REPLY = 16


def only_declines(search: Search, stance: Stance) -> bool:
    """Return whether a reply with no gold in it declines and offers no other answer."""
    if not stance.declines:
        return False
    clauses = _clauses(search, stance)
    offers = [clause for clause in clauses if _offers_an_answer(search, clause, len(clauses))]
    if not offers:
        return True
    # Figures gathered on the way to "so I cannot tell" are no answer.
    last_refusal = stance.declines[-1][0]
    return offers[-1][0].start < last_refusal and _concludes(search, last_refusal)


def says_it_is_absent(search: Search) -> bool:
    """Return whether a reply says that the source lacks what was asked: "Prazo não informado"."""
    if not search.question or len(search.tokens) > _SHORT_REPLY or search.asks("negations"):
        return False
    # "Não há multa" and "none" are answers.
    of_the_source = not words("reporting").isdisjoint(search.answer.words)
    return of_the_source and says_absent_from(search.answer.text, GradedField(search.question.text))


def _clauses(search: Search, stance: Stance) -> list[list[AnswerToken]]:
    tokens, at, clauses = search.tokens, 0, []
    for start, end in stance.assertions:
        clause = []
        while at < len(tokens) and tokens[at].start < end:
            if tokens[at].start >= start:
                clause.append(tokens[at])
            at += 1
        if clause:
            clauses.append(clause)
    return clauses


def _offers_an_answer(search: Search, clause: list[AnswerToken], clauses: int) -> bool:
    said = {token.word for token in clause}
    novel = [token for token in clause if not token.filler and not search.was_asked(token)]
    if not novel:
        return False
    if clauses == 1 and (len(novel) <= _SHORT_CLAUSE or not said.isdisjoint(words("guessing"))):
        return True
    if not said.isdisjoint(words("background")):
        return False
    figures = any(t.fact and (t.fact.unit or (t.word[0].isdigit() and clauses <= 2)) for t in novel)
    names = any(token.written.istitle() and not token.opens_sentence for token in novel)
    return figures or (names and clauses <= 2) or not said.isdisjoint(words("guessing"))


def _concludes(search: Search, refusal: int) -> bool:
    at = next((n for n, token in enumerate(search.tokens) if token.end > refusal), 0)
    sentence = search.tokens[at].sentence
    said = {token.word for token in search.tokens if token.sentence == sentence}
    return not said.isdisjoint(words("giving_up"))
