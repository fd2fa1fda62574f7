"""A decision, read for asking about: its facts in their sentences, and its name in a question."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from lastro.documents.document import Document
from lastro.experiments.questions.types import Bearing, Candidate
from lastro.facts.references.attribution import Attribution, read_attribution
from lastro.facts.references.types import Case
from lastro.facts.references.wording import words
from lastro.facts.types import Fact, Moment
from lastro.languages import table

Kind = TypeVar("Kind", bound=Fact)


def decision_words() -> dict[str, Any]:
    return table("pt", "decision_questions")


class Mention(NamedTuple):
    fact: Fact
    document: Document

    @property
    def span(self) -> tuple[int, int]:
        return self.document.sentence_at(self.fact.start)

    @property
    def sentence(self) -> str:
        return self.document.text[slice(*self.span)]


class Credit(NamedTuple):
    """A precedent, with what the decision says of its rapporteur and dates."""

    case: Case
    said: Attribution
    document: Document


class Reading:
    def __init__(self, own: Sequence[Case], texts: Sequence[Document]) -> None:
        self.texts = texts
        self._own = own
        self.mentions = [Mention(fact, text) for text in texts for fact in text.facts]

    def facts(self, kind: type[Kind]) -> Iterator[tuple[Kind, Mention]]:
        return ((m.fact, m) for m in self.mentions if isinstance(m.fact, kind))

    @cached_property
    def credits(self) -> list[Credit]:
        own = {case.key for case in self._own}
        return [
            Credit(case, read_attribution(mention.document.text, case.start), mention.document)
            for case, mention in self.facts(Case)
            if case.key not in own
        ]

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
        case, names = self._own[0], decision_words()["names"]
        if case.scheme in names and case.scheme != "cnj":
            return str(names[case.scheme].format(case.value))
        return str(names["in_a_case"].format(case_name(case)))

    def ask(
        self,
        template: str,
        gold: str,
        answer: Mention,
        *,
        ambiguous: bool,
        bearing: Callable[[str, list[Fact]], Bearing] = lambda sentence, held: "same",
        **slots: str,
    ) -> Candidate:
        question = template.format(decision=self.name, **slots)
        for wrong, right in decision_words()["mend"]:
            question = re.sub(wrong, right, question)
        names = (self._own[0].value, *slots.values())
        # One question of a kind is enough for a decision, however many precedents it cites.
        topic = (template, slots.get("subject", ""))
        kind = answer.fact.kind
        return Candidate(question, gold, kind, answer.sentence, topic, names, bearing, ambiguous)


def case_name(case: Case) -> str:
    """With its article: "o REsp 1.234/SP", "os EDcl na Pet 567/DF"."""
    first, names = case.value.split()[0], decision_words()["names"]
    if case.scheme != "class":
        return str(names.get(case.scheme, names["cnj"]).format(case.value))
    form = next((f for f in ("plural", "feminine") if first in words("cases")[f]), "masculine")
    return str(names[form].format(case.value))


def spell_date(date: Moment) -> str:
    """In words, so that no one reads 03/07 as the seventh of March."""
    said = decision_words()
    day = said["first_day"] if date.day == 1 else date.day
    return str(
        said["date"].format(day=day, month=said["months"][(date.month or 1) - 1], year=date.year)
    )


def is_a_full_date(fact: Fact | None) -> bool:
    return isinstance(fact, Moment) and bool(fact.day and fact.month and fact.year)
