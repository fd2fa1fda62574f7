"""`anthropic:` models."""

from typing import Any

import anthropic

from lastro.files.tools.completions import failure_of
from lastro.models.chat import Reply, Request, token_count
from lastro.models.remote import Post, RemoteChat


class AnthropicChat(RemoteChat):
    """The Messages API. Given a timeout, its SDK sends a long request without streaming."""

    sdk = anthropic
    prefix = "ANTHROPIC"
    official_url = "https://api.anthropic.com"

    def connect(self, **settings: Any) -> Any:
        """Return the SDK's client."""
        return anthropic.Anthropic(**settings)

    def call(self, client: Any, post: Post, request: Request) -> Reply:
        """Return the reply to a request. Raises InputError for choices, which it cannot score."""
        if request.choices:
            raise self.cannot_score()
        settings: dict[str, object] = {"system": request.system} if request.system else {}
        # The API has dropped the temperature for current models, so only a chosen one is sent.
        if temperature := self.temperature:
            settings["extra_body"] = {"temperature": temperature}
        response = post(
            client.messages,
            model=self.name,
            max_tokens=request.max_tokens,
            messages=[{"role": "user", "content": request.prompt}],
            **settings,
        )
        failure = failure_of(response.stop_reason)
        return Reply(
            "".join(block.text for block in response.content if block.type == "text"),
            failure=failure,
            detail=response.stop_reason if failure == "failed" else "",
            input_tokens=token_count(getattr(response.usage, "input_tokens", None)),
            output_tokens=token_count(getattr(response.usage, "output_tokens", None)),
            finish_reason=response.stop_reason or "",
            model_version=response.model or "",
        )
