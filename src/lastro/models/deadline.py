"""Give up on a judge's server that does not reply in time."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from lastro._errors import InputError
from lastro.models.chat import Reply

_VARIABLE = "LASTRO_JUDGE_TIMEOUT"
_DEFAULT_SECONDS, _MOST_SECONDS = 90, 3600
_TIMEOUTS_BEFORE_A_PAUSE = 3


def judge_timeout() -> float:
    """The seconds that a judge's server has for each reply."""
    written = os.environ.get(_VARIABLE, "").strip() or str(_DEFAULT_SECONDS)
    with suppress(ValueError):
        if 0 < (seconds := float(written.replace(",", "."))) <= _MOST_SECONDS:
            return seconds
    raise InputError("models.bad_timeout", variable=_VARIABLE, most=_MOST_SECONDS, value=written)


class Deadline:
    """Bounds whole calls. The SDKs' own timeout starts anew at each retry and each byte received.

    After a few timeouts in a row, calls fail unsent for as long again, so that a long run does
    not wait for each of its claims in turn.
    """

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._timeouts, self._paused_until = 0, 0.0

    def reply(self, call: Callable[[], Reply]) -> Reply:
        """What `call` returns or raises, or a `failed` reply if it takes too long."""
        if self._seconds is None:
            return call()
        too_late = Reply(failure="failed", detail=f"timeout ({_VARIABLE}={self._seconds:g})")
        if time.monotonic() < self._paused_until:
            return too_late
        ended: SimpleQueue[Reply | Exception] = SimpleQueue()
        Thread(target=lambda: ended.put(_outcome(call)), daemon=True).start()
        try:
            outcome = ended.get(timeout=self._seconds)
        except Empty:
            self._timeouts += 1
            if self._timeouts >= _TIMEOUTS_BEFORE_A_PAUSE:
                self._paused_until = time.monotonic() + self._seconds
            return too_late
        self._timeouts, self._paused_until = 0, 0.0
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _outcome(call: Callable[[], Reply]) -> Reply | Exception:
    try:
        return call()
    except Exception as fault:
        return fault
