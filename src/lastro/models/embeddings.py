"""Judge translations by the likeness of their multilingual sentence embeddings."""

from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from typing import Any

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_MOST_TOKENS = 128


class EmbeddingJudge:
    """A `TranslationJudge`. `model` is a name on the Hugging Face hub or a folder.

    A cosine from `accept` up is a translation, one under `reject` is not, and one between is left
    undecided. Both suit the default model; another needs its own. The model loads on first use.
    """

    def __init__(
        self,
        model: str = DEFAULT_MODEL,
        *,
        accept: float = 0.85,
        reject: float = 0.45,
        batch_size: int = 64,
    ) -> None:
        self.model = model
        self.accept = accept
        self.reject = reject
        self.batch_size = batch_size

    def are_translations(self, pairs: Sequence[tuple[str, str]]) -> list[bool | None]:
        return [
            True if cosine >= self.accept else False if cosine < self.reject else None
            for cosine in self.similarities(pairs)
        ]

    def similarities(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        # Texts of like length share a batch, so that little of it is padding.
        texts = sorted(
            {text for pair in pairs for text in pair}, key=lambda text: (len(text), text)
        )
        vectors: dict[str, Any] = {}
        for start in range(0, len(texts), self.batch_size):
            batch = texts[start : start + self.batch_size]
            vectors.update(zip(batch, self._embed(batch), strict=True))
        return [float(vectors[one] @ vectors[other]) for one, other in pairs]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        transformers = import_module("transformers")
        tokenizer = transformers.AutoTokenizer.from_pretrained(self.model)
        return tokenizer, transformers.AutoModel.from_pretrained(self.model).eval()

    def _embed(self, texts: list[str]) -> Any:
        """Unit vectors: the mean of each text's token states."""
        torch = import_module("torch")
        tokenizer, encoder = self._loaded
        inputs = tokenizer(
            texts, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt"
        )
        with torch.inference_mode():
            states = encoder(**inputs).last_hidden_state
        summed = (states * inputs["attention_mask"].unsqueeze(-1)).sum(dim=1)
        return torch.nn.functional.normalize(summed, dim=1)
