"""Serve the review page on loopback, at the address that the run had last time."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec

from lastro.files.disk import replace_file
from lastro.files.labels import FOLDER, FORMAT_VERSION
from lastro.review.session import ReviewSession
from lastro.review.web import application
from lastro.web.server import LOOPBACK, listen, run


class _Address(msgspec.Struct):
    """Kept between launches, so that a page left open finds the server again."""

    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0
    token: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\Z")] = msgspec.field(
        default_factory=lambda: secrets.token_hex(16)
    )
    format_version: int = FORMAT_VERSION


def serve(session: ReviewSession, port: int | None, on_ready: Callable[[str], None]) -> None:
    """Serve until Ctrl-C. `on_ready` gets the page's address."""
    path = session.store.run.folder / FOLDER / ".address.json"
    address = _last_address(path)
    with listen(port, address.port) as listener:
        address.port = listener.getsockname()[1]
        replace_file(path, msgspec.json.encode(address), mode=0o600)
        app = application(session, address.port, address.token)
        run(app, listener, lambda: on_ready(f"http://{LOOPBACK}:{address.port}/{address.token}/"))


def _last_address(path: Path) -> _Address:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Address)
    except (OSError, msgspec.DecodeError):
        return _Address()
