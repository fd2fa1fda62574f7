"""Judge with an entailment model: any classifier whose labels say which one is entailment."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import msgspec

from lastro._errors import InputError
from lastro.checks.meaning.scoring import (
    Chances,
    depends_on_its_register,
    may_be_contradicted,
    weigh,
)
from lastro.checks.meaning.synonymy import are_everyday, mean_the_same
from lastro.checks.meaning.types import JudgeQuestion, Ruling
from lastro.models.cache import Cache, cache_key
from lastro.models.hub import best_device, pretrained, version_of

_TOKENS_A_BATCH = 1500
_ENTAILMENT = re.compile(r"entail(?:ment|ed|s)?|support(?:ed|s)?|consistent", re.IGNORECASE)
_CONTRADICTION = re.compile(r"contradict(?:ion|ed|s|ory)?|refute[ds]?", re.IGNORECASE)
# A premise and a hypothesis.
Pair = tuple[str, str]


class EntailmentJudge:
    """A `Judge`, and a `TranslationJudge`. The weights load when the cache lacks an answer."""

    # Of 512 tokens, this leaves a long sentence's worth for the claim.
    max_evidence_chars = 1000

    def __init__(self, name: str, cache: Cache) -> None:
        self.name, self._cache = name, cache

    def rule(
        self, questions: Sequence[JudgeQuestion], second: "EntailmentJudge | None" = None
    ) -> list[Ruling]:
        """A ruling on each question. `second` gives the chance of a contradiction, where needed."""
        each = self.chances([(own.premise, own.hypothesis) for own in questions])
        read = {own: chances for own, chances in zip(questions, each, strict=True) if chances}
        denied = [own for own in read if second and may_be_contradicted(own, read[own])]
        again = second.chances([(own.premise, own.hypothesis) for own in denied]) if second else []
        for own, chances in zip(denied, again, strict=True):
            read[own] = read[own]._replace(contradiction=chances.contradiction if chances else 0)
        near = [own for own in read if depends_on_its_register(read[own])]
        everyday = dict(zip(near, are_everyday(near, self.chances), strict=True))
        rulings = {
            own: weigh(own, chances, everyday.get(own, False), self.labels()[1] is None)
            for own, chances in read.items()
        }
        altered = [own for own in read if own.exchange and rulings[own].meaning == "backed"]
        for own, is_the_same in zip(altered, mean_the_same(altered, self.chances), strict=True):
            rulings[own] = msgspec.structs.replace(rulings[own], same_meaning=is_the_same)
        return [rulings.get(own, Ruling("too_long")) for own in questions]

    def are_translations(self, pairs: Sequence[tuple[str, str]]) -> list[bool | None]:
        """Return whether the texts of each pair entail each other, or None where unsure."""
        read = self.chances([*pairs, *(pair[::-1] for pair in pairs)])
        both_ways = zip(read[: len(pairs)], read[len(pairs) :], strict=True)
        return [_are_the_same(one, other) if one and other else None for one, other in both_ways]

    def chances(self, pairs: Sequence[Pair]) -> list[Chances | None]:
        """Return each pair's probabilities, or None if it is too long: it is never cut short."""
        known = {pair: self._saved(pair) for pair in dict.fromkeys(pairs)}
        for batch in self._batches([pair for pair, saved in known.items() if saved is None]):
            for pair, chances in zip(batch, self._read(list(batch.values())), strict=True):
                known[pair] = chances
                self._cache.put(self._key(pair), chances)
        return [known[pair] for pair in pairs]

    def labels(self) -> tuple[int, int | None]:
        """The places of entailment and of contradiction among the model's outputs."""
        names = {int(place): str(name) for place, name in self._config.id2label.items()}
        entailment, contradiction = (
            next((place for place, name in names.items() if pattern.fullmatch(name)), None)
            for pattern in (_ENTAILMENT, _CONTRADICTION)
        )
        if entailment is None or len(names) < 2:
            raise InputError(
                "judge.no_such_label", name=self.name, labels=", ".join(names.values())
            )
        return entailment, contradiction

    def _key(self, pair: Pair) -> str:
        return cache_key("entailment", self.name, self._version, pair)

    def _saved(self, pair: Pair) -> Chances | None:
        return self._cache.get(self._key(pair), Chances)

    def _batches(self, pairs: Sequence[Pair]) -> Iterator[dict[Pair, Any]]:
        """Pairs of like length, with their tokens."""
        # A text that spells a control token stays text.
        encoded = {p: self._tokenizer(*p, split_special_tokens=True, verbose=False) for p in pairs}
        batch: dict[Pair, Any] = {}
        for pair in sorted(pairs, key=lambda pair: len(encoded[pair]["input_ids"])):
            length = len(encoded[pair]["input_ids"])
            if length > self._most_tokens:
                break
            if batch and (len(batch) + 1) * length > _TOKENS_A_BATCH:
                yield batch
                batch = {}
            batch[pair] = encoded[pair]
        if batch:
            yield batch

    def _read(self, batch: list[Any]) -> list[Chances]:
        import torch

        entailment, contradiction = self.labels()
        if self._packed:
            logits = self._packed.logits([pair["input_ids"] for pair in batch])
        else:
            padded = self._tokenizer.pad(batch, return_tensors="pt").to(self._model.device)
            with torch.inference_mode():
                logits = self._model(**padded).logits
        return [
            Chances(row[entailment], 0.0 if contradiction is None else row[contradiction])
            for row in logits.softmax(-1).tolist()
        ]

    @cached_property
    def _version(self) -> object:
        return version_of(self.name)

    @cached_property
    def _config(self) -> Any:
        return pretrained("AutoConfig", self.name)

    @cached_property
    def _tokenizer(self) -> Any:
        return pretrained("AutoTokenizer", self.name)

    @cached_property
    def _most_tokens(self) -> int:
        # RoBERTa's positions start at 2.
        positions = getattr(self._config, "max_position_embeddings", 514) - 2
        return int(min(self._tokenizer.model_max_length, positions))

    @cached_property
    def _model(self) -> Any:
        from lastro.models.narrow import for_the_processor, in_bfloat16

        loader = "AutoModelForSequenceClassification"
        if self._can_be_packed():
            model = pretrained(loader, self.name, dtype="auto")
            in_bfloat16(model.deberta.encoder)
            return for_the_processor(model).eval()
        return pretrained(loader, self.name, dtype="float32").to(best_device()).eval()

    @cached_property
    def _packed(self) -> Any:
        from lastro.models.deberta import PackedDeberta

        return PackedDeberta(self._model) if self._can_be_packed() else None

    def _can_be_packed(self) -> bool:
        from lastro.models.deberta import is_plain_deberta

        return best_device() == "cpu" and is_plain_deberta(self._config)


def _are_the_same(one: Chances, other: Chances) -> bool | None:
    if min(one.entailment, other.entailment) >= 0.8:
        return True
    return False if max(one.entailment, other.entailment) < 0.1 else None
