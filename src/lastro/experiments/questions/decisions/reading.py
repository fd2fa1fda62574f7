"""A decision, read for asking about: its facts in their sentences, and its name in a question."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from lastro.documents.document import Document
from lastro.experiments.questions.types import AnswerKind, Candidate, Relevance
from lastro.facts.references.attribution import Attribution, read_attribution
from lastro.facts.references.types import Case
from lastro.facts.references.wording import words
from lastro.facts.types import Fact, Moment
from lastro.languages import table
from lastro.reading.mentions import Mention

Kind = TypeVar("Kind", bound=Fact)
_AROUND = re.compile(r"^(?:(?:\d{1,2}|[IVX]{1,5}) ?[.)–-]+ )?[\"“ ]*|[\"”.,; ]+$")


def decision_words() -> dict[str, Any]:
    """Return the words and templates of `languages/pt/decision_questions.toml`."""
    return table("pt", "decision_questions")


class DecisionFact(NamedTuple):
    """A fact, in the text of the decision that has it."""

    fact: Fact
    document: Document

    @property
    def span(self) -> tuple[int, int]:
        """The span of its sentence."""
        return self.document.sentence_at(self.fact.start)

    @property
    def sentence(self) -> str:
        """The text of its sentence."""
        return self.document.text[slice(*self.span)]


class CitedPrecedent(NamedTuple):
    """A precedent, with what the decision says of its rapporteur and dates."""

    case: Case
    said: Attribution
    document: Document


class AskedDecision:
    """A decision's texts and facts, from which candidates are made. `own` are its numbers."""

    def __init__(self, own: Sequence[Case], texts: Sequence[Document]) -> None:
        self.texts = texts
        self._own = own
        self.mentions = [DecisionFact(fact, text) for text in texts for fact in text.facts]

    def facts(self, kind: type[Kind]) -> Iterator[tuple[Kind, DecisionFact]]:
        """Yield each fact of a type, alone and in its text."""
        return ((m.fact, m) for m in self.mentions if isinstance(m.fact, kind))

    @cached_property
    def credits(self) -> list[CitedPrecedent]:
        """The precedents that it cites."""
        return [
            CitedPrecedent(
                case, read_attribution(mention.document.text, case.start), mention.document
            )
            for case, mention in self.facts(Case)
            if not self.is_its_own(case)
        ]

    def is_its_own(self, case: Case) -> bool:
        """Whether a case is the one that it decides."""
        return any(case.key == own.key for own in self._own)

    def unread(self, kind: str) -> list[tuple[Document, int]]:
        """Where a reference of this kind seems to start, and none was read."""
        marker = re.compile(decision_words()["markers"][kind], re.IGNORECASE)
        return [
            (text, found.start())
            for text in self.texts
            for found in marker.finditer(text.text)
            if all(fact.kind != kind for fact in text.facts_touching(*found.span()))
        ]

    @cached_property
    def name(self) -> str:
        """What a question calls it: "a decisão proferida no REsp 1.234/SP"."""
        case, names = self._own[0], decision_words()["names"]
        if case.scheme in names and case.scheme != "cnj":
            return str(names[case.scheme].format(case.value))
        return str(names["in_a_case"].format(case_name(case)))

    def ask(
        self,
        template: str,
        gold: str,
        answer: DecisionFact,
        *,
        ambiguous: bool,
        relevance: Callable[[Sequence[Mention]], Relevance] = lambda held: "same",
        **slots: str,
    ) -> Candidate:
        """A candidate whose answer is a fact. It is asked after what was held, and why."""
        asked = self.ask_in_words(
            template, gold, answer.fact.kind, [answer.sentence], ambiguous=ambiguous, **slots
        )
        rank = 2 if answer.fact.kind == "date" else 0 if "subject" in slots else 1
        return asked._replace(relevance=relevance, citations=(), rank=rank)

    def ask_in_words(
        self,
        template: str,
        gold: str,
        kind: AnswerKind,
        sentences: Sequence[str],
        *,
        ambiguous: bool,
        **slots: str,
    ) -> Candidate:
        """A candidate that the sentences answer."""
        # What is quoted is put in last, so that it is not corrected.
        quoted = {name: f"{{{name}}}" for name in slots if f"“{{{name}}}”" in template}
        question = template.format(decision=self.name, **(slots | quoted))
        for wrong, right in decision_words()["corrections"]:
            question = re.sub(wrong, right, question)
        for name, mark in quoted.items():
            question = question.replace(mark, slots[name])
        names = (self._own[0].value, *slots.values())
        # One question of a kind is enough for a decision, however many precedents it cites.
        topic = (template, slots.get("subject", ""))
        cited = tuple(dict.fromkeys(sentences))
        return Candidate(
            question, gold, kind, cited[0], topic, names, ambiguous=ambiguous, citations=cited
        )


def one_line(text: str) -> str:
    """Return a text with no line break, paragraph number, quotation marks or closing stop."""
    return _AROUND.sub("", " ".join(text.split()))


def case_name(case: Case) -> str:
    """Return a case's name with its article: "o REsp 1.234/SP", "os EDcl na Pet 567/DF"."""
    first, names = case.value.split()[0], decision_words()["names"]
    if case.scheme != "class":
        return str(names.get(case.scheme, names["cnj"]).format(case.value))
    form = next((f for f in ("plural", "feminine") if first in words("cases")[f]), "masculine")
    return str(names[form].format(case.value))


def spell_date(date: Moment) -> str:
    """Return a date in words, so that no one reads 03/07 as the seventh of March."""
    said = decision_words()
    day = said["first_day"] if date.day == 1 else date.day
    return str(
        said["date"].format(day=day, month=said["months"][(date.month or 1) - 1], year=date.year)
    )


def is_a_full_date(fact: Fact | None) -> bool:
    """Whether a fact is a date with its day, month and year."""
    return isinstance(fact, Moment) and bool(fact.day and fact.month and fact.year)
