"""What a chat model is asked, what it replies, and what a back end must offer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Protocol

import msgspec
from msgspec.structs import replace

from lastro.languages import DEFAULT_LANGUAGE
from lastro.text.reasoning import without_reasoning

Failure = Literal["failed", "empty", "cut_off", "too_long", "missing"]


class Request(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a model is asked.

    With `choices`, the model writes nothing: each is scored as the reply to the prompt.
    """

    prompt: str
    max_tokens: int
    system: str = ""
    choices: tuple[str, ...] = ()
    # Whether the task is to write at most `max_tokens`, so that reaching them is a normal ending.
    truncate: bool = False

    def messages(self) -> list[dict[str, str]]:
        """The turns of the chat."""
        system = [{"role": "system", "content": self.system}] if self.system else []
        return [*system, {"role": "user", "content": self.prompt}]

    def in_one_turn(self) -> "Request":
        """The request with its system prompt above the user's, for a model with no such role."""
        both = "\n\n".join(filter(None, (self.system, self.prompt)))
        return replace(self, prompt=both, system="")


class Reply(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a model said, or why it did not.

    A reply with a `failure` is never scored or cached, though it keeps what text it got.
    """

    text: str = ""
    # The log-probability of each choice, give or take an amount that they all share.
    scores: tuple[float, ...] = ()
    failure: Failure | None = None
    detail: str = ""
    input_tokens: int | None = None
    output_tokens: int | None = None
    # The server's own word for how it ended; its name for the model; and for its configuration.
    finish_reason: str = ""
    model_version: str = ""
    fingerprint: str = ""

    @property
    def answer(self) -> str:
        """The text, less the reasoning that some models write out before it."""
        return without_reasoning(self.text).strip()

    def settled(self, request: Request) -> "Reply":
        """The reply with the failure that it has as an answer to this request, or with none."""
        failure = self.failure
        # "length" may also mean a full context, so only the count shows that the limit was reached.
        used_up = (self.output_tokens or 0) >= request.max_tokens
        if failure == "cut_off" and used_up and request.truncate:
            # Tokens spent on reasoning leave the answer less than the task allows.
            whole = self.answer and self.answer == self.text.strip()
            return replace(self, failure=None if whole else failure, finish_reason="length")
        if not (failure or self.scores or self.answer):
            failure = "empty"
        return replace(self, failure=failure)


def token_count(given: object) -> int | None:
    """A server's count as a whole number. Some estimate it, and send 12.5 or "12"."""
    try:
        count = round(float(str(given)))
    except (ValueError, OverflowError):
        return None
    return count if 0 <= count < 2**53 else None


class ModelOptions(msgspec.Struct, frozen=True):
    """How to reach a model and sample from it. A null temperature leaves the server's own."""

    base_url: str | None = None
    temperature: float | None = 0.0
    seed: int = 0
    # Requests in flight to a server, or prompts in a batch for `hf:`.
    concurrency: int | None = None
    # Seconds that a server has for a reply, retries included. None is the default, not no limit.
    timeout: float | None = None
    # Whether the server's own temperature will do, if the model refuses the one above.
    any_temperature: bool = False
    # The language of a failure's detail.
    lang: str = DEFAULT_LANGUAGE


Keep = Callable[[int, Reply], None]


class Backend(Protocol):
    """A way to reach one model: through a server's API, or on this machine."""

    @property
    def identity(self) -> Mapping[str, object]:
        """All that decides a reply besides the request: server, model and settings. Never a key."""

    def answer(self, requests: Sequence[Request], keep: Keep) -> None:
        """Call `keep` with each request's place and reply, as it arrives and from any thread.

        Raises InputError when no request can succeed: a bad key, no such model, no such server,
        choices that the server cannot score. When a quota is spent or a server keeps failing, the
        requests that are left get a `failed` reply without being sent.
        """

    def may_have_cut(self, reply: Reply) -> bool:
        """Whether a saved reply's count of tokens is one that a shortened prompt would have."""

    def count_tokens(self, request: Request) -> int | None:
        """The prompt's length, if it can be known without a call."""
