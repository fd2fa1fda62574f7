"""What a fetch tells its caller."""

from typing import Literal

import msgspec

Status = Literal["fetched", "unchanged", "failed", "cancelled"]


class Progress(msgspec.Struct, frozen=True):
    """Source `step` of `steps`, counted from 1, has `received` bytes of `size`.

    The size of a source of many pages is an estimate.
    """

    name: str
    step: int
    steps: int
    received: int = 0
    size: int | None = None


class FetchOutcome(msgspec.Struct, frozen=True):
    """What became of one source. `message` says what to do next, if anything."""

    name: str
    status: Status
    message: str


class Cancelled(BaseException):
    """The caller asked to stop. Like Ctrl-C, it is not an error for other code to handle."""
