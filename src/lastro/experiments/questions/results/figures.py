"""Questions on the figures of a transcript or a results release."""

import re
from collections.abc import Iterator, Sequence

from lastro.documents.document import Document
from lastro.experiments.questions.results.calls import read_call
from lastro.experiments.questions.results.grammar import Grammar, grammar
from lastro.experiments.questions.results.marking import mark
from lastro.experiments.questions.results.phrasing import (
    gold_of,
    is_a_balance,
    measure_of,
    owner_of,
    phrase,
)
from lastro.experiments.questions.results.recurrence import Recurrence
from lastro.experiments.questions.results.rivals import has_a_rival
from lastro.experiments.questions.results.statements import Statement, read_statements
from lastro.experiments.questions.types import Candidate
from lastro.text.folding import fold
from lastro.text.patterns import any_of


def figure_candidates(document: Document) -> Iterator[Candidate]:
    words = grammar(document.scan.language)
    sentences = [mark(document, span, words) for span in document.sentences]
    call = read_call(document.name or "", sentences, words)
    statements = [s for s in read_statements(sentences, call, words) if _fits(s, words)]
    alike: dict[tuple[str, ...], list[Statement]] = {}
    for statement in statements:
        alike.setdefault(_topic(statement, words), []).append(statement)
    for topic, group in alike.items():
        distinct = list({_gist(statement): statement for statement in reversed(group)}.values())
        for statement in reversed(distinct):
            if _is_dated(statement, words) and not statement.adrift and _is_plain(statement):
                question, names = phrase(statement, call, words)
                candidate = Candidate(
                    question,
                    gold_of(statement, words),
                    statement.figures[-1].kind,
                    statement.sentence.written,
                    (*topic, str(statement.period)),
                    names,
                )
                if has_a_rival(statement, distinct, document, words):
                    yield candidate._replace(ambiguous=True)
                else:
                    yield candidate._replace(bearing=_recurrence(statement, group, words))


def _gist(statement: Statement) -> object:
    figures = tuple(figure.text for figure in statement.figures)
    return statement.period, figures, statement.said["base"], statement.adrift


def _fits(statement: Statement, words: Grammar) -> bool:
    """Whether the figure suits the measure: a margin is no sum, and revenue no percentage."""
    figure = statement.figures[-1]
    is_a_ratio = bool(re.search(words.measures["ratios"], statement.head))
    if statement.is_a_change:
        return figure.unit == "pp" if is_a_ratio else figure.unit in ("%", words.asking["currency"])
    if is_a_ratio:
        return figure.unit in ("%", "x")
    if statement.said["per"] or re.search(words.measures["small"], statement.head):
        return figure.kind == "money"
    # Speakers drop the currency of a large sum, and the "per share" of a small one.
    return figure.unit not in ("%", "pp", "x") and figure.amount > 10_000


def _is_dated(statement: Statement, words: Grammar) -> bool:
    period = statement.period
    return period is not None and (period.length != "day" or is_a_balance(statement, words))


def _is_plain(statement: Statement) -> bool:
    """A bound is no answer, and nor is a figure with a rate that the question would not name."""
    figures = statement.figures
    in_order = len(figures) == 1 or figures[0].amount < figures[1].amount
    exact = all(f.bound in (None, "about") and not f.per for f in figures)
    return in_order and exact and any(map(str.isdigit, figures[-1].text))


def _topic(statement: Statement, words: Grammar) -> tuple[str, ...]:
    """Total revenue, revenues and net sales are one measure."""
    said = statement.said
    parts = (
        owner_of(statement, words),
        measure_of(statement, words),
        said["object"],
        said["basis"],
    )
    measure = fold(" ".join(parts)).replace("-", " ")
    for usual, others in words.measures["synonyms"].items():
        measure = re.sub(rf"\b(?:{others})\b", usual, measure)
    named = sorted({*measure.split()} - {*words.measures["whole_company"], *words.function_words})
    if statement.is_a_change:
        return "change", str(statement.ahead), statement.figures[0].unit or "", *named
    return "level" if statement.ask == "balance" else statement.ask, *named


def _recurrence(statement: Statement, alike: Sequence[Statement], words: Grammar) -> Recurrence:
    def either(term: str) -> str:
        synonyms = (f"{usual}|{others}" for usual, others in words.measures["synonyms"].items())
        spellings = [any_of([term]), *(s for s in synonyms if re.fullmatch(s, term))]
        return rf"(?<!\w)(?:{'|'.join(spellings)})"

    known = frozenset(
        other.sentence.written for other in alike if other.period in (statement.period, None)
    )
    modifiers = (w for w in statement.modifiers if w not in words.measures["whole_company"])
    head = either(fold(statement.head))
    patterns = tuple(either(fold(word)) for word in modifiers)
    return Recurrence(statement.figures, known, head, patterns, words.cues["measure"])
