"""How much the service takes on, and how it refuses more. `docs/service.md` states each limit."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import Request

from lastro._errors import InputError
from lastro.files.limits import MIB
from lastro.web.guards import SECONDS_FOR_A_BODY, body_within

LARGEST_CALL = 4 * MIB
# Calls share one core, but with several at work a short one need not wait for a long one.
CALLS_RUNNING, CALLS_ACCEPTED = 8, 64
# The texts and files of one check on the page, together.
LARGEST_UPLOAD = 32 * MIB
MOST_FILES = 50
PAGE_CHECKS = 2


class HttpRefusal(Exception):
    """A request that is answered with an HTTP status and a sentence."""

    def __init__(self, status: int, key: str, /, **values: object) -> None:
        self.status, self.error = status, InputError(key, **values)


class WorkSlots:
    """A limit on work in progress, with no queue. For the event loop's thread only."""

    def __init__(self, count: int, busy: str) -> None:
        self._free, self._busy = count, busy

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Hold a slot. Raises HttpRefusal if none is free."""
        if not self._free:
            raise HttpRefusal(503, self._busy)
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


async def read_body(request: Request, limit: int, stated: int) -> bytes:
    """A request's body, or HttpRefusal past `limit` bytes.

    `stated` is the limit as users know it.
    """
    try:
        body = await body_within(request, limit)
    except TimeoutError:
        raise HttpRefusal(408, "serve.slow_body", seconds=SECONDS_FOR_A_BODY) from None
    if body is None:
        raise HttpRefusal(413, "serve.too_large", limit=stated // MIB)
    return body


def as_input_error(error: Exception) -> InputError:
    """Any error as one with a message for the user.

    A fault of Lastro's is logged without its text, which may quote the user's.
    """
    if isinstance(error, InputError):
        return error
    if isinstance(error, OSError) and error.strerror:
        return InputError("serve.system", reason=error.strerror)
    frames = "".join(traceback.format_tb(error.__traceback__))
    print(f"{frames}{type(error).__name__}", file=sys.stderr, flush=True)
    return InputError("serve.failed")
