"""Have a model word the questions, and keep each wording that still asks the same thing."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.documents.document import Document
from lastro.experiments.prompts import Prompt
from lastro.experiments.questions.building import Chosen
from lastro.experiments.questions.checks import gives_away
from lastro.experiments.questions.types import BuiltQuestion, Candidate
from lastro.facts.compare import compare
from lastro.facts.types import Fact
from lastro.languages import table
from lastro.models.asking import Model
from lastro.models.chat import Reply, Request
from lastro.text.folding import fold

Flaw = Literal["no_reply", "no_question", "gives_away", "changed"]

_CHARACTERS_A_TOKEN = 4
_LONGEST_QUESTION = 400
_LABEL = re.compile(r"^(?:\W*\w+(?: \w+){0,2}:)?[\s*\"“'`>-]*|[\s*\"”'`]*$")


class Cost(NamedTuple):
    """What `--dry-run` tells. `tokens_out` is the most that the replies may take."""

    questions: int
    calls: int
    tokens_in: int
    tokens_out: int


class Rewording:
    """Has a model reword each question, one call apiece.

    The model does not choose the facts, and the built-in prompt shows it neither the document nor
    the answer.
    """

    def __init__(self, model: Model, prompt: Path | None, max_tokens: int) -> None:
        self._model, self._max_tokens = model, max_tokens
        self._prompt = Prompt("question", prompt)
        self._prompt.require("draft", sentence="")
        self.outcomes: Counter[Flaw | Literal["kept", "same"]] = Counter()
        # Why each question that got no reply did not, by its id.
        self.failed: dict[str, InputError] = {}

    def cost(self, chosen: Sequence[Chosen]) -> Cost:
        """Return the calls that are not in the cache, and their tokens."""
        calls = self._model.unanswered(self._requests(chosen))
        count = self._model.backend.count_tokens
        tokens = sum(count(call) or len(call.prompt) // _CHARACTERS_A_TOKEN for call in calls)
        return Cost(len(chosen), len(calls), tokens, len(calls) * self._max_tokens)

    def reword(self, chosen: Sequence[Chosen]) -> list[BuiltQuestion]:
        """Return the questions reworded. One whose wording is flawed keeps its template's."""
        replies = self._model.ask(self._requests(chosen))
        pairs = zip(chosen, replies, strict=True)
        self.failed = {draft.id: _why(reply) for (draft, _), reply in pairs if reply.failure}
        if all(reply.failure for reply in replies):
            raise InputError("questions.no_replies", reason=_why(replies[-1]))
        return [self._judged(*pair, reply) for pair, reply in zip(chosen, replies, strict=True)]

    def _requests(self, chosen: Sequence[Chosen]) -> list[Request]:
        render = self._prompt.render
        prompts = (render(q.language, draft=q.question, sentence=c.sentence) for q, c in chosen)
        return [Request(prompt, self._max_tokens) for prompt in prompts]

    def _judged(self, draft: BuiltQuestion, candidate: Candidate, reply: Reply) -> BuiltQuestion:
        lines = (_LABEL.sub("", line) for line in reply.answer.splitlines())
        worded = next((line for line in lines if line.endswith("?")), "")
        flaw = "no_reply" if reply.failure else flaw_of(worded, draft, candidate.names)
        if flaw or worded == draft.question:
            self.outcomes[flaw or "same"] += 1
            return draft
        self.outcomes["kept"] += 1
        return replace(draft, question=worded, worded_by=self._model.spec)


def _why(reply: Reply) -> InputError:
    reason = InputError(f"models.{reply.failure}")
    return (
        InputError("models.detailed", reason=reason, detail=reply.detail)
        if reply.detail
        else reason
    )


def flaw_of(worded: str, draft: BuiltQuestion, names: Sequence[str]) -> Flaw | None:
    """Return why a wording is refused, or None if it is kept.

    It must be one open question that hides the answer. The draft has one answer, and a wording that
    keeps its terms and adds none has the same.
    """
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
    wording = table(language, "questions")["wording"]
    for usual, others in wording["alike"].items():
        folded = re.sub(rf"\b(?:{others})\b", usual, folded)
    words = table(language, "words")
    empty = set(words["function_words"]) - {*words["negations"], *wording["telling"]}
    return set(re.findall(r"[\w&]+", folded)) - empty
