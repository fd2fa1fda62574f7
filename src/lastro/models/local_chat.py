"""`hf:` models: a chat model that transformers runs on this machine."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import jinja2

from lastro._errors import InputError
from lastro.models.cache import cache_key
from lastro.models.chat import Keep, ModelOptions, Reply, Request
from lastro.models.hub import best_device, pretrained, version_of

_PROMPTS_A_BATCH = 48


class LocalChat:
    """A `Backend` that loads its model on first use."""

    def __init__(self, name: str, options: ModelOptions) -> None:
        self.name, self.options = name, options

    @cached_property
    def identity(self) -> Mapping[str, object]:
        """The model, its version and its sampling, which are part of each key in the cache."""
        sampled = bool(self.options.temperature)
        return {
            "model": str(Path(self.name).resolve()) if Path(self.name).is_dir() else self.name,
            "version": version_of(self.name),
            "temperature": self.options.temperature or 0.0,
            "seed": self.options.seed if sampled else None,
        }

    def may_have_cut(self, reply: Reply) -> bool:
        """Return False: a prompt that is too long fails, and is never shortened."""
        return False

    def count_tokens(self, request: Request) -> int:
        """Return the prompt's exact length in tokens."""
        return len(self._prompt(request))

    def answer(self, requests: Sequence[Request], keep: Keep) -> None:
        """Call `keep` with each request's place and reply, as soon as it is done."""
        from lastro.models.decoding import Decoder, Job

        writing: list[Job] = []
        scoring: list[Job] = []
        for place, request in enumerate(requests):
            prompt, choices = self._prompt(request), tuple(map(self._tokens, request.choices))
            tokens_left = self._context_length - len(prompt)
            if tokens_left < max(map(len, choices), default=1):
                detail = f"{len(prompt)} / {self._context_length}"
                keep(place, Reply(failure="too_long", detail=detail, input_tokens=len(prompt)))
                continue
            # A seed of its own, so that a sample does not depend on what shares its batch.
            seed = int(cache_key(self.options.seed, request)[:15], 16)
            job = Job(place, prompt, choices, min(tokens_left, request.max_tokens), seed)
            (scoring if choices else writing).append(job)
        if not writing and not scoring:
            return
        decoder = Decoder(self._model, self.options.concurrency or _PROMPTS_A_BATCH)
        version = "" if Path(self.name).is_dir() else f"{self.name}@{self.identity['version']}"
        reply_with = partial(Reply, model_version=version)
        for job, scores in decoder.score(scoring):
            keep(job.place, reply_with(scores=scores, input_tokens=len(job.prompt)))
        stops = set(self._stop_tokens())
        for job, written, ended in decoder.write(writing, stops, self.options.temperature or 0):
            reply = reply_with(
                self._tokenizer.decode(written, skip_special_tokens=True),
                failure=None if ended else "cut_off",
                input_tokens=len(job.prompt),
                output_tokens=len(written),
                finish_reason="stop" if ended else "length",
            )
            keep(job.place, reply)

    @cached_property
    def _tokenizer(self) -> Any:
        return pretrained("AutoTokenizer", self.name)

    @cached_property
    def _context_length(self) -> int:
        config = pretrained("AutoConfig", self.name).get_text_config()
        stated = getattr(config, "max_position_embeddings", None)
        return int(stated or self._tokenizer.model_max_length)

    @cached_property
    def _model(self) -> Any:
        from lastro.models.narrow import for_the_processor

        device = best_device()
        model = pretrained("AutoModelForCausalLM", self.name, dtype="auto").eval()
        return for_the_processor(model) if device == "cpu" else model.to(device)

    def _stop_tokens(self) -> Iterator[int]:
        for stop in (self._model.generation_config.eos_token_id, self._tokenizer.eos_token_id):
            yield from stop if isinstance(stop, list) else [stop]
        if not self._tokenizer.chat_template:  # A base model would go on to a question of its own.
            yield from (own[0] for end in ("\n", "\n\n") if len(own := self._encode(end)) == 1)

    def _prompt(self, request: Request) -> list[int]:
        messages = request.messages()
        if not self._tokenizer.chat_template:
            text = "\n\n".join(self._escaped(message["content"]) for message in messages)
            return list(self._tokenizer(f"{text}\nA:", verbose=False)["input_ids"])
        for message in messages:
            message["content"] = self._escaped(message["content"])
        try:
            text = self._tokenizer.apply_chat_template(
                messages, add_generation_prompt=True, tokenize=False
            )
        except jinja2.TemplateError as error:
            if request.system:  # Gemma's template, for one, has no such role.
                return self._prompt(request.in_one_turn())
            raise InputError("models.cannot_load", name=self.name, detail=error) from None
        return self._encode(text)

    def _tokens(self, choice: str) -> list[int]:
        space = "" if self._tokenizer.chat_template else " "
        return self._encode(space + self._escaped(choice))

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])

    def _escaped(self, text: str) -> str:
        """A document that spells a control token, such as the end of a turn, stays text."""
        for token in self._control_tokens:
            text = text.replace(token, f"{token[0]} {token[1:]}")
        return text

    @cached_property
    def _control_tokens(self) -> list[str]:
        added = self._tokenizer.added_tokens_decoder.values()
        return [token.content for token in added if token.special]
