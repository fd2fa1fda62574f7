"""What the page asks of the server: itself, a check, and a fetch."""

from functools import cached_property
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from lastro._errors import InputError
from lastro.corpus.building import RecordReader, add_records, files_named
from lastro.corpus.tables import Columns
from lastro.files.column_map import ColumnMap
from lastro.files.documents import DOCUMENT_SUFFIXES
from lastro.files.limits import MIB
from lastro.languages import LANGUAGES, table
from lastro.report.words import Words
from lastro.service.drawing import draw
from lastro.service.limits import (
    LARGEST_UPLOAD,
    MOST_FILES,
    PAGE_CHECKS,
    HttpRefusal,
    WorkSlots,
    read_body,
)
from lastro.service.page_check import PageCheck
from lastro.service.page_fetch import PageFetch, holdings
from lastro.service.setup import ServiceSetup
from lastro.service.streaming import PageJob, stream
from lastro.service.submissions import SOURCE_SUFFIXES, Submission
from lastro.service.workers import WorkerJob, WorkerPool

_EXAMPLE = Path(__file__).parent.parent / "examples" / "brief"
_PAGE, _REPORT = files("lastro.service") / "page", files("lastro.report") / "templates"
_ASSETS = {
    "tokens.css": (_REPORT / "tokens.css", "text/css"),
    "page.css": (_REPORT / "page.css", "text/css"),
    "serve.css": (_PAGE / "serve.css", "text/css"),
    "serve.js": (_PAGE / "serve.js", "text/javascript"),
    "jobs.js": (_PAGE / "jobs.js", "text/javascript"),
}
# Base 64 takes four bytes for three.
_LARGEST_BODY = LARGEST_UPLOAD * 4 // 3 + MIB


def language_of(request: Request, default: str) -> str:
    """The language that the address names, or else the first of the browser's that Lastro has."""
    wanted = [request.query_params.get("lang", "")]
    wanted += request.headers.get("accept-language", "").lower().split(",")
    codes = (tag.partition(";")[0].partition("-")[0].strip() for tag in wanted)
    return next((code for code in codes if code in LANGUAGES), default)


class PageRoutes:
    """The page's routes, under its secret address. Entered, it has a folder for the example."""

    def __init__(self, setup: ServiceSetup) -> None:
        self._setup, self._workers = setup, WorkerPool()
        self._checks = WorkSlots(PAGE_CHECKS, "serve.page_busy")
        self._fetches = WorkSlots(1, "serve.fetch_busy")
        self._jobs: set[PageJob] = set()

    def __enter__(self) -> Self:
        self._scratch = TemporaryDirectory(prefix="lastro-example-", ignore_cleanup_errors=True)
        return self

    def __exit__(self, *_: object) -> None:
        self._scratch.cleanup()

    def routes(self) -> list[Route]:
        """The routes, with paths relative to the page's address."""
        return [
            Route("/", self._page),
            Route("/holdings", self._holdings),
            Route("/check", self._check, methods=["POST"]),
            Route("/fetch/{what}", self._fetch, methods=["POST"]),
            *(Route(f"/{name}", _asset) for name in _ASSETS),
        ]

    def stop(self) -> None:
        """Cancel the work that is in progress."""
        for job in self._jobs:
            job.cancel()

    def _words(self, request: Request) -> Words:
        return Words(language_of(request, self._setup.lang))

    def _page(self, request: Request) -> Response:
        words = self._words(request)
        page = draw(
            "serve.html",
            words,
            setup=self._setup,
            held=holdings(self._setup, words),
            languages={code: table(code, "messages/serve")["language"] for code in LANGUAGES},
            suffixes={"text": DOCUMENT_SUFFIXES, "sources": SOURCE_SUFFIXES},
            for_the_script={
                "words": table(words.lang, "messages/serve"),
                "brief": (_EXAMPLE / "peticao.md").read_text(encoding="utf-8"),
                "mebibytes": LARGEST_UPLOAD // MIB,
                "files": MOST_FILES,
            },
        )
        return HTMLResponse(page)

    def _holdings(self, request: Request) -> Response:
        words = self._words(request)
        return HTMLResponse(draw("holdings.html", words, held=holdings(self._setup, words)))

    async def _check(self, request: Request) -> ASGIApp:
        words = self._words(request)

        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            with self._checks.taken():
                given = _submission(await read_body(request, _LARGEST_BODY, LARGEST_UPLOAD))
                resources, index = self._setup.resources(), None
                if given.against == "example":
                    index = self._example_index
                elif given.against == "library" and not (index := resources.index):
                    raise InputError("serve.no_library")
                check = PageCheck(given, self._setup, index, resources.judge, words)
                job = WorkerJob(self._workers, check, words.lang)
                await self._stream(job, words.lang, scope, receive, send)

        return respond

    async def _fetch(self, request: Request) -> ASGIApp:
        words = self._words(request)
        job = PageFetch(request.path_params["what"], words)

        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            with self._fetches.taken():
                await self._stream(job, words.lang, scope, receive, send)

        return respond

    async def _stream(self, job: PageJob, lang: str, *connection: Any) -> None:
        self._jobs.add(job)
        try:
            await stream(job, lang, *connection)
        finally:
            self._jobs.discard(job)

    @cached_property
    def _example_index(self) -> Path:
        path = Path(self._scratch.name) / "example.db"
        decisions = files_named([_EXAMPLE / "acordaos"], path)
        add_records(path, RecordReader(decisions, Columns(ColumnMap(), None)))
        return path


def _submission(body: bytes) -> Submission:
    try:
        return msgspec.json.decode(body, type=Submission)
    except (ValueError, RecursionError):
        raise HttpRefusal(400, "serve.bad_request") from None


def _asset(request: Request) -> Response:
    file, media_type = _ASSETS[request.url.path.rpartition("/")[2]]
    return Response(file.read_bytes(), media_type=media_type)
