"""Grade a list of values: no member may be added, and order counts where it is asked for."""

import re
from collections.abc import Iterator, Sequence
from math import gcd

from lastro.facts.types import Quantity
from lastro.grading.golds import Gold
from lastro.grading.lexicon import words
from lastro.grading.maths.equality import members, same_members, same_sequence, solved
from lastro.grading.maths.expressions import MathExpression
from lastro.grading.results import Outcome, Reason, Verdict
from lastro.grading.search import Search
from lastro.grading.tokenized import TokenizedText
from lastro.grading.tokens import AnswerToken

_SEPARATOR = re.compile(r"(?=[^-−])[\s*]*+[,;)<>]?[\s*]*+[-−]?")
_RATIO = re.compile(r"(?<![\d:.,])\d{1,9}(?: ?: ?\d{1,9}){1,5}(?![\d:]|[.,]\d)")


def grade_list(search: Search, golds: Sequence[Gold]) -> Verdict | None:
    """Return the verdict where a gold is a list of values and the reply gives one, or None."""
    if search.asks("asks_for_a_ratio") and (verdict := _same_ratio(search, golds)):
        return verdict
    if not golds or not all(map(_is_a_list, golds)):
        return None
    given = max(reversed(list(_lists(search.answer))), key=len, default=[])
    if len(_values(given)) < 2 or search.answer.phrase_before(
        search.tokens.index(given[0]), "denials"
    ):
        return None
    span = given[0].start, given[-1].end
    verdicts = []
    for gold in golds:
        outcome, reason = _compare(search, given, gold)
        verdicts.append(Verdict(outcome, (reason,), gold.alias, span))
    return min(verdicts, key=lambda own: ("variant", "partial", "undecided", "wrong").index(own[0]))


def _same_ratio(search: Search, golds: Sequence[Gold]) -> Verdict | None:
    """4:6 is 2:3, where it is the last ratio of a reply that denies nothing."""
    given = list(_RATIO.finditer(search.answer.text))[-1:]
    if not given or not (words("denials") | words("alternatives")).isdisjoint(search.answer.words):
        return None
    for gold in golds:
        if _RATIO.fullmatch(gold.passage.text) and _lowest(gold.passage.text) == _lowest(
            given[0][0]
        ):
            return Verdict("variant", ("format",), gold.alias, given[0].span())
    return None


def _lowest(ratio: str) -> list[int]:
    terms = [int(term) for term in ratio.split(":")]
    return [term // (gcd(*terms) or 1) for term in terms]


def _is_a_list(gold: Gold) -> bool:
    if not all(map(_is_a_member, gold.terms)):
        return False
    whole = len(next(_lists(gold.passage), [])) == len(gold.terms)
    return whole and (len(_values(gold.terms)) > 1 or _is_a_tuple(gold.terms))


def _is_a_member(token: AnswerToken) -> bool:
    is_a_count = not token.fact or (isinstance(token.fact, Quantity) and not token.fact.unit)
    plain = is_a_count and token.number is not None and token.word[0].isdigit()
    return plain or token.expression is not None


def _is_a_tuple(tokens: Sequence[AnswerToken]) -> bool:
    only = tokens[0].expression if len(tokens) == 1 else None
    return only is not None and solved(only).operator == "()" and only.operator == "()"


def _lists(passage: TokenizedText) -> Iterator[list[AnswerToken]]:
    run: list[AnswerToken] = []
    for token in passage.tokens:
        if _is_a_member(token):
            if run and not _SEPARATOR.fullmatch(token.gap):
                yield run
                run = []
            run.append(token)
        elif run and token.word not in words("conjunctions") | words("alternatives"):
            yield run
            run = []
    if run:
        yield run


def _values(tokens: Sequence[AnswerToken]) -> list[MathExpression]:
    return [member for token in tokens if (own := token.as_expression) for member in members(own)]


def _compare(search: Search, tokens: list[AnswerToken], gold: Gold) -> tuple[Outcome, Reason]:
    given, wanted = _values(tokens), _values(gold.terms)
    ordered = search.asks("asks_for_an_order")
    if _is_a_tuple(gold.terms):
        wanted, ordered = list(wanted[0].operands), True
    if same_sequence(given, wanted):
        return "variant", "format"
    same = same_members(given, wanted)
    if same is None:
        return "undecided", "not_comparable"
    if same:
        return ("wrong", "other_order") if ordered else ("variant", "word_order")
    is_a_part = not ordered and same_members([*given, *wanted], wanted)
    return ("partial", "part_of_set") if is_a_part else ("wrong", "value")
