"""Have a model word the questions, and keep each wording that still asks the same thing."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from lastro.experiments.prompts import Prompt
from lastro.experiments.questions.building import Chosen
from lastro.experiments.questions.checks import gives_away
from lastro.experiments.questions.types import Question
from lastro.facts.compare import compare
from lastro.facts.types import Fact
from lastro.grounding.document import Document
from lastro.languages import table
from lastro.models.chat import Reply, Request
from lastro.text.folding import fold

Flaw = Literal["no_reply", "no_question", "gives_away", "changed"]

_LONGEST_QUESTION = 400
_LABEL = re.compile(r"^(?:\W*\w+(?: \w+){0,2}:)?[\s*\"“'`>-]*|[\s*\"”'`]*$")


def requests(chosen: Sequence[Chosen], prompt: Prompt, max_tokens: int) -> list[Request]:
    return [
        Request(prompt.render(q.language, draft=q.question, sentence=c.sentence), max_tokens)
        for q, c in chosen
    ]


def reword(
    chosen: Sequence[Chosen], replies: Sequence[Reply], model: str, flaws: Counter[Flaw]
) -> list[Question]:
    """A flawed wording is counted, and the question stays as its template worded it."""
    questions = []
    for (question, candidate), reply in zip(chosen, replies, strict=True):
        lines = (_LABEL.sub("", line) for line in reply.answer.splitlines())
        worded = next((line for line in lines if line.endswith("?")), "")
        if flaw := "no_reply" if reply.failure else flaw_of(worded, question, candidate.names):
            flaws[flaw] += 1
        elif worded != question.question:
            question = replace(question, question=worded, worded_by=model)
        questions.append(question)
    return questions


def flaw_of(worded: str, draft: Question, names: Sequence[str]) -> Flaw | None:
    """The draft has one answer. A wording that keeps its terms, and adds none, has the same."""
    language, folded = draft.language, fold(worded)
    words = table(language, "questions")["wording"]
    if gives_away(worded, draft.gold, language):
        return "gives_away"
    is_one_question = worded.count("?") == 1 and len(worded) <= _LONGEST_QUESTION
    if not is_one_question or not re.search(words["asks"], folded):
        return "no_question"
    new, old = (Document(text, language=language) for text in (worded, draft.question))
    if not (_covers(new.facts, old.facts) and _covers(old.facts, new.facts)):
        return "changed"
    kept, drafted = _terms(new, language), _terms(old, language)
    free = set(words["free"])
    named = {term for name in names for term in _terms(Document(name, language=language), language)}
    return "changed" if kept - free != drafted - free or (named & drafted) - kept else None


def _covers(facts: Sequence[Fact], wanted: Sequence[Fact]) -> bool:
    forms = ("identical", "other_form")
    return all(any(compare(one, fact).agreement in forms for fact in facts) for one in wanted)


def _terms(question: Document, language: str) -> set[str]:
    """Its words outside any fact, less the empty ones, with one spelling for each meaning."""
    text = question.text
    for fact in reversed(question.facts):
        text = f"{text[: fact.start]} {text[fact.end :]}"
    folded = " ".join(fold(text).split())
    for usual, others in table(language, "questions")["wording"]["alike"].items():
        folded = re.sub(rf"\b(?:{others})\b", usual, folded)
    words = table(language, "words")
    empty = set(words["function_words"]) - set(words["negations"])
    return set(re.findall(r"[\w&]+", folded)) - empty
