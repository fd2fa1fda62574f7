"""Whether a figure that names no part of the business may be of one, from what comes before it."""

from collections.abc import Sequence
from itertools import pairwise

from lastro.experiments.questions.results.subjects import Subject
from lastro.experiments.questions.results.vocabulary import listed
from lastro.experiments.questions.results.words import Lexeme
from lastro.reading.statements import Statement

# So many sentences go on about a part after it is last named.
_REACH = 6
# A sentence turns to a part within so many words.
_OPENING = 10
# A business may report these for each of its parts.
_DIVISIBLE = frozenset(
    {"revenue", "earnings", "margin", "ebitda", "expense", "backlog", "orders", "volume", "price"}
    | {"loans", "occupancy", "retention", "churn", "market_share", "return_on_equity", "assets"}
)


class SegmentTracker:
    """Follows a document's sentences in order. `company` has the terms of the whole's name."""

    def __init__(self, company: frozenset[str]) -> None:
        self._company, self._left = company, 0

    def read(self, words: Sequence[Lexeme], subjects: Sequence[Subject]) -> None:
        """Note whether a sentence turns to a part, or back to the whole."""
        if _is_of_the_whole(words):
            self._left = 0
        elif self._turns_to_a_part(words[:_OPENING]) or any(map(self._earns_apart, subjects)):
            self._left = _REACH
        else:
            self._left = max(self._left - 1, 0)

    def is_in_doubt(self, statement: Statement, subject: Subject, words: Sequence[Lexeme]) -> bool:
        """Whether the figure may be of a part that its subject does not name."""
        lead, name = subject.lead, subject.name
        if subject.is_in_passing and not subject.part and any(w.marks("part") for w in lead):
            return True
        if (
            self.names_a_part(subject.part)
            or self.names_a_part(name)
            or _is_of_the_whole([*lead, *name])
        ):
            return False
        if not _is_divisible(statement, subject):
            return False
        if self.names_a_part(lead) or _is_a_place(lead):
            return True
        # "Brass revenue was $5 and margin was 4%."
        is_second = any(word.has("figure") for word in lead)
        if is_second and any(a.has("word") and b.has("metric") for a, b in pairwise(lead)):
            return True
        headed = {
            token.value
            for token in statement.frame
            if token.slot == "word" and token.place
            if statement.document.block_at(token.place[0]).kind == "heading"
        } - self._company
        if headed and statement.frame_terms.keys().isdisjoint(statement["metric"]):
            return True
        return self._left > 0 and not _is_of_the_whole(words)

    def is_on_a_part(self, words: Sequence[Lexeme]) -> bool:
        """Whether a sentence names a part, or goes on about one."""
        return self.names_a_part(words) or (self._left > 0 and not _is_of_the_whole(words))

    def names_a_part(self, words: Sequence[Lexeme]) -> bool:
        """Whether the words have a name that is not the company's, or call something a segment."""
        return any(
            word.marks("part")
            or (
                word.is_a_name
                and not word.is_listed("no_parts")
                and not any(token.value in self._company for token in word.tokens)
            )
            for word in words
        )

    def _turns_to_a_part(self, words: Sequence[Lexeme]) -> bool:
        if any(a.has("word") and b.marks("part") for a, b in pairwise(words)):
            return True
        return any(
            self.names_a_part(words[at + 1 : at + 4])
            for at, word in enumerate(words)
            if word.is_listed("turning") or (at < 2 and word.marks("in"))
        )

    def _earns_apart(self, subject: Subject) -> bool:
        is_revenue = any(token.value == "revenue" for token in subject.head.tokens)
        return self.names_a_part(subject.part) or (is_revenue and self.names_a_part(subject.name))


def _is_of_the_whole(words: Sequence[Lexeme]) -> bool:
    pairs = (f"{a.folded} {b.folded}" in listed(a.language, "whole") for a, b in pairwise(words))
    return any(word.is_listed("whole") or word.has("share") for word in words) or any(pairs)


def _is_divisible(statement: Statement, subject: Subject) -> bool:
    metrics = {token.value for token in subject.head.tokens if token.slot == "metric"}
    is_net_income = metrics == {"earnings"} and "net" in statement["level"]
    if statement["share"] or subject.action or is_net_income:
        return False
    if any(word.is_listed("company_wide") for word in subject.name):
        return False
    return not metrics or not metrics.isdisjoint(_DIVISIBLE)


def _is_a_place(lead: Sequence[Lexeme]) -> bool:
    """Whether the words only say where a figure is: "In brass parts,"."""
    plain = (w.has("word") and not w.is_listed("openers", "no_parts") for w in lead[1:])
    return len(lead) > 1 and lead[0].marks("in") and all(plain)
