"""DeBERTa's own arithmetic, less the work that a classifier never uses.

The library projects all 512 relative positions again in each layer of each call, which costs as
much as a pair of 100 tokens. Here they are projected once, and a pair meets only those within its
length. Pairs are laid end to end, so none is padded, and the last layer is computed only for the
token that is classified. The logits are the library's, to rounding.
"""

from collections.abc import Sequence
from typing import Any

import torch


def is_plain_deberta(config: Any) -> bool:
    """Whether it is built as the v3 models are."""
    return (
        config.model_type == "deberta-v2"
        and config.relative_attention
        and getattr(config, "share_att_key", False)
        and sorted(config.pos_att_type or ()) == ["c2p", "p2c"]
        and not getattr(config, "conv_kernel_size", 0)
        and not config.type_vocab_size
    )


class PackedDeberta:
    """Runs a DeBERTa v3 classifier on pairs laid end to end."""

    @torch.inference_mode()
    def __init__(self, model: Any) -> None:
        self._model = model
        self._heads = model.config.num_attention_heads
        encoder = model.deberta.encoder
        positions = encoder.get_rel_embedding()
        self._span = len(positions) // 2
        self._layers = [
            (
                layer,
                self._by_head(layer.attention.self.key_proj(positions)).mT.contiguous(),
                self._by_head(layer.attention.self.query_proj(positions)).mT.contiguous(),
            )
            for layer in encoder.layer
        ]

    @torch.inference_mode()
    def logits(self, pairs: Sequence[Sequence[int]]) -> torch.Tensor:
        """Return a row of logits for each pair, given as its token ids."""
        model, lengths = self._model, [len(pair) for pair in pairs]
        embedded = [model.deberta.embeddings(input_ids=torch.tensor([pair])) for pair in pairs]
        distances = [
            (model.deberta.encoder.get_rel_pos(one)[0] + self._span).clamp(0, 2 * self._span - 1)
            for one in embedded
        ]
        states = torch.cat(embedded, dim=1)[0]
        for layer, position_keys, position_queries in self._layers:
            attention, asking, counts = layer.attention.self, states, lengths
            if layer is self._layers[-1][0]:
                asking = torch.stack([one[0] for one in torch.split(states, lengths)])
                counts = [1] * len(lengths)
            each = zip(
                torch.split(self._by_head(attention.query_proj(asking)), counts, dim=1),
                torch.split(self._by_head(attention.key_proj(states)), lengths, dim=1),
                torch.split(self._by_head(attention.value_proj(states)), lengths, dim=1),
                distances,
                strict=True,
            )
            attended = torch.cat([_attend(*one, position_keys, position_queries) for one in each])
            states = layer.attention.output(attended, asking)
            states = layer.output(layer.intermediate(states), states)
        logits: torch.Tensor = model.classifier(model.pooler(states[:, None]))
        return logits

    def _by_head(self, states: torch.Tensor) -> torch.Tensor:
        return states.view(len(states), self._heads, -1).transpose(0, 1)


def _attend(
    queries: torch.Tensor,
    keys: torch.Tensor,
    values: torch.Tensor,
    distances: torch.Tensor,
    position_keys: torch.Tensor,
    position_queries: torch.Tensor,
) -> torch.Tensor:
    """Content to content, content to position and position to content, for one pair."""
    heads, asking, width = queries.shape
    distances = distances[:asking]
    used = slice(int(distances.min()), int(distances.max()) + 1)
    index = (distances - used.start).expand(heads, -1, -1)
    by_position = (queries @ position_keys[..., used]).gather(2, index)
    by_position += (keys @ position_queries[..., used]).gather(2, index.mT).mT
    scale = (3 * width) ** -0.5
    scores = torch.baddbmm(by_position, queries, keys.mT, beta=scale, alpha=scale)
    return (scores.softmax(-1) @ values).transpose(0, 1).flatten(1)
