"""Let a model run elsewhere: write the prompts out, and read its replies back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, get_args

import msgspec

from lastro._errors import InputError
from lastro.experiments.trials import Trial
from lastro.files.fields import Fields, as_list, headers_for
from lastro.files.inputs import Input
from lastro.files.records import read_records
from lastro.files.tools.batches import batch_reply, is_batch_line
from lastro.files.tools.completions import failure_of
from lastro.models.cache import cache_key
from lastro.models.chat import Failure, Reply, Request, token_count

FORMAT_VERSION = 1
_TEXT_FIELDS = ("reply", "answer", "prediction")
_HEADERS = headers_for(["id", "custom_id", "scores", *_TEXT_FIELDS])


def prompt_id(request: Request) -> str:
    """Return a hash, so that a reply fits no other prompt. A letter leads it, for spreadsheets."""
    return f"p{cache_key(request.prompt, request.choices, *filter(None, [request.system]))[:16]}"


def prompt_lines(trials: Iterable[Trial]) -> Iterator[bytes]:
    """Yield a JSON line for each distinct prompt."""
    for request, trial in {trial.request: trial for trial in trials}.items():
        row = {**_described(trial), **msgspec.to_builtins(request)}
        yield msgspec.json.encode(row) + b"\n"


def reply_lines(model: str, trials: Iterable[Trial], replies: Iterable[Reply]) -> Iterator[bytes]:
    """Yield a JSON line for the reply to each distinct prompt, as `--replies` reads it."""
    for trial, reply in {t.request: (t, r) for t, r in zip(trials, replies, strict=True)}.values():
        said = msgspec.to_builtins(reply)
        row = {**_described(trial), "model": model, "reply": said.pop("text", ""), **said}
        yield msgspec.json.encode(row) + b"\n"


def _described(trial: Trial) -> dict[str, object]:
    return {
        "format_version": FORMAT_VERSION,
        "id": prompt_id(trial.request),
        "question_id": trial.question.id,
        "condition": trial.condition,
    }


class SavedReplies:
    """Stands in for a model that has answered already."""

    def __init__(self, spec: str, file: str) -> None:
        self.spec, self._file = spec, file
        self.replies: dict[str, Reply] = {}

    def unanswered(self, requests: Sequence[Request]) -> list[Request]:
        """Return no request, since none costs a call."""
        return []

    def ask(
        self, requests: Sequence[Request], on_reply: Callable[[], object] = lambda: None
    ) -> list[Reply]:
        """Return each request's saved reply, or a `missing` one. Raises InputError if all are."""
        found = [self.replies.get(prompt_id(request)) for request in requests]
        if not any(found):
            raise InputError("run.other_prompts").at(self._file)
        return [_fitted(*pair) for pair in zip(found, requests, strict=True)]


def _fitted(reply: Reply | None, request: Request) -> Reply:
    if reply is None:
        return Reply(failure="missing")
    if not reply.failure and len(reply.scores) != len(request.choices):
        return Reply(failure="failed", detail=f"scores: {len(reply.scores)}/{len(request.choices)}")
    return reply.settled(request)


def read_replies(file: Input, name: str) -> list[SavedReplies]:
    """Return the replies of each `model` in the file. Rows that have none are `name`'s."""
    models: dict[str, SavedReplies] = {}
    for line, value in read_records(file, _HEADERS):
        try:
            if isinstance(value, InputError):
                raise value
            fields = Fields(_from_a_batch(value))
            id, reply = str(fields.id(line)), _reply(fields)
            spec = fields.text("model") or name
        except InputError as error:
            raise error.at(file.name, line) from None
        replies = models.setdefault(spec, SavedReplies(spec, file.name)).replies
        earlier = replies.get(id)
        differs = earlier and (earlier.text, earlier.scores) != (reply.text, reply.scores)
        if earlier and differs and not (earlier.failure or reply.failure):
            raise InputError("run.two_replies", id=id).at(file.name, line)
        replies[id] = earlier if earlier and reply.failure else reply  # A retry may be appended.
    if not models:
        raise InputError("errors.no_rows").at(file.name)
    return list(models.values())


def _from_a_batch(row: Any) -> object:
    if not is_batch_line(row):
        return row
    own = batch_reply(row)
    return {
        "id": own.custom_id,
        "reply": own.text,
        "finish_reason": own.finish_reason,
        "error": own.error,
        "model_version": own.model,
        "output_tokens": own.output_tokens,
    }


def _reply(fields: Fields) -> Reply:
    column = next(filter(fields.has, _TEXT_FIELDS), None)
    error = fields.take("error")
    if not (column or error or fields.has("scores")):
        raise InputError("run.no_reply")
    said = fields.take(column) if column else None
    text = said or "" if isinstance(said, str | None) else msgspec.json.encode(said).decode()
    ending = fields.text("finish_reason") or fields.text("stop_reason") or ""
    failure: Any = fields.text("failure") or failure_of(ending) or (error and "failed")
    if failure and failure not in get_args(Failure):
        failure = "failed"
    try:
        scores = msgspec.convert(as_list(fields.take("scores")) or (), tuple[float, ...])
    except msgspec.ValidationError:
        raise InputError("errors.not_a_list", field="scores") from None
    return Reply(
        text,
        scores,
        failure or None,
        str(error or fields.text("detail") or (ending if failure == "failed" else "")),
        token_count(fields.take("input_tokens")),
        token_count(fields.take("output_tokens")),
        ending,
        fields.text("model_version") or "",
        fields.text("fingerprint") or "",
    )
