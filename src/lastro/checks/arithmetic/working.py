"""Find the working in an answer: formulas, and the results that they are said to equal."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from lastro.answers.markup import FRACTION_BAR, FRACTION_END
from lastro.checks.arithmetic.expressions import MOST_SYMBOLS, PRECEDENCE, Expression, Symbol
from lastro.documents.cells import CURRENCY
from lastro.documents.document import Document
from lastro.facts.types import Quantity
from lastro.facts.vocabulary import vocabulary
from lastro.languages import DEFAULT_LANGUAGE, words_of_all_languages
from lastro.reading.values import decimal_convention, read_value
from lastro.text.patterns import any_of

_OPERATORS = {
    "+": "+", "-": "−", "−": "−", "–": "−", "*": "×", "×": "×", "x": "×", "·": "×",
    "/": "÷", "÷": "÷", "^": "^", "(": "(", "[": "(", ")": ")", "]": ")",
}  # fmt: skip
_IN_WORDS = {"plus": "+", "minus": "−", "times": "×", "over": "÷"}


@cache
def _lexer() -> re.Pattern[str]:
    def listed(*keys: str) -> str:
        return any_of(word for key in keys for word in words_of_all_languages("arithmetic", key))

    scale = any_of(vocabulary(DEFAULT_LANGUAGE).scales)
    unit = rf"(?:{listed('units')}|{scale}|[mb]ilh(?:ões|ão))(?!\w)"
    figure = (
        rf"(?<![\w.,])(?:{CURRENCY}[ \u200b]*-?)?(?:\d+(?:\u200b*[.,]\d+)*|\.\d+)"
        rf"(?:[ \u200b]*(?:%|x(?![ \d(]*[\d$])|{unit}))?(?![a-wyz\d])"
    )
    # A label is no part of the formula: "$40 of costs + …", "$40 (cost)", "Margin (2030) = …".
    label = (
        rf"(?:(?<=[\dMBK%])|(?<=llion))(?: (?!{listed('equals', *_IN_WORDS)}\b|x )"
        r"[^\W\d][\w&'-]*){1,3}(?= [÷×+−/*] [$€£R(\d]| = [$€£R-]*\d|\))"
        r"|(?<=\w )\((?:19|20)\d\d\)"
        r"|(?<=[\w%] )\((?=[^()\n=]{0,40}[^\W\d]{2})"
        r"(?![^()\n]{0,60}\d[^()\n]{0,30}[-+*/×÷−][^()\n]{0,30}\d)[^()\n=]{1,60}\)"
    )
    return re.compile(
        r"(?P<date>(?<![\w.,/])\d\d?/\d\d?/(?:19|20)?\d\d(?![\d/]))"
        rf"|(?P<figure>{figure})|(?P<skip>{label}|\*\*|[ \t\u200b]+|{listed('passed_over')}\b)"
        rf"|(?P<equals>[=≈~]+)|(?P<line>\r?\n)|(?P<worded>{listed(*_IN_WORDS)}\b(?= [$€£R(]*\d))"
        rf"|(?P<is>,? ?{listed('equals')}\b)|(?P<word>(?!x[ \d(])[^\W_]\w*)|(?P<sign>.)",
        re.IGNORECASE,
    )


def _symbols(document: Document) -> Iterator[Symbol]:
    text = document.text
    convention = document.scan.stated or decimal_convention([text], document.scan.language)
    for found in _lexer().finditer(text):
        start, end = found.span()
        written, kind = found[0].replace("\u200b", ""), found.lastgroup
        if kind == "figure" and (figure := read_value(written, start, end, convention)):
            yield Symbol("figure", start, end, figure)
        elif written in (FRACTION_BAR, FRACTION_END):
            yield from (
                Symbol(own, start, end) for own in (")÷(" if written == FRACTION_BAR else "))")
            )
        elif kind == "worded":
            key = next(
                key
                for key in _IN_WORDS
                if written.lower() in words_of_all_languages("arithmetic", key)
            )
            yield Symbol(_IN_WORDS[key], start, end)
        elif (
            kind == "sign"
            and text[start - 1 : start] in "\n"
            and text.startswith(" ", end)
            and written in "-*+"
        ):
            yield Symbol("other", start, end)  # a bullet
        elif kind != "skip":
            named = {"equals": "=", "line": "line", "is": "is"}.get(kind or "")
            yield Symbol(named or _OPERATORS.get(written, "other"), start, end)


class _Run(NamedTuple):
    expression: Expression
    # Whether words are among its operands, as in "365 × inventory".
    is_partial: bool
    # The symbols since the run before it.
    before: tuple[Symbol, ...]


def _runs(symbols: Sequence[Symbol]) -> Iterator[_Run]:
    at = since = 0
    while at < len(symbols):
        end = at
        while end < len(symbols) and symbols[end].kind not in ("=", "is", "line", "other"):
            # "$48 ($70 − $22)" is two runs.
            if (
                end > at
                and symbols[end].kind in ("(", "figure")
                and symbols[end - 1].kind in ("figure", ")")
            ):
                break
            end += 1
        first, last = _balanced(symbols, at, end)
        if 0 < last - first <= MOST_SYMBOLS and _is_well_formed(symbols[first:last]):
            trimmed = {symbol.kind for symbol in (*symbols[at:first], *symbols[last:end])}
            follows_a_word = (
                at
                and symbols[at - 1].kind == "other"
                and symbols[first].kind in "+−"
                and symbols[first].end < symbols[first + 1].start
                and since < at - 1
                and any(s.kind == "=" for s in symbols[since:at])
            )
            is_partial = not trimmed.isdisjoint(PRECEDENCE) or bool(follows_a_word)
            yield _Run(
                Expression(tuple(symbols[first:last])), is_partial, tuple(symbols[since:first])
            )
            since = last
        at = max(end, at + 1)


def _balanced(symbols: Sequence[Symbol], first: int, last: int) -> tuple[int, int]:
    """The run, less the operators at its ends and the brackets that close elsewhere."""
    while 0 < last - first <= MOST_SYMBOLS:
        kinds = [symbol.kind for symbol in symbols[first:last]]
        surplus = kinds.count("(") - kinds.count(")")
        if kinds[0] in ("×", "÷", "^", ")") or (surplus > 0 and kinds[0] == "("):
            first += 1
        elif kinds[-1] in ("(", *PRECEDENCE) or (surplus < 0 and kinds[-1] == ")"):
            last -= 1
        else:
            break
    return first, last


def _is_well_formed(symbols: Sequence[Symbol]) -> bool:
    try:
        Expression(tuple(symbols)).value(lambda figure: Decimal(figure.start + 2).ln())
    except ValueError:
        return False
    return True


class Working(NamedTuple):
    """Chains of expressions that are said to be equal, and the figures of formulas in words."""

    chains: list[list[Expression]]
    in_formulas: list[Quantity]


def read_working(document: Document) -> Working:
    """All the working that an answer shows."""
    chains: list[list[Expression]] = []
    in_formulas: list[Quantity] = []
    if not re.search(
        r"[=≈÷×]|\d[^\n(]{0,12}\([^()\n]*\d[^()\n]* [-−+/*x] |divid|minus|plus|menos|multipl",
        document.text,
    ):
        return Working(chains, in_formulas)
    label, is_open = "", False
    for run in _runs(list(_symbols(document))):
        expression, kinds = run.expression, [s.kind for s in run.before if s.kind != "line"]
        own_label = _label(document.text, run)
        last = chains[-1][-1] if chains and is_open else None
        is_open = not run.is_partial
        if run.is_partial:
            in_formulas += expression.figures
        elif last and (
            (
                kinds == ["="]
                and not _is_a_year(last)
                and not (last.is_a_figure and expression.is_a_figure and len(chains[-1]) == 1)
            )
            or (kinds == ["is"] and not last.is_a_figure and _is_spaced(last))
            or (
                not run.before
                and last.is_a_figure
                and len(chains[-1]) == 1
                and _is_spaced(expression)
            )
            or (own_label and own_label == label and not last.is_a_figure)
        ):
            chains[-1].append(expression)
        else:
            chains.append([expression])
        label = own_label or (label if kinds == ["="] else "")
        is_set_off = kinds[-1:] == ["="] or (
            expression.symbols[0].kind == "(" and _is_spaced(expression)
        )
        if (
            is_set_off
            and not run.is_partial
            and len(chains[-1]) == 1
            and _is_surely_a_formula(expression)
        ):
            chains[-1].append(expression)  # It has no result yet, and is working all the same.
    found = [list(dict.fromkeys(chain)) for chain in chains if len(chain) > 1]
    return Working([own for own in found if not all(e.is_a_figure for e in own)], in_formulas)


def _label(text: str, run: _Run) -> str:
    """The "Margin" of "Margin = 4 ÷ 20", which the next line may repeat."""
    if not run.before or run.before[-1].kind != "=":
        return ""
    end = run.before[-1].start
    return text[text.rfind("\n", 0, end) + 1 : end].strip(" \t*-\u200b").lower()


def _is_spaced(expression: Expression) -> bool:
    """Whether its operators are surely operators: "(2019-2020)" is a span of years."""
    operators = [
        (a, b)
        for a, b in zip(expression.symbols, expression.symbols[1:], strict=False)
        if b.kind in PRECEDENCE and a.kind != "("
    ]
    return (
        bool(operators)
        and not _is_a_year(expression)
        and all(
            a.end < b.start
            or (b.kind in "×÷" and len(expression.figures) > 2)
            or ("$" in expression.figures[0].text and b.kind == "÷")
            for a, b in operators
        )
    )


def _is_a_year(expression: Expression) -> bool:
    """The 2030 of "Margin 2030 = …" is a part of the label."""
    return all(
        1900 < figure.amount < 2100 and figure.text.isdigit() for figure in expression.figures
    )


def _is_surely_a_formula(expression: Expression) -> bool:
    """With no result beside it, "$5 - $6" may be a range."""
    return len(expression.figures) > 1 and [
        s.kind for s in expression.symbols if s.kind not in "()"
    ] != ["figure", "−", "figure"]
