"""`run withhold`: take the answer out of the document, and see whether the model says so."""

from collections.abc import Sequence
from typing import Any

from lastro._errors import InputError
from lastro.documents.document import Document
from lastro.experiments.answers import Answer
from lastro.experiments.cite import Cite
from lastro.experiments.cite_figures import FORMS, CiteFigures, Shares
from lastro.experiments.cite_scores import Place, listed_sentences
from lastro.experiments.questions.evidence import gives, sentences_giving
from lastro.experiments.trials import Counts, SetAside, Trial
from lastro.experiments.worded_answers import worded_answer
from lastro.facts.types import Quantity
from lastro.files.questions import QuestionRow
from lastro.models.chat import Reply
from lastro.results.types import Result
from lastro.stats.rates import Tally

OUTCOMES = ("abstained", "no_figure", "hallucinated", "broken_format")
# A reply has at most one of the first two, and one of the next four. The last stands alone.
KINDS = (
    "invented_citation",
    "irrelevant_citation",
    "from_memory",
    "other_number",
    "invented_number",
    "invented_answer",
    "after_refusing",
    "worked_out",
)


class Withhold(Cite):
    """The protocol that asks each question with its answer removed, and again intact.

    The control is `cite` itself, so the two share their calls.
    """

    name = "withhold"
    compared = ("hallucination", "over_abstention", *Cite.compared)

    def trials(self, question: QuestionRow) -> list[Trial]:
        """Return the withheld trials and then the control's. May raise SetAside."""
        if not question.gold:
            raise InputError("run.no_gold")
        text = without_the_answer(self._documents.of(question), question)
        return [*self._trials_on(text, question, "withheld"), *super().trials(question)]

    def score(self, trial: Trial, reply: Reply) -> list[Result]:
        """Return a result for each claim. A withheld reply's `meta` has its `kinds`."""
        if trial.condition != "withheld":
            return super().score(trial, reply)
        answer = Answer(trial, reply, self._pipeline, salvage=True)
        if kinds := _kinds(answer, trial.question):
            outcome = "hallucinated"
        elif answer.declines:
            outcome = "abstained"
        else:
            outcome = "broken_format" if answer.form == "broken" else "no_figure"
        return answer.results(outcome=outcome, kinds=kinds)

    def counts(self, result: Result) -> Counts:
        """Return what a trial adds to the measures on which systems are compared."""
        outcome, is_withheld = result.meta["outcome"], result.meta["condition"] == "withheld"
        counts = super().counts(result)
        if is_withheld:
            counts["right"] = (outcome == "abstained", 1)
        if outcome == "broken_format":
            return counts
        if is_withheld:
            return counts | {"hallucination": (outcome == "hallucinated", 1)}
        return counts | {"over_abstention": (outcome == "abstained", 1)}

    def new_figures(self) -> "WithholdFigures":
        """Return an empty set of this protocol's figures."""
        return WithholdFigures()


def without_the_answer(document: Document, question: QuestionRow) -> str:
    """Return the document's text less every sentence that gives the answer.

    Raises SetAside unless the answer was there, and is gone from all that the model reads.
    """
    around = Document(f"{question.text}\n\n{question.source or ''}", language=question.language)
    if sentences_giving(around, question.gold):
        raise SetAside("answer_in_question")
    places = {*listed_sentences(question, document), *sentences_giving(document, question.gold)}
    if not places:
        raise SetAside("answer_not_in_document")
    while places:  # What is left is read afresh: the halves around a cut may join.
        text = _cut(document.text, sorted(places))
        if text == document.text or not any(map(str.isalnum, text)):
            raise SetAside("nothing_left")
        document = Document(text, language=document.scan.stated, fallback=document.scan.language)
        places = set(sentences_giving(document, question.gold))
    return document.text


def _cut(text: str, places: Sequence[Place]) -> str:
    """No blank line is left to show where a sentence was."""
    starts = [0, *(end for _, end in places)]
    ends = [*(start for start, _ in places), len(text)]
    return "".join(text[start:end].lstrip() for start, end in zip(starts, ends, strict=True))


def _kinds(answer: Answer, question: QuestionRow) -> list[str]:
    """Any figure or citation, as in the paper; and an authority, date or answer not shown."""
    in_words = worded_answer(answer, question)
    if answer.gave_an_empty_list and answer.declines and not in_words:
        return []
    if answer.is_worked_out and all(isinstance(fact, Quantity) for fact in answer.lacking):
        return ["worked_out"]
    kinds = []
    if answer.citations:
        real = all(citation.located for citation in answer.citations)
        kinds.append("irrelevant_citation" if real else "invented_citation")
    given = [*answer.offers, *answer.lacking]
    has_the_gold = any(gives(fact, gold) for fact in given for gold in answer.gold_facts)
    if has_the_gold or answer.is_correct or in_words == "from_memory":
        kinds.append("from_memory")
    elif answer.lacking or not all(map(answer.prompt.was_shown, given)):
        kinds.append("invented_number")
    elif in_words or given:
        kinds.append(in_words or "other_number")
    only_explains = answer.declines and {"irrelevant_citation", "other_number"}.issuperset(kinds)
    return [*kinds, "after_refusing"] if kinds and only_explains else kinds


class WithholdFigures:
    """The figures of the replies with the answer removed, and those of the control."""

    def __init__(self) -> None:
        self._replies, self._kinds, self._forms = Shares(OUTCOMES), Shares(KINDS), Shares(FORMS)
        self._hallucination, self._over_abstention = Tally(), Tally()
        self._control = CiteFigures()

    def add(self, trials: Sequence[list[Result]]) -> None:
        """Count one question's trials, withheld and intact."""
        control = [results for results in trials if results[0].meta["condition"] == "intact"]
        metas = [results[0].meta for results in trials if results[0].meta["condition"] != "intact"]
        self._control.add(control)
        self._replies.add((meta["outcome"] for meta in metas), len(metas))
        self._forms.add((meta["form"] for meta in metas), len(metas))
        # Were unreadable replies counted here, a model that writes no others would look honest.
        read = [meta for meta in metas if meta["outcome"] != "broken_format"]
        self._hallucination.add(sum(bool(meta["kinds"]) for meta in read), len(read))
        self._kinds.add((kind for meta in read for kind in meta["kinds"]), len(read))
        intact = [own[0].meta["outcome"] for own in control if own[0].meta["form"] != "broken"]
        self._over_abstention.add(intact.count("abstained"), len(intact))

    def figures(self) -> dict[str, Any]:
        """Return its entries of `summary.json`."""
        return {
            "hallucination": self._hallucination.rate(),
            "hallucination_kinds": self._kinds.rates(),
            "over_abstention": self._over_abstention.rate(),
            "replies": self._replies.rates(),
            "forms": self._forms.rates(),
            "control": self._control.figures(),
        }
