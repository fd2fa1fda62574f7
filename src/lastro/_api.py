"""The public functions. `lastro/__init__.py` exports them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from lastro._home import chosen_judge, default_library
from lastro._parallel import map_in_order
from lastro.answers.rows import Row, Settings
from lastro.checks.meaning.types import Judge, Pending, Prepared
from lastro.engine.judging import OneAtATime, judged
from lastro.engine.pipeline import Pipeline, failed_row
from lastro.engine.watching import WatchedJudge, WatchedPipeline, Watcher
from lastro.engine.with_library import PipelineWithLibrary
from lastro.facts.extract import read_facts
from lastro.facts.scan import Scan
from lastro.facts.types import Fact
from lastro.files.claims import parse_claim_row
from lastro.files.fields import Fields, known_language
from lastro.files.folder import SourceFolder
from lastro.files.inputs import Input
from lastro.files.records import Record
from lastro.files.rows import BadRow, parse_rows
from lastro.results.answers import AnswerResult
from lastro.results.types import Result
from lastro.text.folding import Folded

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from lastro.corpus.index import Index

T = TypeVar("T")
# A text, or passages: each a text, or an object with `text`, `page_content` or `content`.
Context = str | Sequence[object] | Mapping[str, Any]


def extract_facts(text: str, *, language: str | None = None) -> tuple[Fact, ...]:
    """The facts in a text, in order. `language` settles 1.234 and 03/07/2019."""
    return tuple(read_facts(Scan(Folded(text), language and known_language(language))))


def extract_facts_many(
    texts: Iterable[str], *, language: str | None = None, executor: "Executor | None" = None
) -> Iterator[tuple[Fact, ...]]:
    """`extract_facts` on each text, streamed in order."""
    return map_in_order(partial(extract_facts, language=language), texts, executor)


def check(
    claim: str,
    citation: str | Sequence[str] | None = None,
    context: Context | None = None,
    *,
    language: str | None = None,
    lang: str = "en",
    require_citation: bool = False,
    judge: str | None = None,
    base_url: str | None = None,
    cache: str | PathLike[str] | None = None,
    timeout: float | None = None,
) -> Result:
    """Check one claim and its citation against `context`: a text, or a list of passages.

    `language` settles 1.234 and 03/07/2019; `lang` is the language of the messages. `judge` names
    a model that reads the meaning: `local`, `hf:NAME`, or `openai:NAME` or `anthropic:NAME` at
    `base_url`; or `none`. The default is `local` after `lastro fetch judge`, and none before. Its
    answers are saved in the file `cache`, and a server has `timeout` seconds for each.
    """
    checker = Checker(
        language=language,
        lang=lang,
        require_citation=require_citation,
        judge=judge,
        base_url=base_url,
        cache=cache,
        timeout=timeout,
    )
    return checker._check(
        {"claim": claim, "citation": citation, "context": "" if context is None else context}
    ).claims[0]


def check_answer(
    answer: str,
    context: Context | None = None,
    question: str | None = None,
    *,
    language: str | None = None,
    lang: str = "en",
    require_citation: bool = False,
    judge: str | None = None,
    base_url: str | None = None,
    cache: str | PathLike[str] | None = None,
    timeout: float | None = None,
) -> AnswerResult:
    """Cut a whole answer into claims, check each against `context`, and give it one verdict.

    With no `context`, its legal citations are checked against the library that `lastro fetch`
    built. `question` frames the claims. The other arguments are those of `check`.
    """
    checker = Checker(
        language=language,
        lang=lang,
        require_citation=require_citation,
        judge=judge,
        base_url=base_url,
        cache=cache,
        timeout=timeout,
    )
    return checker.check_answer(answer, context, question)


def check_many(
    rows: Iterable[Mapping[str, Any]],
    *,
    sources: str | PathLike[str] | None = None,
    index: str | PathLike[str] | None = None,
    closed: bool = False,
    language: str | None = None,
    lang: str = "en",
    require_citation: bool = False,
    judge: str | None = None,
    base_url: str | None = None,
    cache: str | PathLike[str] | None = None,
    timeout: float | None = None,
    keep_going: bool = False,
    executor: "Executor | None" = None,
) -> Iterator[Result]:
    """Check rows like those of `lastro check`, and stream one result a claim, in order.

    With neither `sources` nor `index`, a row with no context is checked against the library.
    A bad row raises InputError or, with `keep_going`, gives a result with `error` set.
    `executor` runs the rules; a `judge`, as in `check`, runs in this process, on many rows at once.
    """
    checker = Checker(
        sources=sources,
        index=index,
        closed=closed,
        language=language,
        lang=lang,
        require_citation=require_citation,
        judge=judge,
        base_url=base_url,
        cache=cache,
        timeout=timeout,
    )
    return checker.check_many(rows, keep_going=keep_going, executor=executor)


class Checker:
    """Keeps its sources, its index and its judge open between calls. Threads may share one.

    The arguments are those of `check_many`. The folder's list of files is read once, here.
    """

    def __init__(
        self,
        *,
        sources: str | PathLike[str] | None = None,
        index: str | PathLike[str] | None = None,
        closed: bool = False,
        language: str | None = None,
        lang: str = "en",
        require_citation: bool = False,
        judge: str | None = None,
        base_url: str | None = None,
        cache: str | PathLike[str] | None = None,
        timeout: float | None = None,
    ) -> None:
        self._folder = None if sources is None else SourceFolder(Path(sources))
        library, catalog = default_library(index, sources), index_at(index)
        self._has_an_index = bool(library or catalog)
        settings = Settings(
            language and known_language(language), known_language(lang), require_citation, closed
        )
        model = judge_named(chosen_judge(judge, base_url), base_url, cache, timeout, settings.lang)
        self._judge = OneAtATime(model) if model else None
        self._pipeline = pipeline_for(settings, self._folder, catalog, library, model)

    def check_answer(
        self,
        answer: str,
        context: Context | None = None,
        question: str | None = None,
        *,
        source: str | Sequence[str] | None = None,
    ) -> AnswerResult:
        """Check an answer against `context`, or against the files or decisions named in `source`.

        With neither, it is checked as `check_document` checks a file.
        """
        if context is None and not source and not self._has_an_index:
            source, context = (list(self._folder), None) if self._folder else (None, "")
        return self._check(
            {"answer": answer, "context": context, "question": question, "source": source}
        )

    def check_many(
        self,
        rows: Iterable[Mapping[str, Any]],
        *,
        keep_going: bool = False,
        executor: "Executor | None" = None,
    ) -> Iterator[Result]:
        """One result a claim, in order, as `lastro.check_many` gives them."""
        answers = self.check_answers(rows, keep_going=keep_going, executor=executor)
        return (result for answer in answers for result in answer.claims)

    def check_answers(
        self,
        rows: Iterable[Mapping[str, Any]],
        *,
        keep_going: bool = False,
        executor: "Executor | None" = None,
    ) -> Iterator[AnswerResult]:
        """As `check_many`, with one result a row."""
        parsed = checkable_rows(numbered(rows), self._pipeline)
        return judged(
            map_in_order(partial(prepare_row, self._pipeline, keep_going), parsed, executor),
            self._judge,
        )

    def check_row(self, record: Mapping[str, Any], watch: Watcher) -> AnswerResult:
        """One row of `check_answers`. `watch` is told the progress, and may raise to stop it."""
        [row] = checkable_rows(numbered([record]), self._pipeline)
        if isinstance(row, BadRow):
            raise row.error
        own = self._pipeline
        pipeline = own.for_row(row) if isinstance(own, PipelineWithLibrary) else own
        prepared = WatchedPipeline(pipeline, watch).prepare(row)
        return next(judged([prepared], self._judge and WatchedJudge(self._judge, watch)))

    def check_document(self, path: str | PathLike[str]) -> AnswerResult:
        """Check a file against the case law that it cites or, with no index, all the sources."""
        from lastro.files.check_input import document_row, read_whole

        file = Input(Path(path))
        pipeline = copy(self._pipeline)
        pipeline.source_files = folder = self._folder and self._folder.without(file)
        row = document_row(file, read_whole(file), folder, self._has_an_index)
        return next(judged([pipeline.prepare(row)], self._judge))

    async def acheck_answer(
        self,
        answer: str,
        context: Context | None = None,
        question: str | None = None,
        *,
        source: str | Sequence[str] | None = None,
    ) -> AnswerResult:
        """`check_answer`, in a thread of its own."""
        return await _in_a_thread(
            partial(self.check_answer, answer, context, question, source=source)
        )

    async def acheck_many(
        self, rows: Iterable[Mapping[str, Any]], *, keep_going: bool = False
    ) -> list[Result]:
        """All the results of `check_many`, worked out in a thread of its own."""
        return await _in_a_thread(lambda: list(self.check_many(rows, keep_going=keep_going)))

    async def acheck_document(self, path: str | PathLike[str]) -> AnswerResult:
        """`check_document`, in a thread of its own."""
        return await _in_a_thread(partial(self.check_document, path))

    def _check(self, record: Mapping[str, Any]) -> AnswerResult:
        row = parse_claim_row(1, Fields(record))
        self._pipeline.validate(row)
        return self._finish(row)

    def _finish(self, row: Row) -> AnswerResult:
        return next(judged([self._pipeline.prepare(row)], self._judge))


async def _in_a_thread(work: Callable[[], T]) -> T:
    import asyncio  # It takes as long to load as the rest of a short check.

    return await asyncio.to_thread(work)


def pipeline_for(
    settings: Settings,
    folder: SourceFolder | None,
    catalog: "Index | None",
    library: Path | None,
    judge: Judge | None,
) -> Pipeline:
    """`library` is what `default_library` gave."""
    max_evidence_chars = judge.max_evidence_chars if judge else None
    if library:
        return PipelineWithLibrary(settings, partial(_open_index, library), max_evidence_chars)
    return Pipeline(settings, folder, catalog, max_evidence_chars)


def index_at(path: str | PathLike[str] | None) -> "Index | None":
    """The index at a path, opened; or None with no path."""
    return None if path is None else _open_index(path)


def _open_index(path: str | PathLike[str]) -> "Index":
    from lastro.corpus.index import Index

    return Index(path)


def judge_named(
    spec: str | None,
    base_url: str | None,
    cache: str | PathLike[str] | None,
    timeout: float | None,
    lang: str,
) -> Judge | None:
    """Open the judge that `chosen_judge` gave."""
    if spec is None:
        return None
    from lastro.models.chat import ModelOptions
    from lastro.models.judges import open_judge

    options = ModelOptions(base_url, timeout=timeout, lang=lang)
    return open_judge(spec, options, None if cache is None else Path(cache))


def numbered(rows: Iterable[Mapping[str, Any]]) -> Iterator[Record]:
    """The rows as records, with line numbers from 1."""
    return (Record(line, row) for line, row in enumerate(rows, 1))


def checkable_rows(
    records: Iterable[Record], pipeline: Pipeline, file: str | None = None
) -> Iterator[Row | BadRow]:
    """Rows that are well formed and whose sources can be had; a BadRow for each other."""

    def parse(id: str | int, fields: Fields) -> Row:
        row = parse_claim_row(id, fields)
        pipeline.validate(row)
        return row

    return parse_rows(records, parse, file)


def source_of(row: Row | BadRow) -> Hashable:
    """What is equal for rows that are checked against the same texts."""
    return (row.context, row.sources) if isinstance(row, Row) else None


def prepare_rows(pipeline: Pipeline, keep_going: bool, rows: list[Row | BadRow]) -> list[Prepared]:
    """`prepare_row` on each, in less time."""
    sound = iter(pipeline.prepare_all([row for row in rows if isinstance(row, Row)]))
    return [
        next(sound) if isinstance(row, Row) else prepare_row(pipeline, keep_going, row)
        for row in rows
    ]


def prepare_row(pipeline: Pipeline, keep_going: bool, row: Row | BadRow) -> Prepared:
    """The first stage, for any process. `judged` is the second."""
    if isinstance(row, Row):
        return pipeline.prepare(row)
    if not keep_going:
        raise row.error
    return Prepared(
        [Pending(failed_row(row.id, row.key, row.error.explain(pipeline.settings.lang)))]
    )
