"""Draw a finished run's page again, from its results and summary alone."""

from collections.abc import Iterator
from importlib import import_module
from itertools import groupby
from typing import Any

import msgspec

from lastro._errors import InputError
from lastro.comparing.pairs import Pair
from lastro.facts.summary import FactsResult
from lastro.files.runs import SUMMARY, RunReader
from lastro.grading.graded import GradeResult
from lastro.languages import message
from lastro.report.claims import ClaimsReport
from lastro.report.comparison import ComparisonReport
from lastro.report.facts import FactsReport
from lastro.report.grades import GradesReport
from lastro.report.pages import Page
from lastro.results.answers import roll_up
from lastro.results.types import Result

# Commands whose module of this package has its own `redraw(run, lang) -> Page`.
_MODULES = {"agree": "agreement", "run": "experiments"}


def redraw(run: RunReader, lang: str) -> Page:
    try:
        page = _page(run, lang)
    except (AttributeError, LookupError, TypeError) as error:  # A summary that was edited or cut.
        raise InputError("statistics.damaged", detail=error).at(str(run.folder / SUMMARY)) from None
    if lang == run.lang or "findings" not in run.summary:
        return page
    untranslated = message(lang, "page.other_language", lang=lang)
    return msgspec.structs.replace(page, warnings=[*page.warnings, untranslated])


def _page(run: RunReader, lang: str) -> Page:
    report: Any
    kind: type
    match run.command:
        case "check":
            report, kind = ClaimsReport(lang, run.title), Result
        case "grade":
            report, kind = GradesReport(lang, run.title), GradeResult
        case "facts":
            report, kind = FactsReport(lang, run.title), FactsResult
        case "compare":
            report, kind = ComparisonReport(lang, run.title, run.summary["compared"]), Pair
        case command if command in _MODULES:
            report = import_module(f"lastro.report.{_MODULES[command]}")
            own: Page = report.redraw(run, lang)
            return own
        case command:
            raise InputError("page.unknown_command", command=command).at(str(run.folder))
    answers = run.answers()
    for results in _rows(run, kind):
        report.add(results)
        if run.command == "check" and (line := next(answers, None)):
            report.add_answer(roll_up(results, line.answer))
    page: Page = report.page(run.summary)
    return page


def _rows(run: RunReader, kind: type) -> Iterator[list[Any]]:
    results: Iterator[Any] = run.results(msgspec.json.Decoder(kind).decode)
    return (list(row) for _, row in groupby(results, lambda result: result.id))
