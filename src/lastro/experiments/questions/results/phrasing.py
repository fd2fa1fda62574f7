"""Put a statement of a figure as a question."""

import re
from collections.abc import Container, Sequence
from typing import Any

from lastro.experiments.questions.results.calls import Call
from lastro.experiments.questions.results.grammar import Grammar
from lastro.experiments.questions.results.statements import Statement


def gold_of(statement: Statement, words: Grammar) -> str:
    ends = [" ".join(figure.text.split()).replace(" .", ".") for figure in statement.figures]
    return ends[0] if len(ends) == 1 else str(words.asking["range"].format(*ends))


def measure_of(statement: Statement, words: Grammar, names: Container[str] = ()) -> str:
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


def owner_of(statement: Statement, words: Grammar) -> str:
    agent = statement.said["agent"]
    return statement.said["owner"] or ("" if words.cues["a_part"].match(agent) else agent)


def phrase(statement: Statement, call: Call, words: Grammar) -> tuple[str, tuple[str, ...]]:
    """The question, and the names in it."""
    assert statement.period
    asking, said = words.asking, statement.said
    company = owner_of(statement, words) or call.company
    measure = measure_of(statement, words, call.names).removeprefix(f"{company} ")
    when, ask = statement.period, statement.ask.replace("balance", "level")
    if is_a_balance(statement, words):
        ask = "dated_balance" if when.length == "day" else "balance"
        when = when if when.length in ("day", "year") else call.period or when
    period = when.name(words, call.fiscal)
    question = asking[ask].format(
        **first_match(asking["forms"], statement.head),
        company=company or asking["company"],
        measure=measure,
        period=period,
        verb=said["verb"],
        object=_theirs(said["object"], words),
        base=first_match(asking["bases"], said["base"]).format(said["base"]),
        basis=said["basis"] and f", {said['basis']}",
        by=first_match(asking["by"], statement.figures[-1].text),
    )
    names = (company, measure if "{measure}" in asking[ask] else None, period)
    for wrong, right in asking["mend"]:
        question = re.sub(wrong, right, question)
    return question, tuple(filter(None, names))


def first_match(choices: Sequence[tuple[str, Any]], text: str) -> Any:
    return next(choice for cue, choice in choices if re.search(cue, text, re.IGNORECASE))


def is_a_balance(statement: Statement, words: Grammar) -> bool:
    return statement.ask in ("level", "balance") and statement.head in words.measures["balances"]
