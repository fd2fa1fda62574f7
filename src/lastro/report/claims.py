"""The report of `lastro check`: the worst claims first, each beside its evidence."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from lastro.report.answers import WorstAnswers
from lastro.report.briefs import brief_report
from lastro.report.claim_cards import (
    claim_card,
    claim_facets,
    claim_order,
    claim_tags,
    needs_attention,
)
from lastro.report.claim_marks import same_text
from lastro.report.claim_tables import (
    answers_table,
    faults_table,
    judge_table,
    notes_table,
    numbers_table,
    verdicts_table,
)
from lastro.report.coverage import citations_table, index_table, library_age, page_notices
from lastro.report.examples import Examples, GroupTags
from lastro.report.groups import group_blocks, group_facets
from lastro.report.pages import Page
from lastro.report.tables import Table
from lastro.report.terminal import Terminal
from lastro.report.words import Words
from lastro.results.answers import AnswerResult
from lastro.results.messages import excerpt
from lastro.results.types import Result, Span

_WORST_IN_THE_TERMINAL, _WORST_OF_A_BRIEF = 5, 20
_WORDS_AROUND = 9
_OVERVIEW: Sequence[Sequence[Callable[[Words, Mapping[str, Any]], Table]]] = (
    (answers_table, verdicts_table, judge_table, numbers_table, citations_table),
    (faults_table, notes_table, index_table),
)


class ClaimsReport:
    """Takes a check's results as they come, and draws them on a page or in the terminal."""

    def __init__(self, lang: str, title: str, groups: GroupTags | None = None) -> None:
        self._words, self._title = Words(lang), title
        self._examples = Examples(claim_order, groups)
        # A brief is its run's only row, and all its citations are marked in its text.
        self._last_row: Sequence[Result] = ()
        self._answers = WorstAnswers()

    def add_answer(self, answer: AnswerResult) -> None:
        """A row's answer, to be shown whole. Its claims come through `add`."""
        self._answers.add(answer)

    def add(self, results: Sequence[Result]) -> None:
        """Add the results of one row."""
        self._last_row = results
        for result in results:
            self._examples.add(result, claim_tags(result), grave=needs_attention(result))

    def page(self, summary: Mapping[str, Any]) -> Page:
        """The page of all the results that were added."""
        words = self._words
        return Page(
            lang=words.lang,
            summary=summary,
            title=self._title,
            headline=self._headline(summary),
            subtitle=self._caveat(summary),
            warnings=[
                *page_notices(words, summary, "unread"),
                *page_notices(words, summary, "ocr"),
            ],
            overview=[[table(words, summary) for table in column] for column in _OVERVIEW],
            brief=brief_report(summary["document"], self._last_row)
            if "document" in summary
            else None,
            answers=self._answers.listing(),
            details=group_blocks(words, summary),
            listing=self._examples.listing(
                words.say("page.cited" if "document" in summary else "worst_first"),
                claim_facets(words) | group_facets(summary),
                partial(claim_card, words),
            ),
        )

    def _headline(self, summary: Mapping[str, Any]) -> str:
        words, noun = self._words, "citations" if "document" in summary else "claims"
        whole = words.counted(f"page.{noun}", summary["claims"])
        faulty, backed = (summary["verdicts"][v]["count"] for v in ("unsupported", "supported"))
        if unread := summary.get("coverage", {}).get("pages_unread"):
            found = [words.counted("page.faulty", faulty, whole=whole)] if faulty else []
            return ". ".join([words.counted("brief.incomplete", unread), *found])
        if not summary["claims"]:
            return words.say("page.nothing_checked")
        if faulty:
            return words.counted("page.faulty", faulty, whole=whole)
        if "document" in summary and not any(own.is_of_a_brief for own in self._last_row):
            return words.say("brief.none_cited")
        if "document" in summary and (unchecked := summary["verdicts"]["unverified"]["count"]):
            return words.counted("brief.no_fault", unchecked, whole=whole)
        if backed < summary["claims"] and "document" not in summary:
            return words.counted("page.partly_backed", backed, whole=whole)
        return words.say("page.no_fault", whole=whole)

    def _caveat(self, summary: Mapping[str, Any]) -> str:
        """No fault found is not the same as backed."""
        words, verdicts = self._words, summary["verdicts"]
        matched = "page.doubted" if "judge" in summary else "page.matched"
        counts = {
            "brief.matched" if "document" in summary else matched: verdicts["matched"]["count"],
            "page.unverified": verdicts["unverified"]["count"],
            "page.cancelled": summary["findings"]["cancelled"]["count"],
        }
        told = [words.counted(name, count) for name, count in counts.items() if count]
        return " ".join(filter(None, (*told, library_age(words, summary))))

    def show(self, terminal: Terminal, summary: Mapping[str, Any]) -> None:
        """Print the main tables and the worst claims."""
        words = self._words
        noun = "citations" if "document" in summary else "claims"
        counts = words.say(noun, claims=summary["claims"], rows=summary["rows"])
        for notice in page_notices(words, summary, "unread"):
            terminal.line((notice, "bold red"))
        terminal.line((self._title, "bold"), ": ", counts)
        for notice in page_notices(words, summary, "ocr"):
            terminal.line((notice, "yellow"))
        if age := library_age(words, summary):
            terminal.line((age, "dim"))
        terminal.show(answers_table(words, summary))
        terminal.show(verdicts_table(words, summary))
        terminal.show(faults_table(words, summary, coded=True))
        terminal.show(notes_table(words, summary, coded=True))
        terminal.show(judge_table(words, summary))
        terminal.show(numbers_table(words, summary))
        if worst := self._worst():
            terminal.heading(words.say("worst"))
            for result in worst:
                _show_result(terminal, result)

    def _worst(self) -> list[Result]:
        is_a_brief = any(own.is_of_a_brief for own in self._last_row)
        most = _WORST_OF_A_BRIEF if is_a_brief else _WORST_IN_THE_TERMINAL
        varied = partial(self._examples.varied, most=most)
        worst = varied(lambda result: result.verdict in (None, "unsupported"))
        warned = varied(lambda result: any(f.kind == "cancelled" for f in result.findings))
        return worst + [result for result in warned if result not in worst]


def _show_result(terminal: Terminal, result: Result) -> None:
    say = terminal.words.say
    terminal.line()
    subject = result.source if result.is_of_a_brief and result.source else result.claim
    terminal.line((result.key, "bold"), " ", result.error or excerpt(subject), indent=2)
    for finding in result.faults[:2] or result.findings[:1]:
        style = "red" if finding.fault else "yellow"
        terminal.line((say(f"kinds.{finding.kind}"), style), ": ", finding.message, indent=4)
        evidence = finding.differences[0].evidence if finding.differences else finding.evidence
        if (
            evidence
            and evidence.row is None
            and (around := next(_passages_with(evidence, result), None))
        ):
            before = " ".join(
                around.text[: evidence.start - around.start].split(" ")[-_WORDS_AROUND:]
            )
            after = " ".join(around.text[evidence.end - around.start :].split(" ")[:_WORDS_AROUND])
            terminal.line(
                (f"{evidence.source or say('source')}: …{before}", "dim"),
                (f"«{excerpt(evidence.text)}»", "bold"),
                (f"{after}…", "dim"),
                indent=4,
            )


def _passages_with(span: Span, result: Result) -> Iterator[Span]:
    return (p for p in result.passages if same_text(p, span) and p.start <= span.start <= p.end)
