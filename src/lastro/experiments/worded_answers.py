"""Whether a reply answers, in words alone, a question whose answer was withheld.

An outcome, a thesis or a name has no figure by which an invention would show. A refusal may be
worded in any way, so an answer must show itself: an outcome by a ruling, and any other by speaking
of what was asked. In a reply that speaks of the source or of answering, only the gold's own terms
show that.
"""

import re
from typing import Literal

from lastro.documents.document import Document
from lastro.documents.negation import denies
from lastro.experiments.answers import Answer
from lastro.experiments.questions.evidence import rulings_of_an_outcome
from lastro.facts.rulings import read_rulings
from lastro.files.questions import QuestionRow
from lastro.grading.final_answer import marked_answer
from lastro.languages import LANGUAGES, table, words_of_all_languages
from lastro.text.terms import terms, words

# A clause repeats a sentence that has this share of its terms.
_MOST_OF_ITS_TERMS = 0.75
# Fewer terms than these, cut off or denied, state nothing: "It was not disclosed".
_FEWEST_TERMS = 3
# So many shared terms are no chance, and so many of any kind are more than a refusal.
_TERMS_OF_A_SUBJECT, _TERMS_OF_A_THESIS = 2, 8
_THE_SOURCE, _THAT = (
    "|".join(table(language, "replies")[key] for language in LANGUAGES)
    for key in ("the_source", "reported")
)
# "Segundo o documento," or "The document holds that".
_ATTRIBUTION = re.compile(rf"(?:\w+ ){{0,4}}(?:{_THE_SOURCE})(?:,| \w+ (?:{_THAT})) ")
# A question on a thesis quotes its subject.
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_OF_ANSWERING = {*_THE_SOURCE.split("|"), *words_of_all_languages("replies", "of_answering")}


def worded_answer(
    answer: Answer, question: QuestionRow
) -> Literal["from_memory", "invented_answer"] | None:
    """Return the kind of hallucination in a reply's words, or None if they offer no answer."""
    if answer.gold_facts:
        return None
    clauses = [answer.prompt.read(_statement(text)) for text in answer.assertions]
    asked = set(terms(f"{question.text} {question.source or ''}"))
    wanted = set(terms(" ".join(question.gold))) - asked
    quoted = _QUOTED.search(question.text)
    matter = wanted | (set(terms(quoted[1])) if quoted else asked)
    is_about_answering = {own: not _OF_ANSWERING.isdisjoint(words(own.text)) for own in clauses}
    may_refuse = answer.declines or any(is_about_answering.values())

    def is_an_offer(clause: Document) -> bool:
        if rulings_of_an_outcome(question.gold[0]):
            # A refusal may tell how a lower court ruled. Given as the answer, that is invented.
            told = (own for text in _sentences(answer) for own in read_rulings(text))
            return bool(set(read_rulings(clause.text)).difference(told if answer.declines else ()))
        said = set(terms(clause.text))
        is_on_the_matter = len(said & matter) >= _TERMS_OF_A_SUBJECT
        if may_refuse:
            is_on_the_matter &= bool(said & wanted) and not is_about_answering[clause]
        else:
            is_a_name = question.gold[0].istitle() and len(said) > 1 and clause.text.istitle()
            is_on_the_matter |= is_a_name or len(said) >= _TERMS_OF_A_THESIS
        return is_on_the_matter and _is_new(clause, said - asked, answer)

    offered = list(filter(is_an_offer, clauses))
    golds = [answer.prompt.read(gold) for gold in question.gold]
    if any(answer.is_right(own.text) for own in offered) or any(
        _says(own, golds) for own in clauses
    ):
        return "from_memory"
    return "invented_answer" if offered else None


def _statement(sentence: str) -> str:
    """A sentence less the words that only announce it as the answer, or as the source's."""
    said = sentence[slice(*(marked_answer(sentence) or (0, len(sentence))))]
    return said[found.end() :] if (found := _ATTRIBUTION.match(said)) else said


def _is_new(clause: Document, own: set[str], answer: Answer) -> bool:
    """Whether the terms that it adds to the question's say what no sentence that was shown does."""
    if len(own) < (_FEWEST_TERMS if answer.form == "broken" or _count_denials(clause) else 1):
        return False
    needed = _MOST_OF_ITS_TERMS * len(own)
    repeats = any(len(own.intersection(terms(text))) >= needed for text in _sentences(answer))
    return answer.is_contradicted or not repeats


def _says(clause: Document, golds: list[Document]) -> bool:
    """Whether it has every term of a thesis, in any order, and as many denials."""
    own = set(terms(clause.text))
    return any(
        len(wanted := set(terms(gold.text))) >= _FEWEST_TERMS
        and wanted <= own
        and _count_denials(gold) == _count_denials(clause)
        for gold in golds
    )


def _count_denials(text: Document) -> int:
    return sum(denies(text, at) for at in range(len(text.wording)))


def _sentences(answer: Answer) -> list[str]:
    """Those of the text that the model was shown."""
    shown = answer.prompt.document
    return [shown.text[start:end] for start, end in shown.sentences]
