"""Put a figure as a question."""

import re

from lastro.experiments.questions.results.periods import UNDATED
from lastro.experiments.questions.results.reports import Disclosure
from lastro.experiments.questions.results.types import AskedFigure
from lastro.experiments.questions.results.vocabulary import first_match, section
from lastro.text.folding import fold


def phrase(figure: AskedFigure, report: Disclosure) -> tuple[str, tuple[str, ...]]:
    """The question, and the phrases that any wording of it must keep."""
    statement, period = figure.statement, figure.period
    language = statement.document.scan.language
    asking, templates = section(language, "asking"), section(language, "templates")
    company = report.company or asking["company"]
    name = re.sub(rf"^{re.escape(company)}(?:['’]s?)? ", "", figure.name)
    when = "" if period == UNDATED else period.name(language, report.is_fiscal)
    ask: str = f"expected_{figure.ask}" if statement.is_a_forecast else figure.ask
    verb = ""
    if figure.action:
        verb, *kept = section(language, "actions")[figure.action[0]]
        if figure.action[1] in kept:
            ask, name = "action_with", f"{figure.action[1]} {name}"
        elif not figure.action[1]:
            ask, name = "action_with", asking["per_share"].format("").strip()
    at = "at_the_end" if figure.ask == "balance" else "for" if statement.is_a_forecast else "in"
    at = "as_of" if period.date and not period.months else "for" if figure.ask == "cell" else at
    part = figure.part
    question = templates[ask].format(
        **first_match(asking["forms"], fold(figure.head)),
        of_company=first_match(asking["of_company"], company).format(company),
        company=first_match(asking["the_company"], company).format(company),
        name=name,
        part=part and asking["under" if figure.ask == "cell" else "part"].format(part),
        period=asking["when"][at if when else "undated"].format(when),
        verb=verb,
        whole=figure.whole,
        base=figure.base
        and asking["against"].get(figure.base, asking["against"]["period"]).format(figure.base),
        basis=figure.basis and f", {figure.basis}",
        by=first_match(asking["by"], figure.gold),
        what=first_match(asking["what"], figure.gold),
    )
    for wrong, right in asking["corrections"]:
        question = re.sub(wrong, right, question)
    return question, tuple(filter(None, (report.company, name, part, when)))
