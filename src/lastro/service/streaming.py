"""Long work for the page. Its progress is sent as it comes, and it stops when the page leaves."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Protocol

import msgspec
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from lastro.service.limits import as_input_error


class Event(msgspec.Struct, omit_defaults=True):
    """A line that is sent to the page. The last gives the outcome, and the others the progress."""

    progress: str = ""
    # How much is done, from 0 to 1, where that is known.
    share: float | None = None
    problem: str = ""
    html: str = ""
    # The report to download.
    report: str = ""


SendEvent = Callable[[Event], object]


class PageJob(Protocol):
    """Work that one thread runs and another may cancel."""

    def run(self, tell: SendEvent) -> Event:
        """The outcome. `tell` takes the progress."""

    def cancel(self) -> None:
        """Make `run` end soon. It does nothing once that has ended."""


async def stream(job: PageJob, lang: str, scope: Scope, receive: Receive, send: Send) -> None:
    """Answer a request with a job's events, as JSON lines. Returns when the job has ended."""
    loop, events = asyncio.get_running_loop(), asyncio.Queue[Event]()
    ended = asyncio.Event()

    def tell(event: Event) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(take, event)

    def take(event: Event) -> None:
        events.put_nowait(event)
        if not event.progress:
            ended.set()

    def work() -> None:
        try:
            tell(job.run(tell))
        except Exception as error:
            tell(Event(problem=as_input_error(error).explain(lang)))

    async def lines() -> AsyncIterator[bytes]:
        while not (ended.is_set() and events.empty()):
            event = await events.get()
            if events.empty():  # Only the latest is worth showing.
                yield msgspec.json.encode(event) + b"\n"

    threading.Thread(target=work, daemon=True).start()
    try:
        await StreamingResponse(lines(), media_type="application/x-ndjson")(scope, receive, send)
    finally:
        job.cancel()
    await ended.wait()
