"""Questions on the figures of a transcript or a results release."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import Any

from lastro.experiments.questions.calls import Call, read_call
from lastro.experiments.questions.evidence import gives
from lastro.experiments.questions.grammar import Grammar, grammar
from lastro.experiments.questions.marking import mark
from lastro.experiments.questions.recurrence import Recurrence
from lastro.experiments.questions.statements import Statement, read_statements
from lastro.experiments.questions.types import Candidate
from lastro.grounding.document import Document
from lastro.text.folding import fold
from lastro.text.patterns import any_of

_CHANGES = ("rise", "fall", "forecast_rise", "forecast_fall")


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
            if _is_dated(statement, words) and not statement.adrift and _is_plain(statement):
                question, names = _ask(statement, call, words)
                yield Candidate(
                    question,
                    _gold(statement, words),
                    statement.figures[-1].kind,
                    statement.sentence.written,
                    (*topic, str(statement.period)),
                    names,
                    _recurrence(statement, group, words),
                    _has_a_rival(statement, group, words),
                )


def _fits(statement: Statement, words: Grammar) -> bool:
    """Whether the figure suits the measure: a margin is no sum, and revenue no percentage."""
    figure = statement.figures[-1]
    is_a_ratio = bool(re.search(words.measures["ratios"], statement.head))
    if statement.ask in _CHANGES:
        return figure.unit == "pp" if is_a_ratio else figure.unit in ("%", words.asking["currency"])
    if is_a_ratio:
        return figure.unit in ("%", "x")
    if statement.said["per"] or re.search(words.measures["small"], statement.head):
        return figure.kind == "money"
    # Speakers drop the currency of a large sum, and the "per share" of a small one.
    return figure.unit not in ("%", "pp", "x") and figure.amount > 10_000


def _is_dated(statement: Statement, words: Grammar) -> bool:
    period = statement.period
    return period is not None and (period.length != "day" or _is_a_balance(statement, words))


def _is_plain(statement: Statement) -> bool:
    """A bound is no answer, and nor is a figure with a rate that the question would not name."""
    figures = statement.figures
    in_order = len(figures) == 1 or figures[0].amount < figures[1].amount
    exact = all(f.bound in (None, "about") and not f.per for f in figures)
    return in_order and exact and any(map(str.isdigit, figures[-1].text))


def _topic(statement: Statement, words: Grammar) -> tuple[str, ...]:
    """Total revenue, revenues and net sales are one measure."""
    said = statement.said
    parts = (_owner(statement, words), _measure(statement, words), said["object"], said["basis"])
    measure = fold(" ".join(parts)).replace("-", " ")
    for usual, others in words.measures["synonyms"].items():
        measure = re.sub(rf"\b(?:{others})\b", usual, measure)
    named = sorted({*measure.split()} - {*words.measures["whole_company"], *words.function_words})
    if statement.ask in _CHANGES:
        return "change", str(statement.ahead), statement.figures[0].unit or "", *named
    return "level" if statement.ask == "balance" else statement.ask, *named


def _has_a_rival(statement: Statement, alike: Sequence[Statement], words: Grammar) -> bool:
    base = _first(words.asking["bases"], statement.said["base"])
    two_bases = words.cues["second_base"].search(statement.sentence.written)
    if statement.ask in _CHANGES and not base and two_bases:
        return True
    return any(
        other.period in (statement.period, None)
        and (not base or _first(words.asking["bases"], other.said["base"]) in (base, ""))
        and not other.adrift
        and not gives(other.figures[0], statement.figures[0])
        for other in alike
    )


def _recurrence(statement: Statement, alike: Sequence[Statement], words: Grammar) -> Recurrence:
    def either(phrase: str) -> str:
        synonyms = (f"{usual}|{others}" for usual, others in words.measures["synonyms"].items())
        spellings = [any_of([phrase]), *(s for s in synonyms if re.fullmatch(s, phrase))]
        return rf"(?<!\w)(?:{'|'.join(spellings)})"

    known = frozenset(
        other.sentence.written for other in alike if other.period in (statement.period, None)
    )
    modifiers = (w for w in statement.modifiers if w not in words.measures["whole_company"])
    head = either(fold(statement.head))
    patterns = tuple(either(fold(word)) for word in modifiers)
    return Recurrence(statement.figures, known, head, patterns, words.cues["measure"])


def _gold(statement: Statement, words: Grammar) -> str:
    ends = [" ".join(figure.text.split()).replace(" .", ".") for figure in statement.figures]
    return ends[0] if len(ends) == 1 else str(words.asking["range"].format(*ends))


def _measure(statement: Statement, words: Grammar, names: Container[str] = ()) -> str:
    """The measure as it reads inside a question."""
    said, asking = statement.said, words.asking
    measure = said["measure"]
    first = measure.split()[0]
    if statement.sentence.text.startswith(measure) and first[1:].islower() and first not in names:
        measure = measure[0].lower() + measure[1:]
    if said["per"] and not re.search(words.measures["per_share"], statement.head):
        measure = asking["per_share"].format(measure=measure)
    place = said["place"] or said["opening_place"]
    if words.cues["a_part"].match(agent := said["agent"]):
        place = asking["in_a_part"].format(part=agent[0].lower() + agent[1:])
    return f"{measure} {_theirs(place[0].lower() + place[1:], words)}" if place else measure


def _theirs(phrase: str, words: Grammar) -> str:
    return words.cues["ours"].sub(words.asking["theirs"], phrase)


def _owner(statement: Statement, words: Grammar) -> str:
    agent = statement.said["agent"]
    return statement.said["owner"] or ("" if words.cues["a_part"].match(agent) else agent)


def _ask(statement: Statement, call: Call, words: Grammar) -> tuple[str, tuple[str, ...]]:
    """The question, and the names in it."""
    assert statement.period
    asking, said = words.asking, statement.said
    company = _owner(statement, words) or call.company
    measure = _measure(statement, words, call.names).removeprefix(f"{company} ")
    when, ask = statement.period, statement.ask
    if _is_a_balance(statement, words):
        ask = "dated_balance" if when.length == "day" else "balance"
        when = when if when.length in ("day", "year") else call.period or when
    period = when.name(words, call.fiscal)
    question = asking[ask].format(
        **_first(asking["forms"], statement.head),
        company=company or asking["company"],
        measure=measure,
        period=period,
        verb=said["verb"],
        object=_theirs(said["object"], words),
        base=_first(asking["bases"], said["base"]).format(said["base"]),
        basis=said["basis"] and f", {said['basis']}",
        by=_first(asking["by"], statement.figures[-1].text),
    )
    names = (company, measure if "{measure}" in asking[ask] else None, period)
    for wrong, right in asking["mend"]:
        question = re.sub(wrong, right, question)
    return question, tuple(filter(None, names))


def _first(choices: Sequence[tuple[str, Any]], text: str) -> Any:
    return next(choice for cue, choice in choices if re.search(cue, text, re.IGNORECASE))


def _is_a_balance(statement: Statement, words: Grammar) -> bool:
    return statement.ask in ("level", "balance") and statement.head in words.measures["balances"]
