"""Find where an answer has one term of a gold, in any form."""

import dataclasses
from collections import defaultdict
from functools import cached_property

from msgspec.structs import replace

from lastro.facts.types import Quantity
from lastro.grading.golds import Gold
from lastro.grading.lexicon import tables, words
from lastro.grading.numbered import question_completes
from lastro.grading.results import Reason
from lastro.grading.sounds import phonetic_distance
from lastro.grading.spelling import is_inflection, is_respelling
from lastro.grading.tokenized import TokenizedText
from lastro.grading.tokens import AnswerToken
from lastro.grading.values import compare_values
from lastro.text.scripts import LATIN

# The positions that have a term, each with the way in which its form differs.
Hits = dict[int, Reason | None]

# A reply that loops may repeat a word without end. Only this many places are tried.
MOST_TRIES = 20

# The other words of a name vouch for one that sounds a little further off.
_DISTANCE_IN_A_LONGER_NAME = 1.35
# Each word of a long text is one more chance of a likeness by accident.
_DISTANCE_IN_A_SENTENCE = 0.8


class Search:
    """An answer, indexed, and the question that it answers."""

    def __init__(self, answer: TokenizedText, question: TokenizedText | None) -> None:
        self.answer = answer
        self.question = question
        self.tokens = answer.tokens
        self.content = [at for at, token in enumerate(self.tokens) if not token.filler]
        self._asked = {token.stem for token in question.tokens} if question else set()
        self._positions: dict[str, list[int]] = defaultdict(list)
        for at, word in enumerate(answer.words):
            self._positions[word].append(at)
        self._found: dict[tuple[str, bool], Hits] = {}

    def asks(self, key: str) -> bool:
        """Whether the question has one of a list's words."""
        return self.question is not None and not words(key).isdisjoint(self.question.words)

    @cached_property
    def asks_for_a_person(self) -> bool:
        """Whether the question asks for a person."""
        asked = self.question.words if self.question else []
        nouns = (
            n
            for at, word in enumerate(asked)
            if word in words("which")
            for n in asked[at + 1 : at + 4]
        )
        endings = tuple(words("agent_endings"))
        agents = (noun for noun in nouns if noun not in words("kinds") and noun.endswith(endings))
        return self.asks("asks_for_a_person") or any(agents)

    def was_asked(self, token: AnswerToken) -> bool:
        """Return whether the question has a token's word, in any form."""
        return token.stem in self._asked

    @cached_property
    def clauses(self) -> list[list[int]]:
        """The content, cut at each sentence's end, semicolon and "but"."""
        clauses: list[list[int]] = [[]]
        for at, token in enumerate(self.tokens):
            turns = token.word in words("turns")
            opens = (
                at
                and token.sentence != self.tokens[at - 1].sentence
                and not token.written.islower()
            )
            if turns or opens or ";" in token.gap:
                clauses.append([])
            if not token.filler and not turns:
                clauses[-1].append(at)
        return [clause for clause in clauses if clause]

    @cached_property
    def last_asked(self) -> set[str]:
        """The stems of the question's last sentence, which says what is wanted."""
        asked = self.question.tokens if self.question else []
        return {token.stem for token in asked if token.sentence == asked[-1].sentence}

    @cached_property
    def novel(self) -> list[int]:
        """The content that does not come from the question."""
        return [at for at in self.content if not self.was_asked(self.tokens[at])]

    @cached_property
    def numeric(self) -> list[int]:
        """The positions of the values."""
        return [at for at, token in enumerate(self.tokens) if token.numeric]

    @cached_property
    def scripts(self) -> set[str]:
        """The scripts of the answer's words."""
        return {token.script for token in self.tokens if not token.word[0].isdigit()}

    def names_nothing_but(self, at: int) -> bool:
        """Whether a figure is the only new figure or name: "7", but not "7/STF"."""
        own = self.tokens[at]
        others = (self.tokens[n] for n in self.novel if n != at)
        return not any(
            token.numeric or (token.capital and not token.opens_sentence)
            for token in others
            if not own.fact or token.fact is not own.fact
        )

    def hits(self, term: AnswerToken, gold: Gold) -> Hits:
        """Return the positions that have a term of the gold, and how each differs in form."""
        if term.numeric:
            return self._values(term)
        key = term.written, len(gold.terms) > 1
        if key not in self._found:
            self._found[key] = self._words(term, in_a_longer_name=key[1])
        return self._found[key]

    def _values(self, term: AnswerToken) -> Hits:
        hits: Hits = {}
        if isinstance(term.fact, Quantity) and not term.fact.bound and self.asks("asks_roughly"):
            term = dataclasses.replace(term, fact=replace(term.fact, bound="about"))
        negative = term.number is not None and term.number < 0
        for at in self.numeric:
            token = self.tokens[at]
            if negative and isinstance(fact := token.fact, Quantity) and self.answer.is_a_fall(at):
                fact = replace(fact, amount=-fact.amount, figure=-fact.figure)
                token = dataclasses.replace(token, fact=fact, number=fact.amount)
            if token.word == "i" and not (self.answer.joined(at) or len(self.tokens) == 1):
                continue  # the pronoun
            if token.expression and self._repeats_the_question(token, term):
                continue
            outcome, reason = compare_values(token, term)
            if outcome == "variant":
                hits[at] = (
                    None if reason == "format" and _written(token) == _written(term) else reason
                )
            elif (
                self.question
                and question_completes(self.question, token, term.fact)
                and self.names_nothing_but(at)
            ):
                hits[at] = "wording"
        return hits

    def _repeats_the_question(self, token: AnswerToken, term: AnswerToken) -> bool:
        """What was to be factored or worked out equals its answer, and is none."""
        asked = self.question.tokens if self.question else []
        is_asked = any(own.expression == token.expression for own in asked)
        return is_asked and token.expression != term.expression

    def _words(self, term: AnswerToken, in_a_longer_name: bool) -> Hits:
        hits: Hits = {}
        for word, positions in self._positions.items():
            token = self.tokens[positions[0]]
            reason: Reason | None = None
            if word == term.word:
                if token.script != term.script:
                    reason = "language"
            elif token.script != term.script:
                if token.filler or not self.sounds_like(term, token, in_a_longer_name):
                    continue
                reason = "script"
            elif is_inflection(term.word, word):
                # Williams is not William.
                positions = [at for at in positions if not self._are_two_names(term, at)]
                reason = "inflection"
            elif is_respelling(
                term.word,
                word,
                in_a_longer_name=in_a_longer_name,
                common=not term.capital and not token.capital,
            ):
                reason = "spelling"
            else:
                continue
            hits.update(dict.fromkeys(positions, reason))
        return hits

    def _are_two_names(self, term: AnswerToken, at: int) -> bool:
        names = term.written.istitle() and self.tokens[at].capital
        plural = self.tokens[at].word in (f"{term.word}s", f"{term.word}es", term.word[:-1])
        if not names or self.asks_for_a_person:
            return names
        # "Himalayan" may stand for the Himalayas, but the Indian Ocean does not for India.
        in_a_name = self.answer.joined(at + 1) and self.tokens[at + 1].capital
        return not plural and (in_a_name or len(self.novel) > 2 or len(term.word) < 5)

    def sounds_like(
        self, term: AnswerToken, token: AnswerToken, in_a_longer_name: bool = False
    ) -> bool:
        """Return whether two words, of which one is in the Latin script, sound alike."""
        latin, other = (term, token) if term.script == LATIN else (token, term)
        if latin.script != LATIN or not latin.word.isalpha():
            return False
        if other.word.isascii():  # a word of the glossary
            return False
        most = _DISTANCE_IN_A_LONGER_NAME if in_a_longer_name else 1.0
        if len(self.content) > 4 and not in_a_longer_name:
            most = _DISTANCE_IN_A_SENTENCE
        return any(
            phonetic_distance(said, other.word, other.script) <= most
            for said in _ways_to_say(latin)
        )


def _ways_to_say(token: AnswerToken) -> list[str]:
    if token.written.isupper() and len(token.word) <= 5 and token.word.isascii():
        names = tables()["en"]["letter_names"]
        return [token.word, "".join(names[ord(letter) - ord("a")] for letter in token.word)]
    return [token.word]


def _written(token: AnswerToken) -> str:
    return (token.fact.text if token.fact else token.written).casefold()
