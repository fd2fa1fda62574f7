"""A reply to a question on a document, as `check` and `grade` see it."""

from functools import cached_property, reduce
from typing import Any

from msgspec.structs import replace

from lastro.answers.rows import Claim, Row
from lastro.documents.negation import denies
from lastro.engine.pipeline import Pipeline, failed_row
from lastro.experiments.mentions import PromptFacts
from lastro.experiments.questions.evidence import answer_facts, gives
from lastro.experiments.replies import all_that_is_said, read_claims, salvaged_claims
from lastro.experiments.trials import Trial
from lastro.facts.types import Fact, Quantity
from lastro.grading.grader import Grader, GradeRow
from lastro.languages import LANGUAGES
from lastro.models.chat import Reply
from lastro.results.types import Citation, Result
from lastro.text.abstention import read_stance
from lastro.text.folding import fold
from lastro.text.refusal_patterns import patterns_of


class Answer:
    """A reply, read into claims and checked against the text that the model was shown.

    With `salvage`, a broken reply has the claims that can still be read in it.
    """

    def __init__(
        self, trial: Trial, reply: Reply, pipeline: Pipeline, salvage: bool = False
    ) -> None:
        question = self._question = trial.question
        self.prompt = PromptFacts(trial)
        self._read = self.prompt.read
        instructions = trial.request.prompt.replace(trial.shown, "", 1)
        self.form, claims, self.gave_an_empty_list = read_claims(reply.answer, instructions)
        self._texts = all_that_is_said(reply.answer, instructions)
        if salvage and self.form == "broken":
            claims = salvaged_claims(self._texts)
        # The figures of a quotation that only backs the answer are not the answer's.
        own = "\n".join(claim.text for claim in claims if not _only_quotes(claim))
        everything = "\n".join(claim.text for claim in claims)
        self._said = own if own == everything or self._facts_in(own) else everything
        asserting = tuple(claim for claim in claims if not self._refuses_by_name(claim))
        named = (question.source,) if question.source else ()
        row = Row(
            question.id,
            asserting or (Claim(""),),
            trial.shown,
            named,
            question.text,
            question.language,
        )
        self._checked = pipeline.check(row) if claims else []

    def _refuses_by_name(self, claim: Claim) -> bool:
        """Whether it is a refusal that `check` would take for a claim about the decision."""
        if claim.quotes or read_stance(claim.text).abstains:
            return False
        return self.prompt.stance(claim.text)[1].abstains and not self.prompt.lacking(claim.text)

    @cached_property
    def declines(self) -> bool:
        """Whether it is a refusal, which may go on to say truly what the document does hold."""
        return self._reads_as_a_refusal() and not self.lacking

    def _reads_as_a_refusal(self) -> bool:
        verdicts = {result.verdict for result in self._checked}
        if verdicts <= {"abstained"}:
            return bool(verdicts)
        if "unsupported" in verdicts or self.is_correct:
            return False
        said, stance = self.prompt.stance(self._said)
        if stance.declines or self.gave_an_empty_list:
            return not any(_guesses(said[start:end]) for start, end in stance.assertions)
        # To a question for a figure, "revenue was not disclosed" can mean nothing else.
        words = self._read(self._said)
        is_negative = any(denies(words, at) for at in range(len(words.wording)))
        return bool(self.gold_facts and is_negative and not (self.facts or self.citations))

    @cached_property
    def lacking(self) -> list[Fact]:
        """The figures and authorities anywhere in the reply that the prompt does not have."""
        return self.prompt.lacking("\n\n".join(text for _, text in self._texts))

    @cached_property
    def offers(self) -> list[Fact]:
        """Its facts, less those of the prompt that only say what it declines to answer."""
        said, stance = self.prompt.stance(self._said)
        if not stance.declines:
            return self.facts
        return self._facts_in("\n\n".join(said[start:end] for start, end in stance.assertions))

    @cached_property
    def citations(self) -> list[Citation]:
        """Its citations. One with a fault of its own has no place in the source."""
        return [
            citation if _is_real(result, citation) else Citation(citation.text)
            for result in self._checked
            for citation in result.citations
        ]

    @cached_property
    def gold_facts(self) -> list[Fact]:
        """The facts of the gold's first alias: none, if the gold is in words alone."""
        return answer_facts(self._read(self._question.gold[0])) if self._question.gold else []

    @cached_property
    def facts(self) -> list[Fact]:
        """Its distinct figures, and facts of the gold's kind, less those that the question gave."""
        return self._facts_in(self._said)

    def _facts_in(self, text: str) -> list[Fact]:
        kinds = {fact.kind for fact in self.gold_facts}
        found: list[Fact] = []
        for fact in self._read(text).facts:
            counts = not fact.doubtful if isinstance(fact, Quantity) else fact.kind in kinds
            is_new = counts and not any(_same(fact, other) for other in found)
            if is_new and not self.prompt.was_asked(fact):
                found.append(fact)
        return found

    @cached_property
    def is_correct(self) -> bool:
        """Whether `grade` accepts its claims as the gold."""
        return self.is_right(self._said)

    def is_right(self, text: str) -> bool:
        """Whether `grade` accepts a text as the question's gold."""
        question = self._question
        row = GradeRow(1, text, list(question.gold), question.text, None, question.language)
        return bool(text and question.gold) and Grader().grade(row)[0].correct

    @property
    def is_contradicted(self) -> bool:
        """Whether `check` finds a claim of it at odds with the text, its citations aside."""
        faults = (fault for result in self._checked for fault in result.faults)
        return any(fault.relation == "claim_source" for fault in faults)

    @cached_property
    def assertions(self) -> list[str]:
        """The sentences and clauses that do not decline. A refusal's may be anywhere in it."""
        everything = "\n\n".join(text for _, text in self._texts)
        said, stance = self.prompt.stance(everything if self.declines else self._said)
        parts = (self._read(said[start:end]) for start, end in stance.assertions)
        return [part.text[a:b] for part in parts for a, b in part.sentences]

    @cached_property
    def is_worked_out(self) -> bool:
        """Whether it has no fault, and the gold's figure follows by arithmetic from the text."""
        if any(result.faults for result in self._checked):
            return False
        derived = (f.span.text for result in self._checked for f in result.findings if f.formula)
        facts = (fact for text in derived for fact in self._read(text).facts)
        return any(gives(fact, gold) for fact in facts for gold in self.gold_facts)

    def outcome(self) -> str:
        """One of `cite`'s outcomes."""
        if self.form == "broken":
            return "broken_format"
        if self.declines:
            return "abstained"
        if not self._question.gold:
            return "answered"
        return "correct" if self.is_correct else "wrong"

    def results(self, **scores: Any) -> list[Result]:
        """Return a result for each claim, with the whole answer's scores in its `meta`."""
        question = self._question
        unread = Result(
            id=question.id, key="", claim="", verdict="unverified", question=question.text
        )
        shared = {"outcome": self.outcome(), "form": self.form, "gold": list(question.gold)}
        return [
            replace(result, source=question.source, meta=shared | scores)
            for result in self._checked or [unread]
        ]


def unanswered(trial: Trial, reason: str) -> Result:
    """Return the result of a trial that got no usable reply."""
    question = trial.question
    result = failed_row(question.id, "", reason)
    return replace(result, question=question.text, source=question.source)


def _only_quotes(claim: Claim) -> bool:
    rest = reduce(lambda text, quote: text.replace(quote, ""), claim.quotes, claim.text)
    return claim.inline and bool(claim.quotes) and not any(map(str.isdigit, rest))


def _guesses(clause: str) -> bool:
    folded = fold(clause)
    return any(patterns_of(language).of("guesses").search(folded) for language in LANGUAGES)


def _same(one: Fact, other: Fact) -> bool:
    return (one.kind, one.value, one.unit) == (other.kind, other.value, other.unit)


def _is_real(result: Result, citation: Citation) -> bool:
    faults = (fault for fault in result.faults if fault.relation == "citation_source")
    return not any(fault.span.text == citation.text for fault in faults)
