"""Draw a finished run's page again, from its results and summary alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import msgspec

from lastro._errors import InputError
from lastro.comparing.pairs import Pair, scheme_of
from lastro.comparing.replies import PROTOCOLS, ReplySummary
from lastro.comparing.summary import CompareSummary
from lastro.facts.summary import FactsResult
from lastro.files.runs import SUMMARY, RunReader
from lastro.grading.graded import GradeResult
from lastro.grading.summary import GradeSummary
from lastro.languages import message
from lastro.report.claims import ClaimsReport
from lastro.report.comparison import ComparisonReport
from lastro.report.examples import GroupTags
from lastro.report.experiments import StudyReport
from lastro.report.facts import FactsReport
from lastro.report.grades import GradesReport
from lastro.report.pages import Page
from lastro.results.answers import roll_up
from lastro.results.summary import CheckSummary
from lastro.results.types import Result


class RunParts(NamedTuple):
    """What reads a command's results, draws them, and adds up a `--by` group of them."""

    result_type: type
    new_report: Callable[..., Any]
    new_summary: Callable[[], Any] | None = None


def parts_of(run: RunReader) -> RunParts | None:
    """None for a run that is not drawn one result at a time."""
    summary = run.summary
    match run.command:
        case "check":
            new_summary = partial(CheckSummary, summary.get("document"), judged="judge" in summary)
            return RunParts(Result, ClaimsReport, new_summary)
        case "grade":
            return RunParts(GradeResult, GradesReport, GradeSummary)
        case "facts":
            return RunParts(FactsResult, lambda lang, title, groups: FactsReport(lang, title))
        case "run":
            result_type = PROTOCOLS[summary["protocol"]].result_type
            return RunParts(result_type, StudyReport, partial(ReplySummary, summary["protocol"]))
        case "compare" if scheme := scheme_of(summary["compared"], summary.get("protocol")):
            new_report = partial(ComparisonReport, scheme=scheme)
            return RunParts(Pair, new_report, partial(CompareSummary, scheme, "briefs" in summary))
    return None


@contextmanager
def damage_explained(run: RunReader) -> Iterator[None]:
    """Raise InputError in place of what a run that was edited or cut leads to."""
    try:
        yield
    except (AttributeError, LookupError, TypeError) as error:
        raise InputError("statistics.damaged", detail=error).at(str(run.folder / SUMMARY)) from None


def redraw(run: RunReader, lang: str, groups: GroupTags | None = None) -> Page:
    """The run's page in a language."""
    with damage_explained(run):
        page = _page(run, lang, groups)
    if lang == run.lang or "findings" not in run.summary:
        return page
    untranslated = message(lang, "page.other_language", lang=lang)
    return msgspec.structs.replace(page, warnings=[*page.warnings, untranslated])


def _page(run: RunReader, lang: str, groups: GroupTags | None) -> Page:
    if run.command == "agree":
        from lastro.report import agreement

        return agreement.redraw(run, lang)
    if not (parts := parts_of(run)):
        raise InputError("page.unknown_command", command=run.command).at(str(run.folder))
    report, answers = parts.new_report(lang, run.title, groups=groups), run.answers()
    for results in rows_of(run, parts.result_type):
        report.add(results)
        if run.command == "check" and (line := next(answers, None)):
            report.add_answer(roll_up(results, line.answer))
    page: Page = report.page(run.summary)
    return page


def rows_of(run: RunReader, result_type: type) -> Iterator[list[Any]]:
    """The results of each id in turn."""
    results: Iterator[Any] = run.results(msgspec.json.Decoder(result_type).decode)
    return (list(row) for _, row in groupby(results, lambda result: result.id))
