"""What the back ends that call a server share: calls in flight, and what each fault means."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from threading import Event, Thread
from typing import Any, ClassVar
from urllib.parse import urlsplit

from lastro._errors import InputError
from lastro.models.chat import Keep, ModelOptions, Reply, Request
from lastro.models.deadline import Deadline

RETRIES = 4
_CALLS_IN_FLIGHT = 4
_LONGEST_DETAIL = 300
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|prompt is too long", re.IGNORECASE)
_NEVER_REACHED = ("ConnectError", "ConnectTimeout", "UnsupportedProtocol")


class RemoteChat(ABC):
    sdk: Any
    # The environment's variables are PREFIX_API_KEY and PREFIX_BASE_URL.
    prefix: ClassVar[str]

    def __init__(self, name: str, options: ModelOptions) -> None:
        self.name, self.options = name, options
        self.base_url = options.base_url or os.environ.get(f"{self.prefix}_BASE_URL") or None
        self.server = _without_secrets(self.base_url) if self.base_url else self.prefix.lower()
        self._key = os.environ.get(f"{self.prefix}_API_KEY", "").strip()
        # What is sent. It becomes None once the model has refused it, if the options allow.
        self.temperature = options.temperature
        self._deadline = Deadline(options.timeout)

    @property
    def identity(self) -> Mapping[str, object]:
        return {
            "api": self.prefix.lower(),
            "server": self.server,
            "model": self.name,
            "temperature": self.options.temperature,
            "seed": None if self.options.temperature == 0 else self.options.seed,
        }

    def count_tokens(self, request: Request) -> None:
        return None

    def answer(self, requests: Sequence[Request], keep: Keep) -> None:
        if not (self._key or self.base_url) or not self._key.isascii():
            raise InputError("models.no_key", variable=f"{self.prefix}_API_KEY")
        # A server of one's own wants no key, though the SDKs do.
        with self.connect(self._key or "none") as client:
            _in_threads(
                lambda place: keep(place, self._reply_in_time(client, requests[place])),
                len(requests),
                self.options.concurrency or _CALLS_IN_FLIGHT,
            )

    @abstractmethod
    def connect(self, key: str) -> Any: ...

    @abstractmethod
    def call(self, client: Any, request: Request) -> Reply: ...

    def cannot_score(self) -> InputError:
        return InputError("models.cannot_score", server=self.server)

    def _reply_in_time(self, client: Any, request: Request) -> Reply:
        return self._deadline.reply(lambda: self._reply(client, request))

    def _reply(self, client: Any, request: Request) -> Reply:
        may_do_without = self.options.any_temperature and self.temperature is not None
        try:
            return self.call(client, request)
        except self.sdk.APIStatusError as error:
            if may_do_without and _refuses_temperature(error.status_code, str(error)):
                self.temperature = None
                return self._reply(client, request)
            return self._refused(request, error.status_code, self._detail(error))
        except self.sdk.APIError as error:
            detail = self._detail(error.__cause__ or error)
            if type(error.__cause__).__name__ in _NEVER_REACHED:
                raise InputError("models.unreachable", server=self.server, detail=detail) from None
            return Reply(failure="failed", detail=detail)
        except InputError:
            raise
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            return Reply(failure="failed", detail=self._detail(error))  # Not the API's shape.

    def _refused(self, request: Request, status: int, detail: str) -> Reply:
        if status == 413 or _TOO_LONG.search(detail):
            return Reply(failure="too_long", detail=detail)
        if status in (401, 402, 403):
            variable = f"{self.prefix}_API_KEY"
            raise InputError("models.denied", server=self.server, variable=variable, detail=detail)
        if request.choices and status in (400, 404, 405, 422, 501):
            raise self.cannot_score()
        if status in (404, 405):
            raise InputError("models.not_found", server=self.server, name=self.name, detail=detail)
        if _refuses_temperature(status, detail) and not self.options.any_temperature:
            raise InputError("models.fixed_temperature", name=self.name, detail=detail)
        return Reply(failure="failed", detail=detail)

    def _detail(self, error: BaseException) -> str:
        """A server may repeat the key in its complaint."""
        detail, address = str(error), urlsplit(self.base_url or "")
        for secret in filter(None, (self._key, address.password, address.query)):
            detail = detail.replace(secret, "…")
        return detail[:_LONGEST_DETAIL]


def _refuses_temperature(status: int, complaint: str) -> bool:
    return status in (400, 422) and "temperature" in complaint.lower()


def _in_threads(call: Callable[[int], None], count: int, threads: int) -> None:
    """Daemon threads, since Python waits for a pool's even after a second Ctrl-C."""
    places, stopped = iter(range(count)), Event()
    faults: list[BaseException] = []

    def work(ended: Event) -> None:
        try:
            while not stopped.is_set() and (place := next(places, None)) is not None:
                call(place)
        except BaseException as fault:
            faults.append(fault)
            stopped.set()
        finally:
            ended.set()

    started: list[Event] = []
    try:
        for _ in range(min(threads, count)):
            Thread(target=work, args=(ended := Event(),), daemon=True).start()
            started.append(ended)
        for ended in started:
            ended.wait()
    finally:  # On Ctrl-C, the calls in flight are paid for, so they end and are kept.
        stopped.set()
        for ended in started:
            ended.wait()
    if faults:
        raise faults[0]


def _without_secrets(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise InputError("models.bad_url")
