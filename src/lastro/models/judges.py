"""The judge that a spec names, for `check` and for `grade`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from msgspec.structs import replace

from lastro._errors import InputError
from lastro._home import judge_is_fetched
from lastro.checks.meaning.types import Judge
from lastro.models.asking import open_model
from lastro.models.cache import Cache, default_cache
from lastro.models.chat import ModelOptions
from lastro.models.chat_judge import ChatJudge
from lastro.models.deadline import judge_timeout
from lastro.models.embeddings import EmbeddingJudge
from lastro.models.entailment import EntailmentJudge
from lastro.models.fetched import require_fetched, unusable
from lastro.models.hub import PINS, has_the_extra, pretrained
from lastro.models.local_judge import LocalJudge

_PREFIXES = ("hf", "openai", "anthropic")
# Characters of evidence for a chat model. One that runs here may be small, and is slow.
_EVIDENCE_CHARS, _LOCAL_EVIDENCE_CHARS = 8000, 3000
_LOCAL_TOKENS = 400


def open_judge(spec: str, options: ModelOptions, cache: Path | None = None) -> Judge:
    """The judge of claims that a spec names."""
    prefix, name = _parsed(spec, options.base_url, judge_is_fetched())
    if prefix == "local":
        return _local_judge(cache or default_cache())
    return _named_judge(prefix, name, options, cache)


@dataclass(frozen=True)
class NamedTranslationJudge:
    """A `TranslationJudge` that travels to other processes by name, and opens once in each."""

    spec: str
    # Its URL may hold credentials.
    options: ModelOptions = field(repr=False)
    cache: Path | None = None
    # Where it was made. A worker that lacks a fetched judge must not download one unasked.
    fetched: bool = field(default_factory=judge_is_fetched)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "opened"}

    @property
    def name(self) -> str:
        """The name of its model."""
        return self.opened.name

    def are_translations(self, pairs: Sequence[tuple[str, str]]) -> Sequence[bool | None]:
        """Return whether each answer translates its gold, or None where the judge is unsure."""
        return self.opened.are_translations(pairs)

    @cached_property
    def opened(self) -> EmbeddingJudge | EntailmentJudge | ChatJudge:
        """The judge itself."""
        prefix, name = _parsed(self.spec, self.options.base_url, self.fetched)
        if prefix == "local":
            return _embedding_judge()
        return _named_judge(prefix, name, self.options, self.cache)


def _named_judge(
    prefix: str, name: str, options: ModelOptions, cache: Path | None
) -> EntailmentJudge | ChatJudge:
    if prefix == "hf":
        return _judge_from_the_hub(name, cache or default_cache())
    timeout = judge_timeout() if options.timeout is None else options.timeout
    options = replace(options, timeout=timeout, any_temperature=True)
    return ChatJudge(open_model(f"{prefix}:{name}", options, Cache(cache)), _EVIDENCE_CHARS)


# Judges that run here are kept, so that a loop over `lastro.check` loads the weights once.
@lru_cache(maxsize=1)
def _local_judge(cache: Path) -> LocalJudge:
    return LocalJudge(Cache(cache))


@lru_cache(maxsize=1)
def _embedding_judge() -> EmbeddingJudge:
    return EmbeddingJudge()


@lru_cache(maxsize=1)
def _judge_from_the_hub(name: str, cache: Path) -> EntailmentJudge | ChatJudge:
    kind = next(iter(pretrained("AutoConfig", name).architectures or ()), "")
    if kind.endswith("ForSequenceClassification"):
        judge = EntailmentJudge(name, Cache(cache))
        judge.labels()  # Another kind of classifier is refused before any work.
        return judge
    if kind.endswith(("Model", "ForMaskedLM")) and "LMHead" not in kind:
        raise InputError("judge.not_a_judge", name=name, kind=kind)
    model = open_model(f"hf:{name}", ModelOptions(), Cache(cache))
    return ChatJudge(model, _LOCAL_EVIDENCE_CHARS, _LOCAL_TOKENS)


def _parsed(spec: str, base_url: str | None, fetched: bool) -> tuple[str, str]:
    prefix, _, name = spec.strip().partition(":")
    prefix, name = prefix.lower(), name.strip()
    if not (prefix in _PREFIXES if name else prefix == "local"):
        raise InputError("judge.unknown_spec", spec=spec)
    if prefix in ("local", "hf"):
        if base_url:
            raise InputError("judge.url_needs_a_server")
        if prefix == "local" and fetched:
            if not has_the_extra():
                raise unusable("fetch.no_extra")
            require_fetched(PINS.values())
        elif not has_the_extra():
            raise InputError("models.needs_extra", what=f"--judge {spec}", extra="models")
    return prefix, name
