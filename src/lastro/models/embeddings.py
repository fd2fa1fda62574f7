"""Judge translations by the likeness of their multilingual sentence embeddings."""

from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from typing import Any

from lastro.models.hub import pretrained

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_MOST_TOKENS = 128


class EmbeddingJudge:
    """A `TranslationJudge`. `model` is a name on the Hugging Face hub or a folder.

    A cosine from `accept` up is a translation, one under `reject` is not, and one between is left
    undecided. A gold of one word needs `accept_a_word`, since words of a kind, such as June and
    July, lie close together. These suit the default model. It loads on first use.
    """

    def __init__(
        self,
        model: str = DEFAULT_MODEL,
        *,
        accept: float = 0.78,
        accept_a_word: float = 0.85,
        reject: float = 0.45,
        batch_size: int = 64,
    ) -> None:
        self.model = model
        self.accept = accept
        self.accept_a_word = accept_a_word
        self.reject = reject
        self.batch_size = batch_size

    @property
    def name(self) -> str:
        """The model's name."""
        return self.model

    def are_translations(self, pairs: Sequence[tuple[str, str]]) -> list[bool | None]:
        """Return whether each answer translates its gold, or None where that is undecided."""
        cosines = self.similarities(pairs)
        return [self._rule(gold, cosine) for (_, gold), cosine in zip(pairs, cosines, strict=True)]

    def _rule(self, gold: str, cosine: float) -> bool | None:
        if cosine >= (self.accept if len(gold.split()) > 1 else self.accept_a_word):
            return True
        return False if cosine < self.reject else None

    def similarities(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """Return the cosine between the two texts of each pair."""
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
        return pretrained("AutoTokenizer", self.model), pretrained("AutoModel", self.model).eval()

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
