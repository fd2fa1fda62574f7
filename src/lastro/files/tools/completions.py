"""What the providers' APIs send back, live or in a batch: how a reply ended, and its text."""

from typing import Literal

from lastro.files.fields import value_at

# OpenAI and its imitators; its Responses API; Anthropic; Together; TGI and watsonx; Cohere.
_NORMAL = ("stop", "completed", "end_turn", "stop_sequence", "eos", "eos_token", "complete")
_AT_THE_LIMIT = ("length", "max_tokens", "max_output_tokens")
_OUT_OF_CONTEXT = ("model_context_window_exceeded", "model_length")


def failure_of(ending: object) -> Literal["cut_off", "too_long", "failed"] | None:
    """The failure that a `finish_reason` tells. None if it is a normal ending, or none is given.

    An ending that is not known here, such as `abort` or `tool_calls`, is a failure.
    """
    name = str(ending or "").strip().lower()
    if not name or name in _NORMAL:
        return None
    if name in _AT_THE_LIMIT:
        return "cut_off"
    return "too_long" if name in _OUT_OF_CONTEXT else "failed"


def content_text(content: object) -> str | None:
    """The text of a message's content, a string or a list of chunks. None if it is neither.

    Chunks of reasoning are left out.
    """
    if not isinstance(content, list):
        return content if isinstance(content, str) else None
    return "".join(map(_chunk_text, content))


def _chunk_text(chunk: object) -> str:
    kind = value_at(chunk, "type")
    if kind in (None, "text", "output_text", "refusal"):
        chunk = value_at(chunk, "refusal" if kind == "refusal" else "text") or chunk
    return chunk if isinstance(chunk, str) else ""
