"""How the facts that a reply mentions stand to the question and to the text that was shown."""

import re
from functools import cache, cached_property

from lastro.documents.document import Document
from lastro.experiments.trials import Trial, language_of
from lastro.facts.compare import compare
from lastro.facts.references.types import Case, Provision
from lastro.facts.types import Fact, Moment, Quantity
from lastro.languages import LANGUAGES, table
from lastro.text.abstention import Stance, read_stance
from lastro.text.folding import Folded

# What stands for each character of a name or a date of the source, so that a pattern can find it.
_NAME, _DATE = "¤", "¦"
_MASKS = {"case": _NAME, "date": _DATE}


class PromptFacts:
    """The facts of one prompt: its question's, its title's and its text's."""

    def __init__(self, trial: Trial) -> None:
        self._question, self._shown = trial.question, trial.shown

    def read(self, text: str) -> Document:
        """A text of this trial, in the question's language unless it shows its own."""
        question = self._question
        return Document(text, language=question.language, fallback=language_of(question))

    @cached_property
    def _asked(self) -> list[Fact]:
        return self.read(f"{self._question.text}\n\n{self._question.source or ''}").facts

    @cached_property
    def document(self) -> Document:
        """The text that the model was shown."""
        return self.read(self._shown)

    def was_asked(self, fact: Fact) -> bool:
        """Whether the question or the title gave a fact, in any spelling."""
        return any(_restates(fact, own) for own in self._asked)

    def was_shown(self, fact: Fact) -> bool:
        """Whether the prompt has a fact anywhere."""
        return self.was_asked(fact) or any(
            _restates(fact, own) or self._is_the_cell(fact, own) for own in self.document.facts
        )

    def _is_the_cell(self, fact: Fact, own: Fact) -> bool:
        """A table leaves its cells' scale to a header."""
        if not (isinstance(fact, Quantity) and isinstance(own, Quantity)):
            return False
        is_the_figure = abs(fact.figure) == abs(own.amount)
        return is_the_figure and self.document.block_at(own.start).table is not None

    def lacking(self, text: str) -> list[Fact]:
        """The figures, dates and authorities that a text offers and the prompt does not have."""
        facts = [f for f in self.read(text).facts if _is_definite(f) and not self.was_shown(f)]
        if not any(map(_may_be_in_passing, facts)):
            return facts
        asserted = read_stance(text).assertions
        return [
            fact
            for fact in facts
            if not _may_be_in_passing(fact) or any(a <= fact.start < b for a, b in asserted)
        ]

    def stance(self, text: str) -> tuple[str, Stance]:
        """A text with each name for the source replaced by "document", and its stance.

        Elsewhere "o acórdão não informa" may be a court's words on another's decision. Here the
        decision is the source, so it is a refusal.
        """
        masked = list(text)
        for fact in self.read(text).facts:
            if fact.kind in _MASKS and self.was_shown(fact):
                masked[fact.start : fact.end] = _MASKS[fact.kind] * (fact.end - fact.start)
        if title := self._question.source:
            for found in re.finditer(rf"(?<!\w){re.escape(title)}(?!\w)", text):
                masked[found.start() : found.end()] = _NAME * len(title)
        folded = Folded("".join(masked))
        # Of two readings that decline alike, the one in the question's language is taken.
        languages = sorted(LANGUAGES, key=lambda own: own != language_of(self._question))
        reworded = [_reworded(text, folded, language) for language in languages]
        stances = [(own, read_stance(own)) for own in reworded]
        return max(stances, key=lambda pair: (pair[1].abstains, len(pair[1].declines)))


def _restates(fact: Fact, own: Fact) -> bool:
    if isinstance(fact, Case) and isinstance(own, Case):
        return fact.key == own.key  # An appeal within a case is no other authority.
    if isinstance(fact, Provision) and isinstance(own, Provision) and not own.statute:
        return compare(own, fact).agrees or compare(fact, own).agrees
    return compare(fact, own).agrees


def _is_definite(fact: Fact) -> bool:
    if isinstance(fact, Quantity):
        return not fact.doubtful
    return not isinstance(fact, Moment) or bool(fact.year or fact.day)


def _may_be_in_passing(fact: Fact) -> bool:
    """As in "my training ends in 2023" or "consulte o CPC"."""
    if isinstance(fact, Moment):
        return not fact.day
    return isinstance(fact, Provision) and not (fact.article or any(map(str.isdigit, fact.text)))


def _reworded(text: str, masked: Folded, language: str) -> str:
    word = table(language, "replies")["the_source"]
    for found in reversed(list(_names_of_the_source(language).finditer(masked.text))):
        start, end = masked.span(*found.span())
        text = text[:start] + word + text[end:]
    return text


@cache
def _names_of_the_source(language: str) -> re.Pattern[str]:
    """Such as "acórdão", or "acórdão do STJ proferido no REsp 1, da Quarta Turma,"."""
    words = table(language, "replies")
    noun, link, origin = (
        "|".join(words[key]) for key in ("source_nouns", "source_links", "source_origins")
    )
    whose = rf"(?:,? (?:{origin.replace('{date}', _DATE + '++')})(?!\w)(?:,(?= ))?){{0,3}}"
    name = rf"\(?[\"'*]{{0,3}}{_NAME}++[\"'*]{{0,3}}\)?(?: \({_NAME}++\))?{whose}"
    return re.compile(rf"\b(?:{noun})\b{whose}(?:(?: (?:{link})){{0,3}} {name})?|{name}")
