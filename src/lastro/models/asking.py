"""Ask a model, through the cache."""

from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec

import msgspec
from msgspec.structs import replace

from lastro._errors import InputError
from lastro.models.cache import Cache, cache_key
from lastro.models.chat import Backend, ModelOptions, Reply, Request, token_count
from lastro.text.folding import encodable

# For each prefix: its module and class, the packages that they import, and the extra with those.
_BACKENDS = {
    "openai": ("openai_chat", "OpenAIChat", ("openai",), "api"),
    "anthropic": ("anthropic_chat", "AnthropicChat", ("anthropic",), "api"),
    "hf": ("local_chat", "LocalChat", ("torch", "transformers"), "models"),
}


class _SavedReply(msgspec.Struct):
    """A cache may hold counts just as a server sent them."""

    text: str = ""
    scores: tuple[float, ...] = ()
    input_tokens: object = None
    output_tokens: object = None
    finish_reason: str = ""
    model_version: str = ""
    fingerprint: str = ""


class Model:
    """A back end and its cache. `spec` is its name in a run."""

    def __init__(self, spec: str, backend: Backend, cache: Cache) -> None:
        self.spec, self.backend, self._cache = spec, backend, cache

    def unanswered(self, requests: Sequence[Request]) -> list[Request]:
        """The distinct requests that would cost a call."""
        return [request for request in dict.fromkeys(requests) if self._saved(request) is None]

    def of_unknown_ending(self, requests: Sequence[Request]) -> int:
        """How many of their saved replies a server wrote before endings were checked and kept."""
        if "://" not in str(self.backend.identity.get("server")):  # The providers' all were.
            return 0
        saved = filter(None, map(self._saved, dict.fromkeys(requests)))
        return sum(bool(reply.text) and not reply.finish_reason for reply in saved)

    def ask(
        self, requests: Sequence[Request], on_reply: Callable[[], object] = lambda: None
    ) -> list[Reply]:
        """A reply for each request. `on_reply` is called once for each call made."""
        replies = {request: self._saved(request) for request in dict.fromkeys(requests)}
        wanted = [request for request, reply in replies.items() if reply is None]

        def keep(place: int, reply: Reply) -> None:
            text, detail = encodable(reply.text), encodable(reply.detail)
            reply = replace(reply, text=text, detail=detail).settled(wanted[place])
            if not reply.failure:
                # Every entry tells its ending, so one that tells none is an earlier release's.
                reply = replace(reply, finish_reason=reply.finish_reason or "stop")
                self._cache.put(self._key(wanted[place]), reply)
            replies[wanted[place]] = reply
            on_reply()

        if wanted:
            self._cache.prepare()  # No reply is paid for that could not be saved.
            self.backend.answer(wanted, keep)
        return [replies[request] or Reply(failure="missing") for request in requests]

    def _key(self, request: Request) -> str:
        return cache_key("reply", self.backend.identity, request)

    def _saved(self, request: Request) -> Reply | None:
        saved = self._cache.get(self._key(request), _SavedReply)
        if saved is None:
            return None
        reply = Reply(
            saved.text,
            saved.scores,
            input_tokens=token_count(saved.input_tokens),
            output_tokens=token_count(saved.output_tokens),
            finish_reason=saved.finish_reason,
            model_version=saved.model_version,
            fingerprint=saved.fingerprint,
        )
        return None if not reply.finish_reason and self.backend.may_have_cut(reply) else reply


def open_model(spec: str, options: ModelOptions, cache: Cache) -> Model:
    """The model that `openai:NAME`, `anthropic:NAME` or `hf:NAME` names. It loads on first use."""
    prefix, _, name = spec.partition(":")
    if prefix.lower() not in _BACKENDS or not name.strip():
        raise InputError("models.unknown_spec", spec=spec)
    module, backend, packages, extra = _BACKENDS[prefix.lower()]
    if not all(map(find_spec, packages)):
        raise InputError("models.needs_extra", what=spec, extra=extra)
    kind = getattr(import_module(f"lastro.models.{module}"), backend)
    return Model(spec, kind(name.strip(), options), cache)
