"""Find the result of a reply that shows its working and marks no final answer."""

from decimal import Decimal
from itertools import combinations, groupby
from typing import NamedTuple

from lastro.facts.types import Quantity
from lastro.grading.golds import Gold
from lastro.grading.lexicon import words
from lastro.grading.search import Search
from lastro.grading.tokenized import TokenizedText
from lastro.grading.tokens import AnswerToken

# The figures that a result may have been worked out from.
_MOST_OPERANDS = 12
# In words: "Wait, let me check".
_OPENING = 5


class _Step(NamedTuple):
    """A sentence or a line that has a figure. All three hold positions of tokens."""

    tokens: list[int]
    figures: list[int]
    # Where it draws a conclusion: after its last "so" or "=".
    result: int | None


def result_span(search: Search, gold: Gold) -> tuple[int, int] | None:
    """Return the span that gives the result, or None if the reply is not worked out in steps."""
    steps = _steps(search.answer)
    figures = [at for step in steps for at in step.figures]
    if len(figures) < 2:
        return None
    # "5 km = 5,000 m" says one thing twice.
    if len(figures) == 2 and search.tokens[figures[1]].gap.strip() == "=":
        return None
    first, last = steps[0], steps[-1]
    concluding = [step for step in steps if step.result is not None]
    derived = len(steps) > 1 and _is_derived(search, figures, last)
    bold = [at for at in figures if _is_bold(search.answer, at)]
    if len(bold) == 1 and (bold[0] in first.figures or bold[0] in last.figures):
        return _span(search, bold[0], search.answer.end_of_value(bold[0]))
    if len(steps) == 1 and _is_broken_down(search, figures):
        return _span(search, 0, search.answer.end_of_value(figures[0]))
    # An essay may say "therefore" too. Working calculates, or starts from given figures.
    is_given = first.tokens[0] == 0 or (search.question and _amounts(search.question.tokens))
    if not derived and not (concluding and (is_given or "=" in search.answer.text)):
        return None
    if _answers_first(search, first, last):
        return _span(search, first.tokens[0], first.tokens[-1])
    # What follows a conclusion may only remark on it: "That is 18.6 miles."
    remarks = not derived and _asked(search, last) < max(1, _asked(search, concluding[-1]))
    step = concluding[-1] if remarks else last
    start = step.result or step.tokens[0]
    # "So it grew 8%" is no rival of an amount of money.
    wanted = gold.terms[0].fact
    facts = [search.tokens[at].fact for at in figures if at >= start]
    if (
        wanted
        and wanted.unit
        and all(own and own.unit and own.kind != wanted.kind for own in facts)
    ):
        return None
    return _span(search, start, last.tokens[-1])


def _steps(answer: TokenizedText) -> list[_Step]:
    lines, line = [], 0
    for token in answer.tokens:
        line += "\n" in token.gap
        lines.append((token.sentence, line))
    steps: list[_Step] = []
    for _, group in groupby(range(len(lines)), lines.__getitem__):
        own = list(group)
        if steps and any(answer.phrase_at(at, "checks") for at in own[:_OPENING]):
            break
        if figures := [at for at in own if _is_a_figure(answer, at)]:
            results = (at for at in range(figures[-1], own[0] - 1, -1) if _concludes(answer, at))
            result = next(results, None)
            steps.append(_Step(own, figures, result and _first_solution(answer, result, own[0])))
    return steps


def _first_solution(answer: TokenizedText, at: int, start: int) -> int:
    """Of "x = 2 or x = 3", where both are the result, the first."""
    links = words("conjunctions") | words("alternatives")
    for before in range(at - 1, start - 1, -1):
        own = answer.tokens[before].expression
        if own and own.text == "=" and own.operands[0].operator == "symbol":
            at = before
        elif answer.words[before] not in links:
            break
    return at


def _is_a_figure(answer: TokenizedText, at: int) -> bool:
    token = answer.tokens[at]
    if at and answer.end_of_value(at - 1) >= at:
        return False
    if token.expression or token.time:
        return True
    numbers_a_step = at > 0 and answer.words[at - 1] in words("steps")
    if numbers_a_step or (token.number is None and not isinstance(token.fact, Quantity)):
        return False
    return token.word[0].isdigit() or (isinstance(token.fact, Quantity) and not token.fact.doubtful)


def _concludes(answer: TokenizedText, at: int) -> bool:
    token = answer.tokens[at]
    is_an_equation = token.expression is not None and "=" in token.expression.text
    # A cue opens its clause, and "só" is not "so".
    follows = any(
        answer.phrase_at(cue, "consequences") == at - cue
        and answer.tokens[cue].written.lower() != "só"
        and (not answer.joined(cue) or answer.words[cue - 1] in words("conjunctions"))
        for cue in range(max(0, at - 3), at)
    )
    equals = answer.phrase_before(at, "equals") or any(sign in token.gap for sign in "=⇒→")
    stands_alone = "\n\n" in token.gap and answer.end_of_value(at) == len(answer.tokens) - 1
    return is_an_equation or follows or equals or stands_alone


def _is_derived(search: Search, figures: list[int], last: _Step) -> bool:
    """Whether the last step has the sum, difference, product or quotient of earlier figures."""
    asked = search.question.tokens if search.question else []
    earlier = [*asked, *(search.tokens[at] for at in figures if at < last.tokens[0])]
    return _comes_from([search.tokens[at] for at in last.figures], earlier)


def _is_broken_down(search: Search, figures: list[int]) -> bool:
    """Whether a figure is followed by its parts: "35 pupils: 20 girls and 15 boys"."""
    total, *parts = (search.tokens[at] for at in figures)
    between = search.answer.text[total.end : parts[0].start]
    return ("(" in between or ":" in between) and _comes_from([total], parts)


def _comes_from(results: list[AnswerToken], operands: list[AnswerToken]) -> bool:
    wanted = set(_amounts(results))
    return any(
        not wanted.isdisjoint({a + b, abs(a - b), a * b, a / b, b / a} - {a, b})
        for a, b in combinations(_amounts(operands)[-_MOST_OPERANDS:], 2)
    )


def _amounts(tokens: list[AnswerToken]) -> list[Decimal]:
    facts = dict.fromkeys(token.fact for token in tokens if token.word[0].isdigit())
    return [fact.amount for fact in facts if isinstance(fact, Quantity) and fact.amount]


def _is_bold(answer: TokenizedText, at: int) -> bool:
    start, end = answer.span(at, answer.end_of_value(at))
    before, after = answer.text[max(0, start - 3) : start], answer.text[end : end + 20]
    return before.endswith("**") and not before[:-2].strip() and "**" in after


def _answers_first(search: Search, first: _Step, last: _Step) -> bool:
    """Whether the reply opens with its result, and the working is to explain it."""
    if first is last or first.result is not None or first.tokens[0]:
        return False
    novel = [at for at in first.figures if not search.was_asked(search.tokens[at])]
    if len(novel) != 1:
        return False
    is_bare = novel[0] == 0 and len(first.tokens) <= search.answer.end_of_value(0) + 2
    return is_bare or _asked(search, first) > _asked(search, last) + (last.result is None)


def _asked(search: Search, step: _Step) -> int:
    """How many words of the question's last sentence a step repeats."""
    own = (search.tokens[at] for at in step.tokens)
    return len({t.stem for t in own if not t.filler and not t.numeric} & search.last_asked)


def _span(search: Search, first: int, last: int) -> tuple[int, int]:
    start, end = search.answer.span(first, last)
    return start, end + (search.answer.text[end : end + 1] == "%")
