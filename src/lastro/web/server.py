"""Listen on a port, and serve an application until Ctrl-C."""

import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from errno import EACCES, EADDRINUSE

import uvicorn
from starlette.types import ASGIApp

from lastro._errors import InputError

LOOPBACK = "127.0.0.1"
_SECONDS_TO_FINISH = 5


def listen(asked: int | None, usual: int, host: str = LOOPBACK) -> socket.socket:
    """A socket on the port that was asked for; with none, on the usual one or else a free one."""
    port = usual if asked is None else asked
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        if not port or getattr(error, "errno", None) not in (EADDRINUSE, EACCES):
            raise InputError("serve.no_such_host", host=host) from None
        if asked is not None:
            raise InputError("review.port_taken", port=asked) from None
        return listen(0, 0, host)
    # Otherwise each body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(
    app: ASGIApp,
    listener: socket.socket,
    on_ready: Callable[[], object],
    on_stop: Sequence[Callable[[], object]] = (),
) -> None:
    """Serve until Ctrl-C, and log no request. `on_stop` may cut short the work in progress."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            on_ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            for stop in on_stop:
                stop()
            await super().shutdown(sockets)

    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    with suppress(KeyboardInterrupt):
        Server(config).run(sockets=[listener])
