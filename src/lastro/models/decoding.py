"""Run a causal model on batches of prompts.

`generate` would read a transcript again for each question on it, and hold every reply until the
longest of its batch ends. Here, prompts that begin alike share that work, and a reply leaves its
batch as soon as it is done. `python -m benchmarks.decoding` measures the two side by side.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from importlib import import_module
from typing import Any, NamedTuple

torch, transformers = import_module("torch"), import_module("transformers")

# What a batch may hold: tokens to read in one pass, by device, and tokens to cache.
_READ = {"cpu": 1536, "other": 8192}
_MOST_CACHED = 32768


class Job(NamedTuple):
    """A request as token ids. `place` is its position among the requests."""

    place: int
    prompt: list[int]
    choices: tuple[list[int], ...]
    most_tokens: int
    seed: int


class _Batch:
    """The model's key-value cache for some rows of tokens. Padding may stand anywhere in a row."""

    def __init__(self, model: Any, kv_cache: Any, length: int) -> None:
        self._model, self.kv_cache = model, kv_cache
        self._mask = torch.ones((1, length), dtype=torch.long, device=model.device)

    def select(self, rows: Sequence[int]) -> None:
        chosen = torch.tensor(rows, device=self._model.device)
        if self._mask.shape[1]:
            self.kv_cache.reorder_cache(chosen)
        self._mask = self._mask[chosen]

    def read(self, rows: Sequence[list[int]], last: int = 1) -> Any:
        """The logits that follow each of the `last` tokens. Rows are aligned at their ends."""
        width = max(map(len, rows))
        tokens = [[0] * (width - len(row)) + row for row in rows]
        mask = [[0] * (width - len(row)) + [1] * len(row) for row in rows]
        self._mask = torch.cat([self._mask, self._mask.new_tensor(mask)], dim=1)
        with torch.inference_mode():
            output = self._model(
                input_ids=self._mask.new_tensor(tokens),
                attention_mask=self._mask,
                position_ids=(self._mask.cumsum(dim=1) - 1).clamp(min=0)[:, -width:],
                cache=self.kv_cache,
                use_cache=True,
                logits_to_keep=last,
            )
        return output.logits[:, -last:].float()


class Decoder:
    """Writes replies and scores choices, reading the common beginning of prompts once."""

    def __init__(self, model: Any, batch_size: int) -> None:
        self._model, self._batch_size = model, batch_size
        self._most_read = _READ.get(model.device.type, _READ["other"])
        self._prefix: list[int] = []
        self._kv_cache = self._new_kv_cache()
        # A sliding window or a recurrent layer cannot be wound back to a shorter prefix.
        self._shares = all(type(own) is transformers.DynamicLayer for own in self._kv_cache.layers)

    def write(
        self, jobs: Sequence[Job], stops: set[int], temperature: float
    ) -> Iterator[tuple[Job, list[int], bool]]:
        """Each job with the tokens written, and whether the model ended them itself."""
        for group in self._groups(jobs):
            batch, logits = self._read_prompts(group, [job.prompt for job in group])
            rows: list[tuple[Job, list[int], Any]]
            rows = [(job, [], torch.Generator().manual_seed(job.seed)) for job in group]
            while rows:
                going = []
                for row, (job, written, rng) in enumerate(rows):
                    token = _next_token(logits[row, -1], temperature, rng)
                    written += [] if token in stops else [token]
                    if token in stops or len(written) >= job.most_tokens:
                        yield job, written, token in stops
                    else:
                        going.append(row)
                if going and len(going) < len(rows):
                    batch.select(going)
                if rows := [rows[row] for row in going]:
                    logits = batch.read([written[-1:] for _, written, _ in rows])

    def score(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, tuple[float, ...]]]:
        """Each job with the summed log-probability of each of its choices."""
        for job in sorted(jobs, key=lambda job: job.prompt):
            # The prompt's last token is read again with each choice, to predict its first.
            rows = [[*job.prompt, *choice[:-1]] for choice in job.choices]
            longest = max(map(len, job.choices))
            _, logits = self._read_prompts([job], rows, longest)
            scores = (
                own[longest - len(choice) :].log_softmax(dim=1)[range(len(choice)), choice].sum()
                for own, choice in zip(logits, job.choices, strict=True)
            )
            yield job, tuple(map(float, scores))

    def _groups(self, jobs: Sequence[Job]) -> Iterator[list[Job]]:
        """Prompts that begin alike, and of those, ones of like length, so that few are padded."""
        for alike in self._by_prefix(jobs):
            group: list[Job] = []
            for job in sorted(alike, key=lambda job: len(job.prompt)):
                size, longest = len(group) + 1, len(job.prompt)
                if group and (
                    size > self._batch_size
                    or size * (longest - self._shared([*group, job])) > self._most_read
                    or size * longest > _MOST_CACHED
                ):
                    yield group
                    group = []
                group.append(job)
            yield group

    def _by_prefix(self, jobs: Sequence[Job]) -> Iterator[list[Job]]:
        """A prompt joins those before it unless they would then share much less in all."""
        alike: list[Job] = []
        saved = 0
        for job in sorted(jobs, key=lambda job: job.prompt):
            saving = len(alike) * self._shared([*alike[:1], job])
            if saving < 0.9 * saved:
                yield alike
                alike, saving = [], 0
            alike.append(job)
            saved = saving
        if alike:
            yield alike

    def _shared(self, jobs: Sequence[Job]) -> int:
        first, last = min(job.prompt for job in jobs), max(job.prompt for job in jobs)
        return _common_length(first[:-1], last[:-1]) if self._shares else 0

    def _read_prompts(
        self, group: Sequence[Job], rows: Sequence[list[int]], last: int = 1
    ) -> tuple[_Batch, Any]:
        shared = self._shared(group)
        self._cache_prefix(group[0].prompt[:shared])
        batch = _Batch(self._model, deepcopy(self._kv_cache), shared)
        batch.select([0] * len(rows))
        return batch, batch.read([row[shared:] for row in rows], last)

    def _cache_prefix(self, prefix: list[int]) -> None:
        kept = _common_length(self._prefix, prefix)
        if not kept:
            self._kv_cache = self._new_kv_cache()
        elif kept < len(self._prefix):
            self._kv_cache.crop(kept - len(self._prefix))
        batch = _Batch(self._model, self._kv_cache, kept)
        for start in range(kept, len(prefix), self._most_read):
            batch.read([prefix[start : start + self._most_read]])
        self._prefix = prefix

    def _new_kv_cache(self) -> Any:
        return transformers.DynamicCache(config=self._model.config)


def _common_length(one: list[int], other: list[int]) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _next_token(logits: Any, temperature: float, rng: Any) -> int:
    if not temperature:
        return int(logits.argmax())
    return int(torch.multinomial((logits / temperature).softmax(dim=0).cpu(), 1, generator=rng))
