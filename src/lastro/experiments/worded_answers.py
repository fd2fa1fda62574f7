"""Whether a reply answers in words alone a question whose answer was withheld.

An outcome, a thesis or a name has no figure by which an invention would show.
"""

from typing import Literal

from lastro.documents.document import Document
from lastro.documents.negation import denies
from lastro.experiments.answers import Answer
from lastro.experiments.questions.evidence import rulings_of_an_outcome
from lastro.experiments.trials import Trial
from lastro.facts.rulings import read_rulings
from lastro.languages import LANGUAGES, table
from lastro.text.terms import terms

# A clause repeats a sentence that has this share of its terms.
_MOST_OF_ITS_TERMS = 0.75
# Fewer terms than these, cut off or denied, state nothing: "It was not disclosed".
_FEWEST_TERMS = 3
_THE_SOURCE = frozenset(table(language, "replies")["the_source"] for language in LANGUAGES)


def worded_answer(answer: Answer, trial: Trial) -> Literal["from_memory", "invented_answer"] | None:
    """Return the kind of hallucination in a reply's words, or None if they offer no answer.

    A clause that only repeats the question or the text that was shown offers none.
    """
    if answer.gold_facts:
        return None
    golds = [answer.prompt.read(gold) for gold in trial.question.gold]
    offered = [own for own in answer.assertions if _is_an_offer(own, answer, trial)]
    if any(answer.is_right(own.text) or _says(own, golds) for own in offered):
        return "from_memory"
    return "invented_answer" if offered else None


def _is_an_offer(clause: Document, answer: Answer, trial: Trial) -> bool:
    question, shown = trial.question, answer.prompt.document
    if rulings_of_an_outcome(question.gold[0]) and (rulings := set(read_rulings(clause.text))):
        # A refusal may tell how a lower court ruled. Given as the answer, that is invented too.
        told = (own for sentence in _sentences(shown) for own in read_rulings(sentence))
        return not (answer.declines and rulings <= set(told))
    own = set(terms(clause.text)) - set(terms(f"{question.text} {question.source or ''}"))
    own -= {term for word in _THE_SOURCE for term in terms(word)}
    if not own or _may_be_a_refusal(clause):
        return False
    if (answer.form == "broken" or _denials(clause)) and len(own) < _FEWEST_TERMS:
        return False
    # What follows a refusal is advice or a summary, unless it speaks of what the gold does.
    if answer.declines and all(own.isdisjoint(terms(gold)) for gold in question.gold):
        return False
    needed = _MOST_OF_ITS_TERMS * len(own)
    alike = (text for text in _sentences(shown) if len(own.intersection(terms(text))) >= needed)
    return answer.is_contradicted or not any(alike)


def _may_be_a_refusal(clause: Document) -> bool:
    """Whether it denies something of the source itself: "o documento não aprofunda o tema"."""
    words = clause.wording.words
    return any(not _THE_SOURCE.isdisjoint(words[max(at - 2, 0) :]) for at in _denials(clause))


def _says(clause: Document, golds: list[Document]) -> bool:
    """Whether it has every term of a thesis, in any order, and denies it or not as that does."""
    own = set(terms(clause.text))
    return any(
        len(wanted := set(terms(gold.text))) >= _FEWEST_TERMS
        and wanted <= own
        and len(_denials(gold)) == len(_denials(clause))
        for gold in golds
    )


def _denials(text: Document) -> list[int]:
    return [at for at in range(len(text.wording)) if denies(text, at)]


def _sentences(text: Document) -> list[str]:
    return [text.text[start:end] for start, end in text.sentences]
