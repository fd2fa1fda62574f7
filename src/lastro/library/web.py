"""Ask publishers for pages: by their robots.txt, within limits, and never around a refusal."""

import os
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple, TypeVar

import httpx2 as httpx

from lastro._errors import InputError
from lastro._version import __version__
from lastro.languages import table
from lastro.library.certificates import with_intermediate
from lastro.library.copies import CachedPage
from lastro.library.robots import Robots, read_robots
from lastro.library.types import Cancelled

T = TypeVar("T")
# Told the bytes received, and the size if it is known.
Watch = Callable[[int, int | None], object]

MIRROR = "LASTRO_MIRROR"
NOT_FOUND = "fetch.not_found"
_AGENT = "Lastro"
_HEADERS = {
    # The form that crawlers use. Planalto drops a request that has a bare name.
    "User-Agent": f"Mozilla/5.0 (compatible; {_AGENT}/{__version__})",
    # A range counts the bytes as they are sent.
    "Accept-Encoding": "identity",
}
_OFFICIAL_DOMAINS = (".gov.br", ".jus.br")
_MOST_REDIRECTS = 5
_LARGEST_SMALL_FILE = 512_000
# These are worth another try. After the last try, the host is left alone for this fetch.
_TRANSIENT = ("fetch.cut", "fetch.server_error", "fetch.timeout", "fetch.unreachable")
_HOST_IS_DOWN = ("fetch.timeout", "fetch.unreachable", "fetch.certificate")


class DownloadLimits(NamedTuple):
    """How large and how slow a download may be, in bytes and seconds."""

    largest: int = 64_000_000
    silence: float = 30
    transfer: float = 600
    tries: int = 3
    # Between two requests to a publisher whose robots.txt asks for less. A mirror gets none.
    pause: float = 1
    longest_delay: float = 120


LIMITS = DownloadLimits()


class Web:
    """One fetch's requests. Each failure is an InputError whose message gives the reason."""

    def __init__(self, folder: Path, cancel: threading.Event) -> None:
        self._folder, self._cancel, self._limits = folder, cancel, LIMITS
        self._mirror = os.environ.get(MIRROR, "").rstrip("/")
        self._clients: dict[str, httpx.Client] = {}
        self._robots: dict[str, Robots] = {}
        self._last_request: dict[str, float] = {}
        self._given_up: dict[str, InputError] = {}

    def close(self) -> None:
        """Close its connections."""
        for client in self._clients.values():
            client.close()

    def get(self, url: str, suffix: str, watch: Watch, resume: bool = False) -> CachedPage:
        """The page's copy, brought up to date.

        With `resume`, a copy that an unfinished fetch got today is not asked for again.
        """
        if self._mirror and not self._mirror.startswith(("http://", "https://")):
            raise InputError("fetch.bad_mirror")
        copy = CachedPage(self._folder, url, suffix)
        self.wait(0)
        if not (resume and copy.state.fetched == str(date.today()) and not copy.state.is_stored):
            self._with_retries(httpx.URL(url).host, lambda: self._update(copy, watch))
            copy.update(fetched=str(date.today()), is_stored=False)
        watch(copy.size, copy.size)
        return copy

    def wait(self, seconds: float) -> None:
        """Sleep, and raise Cancelled as soon as the caller asks to stop."""
        if self._cancel.wait(max(seconds, 0)):
            raise Cancelled

    def _with_retries(self, host: str, work: Callable[[], T]) -> T:
        tries = 0
        while host not in self._given_up:
            try:
                return work()
            except InputError as error:
                tries += 1
                if error.key in _TRANSIENT and tries < self._limits.tries:
                    continue
                if error.key not in _HOST_IS_DOWN:
                    raise
                self._given_up[host] = error
        raise self._given_up[host]

    def _update(self, copy: CachedPage, watch: Watch) -> None:
        asked = copy.conditions()
        with self._response(httpx.URL(copy.url), asked) as (host, response):
            status, headers = response.status_code, response.headers
            if status == 304 and copy.state.fetched:
                return
            if status in (206, 416):
                rest = f"bytes {copy.size}-" if "Range" in asked else None
                if not (rest and headers.get("Content-Range", "").startswith(rest)):
                    copy.discard()
                    raise InputError("fetch.cut", host=host)
            elif status == 200:
                # Bytes that were decompressed are no start for a range.
                is_plain = headers.get("Content-Encoding", "identity") == "identity"
                names = ("ETag", "Last-Modified")
                versions = (headers.get(name, "") if is_plain else "" for name in names)
                copy.begin(*(version if version.isascii() else "" for version in versions))
            else:
                raise self._refusal(host, status)
            received, length = copy.size, headers.get("Content-Length", "")
            size = received + int(length) if length.isdecimal() else None
            with copy.path.open("ab") as file:
                for chunk in self._chunks(host, response):
                    received += len(chunk)
                    if max(received, size or 0) > self._limits.largest:
                        copy.discard()
                        megabytes = round(self._limits.largest / 1e6)
                        raise InputError("fetch.too_large", megabytes=megabytes)
                    file.write(chunk)
                    watch(received, size and max(size, received))

    def _chunks(self, host: str, response: httpx.Response) -> Iterator[bytes]:
        deadline = time.monotonic() + self._limits.transfer
        for chunk in response.iter_bytes():
            yield chunk
            self.wait(0)
            if time.monotonic() > deadline:
                raise InputError("fetch.timeout", host=host)

    def _refusal(self, host: str, status: int) -> InputError:
        if status in (404, 410):
            return InputError(NOT_FOUND, host=host)
        key = "fetch.server_error" if status >= 500 else "fetch.refused"
        error = InputError(key, host=host, status=status)
        if status == 429:  # It asks for fewer requests.
            self._given_up[host] = error
        return error

    @contextmanager
    def _response(
        self, url: httpx.URL, headers: Mapping[str, str], by_robots: bool = True
    ) -> Iterator[tuple[str, httpx.Response]]:
        """The answer at the end of any redirects, and its host. Its body is yet to be read."""
        for _ in range(_MOST_REDIRECTS + 1):
            if url.scheme != "https" or not url.host.endswith(_OFFICIAL_DOMAINS):
                break
            if by_robots and not self._rules(url).allows(url.raw_path.decode()):
                raise InputError("fetch.robots", host=url.host)
            with _as_input_errors(url.host), closing(self._send(url, headers)) as response:
                if not response.has_redirect_location:
                    yield url.host, response
                    return
                url = url.join(response.headers["Location"])
        raise InputError("fetch.redirected", host=url.host)

    def _rules(self, url: httpx.URL) -> Robots:
        """No robots.txt allows everything. One that cannot be had just now allows nothing."""
        if url.host not in self._robots:
            with self._response(url.join("/robots.txt"), {}, by_robots=False) as (host, response):
                if response.status_code >= 500 or response.status_code == 429:
                    raise self._refusal(host, response.status_code)
                text = self._small_file(host, response).decode("utf-8-sig", "replace")
            self._robots[url.host] = read_robots(text, _AGENT)
        if (delay := self._robots[url.host].delay) > self._limits.longest_delay:
            raise InputError("fetch.long_delay", host=url.host, seconds=f"{delay:g}")
        return self._robots[url.host]

    def _small_file(self, host: str, response: httpx.Response) -> bytes:
        if not response.is_success:
            return b""
        content = b""
        for chunk in self._chunks(host, response):
            content += chunk
            if len(content) >= _LARGEST_SMALL_FILE:
                break
        return content

    def _send(self, url: httpx.URL, headers: Mapping[str, str]) -> httpx.Response:
        try:
            return self._request(url, headers)
        except httpx.ConnectError as error:
            issuer = table("pt", "library")["intermediates"].get(url.host)
            if not (issuer and _is_of_a_certificate(error)):
                raise
        # A browser would fetch the certificate that the server leaves out.
        with closing(self._request(httpx.URL(issuer), {})) as response:
            certificate = self._small_file(url.host, response)
        try:
            context = with_intermediate(certificate)
        except (ssl.SSLError, ValueError):
            raise InputError("fetch.certificate", host=url.host) from None
        self._clients[url.host].close()
        self._clients[url.host] = self._client(context)
        return self._request(url, headers)

    def _request(self, url: httpx.URL, headers: Mapping[str, str]) -> httpx.Response:
        host = url.host
        delay = max(
            self._robots.get(host, Robots()).delay, 0 if self._mirror else self._limits.pause
        )
        if host in self._last_request:
            self.wait(self._last_request[host] + delay - time.monotonic())
        if host not in self._clients:
            self._clients[host] = self._client(True)
        client = self._clients[host]
        target = _mirrored(self._mirror, url) if self._mirror else url
        try:
            return client.send(client.build_request("GET", target, headers=headers), stream=True)
        finally:
            self._last_request[host] = time.monotonic()

    def _client(self, verify: ssl.SSLContext | bool) -> httpx.Client:
        return httpx.Client(headers=_HEADERS, timeout=self._limits.silence, verify=verify)


def _mirrored(mirror: str, url: httpx.URL) -> str:
    return f"{mirror}/{url.host}{url.raw_path.decode()}"


@contextmanager
def _as_input_errors(host: str) -> Iterator[None]:
    """Turn the client's errors into ours. Theirs may hold a proxy's or a mirror's password."""
    try:
        yield
    except httpx.TimeoutException:
        raise InputError("fetch.timeout", host=host) from None
    except (httpx.ReadError, httpx.RemoteProtocolError, httpx.DecodingError):
        raise InputError("fetch.cut", host=host) from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        key = "fetch.certificate" if _is_of_a_certificate(error) else "fetch.unreachable"
        raise InputError(key, host=host) from None


def _is_of_a_certificate(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
