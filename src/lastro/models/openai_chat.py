"""`openai:` models: OpenAI's own, and those of any server that speaks its API."""

from typing import Any

import openai
from msgspec.structs import replace

from lastro.models.breaker import CallFailed
from lastro.models.chat import Failure, Reply, Request, token_count
from lastro.models.remote import Post, RemoteChat

_FAILURES: dict[str, Failure] = {"length": "cut_off", "content_filter": "failed", "error": "failed"}
# No context is smaller than this, so a lower count is not one of the whole prompt.
_SMALLEST_CONTEXT = 32
_PADDING = " and so on" * 16


class OpenAIChat(RemoteChat):
    sdk = openai
    prefix = "OPENAI"
    official_url = "https://api.openai.com/v1"

    def connect(self, **settings: Any) -> Any:
        return openai.OpenAI(**settings)

    def call(self, client: Any, post: Post, request: Request) -> Reply:
        if request.choices:
            return self._score(client, post, request)
        reply = self._write(client, post, request)
        try:
            cut = self.has_base_url and self._was_cut(
                client, post, request, reply.input_tokens or 0
            )
        except CallFailed as failure:  # It cannot be trusted, but its text is paid for.
            return replace(reply, failure="failed", detail=str(failure))
        if cut:
            return replace(reply, failure="too_long", detail=f"prompt_tokens={reply.input_tokens}")
        return reply

    def _write(self, client: Any, post: Post, request: Request) -> Reply:
        # OpenAI's newer models refuse the old name, and Ollama ignores the new one.
        own = self.has_base_url and "api.openai.com" not in self.server
        settings: dict[str, object] = {
            "max_tokens" if own else "max_completion_tokens": request.max_tokens
        }
        if (temperature := self.temperature) is not None:
            settings["temperature"] = temperature
        if temperature:
            settings["seed"] = self.options.seed
        response = post(
            client.chat.completions, model=self.name, messages=request.messages(), **settings
        )
        choice, usage = response.choices[0], response.usage
        failure = _FAILURES.get(choice.finish_reason)
        return Reply(
            "".join(choice.message.content or choice.message.refusal or ""),
            failure=failure,
            detail=choice.finish_reason if failure == "failed" else "",
            input_tokens=token_count(getattr(usage, "prompt_tokens", None)),
            output_tokens=token_count(getattr(usage, "completion_tokens", None)),
        )

    def _was_cut(self, client: Any, post: Post, request: Request, counted: int) -> bool:
        """Ollama drops part of a long prompt without a word, and counts what it kept."""
        if counted < _SMALLEST_CONTEXT:
            return False
        if counted < 0.9 * len(request.prompt.split()):  # A word is at least a token.
            return True
        # It keeps a whole context, or half of one and two tokens. A prompt may be that long by
        # chance, but then a longer one counts more.
        if not any((counted + off) % size == 0 for size in (1000, 1024) for off in (-2, 0, 1)):
            return False
        longer = replace(request, prompt=request.prompt + _PADDING, max_tokens=1)
        return self._write(client, post, longer).input_tokens == counted

    def _score(self, client: Any, post: Post, request: Request) -> Reply:
        """The completions endpoint, asked to echo, gives each given token's log-probability."""
        if not self.has_base_url:
            raise self.cannot_score()
        echoes = []
        for choice in request.choices:
            given = f"{request.prompt}\nA: {choice}"
            echo = post(
                client.completions,
                model=self.name,
                prompt=given,
                echo=True,
                logprobs=1,
                max_tokens=1,
                temperature=0,
            ).choices[0]
            chances = getattr(echo.logprobs, "token_logprobs", None) or []
            if len(chances) < 3 or choice.strip() not in (echo.text or ""):
                raise self.cannot_score()  # llama.cpp scores only what it writes.
            echoes.append(list(zip(echo.logprobs.tokens, chances, strict=True))[:-1])
        alike = (len({token for token, _ in column}) == 1 for column in zip(*echoes, strict=False))
        shared = [*alike, False].index(False)
        return Reply(scores=tuple(sum(own or 0 for _, own in echo[shared:]) for echo in echoes))
