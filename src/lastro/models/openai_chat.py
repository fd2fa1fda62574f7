"""`openai:` models: OpenAI's own, and those of any server that speaks its API."""

from typing import Any

import openai
from msgspec.structs import replace

from lastro.files.tools.completions import content_text, failure_of
from lastro.models.breaker import CallFailed
from lastro.models.chat import Reply, Request, token_count
from lastro.models.remote import Post, Rejected, RemoteChat

# No context is smaller than the first, so a lower count is not one of the whole prompt.
_SMALLEST_CONTEXT, _SMALLEST_HALF = 32, 256
# Ollama keeps a whole context, give or take a token, or half of one and half of its `num_keep`.
_CONTEXT_STEPS, _OFFSETS = (1000, 1024), range(-2, 14)
_OLLAMA = "fp_ollama"
_PADDING = " and so on" * 16


class OpenAIChat(RemoteChat):
    """The chat completions API, and the completions API for scores."""

    sdk = openai
    prefix = "OPENAI"
    official_url = "https://api.openai.com/v1"

    def connect(self, **settings: Any) -> Any:
        """Return the SDK's client."""
        return openai.OpenAI(**settings)

    def call(self, client: Any, post: Post, request: Request) -> Reply:
        """Return the reply to a request, or a `too_long` one if the server shortened the prompt.

        A prompt was shortened if the tokens counted are fewer than its words, or stay the same for
        a longer prompt. That extra call is made to Ollama, and for a count near a usual context or
        its half. With no count, nothing is checked.
        """
        if request.choices:
            return self._score(client, post, request.in_one_turn())
        reply = self._write(client, post, request)
        try:
            cut = not self._is_openais and self._was_cut(client, post, request, reply)
        except CallFailed as failure:  # It cannot be trusted, but its text is paid for.
            return replace(reply, failure="failed", detail=str(failure))
        if cut:
            return replace(reply, failure="too_long", detail=f"prompt_tokens={reply.input_tokens}")
        return reply

    def may_have_cut(self, reply: Reply) -> bool:
        """Whether it is Ollama's, or its prompt's count is near a usual context or its half."""
        counted = reply.input_tokens or 0
        if self._is_openais or counted < _SMALLEST_HALF:
            return False
        is_round = any((counted - off) % step == 0 for step in _CONTEXT_STEPS for off in _OFFSETS)
        return is_round or reply.fingerprint == _OLLAMA  # Its context may have any size.

    @property
    def _is_openais(self) -> bool:
        """Whether the model is OpenAI's own, though a gateway or Azure may serve it."""
        is_elsewhere = self.has_base_url and "api.openai.com" not in self.server
        return not is_elsewhere or "max_tokens" in self.not_taken

    def _write(self, client: Any, post: Post, request: Request) -> Reply:
        # OpenAI's newer models refuse the old name, Mistral the new one, and Ollama ignores it.
        limit = "max_completion_tokens" if self._is_openais else "max_tokens"
        settings: dict[str, object] = {limit: request.max_tokens}
        if (temperature := self.temperature) is not None:
            settings["temperature"] = temperature
        if temperature:
            settings["seed"] = self.options.seed
        response = post(
            client.chat.completions, model=self.name, messages=request.messages(), **settings
        )
        choice, usage = response.choices[0], response.usage
        text = content_text(choice.message.content or choice.message.refusal or "")
        if text is None:
            raise TypeError("content")
        failure = failure_of(choice.finish_reason)
        return Reply(
            text,
            failure=failure,
            detail=choice.finish_reason if failure == "failed" else "",
            input_tokens=token_count(getattr(usage, "prompt_tokens", None)),
            output_tokens=token_count(getattr(usage, "completion_tokens", None)),
            finish_reason=choice.finish_reason or "",
            model_version=response.model or "",
            fingerprint=response.system_fingerprint or "",
        )

    def _was_cut(self, client: Any, post: Post, request: Request, reply: Reply) -> bool:
        """Ollama drops part of a long prompt without a word, and counts what it kept."""
        counted = reply.input_tokens or 0
        if _SMALLEST_CONTEXT <= counted < 0.9 * len(request.prompt.split()):
            return True  # A word is at least a token.
        if not self.may_have_cut(reply):
            return False
        # A prompt may be that long by chance, but then a longer one counts more.
        longer = replace(request, prompt=request.prompt + _PADDING, max_tokens=1)
        try:
            return self._write(client, post, longer).input_tokens == counted
        except Rejected as error:
            if error.rejection.cause == "too_long":  # So this server does not cut in silence.
                return False
            raise

    def _score(self, client: Any, post: Post, request: Request) -> Reply:
        """The completions endpoint, asked to echo, gives each given token's log-probability."""
        if not self.has_base_url:
            raise self.cannot_score()
        echoes = []
        for choice in request.choices:
            given = f"{request.prompt}\nA: {choice}"
            response = post(
                client.completions,
                model=self.name,
                prompt=given,
                echo=True,
                logprobs=1,
                max_tokens=1,
                temperature=0,
            )
            echo = response.choices[0]
            chances = getattr(echo.logprobs, "token_logprobs", None) or []
            if len(chances) < 3 or choice.strip() not in (echo.text or ""):
                raise self.cannot_score()  # llama.cpp scores only what it writes.
            echoes.append(list(zip(echo.logprobs.tokens, chances, strict=True))[:-1])
        alike = (len({token for token, _ in column}) == 1 for column in zip(*echoes, strict=False))
        shared = [*alike, False].index(False)
        scores = tuple(sum(own or 0 for _, own in echo[shared:]) for echo in echoes)
        return Reply(scores=scores, model_version=response.model or "")
