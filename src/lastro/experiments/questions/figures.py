"""Questions on the figures of a transcript or a results release."""

import re
from collections.abc import Iterator, Sequence

from lastro.experiments.questions.calls import Call, read_call
from lastro.experiments.questions.evidence import gives
from lastro.experiments.questions.grammar import Grammar, grammar
from lastro.experiments.questions.marking import mark
from lastro.experiments.questions.statements import Statement, read_statements
from lastro.experiments.questions.types import Candidate
from lastro.grounding.document import Document
from lastro.text.folding import fold

_CHANGES = ("rise", "fall")


def figure_candidates(document: Document) -> Iterator[Candidate]:
    words = grammar(document.scan.language)
    sentences = [mark(document, span, words) for span in document.sentences]
    call = read_call(document.name or "", sentences, words)
    statements = [s for s in read_statements(sentences, call, words) if _fits(s, words)]
    alike: dict[tuple[str, ...], list[Statement]] = {}
    for statement in statements:
        alike.setdefault(_topic(statement, words), []).append(statement)
    for topic, group in alike.items():
        for statement in group:
            if statement.period and not statement.adrift and _is_plain(statement):
                question, names = _ask(statement, call, words)
                yield Candidate(
                    question,
                    _gold(statement, words),
                    statement.figures[-1].kind,
                    tuple(
                        document.text[slice(*other.sentence.span)]
                        for other in (statement, *group)
                        if other.period in (statement.period, None)
                    ),
                    (*topic, str(statement.period)),
                    names,
                    _cue(statement, words),
                    _has_a_rival(statement, group),
                )


def _fits(statement: Statement, words: Grammar) -> bool:
    """Whether the figure suits the measure: a margin is no sum, and revenue no percentage."""
    figure = statement.figures[-1]
    is_a_ratio = bool(re.search(words.measures["ratios"], statement.head))
    if statement.ask in _CHANGES:
        return figure.unit == "pp" if is_a_ratio else figure.unit == "%" or figure.kind == "money"
    if is_a_ratio:
        return figure.unit in ("%", "x")
    # Speakers drop the currency of a large sum.
    return figure.kind == "money" or (not figure.counts and figure.amount > figure.figure)


def _is_plain(statement: Statement) -> bool:
    """A bound is no answer, and nor is a figure with a rate that the question would not name."""
    figures = statement.figures
    in_order = len(figures) == 1 or figures[0].amount < figures[1].amount
    exact = all(f.bound in (None, "about") and not f.per for f in figures)
    return in_order and exact and any(map(str.isdigit, figures[-1].text))


def _topic(statement: Statement, words: Grammar) -> tuple[str, ...]:
    """Total revenue, revenues and net sales are one measure."""
    measure = fold(_measure(statement, words)).replace("-", " ")
    for usual, others in words.measures["synonyms"].items():
        measure = re.sub(rf"\b(?:{others})\b", usual, measure)
    named = sorted({*measure.split()} - {*words.measures["whole_company"], *words.function_words})
    if statement.ask in _CHANGES:
        return "change", statement.figures[0].unit or "", *named
    return "level" if statement.ask == "balance" else statement.ask, *named


def _has_a_rival(statement: Statement, alike: Sequence[Statement]) -> bool:
    return any(
        other.period in (statement.period, None)
        and not other.adrift
        and not gives(other.figures[0], statement.figures[0])
        for other in alike
    )


def _cue(statement: Statement, words: Grammar) -> str:
    """A short percentage recurs by chance even beside the same measure: no cue vouches for it."""
    figure = statement.figures[-1]
    if figure.kind == "percent" and len(figure.figure.as_tuple().digits) < 3:
        return "(?!)"
    head = fold(statement.head)
    synonyms = (f"{usual}|{others}" for usual, others in words.measures["synonyms"].items())
    related = [either for either in synonyms if re.search(rf"\b(?:{either})\b", head)]
    own = [re.escape(word) for word in head.split() if len(word) > 3 or word == head]
    return rf"\b(?:{'|'.join([re.escape(head), *own, *related])})"


def _gold(statement: Statement, words: Grammar) -> str:
    ends = [" ".join(figure.text.split()) for figure in statement.figures]
    return ends[0] if len(ends) == 1 else str(words.asking["range"].format(*ends))


def _measure(statement: Statement, words: Grammar) -> str:
    """The measure as it reads inside a question."""
    measure = statement.measure
    first, *rest = measure.split()
    common = {*words.measures["accounting"], *words.measures["whole_company"]}
    opens = statement.sentence.text.startswith(measure) and not any(w.istitle() for w in rest[:1])
    is_common = common.issuperset(first.lower().split("-")) or statement.head.startswith(
        fold(first)
    )
    if first[1:2].islower() and (is_common or (opens and "-" in first)):
        measure = measure[0].lower() + measure[1:]
    if statement.per_share and not re.search(words.measures["per_share"], statement.head):
        measure = words.asking["per_share"].format(measure=measure)
    if place := statement.place:
        measure += " " + words.cues["ours"].sub(
            words.asking["theirs"], place[0].lower() + place[1:]
        )
    return measure


def _ask(statement: Statement, call: Call, words: Grammar) -> tuple[str, tuple[str, ...]]:
    """The question, and the names in it."""
    assert statement.period
    asking, figure = words.asking, statement.figures[-1]
    company = call.company or asking["company"]
    measure, period = _measure(statement, words), statement.period.name(words)
    if call.company:
        measure = measure.removeprefix(f"{company} ")
    is_a_balance = statement.ask == "level" and statement.head in words.measures["balances"]
    template = asking["balance" if is_a_balance else statement.ask]
    unit = "percent" if figure.unit == "%" else "other"
    base = next((to for cue, to in asking["bases"] if re.search(cue, statement.base)), "")
    form = next(to for cue, to in asking["forms"] if re.search(cue, statement.head))
    question = template.format(
        **form, company=company, measure=measure, period=period, base=base, by=asking["by"][unit]
    )
    names = (call.company, measure if "{measure}" in template else None, period)
    return question, tuple(filter(None, names))
