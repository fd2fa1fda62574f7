"""Stop calling a server that cannot answer."""

import time
from collections.abc import Callable
from threading import Condition

from lastro.models.chat import Reply

_FAILURES_IN_A_ROW = 3
# A `Checker` outlives an outage, so the server is tried again after this long.
_SECONDS_STOPPED = 60


class CallFailed(Exception):
    """The server gave no reply. The argument says why, with no secret in it."""


class TimedOut(CallFailed):
    """The call's time ran out."""


class OutOfQuota(CallFailed):
    """No call will be answered until the account is paid for or renewed."""


class Breaker:
    """A circuit breaker. Once it has tripped, calls fail unsent, with the cause as their detail.

    `in_a_row` words the cause from a count of failures and the last of them.
    """

    def __init__(self, in_a_row: Callable[[int, CallFailed], str]) -> None:
        self._in_a_row = in_a_row
        self._changed = Condition()
        self._in_flight = self._failures = self._timeouts = 0
        self._cause, self._stopped_until = "", 0.0

    def reply(self, call: Callable[[], Reply], probe: Callable[[], Reply]) -> Reply:
        """What `call` returns, or a `failed` reply.

        After several rejections in a row, `probe` makes a trivial call first. If that is answered,
        the prompts were at fault, and they must not keep the others from being asked.
        """
        with self._changed:
            # After a failure, the calls in flight show whether to make another.
            self._changed.wait_for(lambda: not (self._failures and self._in_flight))
            if time.monotonic() < self._stopped_until:
                return Reply(failure="failed", detail=self._cause)
            self._in_flight += 1
            in_doubt = self._failures >= _FAILURES_IN_A_ROW
        try:
            if in_doubt:
                probe()
                self._note_success()
                in_doubt = False
            reply = call()
            self._note_success()
            return reply
        except CallFailed as failure:
            return Reply(failure="failed", detail=self._note_failure(failure, in_doubt))
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify_all()

    def _note_success(self) -> None:
        with self._changed:
            self._failures = self._timeouts = 0

    def _note_failure(self, failure: CallFailed, of_the_probe: bool) -> str:
        """The detail of the failed reply."""
        with self._changed:
            self._failures += 1
            self._timeouts += isinstance(failure, TimedOut)
            if isinstance(failure, OutOfQuota):
                self._cause = str(failure)
            elif of_the_probe or self._timeouts >= _FAILURES_IN_A_ROW:
                self._cause = self._in_a_row(self._failures, failure)
            else:
                return str(failure)
            self._failures = self._timeouts = 0
            self._stopped_until = time.monotonic() + _SECONDS_STOPPED
            return self._cause
