"""The public functions. `lastro/__init__.py` exports them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lastro._errors import InputError
from lastro._parallel import map_in_order
from lastro.answers.rows import Row, Settings
from lastro.checks.meaning.judging import judged
from lastro.checks.meaning.types import Judge, Pending
from lastro.engine.pipeline import Checker, failed_row
from lastro.facts.extract import read_facts
from lastro.facts.scan import Scan
from lastro.facts.types import Fact
from lastro.files.claims import parse_claim_row
from lastro.files.fields import Fields, known_language
from lastro.files.folder import SourceFolder
from lastro.files.records import Record
from lastro.files.rows import BadRow, parse_rows
from lastro.results.types import Result
from lastro.text.folding import Folded

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from lastro.corpus.index import Index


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
    context: str | Sequence[str] | None = None,
    *,
    language: str | None = None,
    lang: str = "en",
    require_citation: bool = False,
    judge: str | None = None,
    base_url: str | None = None,
    cache: str | PathLike[str] | None = None,
) -> Result:
    """Check one claim and its citation against `context`: a text, or a list of passages.

    `language` settles 1.234 and 03/07/2019; `lang` is the language of the messages. `judge` names
    a model that reads the meaning: `local`, `hf:NAME`, or `openai:NAME` or `anthropic:NAME` at
    `base_url`. Its answers are saved in the file `cache`.
    """
    row = {"claim": claim, "citation": citation, "context": "" if context is None else context}
    settings = _settings(language, lang, require_citation)
    model = judge_named(judge, base_url, cache)
    checker = Checker(settings, room=model.room if model else None)
    prepared = checker.prepare(parse_claim_row(1, Fields(row)))
    return next(judged([prepared], model, settings.lang))[0]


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
    keep_going: bool = False,
    executor: "Executor | None" = None,
) -> Iterator[Result]:
    """Check rows like those of `lastro check`, and stream one result a claim, in order.

    A bad row raises InputError or, with `keep_going`, gives a result with `error` set.
    `executor` runs the rules; a `judge`, as in `check`, runs in this process, on many rows at once.
    """
    folder = None if sources is None else SourceFolder(Path(sources))
    catalog = index_at(index)
    settings = _settings(language, lang, require_citation, closed)
    model = judge_named(judge, base_url, cache)
    checker = Checker(settings, folder, catalog, model.room if model else None)
    parsed = checkable_rows(numbered(rows), checker)
    prepared = map_in_order(partial(prepare_row, checker, keep_going), parsed, executor)
    return (result for answer in judged(prepared, model, settings.lang) for result in answer)


def index_at(path: str | PathLike[str] | None) -> "Index | None":
    if path is None:
        return None
    from lastro.corpus.index import Index

    return Index(path)


def judge_named(
    spec: str | None, base_url: str | None, cache: str | PathLike[str] | None
) -> Judge | None:
    if spec is None:
        if base_url:
            raise InputError("judge.url_needs_a_server")
        return None
    from lastro.models.judges import open_judge

    return open_judge(spec, base_url, None if cache is None else Path(cache))


def numbered(rows: Iterable[Mapping[str, Any]]) -> Iterator[Record]:
    return (Record(line, row) for line, row in enumerate(rows, 1))


def _settings(
    language: str | None, lang: str, require_citation: bool, closed: bool = False
) -> Settings:
    return Settings(
        language and known_language(language), known_language(lang), require_citation, closed
    )


def checkable_rows(
    records: Iterable[Record], checker: Checker, file: str | None = None
) -> Iterator[Row | BadRow]:
    """Rows that are well formed and whose sources can be had; a BadRow for each other."""

    def parse(id: str | int, fields: Fields) -> Row:
        row = parse_claim_row(id, fields)
        checker.validate(row)
        return row

    return parse_rows(records, parse, file)


def prepare_rows(
    checker: Checker, keep_going: bool, rows: list[Row | BadRow]
) -> list[list[Pending]]:
    """`prepare_row` on each, in less time."""
    sound = iter(checker.prepare_all([row for row in rows if isinstance(row, Row)]))
    return [
        next(sound) if isinstance(row, Row) else prepare_row(checker, keep_going, row)
        for row in rows
    ]


def prepare_row(checker: Checker, keep_going: bool, row: Row | BadRow) -> list[Pending]:
    """The first stage, for any process. `judged` is the second."""
    if isinstance(row, Row):
        return checker.prepare(row)
    if not keep_going:
        raise row.error
    return [Pending(failed_row(row.id, row.key, row.error.explain(checker.settings.lang)))]
