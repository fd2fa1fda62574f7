"""Serve the review page on loopback, at the address that the run had last time."""

import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
import uvicorn

from lastro._errors import InputError
from lastro.files.disk import replace_file
from lastro.files.labels import FOLDER, FORMAT_VERSION
from lastro.review.desk import Desk
from lastro.review.web import application

_LOOPBACK = "127.0.0.1"


class _Address(msgspec.Struct):
    """Kept between launches, so that a page left open finds the server again."""

    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0
    token: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\Z")] = msgspec.field(
        default_factory=lambda: secrets.token_hex(16)
    )
    format_version: int = FORMAT_VERSION


def serve(desk: Desk, port: int | None, on_ready: Callable[[str], None]) -> None:
    """Until Ctrl-C. `on_ready` gets the page's address."""
    path = desk.store.run.folder / FOLDER / ".address.json"
    address = _last_address(path)
    with _listen(port, address.port) as listener:
        address.port = listener.getsockname()[1]
        replace_file(path, msgspec.json.encode(address), mode=0o600)
        app = application(desk, address.port, address.token)
        config = uvicorn.Config(app, log_level="error", lifespan="off", proxy_headers=False)
        with suppress(KeyboardInterrupt):
            on_ready(f"http://{_LOOPBACK}:{address.port}/{address.token}/")
            uvicorn.Server(config).run(sockets=[listener])


def _last_address(path: Path) -> _Address:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Address)
    except (OSError, msgspec.DecodeError):
        return _Address()


def _listen(asked: int | None, last: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, last if asked is None else asked))
    except OSError:
        if asked is not None:
            raise InputError("review.port_taken", port=asked) from None
        return socket.create_server((_LOOPBACK, 0))
