"""The rows of a run that failed calls left in error, and the earlier run that they must spare."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from pathlib import Path
from typing import Any

import msgspec

from lastro._errors import InputError
from lastro.files.rows import BadRow
from lastro.files.runs import RunReader
from lastro.languages import message
from lastro.report.terminal import print_error


class _ReplyStatus(IntEnum):
    NOTHING = 0
    # Such as a reply that was cut off. It is the model's doing, and not the server's.
    UNUSABLE = 1
    RESULT = 2


class _StoredResult(msgspec.Struct):
    key: str
    error: str | None = None
    meta: dict[str, Any] = {}


class FailedCalls:
    """Notes the rows that lack a model's reply, live or from a batch. A bad row is not one."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._in_the_batch = 0
        self._failed: dict[str, _ReplyStatus] = {}
        self._last_error = ""
        self._spared: Path | None = None

    def __len__(self) -> int:
        return len(self._failed) + self._in_the_batch

    def note(self, row: object) -> None:
        """Count a row of the input if its batch has no reply for it."""
        self._in_the_batch += isinstance(row, BadRow) and row.lacks_a_reply

    def add(self, results: Iterable[Any]) -> None:
        """Note which of one row's results lack a model's reply."""
        for result in results:
            if result.error and (getattr(result, "meaning", None) or "failure" in result.meta):
                self._failed[result.key], self._last_error = _status_of(result), result.error

    def may_replace(self, folder: Path, signature: Mapping[str, Any]) -> bool:
        """False if the folder's run has a model's reply where this one has a failure."""
        if self._failed and self._would_lose_replies(folder, signature):
            self._spared = folder
        return self._spared is None

    def tell(self) -> None:
        """Print the failures on standard error, so that they are seen beside `--json` too."""
        if self._in_the_batch:
            print_error(message(self._lang, "models.failed_in_batch", count=self._in_the_batch))
        if self._failed:
            about = {"count": len(self._failed), "detail": self._last_error}
            print_error(message(self._lang, "models.failed_calls", **about))
        if self._spared:
            print_error(message(self._lang, "models.earlier_kept", path=self._spared))

    def _would_lose_replies(self, folder: Path, signature: Mapping[str, Any]) -> bool:
        before: dict[str, _ReplyStatus] = {}
        has_replies = False
        try:
            earlier = RunReader(folder)
            for result in earlier.results(msgspec.json.Decoder(_StoredResult).decode):
                has_replies |= _status_of(result) > _ReplyStatus.NOTHING
                if result.key in self._failed:
                    before[result.key] = _status_of(result)
        except InputError:  # No finished run is there.
            return False
        if not (has_replies and earlier.signature.get("models")):
            return False
        # Other work gives way, with --overwrite, to all that the model itself replied.
        best = _ReplyStatus.RESULT if earlier.signature == signature else _ReplyStatus.UNUSABLE
        return any(got < min(best, before.get(key, best)) for key, got in self._failed.items())


def _status_of(result: Any) -> _ReplyStatus:
    if not result.error:
        return _ReplyStatus.RESULT
    came = result.meta.get("failure") in ("empty", "cut_off", "too_long")
    return _ReplyStatus.UNUSABLE if came else _ReplyStatus.NOTHING
