"""What the back ends that call a server share: retries, and what each fault leads to."""

import os
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from threading import Event
from typing import Any, ClassVar

from msgspec.structs import replace

from lastro._errors import InputError
from lastro.languages import message
from lastro.models.breaker import Breaker, CallFailed, OutOfQuota, TimedOut
from lastro.models.chat import Keep, ModelOptions, Reply, Request
from lastro.models.deadline import Deadline, checked_timeout, model_timeout
from lastro.models.rejections import Cause, Rejection, read_rejection
from lastro.models.server import Server
from lastro.models.threads import in_threads
from lastro.text.folding import encodable

# Takes one of an SDK's endpoints and the body's fields, and gives the parsed response.
Post = Callable[..., Any]

# The SDKs would retry a spent quota, and go on after the deadline or Ctrl-C.
RETRIES = 4
_FIRST_WAIT, _SECONDS_TO_CONNECT = 0.5, 5
_CALLS_IN_FLIGHT = 4
_LONGEST_DETAIL = 300
_NEVER_REACHED = ("ConnectError", "ConnectTimeout", "ProxyError", "UnsupportedProtocol")
_PROBE = "Reply with the word OK."


class Rejected(CallFailed):
    """The server answered with an error."""

    def __init__(self, detail: str, rejection: Rejection) -> None:
        super().__init__(detail)
        self.rejection = rejection


class _Disconnected(CallFailed):
    """The connection broke before the reply was whole."""


class _Unreachable(_Disconnected):
    """No connection was made."""


class RemoteChat(ABC):
    """A `Backend` for a provider's API, through its SDK."""

    sdk: Any
    # The environment's variables are PREFIX_API_KEY and PREFIX_BASE_URL.
    prefix: ClassVar[str]
    official_url: ClassVar[str]

    def __init__(self, name: str, options: ModelOptions) -> None:
        self.name, self.options = name, options
        url = options.base_url or os.environ.get(f"{self.prefix}_BASE_URL")
        self.has_base_url = bool(url)
        self._variable = f"{self.prefix}_API_KEY"
        self._key = os.environ.get(self._variable, "").strip()
        self._server = Server(url or self.official_url, self._key)
        self.server = self._server.address if url else self.prefix.lower()
        # The parts of a request that the model has refused, which later calls do without.
        self.not_taken: set[Cause] = set()
        self._seconds = None if options.timeout is None else checked_timeout(options.timeout)
        self._breaker = Breaker(partial(_in_a_row, options.lang, self.server))

    @property
    def identity(self) -> Mapping[str, object]:
        """The API, server, model and sampling, which are part of each key in the cache."""
        return {
            "api": self.prefix.lower(),
            "server": self.server,
            "model": self.name,
            "temperature": self.options.temperature,
            "seed": None if self.options.temperature == 0 else self.options.seed,
        }

    @property
    def temperature(self) -> float | None:
        """The temperature to send."""
        return None if "temperature" in self.not_taken else self.options.temperature

    def may_have_cut(self, reply: Reply) -> bool:
        """Return False: most servers refuse a prompt that is too long."""
        return False

    def count_tokens(self, request: Request) -> None:
        """Return None: only the server knows its tokenizer."""
        return

    def answer(self, requests: Sequence[Request], keep: Keep) -> None:
        """Call `keep` with each request's place and reply, with several calls in flight.

        A model that demands `max_completion_tokens`, or has no system role, is asked again its own
        way. Ctrl-C waits for the calls in flight, and a second does not.
        """
        halted = Event()

        def answer_one(place: int) -> None:
            request = requests[place]
            probe = replace(request, prompt=_PROBE, system="")
            ask = partial(self._reply, client, halted)
            keep(place, self._breaker.reply(partial(ask, request), partial(ask, probe)))

        with self._client() as client:
            threads = self.options.concurrency or _CALLS_IN_FLIGHT
            in_threads(answer_one, len(requests), threads, halted)

    @abstractmethod
    def connect(self, **settings: Any) -> Any:
        """The SDK's client."""

    @abstractmethod
    def call(self, client: Any, post: Post, request: Request) -> Reply:
        """The reply to a request. `post` sends each HTTP request, and may raise CallFailed."""

    def cannot_score(self) -> InputError:
        """The error for a server that gives no log-probabilities."""
        return InputError("models.cannot_score", server=self.server)

    def _client(self) -> Any:
        if not (self._key or self.has_base_url) or not (
            self._key.isascii() and self._key.isprintable()
        ):
            raise InputError("models.no_key", variable=self._variable)
        try:
            return self.connect(
                api_key=self._server.key,
                base_url=self._server.address,
                http_client=self._server.http_client(self.sdk),
                max_retries=0,
            )
        except Exception as error:  # The HTTP library's own, for an address or a proxy setting.
            detail = self._detail(error)
            raise InputError("models.cannot_connect", server=self.server, detail=detail) from None

    def _reply(self, client: Any, halted: Event, request: Request) -> Reply:
        if halted.is_set():
            return Reply(failure="missing")
        deadline = Deadline(self._seconds or model_timeout(request.max_tokens))
        post = partial(self._post, deadline, halted)
        try:
            return self._call_in_full(client, post, request)
        except InputError:
            halted.set()  # Before the breaker lets the next call through.
            raise

    def _call_in_full(self, client: Any, post: Post, request: Request) -> Reply:
        dispensable: set[Cause] = {"max_tokens", "system_role"}
        if self.options.any_temperature:
            dispensable.add("temperature")
        dispensable -= self.not_taken
        sent = request.in_one_turn() if "system_role" in self.not_taken else request
        try:
            reply = self.call(client, post, sent)
        except Rejected as error:
            if error.rejection.cause in dispensable:
                self.not_taken.add(error.rejection.cause)
                return self._call_in_full(client, post, request)
            return self._rejected(request, error)
        except _Unreachable as error:
            raise InputError("models.unreachable", server=self.server, detail=str(error)) from None
        except InputError:
            raise
        except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
            raise CallFailed(self._say("not_the_api")) from None
        if not reply.finish_reason and (reply.output_tokens or 0) >= request.max_tokens:
            reply = replace(reply, failure=reply.failure or "cut_off")  # The server did not say.
        hidden = self._server.without_long_secrets
        labels = ("detail", "finish_reason", "model_version", "fingerprint")
        told = {n: encodable(hidden(str(getattr(reply, n))))[:_LONGEST_DETAIL] for n in labels}
        return replace(reply, text=hidden(reply.text), **told)

    def _post(self, deadline: Deadline, halted: Event, endpoint: Any, /, **body: object) -> Any:
        """One request, sent again while its fault may pass and there is time."""
        retries = 0
        while True:
            try:
                return self._post_once(deadline, endpoint, body)
            except (Rejected, _Disconnected) as error:
                wait = _wait_before_retry(error, retries)
                if wait is None or wait >= deadline.left or halted.wait(wait):
                    raise
            retries += 1

    def _post_once(self, deadline: Deadline, endpoint: Any, body: Mapping[str, object]) -> Any:
        # The SDK's timeout only frees the connection of a call that has been given up.
        timeout = self.sdk.Timeout(deadline.left + 1, connect=_SECONDS_TO_CONNECT)
        try:
            raw = deadline.wait_for(
                lambda: endpoint.with_raw_response.create(**body, timeout=timeout)
            )
            response = raw.http_response
        except TimeoutError:
            raise TimedOut(self._say("timed_out", seconds=f"{deadline.seconds:g}")) from None
        except self.sdk.APIStatusError as error:
            response = error.response
        except self.sdk.APIError as error:
            cause = error.__cause__ or error
            if isinstance(cause, InputError):
                raise cause from None
            kind = _Unreachable if type(cause).__name__ in _NEVER_REACHED else _Disconnected
            raise kind(self._detail(cause)) from None
        if rejection := read_rejection(response.status_code, response.headers, response.text):
            raise Rejected(f"HTTP {rejection.status}: {self._detail(rejection.said)}", rejection)
        return raw.parse()

    def _rejected(self, request: Request, error: Rejected) -> Reply:
        cause = error.rejection.cause
        about = {"server": self.server, "name": self.name, "detail": str(error)}
        if cause == "too_long":
            return Reply(failure="too_long", detail=str(error))
        if cause == "quota":
            raise OutOfQuota(self._say("out_of_quota", **about))
        if cause == "denied":
            key = "key_withheld" if self._server.withholds_key else "denied"
            raise InputError(f"models.{key}", variable=self._variable, **about) from None
        if request.choices and error.rejection.status in (400, 404, 405, 422, 501):
            raise self.cannot_score() from None
        if cause == "not_found":
            raise InputError("models.not_found", **about) from None
        if cause == "temperature" and not self.options.any_temperature:
            raise InputError("models.fixed_temperature", **about) from None
        raise error

    def _say(self, key: str, **values: object) -> str:
        return message(self.options.lang, f"models.{key}", **values)

    def _detail(self, complaint: object) -> str:
        return self._server.without_secrets(str(complaint))[:_LONGEST_DETAIL]


def _wait_before_retry(error: Rejected | _Disconnected, retries: int) -> float | None:
    """What the server asks for, or else twice as long each time. None if a retry is no use."""
    rejection = error.rejection if isinstance(error, Rejected) else None
    if retries >= RETRIES or (rejection and rejection.cause != "passing"):
        return None
    if rejection and rejection.wait:
        return rejection.wait
    return _FIRST_WAIT * 2.0**retries * random.uniform(0.75, 1)


def _in_a_row(lang: str, server: str, count: int, last: CallFailed) -> str:
    return message(lang, "models.in_a_row", server=server, count=count, detail=str(last))
