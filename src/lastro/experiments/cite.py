"""`run cite`: ask for claims with citations, and set both against the question's gold."""

from collections.abc import Sequence
from pathlib import Path

from lastro._errors import InputError
from lastro.engine.pipeline import Pipeline
from lastro.experiments.answers import Answer, unanswered
from lastro.experiments.cite_figures import CiteFigures
from lastro.experiments.cite_scores import claim_f1, gold_sentences, sentences_cited
from lastro.experiments.documents import Documents
from lastro.experiments.prompts import Prompt
from lastro.experiments.trials import Counts, Figures, Trial, language_of
from lastro.files.questions import QuestionRow
from lastro.models.chat import Reply
from lastro.results.types import Result

MAX_TOKENS = 1024
CONFIGURATIONS = {
    "claim-first": {"quote_first": False, "few_shot": False},
    "quote-first": {"quote_first": True, "few_shot": False},
    "claim-first-few-shot": {"quote_first": False, "few_shot": True},
    "quote-first-few-shot": {"quote_first": True, "few_shot": True},
}


def cite_prompts(named: Sequence[str]) -> list[Prompt]:
    """Return the prompts named: each a configuration, `all` of them, or a template file."""
    default = next(iter(CONFIGURATIONS))
    names = (
        own for name in named or [default] for own in (CONFIGURATIONS if name == "all" else [name])
    )
    prompts = []
    for name in dict.fromkeys(names):
        if name in CONFIGURATIONS:
            prompts.append(Prompt("cite", None, name, **CONFIGURATIONS[name]))
        elif Path(name).is_file():
            prompts.append(Prompt("cite", Path(name), "", **CONFIGURATIONS[default]))
        else:
            raise InputError("run.unknown_prompt", name=name, known=", ".join(CONFIGURATIONS))
    return prompts


class Cite:
    """The protocol that asks each question with its document."""

    name = "cite"
    compared: tuple[str, ...] = ("right", "citation_precision", "citation_recall")

    def __init__(
        self,
        documents: Documents,
        prompts: Sequence[Prompt],
        pipeline: Pipeline,
        max_tokens: int = MAX_TOKENS,
    ) -> None:
        self._documents, self._prompts, self._pipeline = documents, prompts, pipeline
        self._max_tokens = max_tokens
        # A gold may be worked out or reworded, but 777 for $777 million makes every reply wrong.
        self.without_evidence: list[str | int] = []
        for prompt in prompts:
            for variable in ("question", "document"):
                prompt.require(variable, question="", document="", title="")

    def trials(self, question: QuestionRow) -> list[Trial]:
        """Return a trial for each prompt, with the document intact."""
        document = self._documents.of(question)
        # A set that does not fit is told before any call.
        if not gold_sentences(question, document) and question.gold:
            self.without_evidence.append(question.id)
        return self._trials_on(document.text, question, "intact")

    def score(self, trial: Trial, reply: Reply) -> list[Result]:
        """Return a result for each claim, with the reply's outcome and scores in its `meta`."""
        answer, question = Answer(trial, reply, self._pipeline), trial.question
        scores: dict[str, object] = {}
        document = self._documents.of(question)
        if golds := gold_sentences(question, document):
            right, cited = sentences_cited(answer.citations, golds, question, document)
            scores = {"citation_precision": (right, cited), "citation_recall": (right, len(golds))}
        if question.gold:
            scores["claim_f1"] = (claim_f1(answer), 1)
        return answer.results(**scores)

    def counts(self, result: Result) -> Counts:
        """Return what a trial adds to the measures on which systems are compared."""
        meta = result.meta
        scores = {name: meta[name] for name in Cite.compared[1:] if name in meta}
        return {"right": (meta["outcome"] == "correct", 1), **scores}

    def failed(self, trial: Trial, reason: str) -> Result:
        """Return the result of a trial that got no usable reply."""
        return unanswered(trial, reason)

    def new_figures(self) -> Figures[Result]:
        """Return an empty set of this protocol's figures."""
        return CiteFigures()

    def _trials_on(self, text: str, question: QuestionRow, condition: str) -> list[Trial]:
        values = {"question": question.text, "document": text, "title": question.source or ""}
        language = language_of(question)
        return [
            Trial(
                question,
                own.name,
                condition,
                own.request(language, self._max_tokens, **values),
                text,
            )
            for own in self._prompts
        ]
