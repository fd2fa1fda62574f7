"""The HTTP API: one row in, its result out."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lastro._api import Checker, numbered
from lastro._errors import InputError
from lastro._fact_rows import facts_of_row
from lastro._grading_api import grade_row, make_grader, translation_judge
from lastro._home import NO_JUDGE
from lastro._version import __version__
from lastro.files.fields import Fields
from lastro.files.grades import parse_grade_row
from lastro.files.json_records import is_too_deep
from lastro.files.limits import DEEPEST_NESTING
from lastro.files.rows import BadRow, parse_rows
from lastro.files.texts import parse_text_row
from lastro.files.tools import each_sample
from lastro.grading.grader import Grader
from lastro.models.cache import NO_CACHE
from lastro.service.limits import (
    CALLS_ACCEPTED,
    CALLS_RUNNING,
    LARGEST_CALL,
    HttpRefusal,
    WorkSlots,
    read_body,
)
from lastro.service.openapi import openapi
from lastro.service.setup import Resources, ServiceSetup

Parsed = TypeVar("Parsed")
Row = dict[str, Any]
# They tell nothing of anyone's text, and a probe has no token.
OPEN_PATHS = ("/healthz", "/openapi.json")


class _Checkers(NamedTuple):
    resources: Resources
    checker: Checker
    grader: Grader


class Api:
    """One `Checker` behind a few threads. It is opened anew only after a fetch."""

    def __init__(self, setup: ServiceSetup) -> None:
        self._setup, self._opened = setup, _open(setup, setup.resources())
        self._opening, self._grading = threading.Lock(), threading.Lock()
        self._threads = ThreadPoolExecutor(CALLS_RUNNING)
        self._slots = WorkSlots(CALLS_ACCEPTED, "serve.busy")
        self._stopping = False

    def routes(self) -> list[Route]:
        """The calls, and the two pages that describe the service."""
        calls = {"check": self._check, "grade": self._grade, "facts": self._facts}
        return [
            Route("/healthz", _health),
            Route("/openapi.json", _description),
            *(
                Route(f"/v1/{name}", partial(self._call, work), methods=["POST"])
                for name, work in calls.items()
            ),
        ]

    def stop(self) -> None:
        """End the calls that are in progress."""
        self._stopping = True

    async def _call(
        self, work: Callable[[Row, Callable[..., None]], object], request: Request
    ) -> Response:
        has_left = False

        def raise_if_cancelled(*_: object) -> None:
            if has_left or self._stopping:
                raise CancelledError

        async def wait_for_the_client_to_leave() -> None:
            nonlocal has_left
            await request.receive()
            has_left = True

        def answer(body: bytes) -> bytes:
            try:
                raise_if_cancelled()
                return msgspec.json.encode(work(_row(body), raise_if_cancelled))
            except CancelledError:
                raise HttpRefusal(503, "serve.stopped") from None
            except InputError as error:
                if error.key == "errors.no_source":
                    raise InputError("serve.row_has_no_source") from None
                raise error.at(None) from None  # There is one row, and it is in no file.

        with self._slots.taken():
            body = await read_body(request, LARGEST_CALL, LARGEST_CALL)
            leaving = asyncio.create_task(wait_for_the_client_to_leave())
            try:
                done = await asyncio.wrap_future(self._threads.submit(answer, body))
            finally:
                leaving.cancel()
        return Response(done, media_type="application/json")

    def _current(self) -> _Checkers:
        with self._opening:
            if (resources := self._setup.resources()) != self._opened.resources:
                self._opened = _open(self._setup, resources)
            return self._opened

    def _check(self, row: Row, raise_if_cancelled: Callable[..., None]) -> object:
        return self._current().checker.check_row(row, raise_if_cancelled)

    def _grade(self, row: Row, _: object) -> object:
        resources, _, grader = self._current()
        with self._grading if resources.judge else nullcontext():  # A model serves one at a time.
            results = grade_row(grader, False, self._setup.lang, _parsed(row, parse_grade_row))
        if results[0].field is None:
            return results[0]
        return {result.field: result for result in results}

    def _facts(self, row: Row, _: object) -> object:
        return facts_of_row(None, self._setup.lang, _parsed(row, parse_text_row))[0]


def _open(setup: ServiceSetup, resources: Resources) -> _Checkers:
    judge, url, lang = resources.judge or NO_JUDGE, setup.base_url, setup.lang
    checker = Checker(
        sources=setup.sources,
        # Left to itself, a checker takes the library only if it has no folder.
        index=resources.index if setup.sources else setup.index,
        lang=lang,
        judge=judge,
        base_url=url,
        cache=NO_CACHE,
    )
    translations = translation_judge(judge, url, NO_CACHE, lang=lang)
    return _Checkers(resources, checker, make_grader(None, None, translations))


def _row(body: bytes) -> Row:
    try:
        row = msgspec.json.decode(body, type=Row)
    except RecursionError:
        raise HttpRefusal(400, "errors.too_deep", limit=DEEPEST_NESTING) from None
    except ValueError as error:
        raise HttpRefusal(400, "serve.not_a_row", detail=error) from None
    if is_too_deep(row):
        raise HttpRefusal(400, "errors.too_deep", limit=DEEPEST_NESTING)
    if len(list(each_sample(row))) != 1:
        raise InputError("serve.several_answers")
    return row


def _parsed(row: Row, parse: Callable[[str | int, Fields], Parsed]) -> Parsed:
    [parsed] = parse_rows(numbered([row]), parse)
    if isinstance(parsed, BadRow):
        raise parsed.error
    return parsed


async def _health(_: Request) -> Response:
    health = {"status": "ok", "version": __version__}
    return Response(msgspec.json.encode(health), media_type="application/json")


async def _description(_: Request) -> Response:
    return Response(openapi(), media_type="application/json")
