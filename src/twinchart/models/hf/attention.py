"""Quicker attention under a tree's mask, on a CPU."""

from typing import Any

import torch
from transformers import AttentionInterface, AttentionMaskInterface, PreTrainedModel
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

_NAME = "twinchart_sdpa"


def use_fast_attention(network: PreTrainedModel) -> None:
    if network.device.type == "cpu" and network.config._attn_implementation == "sdpa":
        AttentionInterface.register(_NAME, _attend)
        AttentionMaskInterface.register(_NAME, sdpa_mask)
        network.set_attn_implementation(_NAME)


def _attend(
    module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: torch.Tensor | None,
    scaling: float | None = None,
    **options: Any,
) -> tuple[torch.Tensor, None]:
    """With a mask, transformers would copy the keys and values for each head that shares them."""
    mask = attention_mask
    is_unusual = any(options.get(name) is not None for name in ("position_bias", "softcap"))
    if mask is None or not mask.is_floating_point() or is_unusual:
        return sdpa_attention_forward(module, query, key, value, mask, scaling=scaling, **options)
    batch, heads, length, width = query.shape
    if torch.is_autocast_enabled("cpu"):  # in bfloat16, torch's fused backward pass is twice as slow as this
        scaled = (query * (scaling or width**-0.5)).reshape(batch, key.shape[1], -1, width)
        scores = scaled @ key.transpose(2, 3)
        weights = (scores.view(batch, heads, length, -1) + mask.to(scores.dtype)).softmax(-1)
        output = (weights.view_as(scores) @ value).view(batch, heads, length, -1)
    else:
        output = torch.nn.functional.scaled_dot_product_attention(
            query, key, value, mask, scale=scaling, enable_gqa=True
        )
    return output.transpose(1, 2).contiguous(), None
