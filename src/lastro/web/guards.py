"""Who may ask: the Host stops DNS rebinding, the Origin other sites, a token other users."""

import asyncio
import secrets
from collections.abc import Callable, Collection
from ipaddress import ip_address
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}
_RAW_HEADERS = [(name.encode(), value.encode()) for name, value in _HEADERS.items()]
_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
SECONDS_FOR_A_BODY = 60


class Hosts(NamedTuple):
    """The names that a server answers to: loopback's at its own port, and `names` at any."""

    port: int
    names: Collection[str] = ()
    # For a server that other machines reach. An address in figures cannot be rebound.
    any_address: bool = False

    def admit(self, request: Request) -> bool:
        """Whether it is addressed to this server, and comes from no page of another."""
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        name, _, port = host.rpartition(":")
        if not port.isdigit():
            name, port = host, "80"
        is_ours = (
            (name in _LOOPBACK_NAMES and (self.any_address or port == str(self.port)))
            or name in self.names
            or (self.any_address and _is_an_address(name))
        )
        return is_ours and origin in (None, f"http://{host}", f"https://{host}")


def _is_an_address(name: str) -> bool:
    try:
        ip_address(name.removeprefix("[").removesuffix("]"))
    except ValueError:
        return False
    return True


def is_from_the_page(request: Request, token: str) -> bool:
    """Whether its path starts with the token. A browser gives an Origin whenever it posts."""
    given = request.scope["path"].split("/")[1:2] or [""]
    return _is(given[0], token) and (request.method == "GET" or "origin" in request.headers)


def has_bearer_token(request: Request, token: str) -> bool:
    """Whether it has `Authorization: Bearer TOKEN`."""
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and _is(given.strip(), token)


def _is(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(), token.encode())


class Guarded:
    """An application behind `refusal`, which gives the response to a request that may not pass."""

    def __init__(self, app: ASGIApp, refusal: Callable[[Request], Response | None]) -> None:
        self._app, self._refusal = app, refusal

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_RAW_HEADERS]
            await send(message)

        await (self._refusal(Request(scope)) or self._app)(scope, receive, send_with_headers)


async def body_within(request: Request, limit: int) -> bytes | None:
    """The body, or None as soon as it is known to be larger. A slow one raises TimeoutError."""
    if int(request.headers.get("content-length", 0)) > limit:
        return None
    body = bytearray()
    async with asyncio.timeout(SECONDS_FOR_A_BODY):
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return None
    return bytes(body)
