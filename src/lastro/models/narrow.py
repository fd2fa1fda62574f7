"""Make a causal model quick on a processor, where a token takes as long as its memory to read."""

from functools import partial
from importlib import import_module
from typing import Any

torch, transformers = import_module("torch"), import_module("transformers")

_ATTENTION = "sdpa_with_shared_keys"


def for_the_processor(model: Any) -> Any:
    """Return the model set to compute in 32 bits, as most CPUs are slow in 16, and to read less."""
    if model.dtype.itemsize == 2 and "fbgemm" in torch.backends.quantized.supported_engines:
        for layer in model.modules():
            if type(layer) is torch.nn.Linear and layer.weight.numel():
                _keep_in_16_bits(layer)
    if model.config._attn_implementation == "sdpa":
        transformers.AttentionInterface.register(_ATTENTION, _attend)
        masks = transformers.AttentionMaskInterface
        masks.register(_ATTENTION, masks()["sdpa"])
        model.set_attn_implementation(_ATTENTION)
    return model.float()


def in_bfloat16(module: Any) -> None:
    """Where the processor has the instructions, multiply in 16 bits: over twice as fast."""
    if not torch.cpu._is_avx512_bf16_supported():
        return
    for layer in module.modules():
        if type(layer) is torch.nn.Linear:
            weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach().bfloat16(), 256)
            layer.forward = partial(_multiply, weight, layer.bias.detach().float())
            layer.weight = torch.nn.Parameter(torch.empty(0))


def _multiply(weight: Any, bias: Any, states: Any) -> Any:
    return (
        torch.ops.mkldnn._linear_pointwise(states.bfloat16(), weight, None, "none", [], "") + bias
    )


def _keep_in_16_bits(layer: Any) -> None:
    bias = None if layer.bias is None else layer.bias.detach().float()
    packed = torch.ops.quantized.linear_prepack_fp16(layer.weight.detach().float(), bias)
    layer.forward = partial(torch.ops.quantized.linear_dynamic_fp16, W_prepack=packed)
    layer.weight = torch.nn.Parameter(torch.empty(0))


def _attend(module: Any, query: Any, key: Any, value: Any, mask: Any, **options: Any) -> Any:
    """For one new token, heads that share keys ask together, and the keys are not copied."""
    rows, heads, tokens, width = query.shape
    if tokens > 1:
        return transformers.AttentionInterface()["sdpa"](module, query, key, value, mask, **options)
    together = query.reshape(rows, key.shape[1], -1, width)
    attended = torch.nn.functional.scaled_dot_product_attention(
        together, key, value, attn_mask=mask, scale=options.get("scaling")
    )
    return attended.reshape(rows, 1, heads, -1), None
