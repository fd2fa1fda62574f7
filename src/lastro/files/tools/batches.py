"""The output of OpenAI's Batch API, and of Anthropic's: one reply a line, in any order."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lastro._errors import InputError
from lastro.files.fields import FAILURE, Fields, joint_id, value_at
from lastro.files.inputs import Input
from lastro.files.records import Record, read_records
from lastro.files.tools.citation_blocks import is_content, text_of
from lastro.files.tools.completions import content_text, failure_of


class BatchReply(NamedTuple):
    """A batch's reply to one request. One that failed, or ended before any text, has `error`."""

    custom_id: str
    text: str = ""
    finish_reason: str | None = None
    error: str | None = None
    model: str | None = None
    # Anthropic's content blocks, which hold the citations.
    content: list[Any] | None = None
    # As the provider wrote it.
    output_tokens: object = None

    @property
    def failure(self) -> InputError | None:
        """Why there is no whole answer to score, or None if there is one."""
        if self.error:
            return InputError("errors.batch_failed", why=self.error)
        if failure_of(self.finish_reason):
            return InputError("errors.reply_unfinished", why=self.finish_reason)
        return None

    def as_row(self) -> dict[str, Any]:
        """Return the reply as a row to check or grade."""
        if failure := self.failure:
            return {"id": self.custom_id, FAILURE: failure}
        about = {"model": self.model, "finish_reason": self.finish_reason}
        return {"id": self.custom_id, "answer": self.content or self.text} | about


def is_batch_line(row: object) -> bool:
    """Whether a row is a line of a batch's output."""
    if not isinstance(row, dict) or "custom_id" not in row:
        return False
    response = row.get("response")
    if isinstance(response, dict):
        return "body" in response or "status_code" in response
    return bool(row.get("error") and not response) or bool(value_at(row, "result", "type"))


def batch_reply(line: dict[str, Any]) -> BatchReply:
    """The reply in a line that `is_batch_line`."""
    id, body = str(line["custom_id"]), value_at(line, "response", "body")
    if failure := _failure(line, body):
        return BatchReply(id, error=failure[:300])
    body = body or value_at(line, "result", "message")
    content = value_at(body, "content")
    content = content if is_content(content) else None
    text = text_of(content) if content else _text(body)
    reason = _first_text(
        value_at(body, "choices", 0, "finish_reason"),
        value_at(body, "incomplete_details", "reason"),
        _call_of_a_tool(body),
        value_at(body, "status"),
        value_at(body, "stop_reason"),
    )
    empty = text is None or (not text.strip() and failure_of(reason))
    error = f"no text, finish_reason {reason}" if empty else None
    usage, model = value_at(body, "usage"), _first_text(value_at(body, "model"))
    written = value_at(usage, "completion_tokens") or value_at(usage, "output_tokens")
    return BatchReply(id, text or "", reason, error, model, content, written)


def _failure(line: dict[str, Any], body: object) -> str | None:
    result, status = line.get("result"), value_at(line, "response", "status_code")
    error = line.get("error") or value_at(body, "error") or value_at(result, "error", "error")
    if error:
        return _first_text(value_at(error, "message"), value_at(error, "code")) or str(error)
    if status not in (200, None):
        return f"HTTP {status}"
    ending = value_at(result, "type")
    return None if ending in ("succeeded", None) else str(ending)


def _text(body: object) -> str | None:
    """From /v1/chat/completions, /v1/completions or /v1/responses."""
    if isinstance(output := value_at(body, "output"), list):
        messages = (item for item in output if value_at(item, "type") == "message")
        # Commentary is what a model says on the way to its answer.
        answers = (item for item in messages if item.get("phase") != "commentary")
        return "".join(content_text(item.get("content")) or "" for item in answers) or None
    choice = value_at(body, "choices", 0)
    message = value_at(choice, "message")
    given = value_at(message, "refusal") or value_at(message, "content")
    return _first_text(content_text(given), value_at(choice, "text"))


def _call_of_a_tool(body: object) -> str | None:
    """A response is `completed` even when it stops to wait for a tool."""
    output = value_at(body, "output")
    last = _first_text(value_at(output[-1], "type")) if output and type(output) is list else None
    return last if last and last.endswith(("_call", "_request")) else None


def _first_text(*values: object) -> str | None:
    return next((value for value in values if isinstance(value, str)), None)


def read_batch_replies(file: Input) -> dict[str, BatchReply]:
    """Return the replies by `custom_id`. A retry further down takes the place of a failure."""
    replies: dict[str, BatchReply] = {}
    for line, value in read_records(file, frozenset({"customid"})):
        if not is_batch_line(value):
            error = value if isinstance(value, InputError) else InputError("errors.not_a_reply")
            raise error.at(file.name, line)
        reply = batch_reply(value)
        earlier = replies.setdefault(reply.custom_id, reply)
        if earlier.failure:
            replies[reply.custom_id] = reply
        elif earlier != reply and not reply.failure:
            raise InputError("errors.two_replies", id=reply.custom_id).at(file.name, line)
    if not replies:
        raise InputError("errors.no_rows").at(file.name)
    return replies


def with_replies(records: Iterable[Record], file: Input) -> Iterator[Record]:
    """Each row, with the reply whose `custom_id` is its id as its answer."""
    replies = read_batch_replies(file)
    waiting = set(replies)
    for line, row in records:
        if not isinstance(row, dict):
            yield Record(line, row)
            continue
        fields = Fields(row)
        id = joint_id(fields.take("id"))
        for name in ("answer", "claim", "claims", "citation"):  # A row may hold the reference.
            fields.take_all(name)
        reply = replies.get(id)
        waiting.discard(id)
        missing = InputError("errors.no_reply" if id else "errors.no_id_to_join", id=id)
        yield Record(
            line, fields.rest() | (reply.as_row() if reply else {"id": id, FAILURE: missing})
        )
    if len(waiting) == len(replies):
        raise InputError("errors.no_row_for_replies", id=min(waiting)).at(file.name)
