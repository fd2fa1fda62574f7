"""Make a gold ready for matching: its terms, and the other forms that it implies."""

import re
from dataclasses import dataclass
from functools import lru_cache

from lastro.facts.types import Quantity
from lastro.grading.lexicon import opposites, place_names, place_of, values, words
from lastro.grading.maths.latex import without_latex
from lastro.grading.results import Reason
from lastro.grading.tokenized import TokenizedText
from lastro.grading.tokens import AnswerToken
from lastro.text.scripts import LATIN

_BRACKETS = re.compile(r"(?:(?<!\s)\s+)?[(\[]([^()\[\]]*)[)\]]")
# Quizzes write "A or B" for two answers, in capitals around the "or".
_EITHER = re.compile(r"(?<=[A-Z]{2}) (?:or|ou) (?=[A-Z]{2})")
_MOST_NAME_WORDS = 6


@dataclass(frozen=True, slots=True)
class Gold:
    """One form of an alias, ready for matching."""

    # As the caller gave it.
    alias: str
    passage: TokenizedText
    # Its words that carry content, with one token for each figure or date.
    terms: tuple[AnswerToken, ...]
    # Why this form stands for the alias, if it is not the alias itself.
    reasons: tuple[Reason, ...]
    place: str | None

    @property
    def is_a_value(self) -> bool:
        """Whether it has only figures, dates, references, expressions or times."""
        return all(term.numeric for term in self.terms)

    @property
    def is_worked_out(self) -> bool:
        """Whether it is one figure, expression or time, as the result of some working is."""
        first = self.terms[0]
        is_a_figure = isinstance(first.fact, Quantity) or first.number is not None
        only_a_unit = not any(term.numeric or term.capital for term in self.terms[1:3])
        is_a_result = is_a_figure or first.expression or first.time
        return bool(is_a_result) and only_a_unit and len(self.terms) <= 2

    @property
    def is_a_name(self) -> bool:
        """Whether it has words, and each has a capital."""
        lettered = [term for term in self.terms if not term.numeric]
        return bool(lettered) and all(term.capital for term in lettered)

    @property
    def is_a_list(self) -> bool:
        """Whether it has several members."""
        inner = self.passage.tokens[1:-1]
        return any(token.word in words("conjunctions") and not token.fact for token in inner) or (
            "&" in self.passage.text or self.passage.text.count(", ") > 1
        )

    @property
    def may_be_a_person(self) -> bool:
        """Whether it has the form of a person's name."""
        if self.place or self.is_a_list or not 1 < len(self.terms) <= _MOST_NAME_WORDS:
            return False
        # An ordinal is no given name: 1ª Vara Cível.
        if any(t.word[0].isdigit() or t.word in values("ordinals") for t in self.terms[:-1]):
            return False
        joints = [token for token in self.passage.tokens if token.filler and len(token.word) > 1]
        return (
            self.is_a_name
            and all(token.word in words("particles") for token in joints)
            and "(" not in self.passage.text
            and not any(term.fact or term.word in words("kinds") for term in self.terms)
            and self.terms[0].word not in words("qualifiers")
        )


@lru_cache(maxsize=4096)
def read_gold(alias: str, stated: str | None, fallback: str | None) -> tuple[Gold, ...]:
    """Return the forms of an alias that an answer may match, the alias itself first."""
    whole = TokenizedText(without_latex(alias), stated, fallback, notation=True)
    if any(token.expression or token.time for token in whole.tokens):
        return (Gold(alias, whole, terms_of(whole), (), None),)
    return _forms(alias, whole.text, stated, fallback)


def _forms(given: str, alias: str, stated: str | None, fallback: str | None) -> tuple[Gold, ...]:
    forms: dict[str, tuple[Reason, ...]] = {alias: ()}
    bare = _BRACKETS.sub("", alias).strip()
    forms.setdefault(bare, ("wording",))
    for option in _EITHER.split(bare):
        forms.setdefault(option, ("alias",))
    if place := place_of(bare):
        names = place_names()[place]
        for name, language in names.items():
            forms.setdefault(name, ("alias" if language == names.get(bare, "en") else "language",))
    golds = []
    plain = TokenizedText(bare, stated, fallback)
    if described := _described_name(plain):
        forms.setdefault(described, ("wording",))
    if negative := _as_a_negative(plain):
        forms.setdefault(negative, ("wording",))
    for text, reasons in forms.items():
        passage = TokenizedText(text, stated, fallback)
        if passage.tokens:
            golds.append(Gold(given, passage, terms_of(passage), reasons, place_of(text)))
    return tuple(golds)


def _described_name(passage: TokenizedText) -> str | None:
    """The name at the end of "the Swedish botanist Carl Linnaeus"."""
    tokens = passage.tokens
    start = len(tokens)
    while start and tokens[start - 1].capital and passage.joined(start - 1):
        start -= 1
    if not 1 < start < len(tokens) or start > 4 or tokens[start].script != LATIN:
        return None
    if words("kinds").issuperset(passage.words[start:]):
        return None  # "Derby county F.C."
    noun, before = tokens[start - 1], tokens[1:start]
    relates = not (words("relations") | opposites().keys()).isdisjoint(passage.words[:start])
    is_a_noun = noun.written.islower() and not noun.word.endswith(("ed", "ing"))
    if (
        relates
        or not is_a_noun
        or any(token.filler or token.numeric or token.gap != " " for token in before)
    ):
        return None
    return passage.text[tokens[start].start :]


def _as_a_negative(passage: TokenizedText) -> str | None:
    """The "-9.4%" of a gold that is only "a loss of 9.4%"."""
    terms = terms_of(passage)
    for term in terms if len(terms) == 2 else ():
        if term.fact and passage.is_a_fall(passage.tokens.index(term)):
            return f"-{term.fact.text}"
    return None


def terms_of(passage: TokenizedText) -> tuple[AnswerToken, ...]:
    """Return the tokens that carry content, with one for each figure or date."""
    terms: list[AnswerToken] = []
    for token in passage.tokens:
        if terms and token.fact and token.fact is terms[-1].fact:
            continue
        if terms and token.number and token.number is terms[-1].number:
            continue
        if not token.filler:
            terms.append(token)
    return tuple(terms or passage.tokens)
