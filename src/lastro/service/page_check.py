"""A check for the page, from the submission to the marked text and the report."""

import hashlib
from collections.abc import Mapping
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from lastro._api import index_at, judge_named
from lastro._errors import InputError
from lastro.answers.rows import Row, Settings
from lastro.corpus.index import Index
from lastro.documents.layout import Layout
from lastro.engine.coverage import Coverage, pages_of
from lastro.engine.judging import judged
from lastro.engine.pipeline import Pipeline
from lastro.engine.watching import WatchedJudge, WatchedPipeline
from lastro.files.claims import parse_claim_row
from lastro.files.documents import DOCUMENT_SUFFIXES
from lastro.files.documents.markdown import read_markdown
from lastro.files.fields import Fields
from lastro.files.folder import SourceFolder
from lastro.files.runs import FORMAT_VERSION, signature
from lastro.models.cache import NO_CACHE
from lastro.report.claims import ClaimsReport
from lastro.report.html import html
from lastro.report.pages import Page
from lastro.report.words import Words
from lastro.results.answers import AnswerResult
from lastro.results.summary import CheckSummary
from lastro.service.drawing import draw
from lastro.service.look_up import LookUp
from lastro.service.margins import beside_the_text, tally
from lastro.service.setup import ServiceSetup
from lastro.service.streaming import Event, SendEvent
from lastro.service.submissions import SOURCE_SUFFIXES, File, GivenSources, Submission


class PageCheck(msgspec.Struct, frozen=True):
    """A submission's check, to be called in a worker process.

    `index` is given only if the submission is to be checked against it.
    """

    given: Submission
    setup: ServiceSetup
    index: Path | None
    judge: str | None
    words: Words

    def __call__(self, tell: SendEvent) -> Event:
        given, words = self.given, self.words

        def watch(stage: str, done: int, total: int) -> None:
            tell(Event(words.say(f"serve.at_{stage}", done=done, total=total), done / total))

        def read(file: File, suffixes: tuple[str, ...] = SOURCE_SUFFIXES) -> Layout:
            tell(Event(words.say("serve.at_file", name=file.title)))
            return file.read(suffixes)

        layout = read(given.file, DOCUMENT_SUFFIXES) if given.file else read_markdown(given.text)
        if not layout.text.strip():
            raise InputError("serve.no_text")
        sources = self._sources([(file.title, read(file)) for file in given.source_files])
        tell(Event(words.say("serve.at_claims")))
        catalog = index_at(self.index)
        judge = judge_named(self.judge, self.setup.base_url, NO_CACHE, None, words.lang)
        pipeline = Pipeline(
            Settings(lang=words.lang), sources, catalog, judge.max_evidence_chars if judge else None
        )
        row = self._row(layout, sources)
        prepared = WatchedPipeline(pipeline, watch).prepare(row)
        answer = next(judged([prepared], WatchedJudge(judge, watch) if judge else None))
        if catalog and not (layout.unread_pages or any(c.is_of_a_brief for c in answer.claims)):
            raise InputError("serve.no_citations")

        tell(Event(words.say("serve.at_report")))
        settings = {"lang": words.lang, "index_hash": catalog and catalog.digest}
        signed = signature(
            hashlib.sha256(given.file.content if given.file else given.text.encode()).hexdigest(),
            {**settings, "judge": self.judge},
            (judge.name,) if judge else (),
        )
        coverage = Coverage(catalog and catalog.contents(), pages_of(layout))
        page = self._report(answer, layout.text if catalog else None, coverage, signed)
        marked = draw(
            "result.html",
            words,
            page=page,
            rows=beside_the_text(
                words, layout.text, answer.claims, partial(self._wording, catalog)
            ),
            tally=tally(answer.claims),
            against=given.against,
            sources=list(sources or ()),
            judged=judge is not None,
        )
        return Event(html=marked, report=html(page))

    def _wording(self, index: Index | None, name: str) -> str:
        entries = LookUp(index, self.words.lang).find(name, limit=1)["entries"] if index else []
        return entries[0]["text"] if entries else ""

    def _sources(self, files: list[tuple[str, Layout]]) -> GivenSources | SourceFolder | None:
        if self.index:
            return None
        if self.given.against == "folder" and self.setup.sources:
            folder = SourceFolder(self.setup.sources)
            if not list(folder):
                raise InputError("output.no_sources").at(str(folder.folder))
            return folder
        if (pasted := self.given.source_text).strip():
            files = [(self.words.say("serve.pasted_source"), read_markdown(pasted)), *files]
        if not files:
            raise InputError("serve.no_sources")
        named: dict[str, Layout] = {}
        for title, layout in files:
            names = (title if n == 1 else f"{title} ({n})" for n in count(1))
            named[next(name for name in names if name not in named)] = layout
        return GivenSources(named)

    def _row(self, layout: Layout, sources: GivenSources | SourceFolder | None) -> Row:
        given = self.given
        id = given.file.title if given.file else self.words.say("serve.pasted_text")
        if sources is None:
            return Row(id, (), prose=layout, answer=layout)
        question = given.question.strip() or None
        if given.file:
            names = sources.other_than(layout) if isinstance(sources, SourceFolder) else sources
            return Row(id, (), None, tuple(names), question, answer=layout)
        record = {"answer": given.text, "source": list(sources), "question": question}
        return parse_claim_row(id, Fields(record))

    def _report(
        self, answer: AnswerResult, brief: str | None, coverage: Coverage, signed: Mapping[str, Any]
    ) -> Page:
        report = ClaimsReport(self.words.lang, str(answer.id))
        summary = CheckSummary(brief, judged=self.judge is not None)
        report.add_answer(answer)
        for collector in (report, summary, coverage):
            collector.add(answer.claims)
        figures = msgspec.to_builtins(summary.figures() | coverage.figures())
        head = {"format_version": FORMAT_VERSION, "command": "check", "signature": signed}
        return report.page({**head, **figures, "gates": []})
