"""Give up on a server that does not reply in time."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import TypeVar

from lastro._errors import InputError

Done = TypeVar("Done")

# A model that answers a question reads a whole document; a judge reads a few passages.
_MODEL_SECONDS, _JUDGE_SECONDS, _MOST_SECONDS = 180, 90, 86400
# Anthropic's SDK reckons on this many.
_TOKENS_AN_HOUR = 128_000
_VARIABLE = "LASTRO_JUDGE_TIMEOUT"


def checked_timeout(written: float | str, name: str = "--timeout") -> float:
    """The seconds that an option or a variable gives, if a call can be held to them."""
    with suppress(ValueError):
        if 0 < (seconds := float(str(written).replace(",", "."))) <= _MOST_SECONDS:
            return seconds
    raise InputError("models.bad_timeout", variable=name, most=_MOST_SECONDS, value=written)


def model_timeout(max_tokens: int) -> float:
    """The seconds that a server has for a reply this long, where no option gives them."""
    return min(_MOST_SECONDS, max(_MODEL_SECONDS, 3600 * max_tokens // _TOKENS_AN_HOUR))


def judge_timeout() -> float:
    """The seconds that a judge's server has for each reply, where no option gives them."""
    return checked_timeout(os.environ.get(_VARIABLE, "").strip() or _JUDGE_SECONDS, _VARIABLE)


class Deadline:
    """Bounds a call whole. The SDKs' own timeout starts anew at each byte received."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self._end = seconds, time.monotonic() + seconds

    @property
    def left(self) -> float:
        """The seconds to go."""
        return max(0.0, self._end - time.monotonic())

    def wait_for(self, call: Callable[[], Done]) -> Done:
        """What `call` returns or raises. Raises TimeoutError if the time runs out first."""
        outcome: Future[Done] = Future()

        def work() -> None:
            try:
                outcome.set_result(call())
            except Exception as fault:
                outcome.set_exception(fault)

        Thread(target=work, daemon=True).start()
        return outcome.result(self.left)
