"""What a server's error says, and whether another call could fare better."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

Cause = Literal[
    "quota", "too_long", "denied", "not_found", "passing", "other",
    # A part of the request that this model does not take.
    "temperature", "max_tokens", "system_role",
]  # fmt: skip

_QUOTA = re.compile(
    r"insufficient (?:quota|credit|funds|balance)|balance is too low|out of credits"
    r"|billing (?:hard limit|not active|error)|(?:usage|spend(?:ing)?|budget) (?:limit|exceeded)"
    r"|(?:exceeded|exhausted|reached) (?:\w+ ){0,3}quota|quota (?:\w+ ){0,2}(?:exceeded|exhausted)"
)
_DAILY_LIMIT = re.compile(r"per ?day|daily")
# Some servers call a rate limit a quota.
_SOON_OVER = re.compile(r"per ?(?:min|sec)|(?:retry|try again) (?:in|after) [\d.]+ ?m?s")
_TOO_LONG = re.compile(
    r"context (?:length|size|window|limit)|(?:prompt|input) is too long|max(?:imum)? model len"
    r"|input token count .{0,30}exceeds|`inputs` tokens .{0,30}must be|`inputs` must have less"
)
_NOT_TAKEN: dict[Cause, re.Pattern[str]] = {
    "max_tokens": re.compile(
        r"(?:use|using|unsupported|not supported|deprecated)\b.{0,80}max completion tokens"
        r"|max completion tokens.{0,20}(?:instead|required)"
    ),
    "system_role": re.compile(
        r"system (?:role|messages?|prompts?) (?:is |are )?not supported|roles must alternate"
        r"|does not support .?system|developer instruction is not enabled"
    ),
    "temperature": re.compile("temperature"),
}
_BAD_KEY = re.compile(
    r"(?:invalid|incorrect) (?:x-)?api[ -]key|api key (?:is )?(?:not valid|invalid|expired)"
    r"|(?:authentication|permission) error"
)
_NO_MODEL = re.compile(
    r"model (?:\S+ )?(?:not found|does not exist)|(?:unknown|invalid|no such|not a valid) model\b"
    r"|not found error"
)
_PASSING = re.compile(r"overloaded|rate limit|(?:server|api) error|unavailable|try again")
_PASSING_STATUSES = (408, 409, 429)


class Rejection(NamedTuple):
    """An error from a server. `wait` is the seconds that it asks for before a retry."""

    status: int
    said: str
    wait: float | None = None

    @property
    def cause(self) -> Cause:
        """By the words as well as the status, since servers agree on neither."""
        status, words = self.status, self.said.lower().replace("_", " ")
        spent = _QUOTA.search(words) or (status == 429 and _DAILY_LIMIT.search(words))
        if status == 413 or _TOO_LONG.search(words):
            return "too_long"
        if status == 402 or (spent and not _SOON_OVER.search(words)):
            return "quota"
        if status in (401, 403) or _BAD_KEY.search(words):
            return "denied"
        if status in (404, 405) or _NO_MODEL.search(words):
            return "not_found"
        for part, refused in _NOT_TAKEN.items() if status in (200, 400, 422) else ():
            if refused.search(words):
                return part
        if status in _PASSING_STATUSES or (status >= 500 and status != 501):
            return "passing"
        return "passing" if status == 200 and _PASSING.search(words) else "other"


def read_rejection(status: int, headers: Mapping[str, str], text: str) -> Rejection | None:
    """The error in a response, if it has one. A gateway may send its own with status 200."""
    try:
        error = _error_in(json.loads(text))
    except (ValueError, RecursionError):
        error = None
    if status < 300 and not error:
        return None
    said = error or text
    if isinstance(error, dict):
        words = (error.get(name) for name in ("message", "code", "type"))
        said = "; ".join(dict.fromkeys(own for own in words if isinstance(own, str))) or error
        stated = (str(error.get(name)) for name in ("code", "status"))
        if status < 300:
            status = next((int(own) for own in stated if re.fullmatch("[45][0-9]{2}", own)), 200)
    wait = None
    with suppress(KeyError, ValueError):
        wait = max(0.0, float(headers["retry-after"]))
    return Rejection(status, " ".join(str(said).split()), wait)


def _error_in(body: Any) -> Any:
    """It may be the body, in the body, or in the first of a list or of the choices."""
    if isinstance(body, list) and body:
        body = body[0]
    if not isinstance(body, dict):
        return None
    if error := body.get("error"):
        return error
    return (
        body
        if "error" in (body.get("object"), body.get("type"))
        else _error_in(body.get("choices"))
    )
