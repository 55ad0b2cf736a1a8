"""Attention on a prefix tree: under its mask, within a layer's window, and for each group of written rows."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface, AttentionMaskInterface, PreTrainedModel
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import eager_mask, sdpa_mask

_NAMES = {"sdpa": "twinchart_sdpa", "eager": "twinchart_eager"}


class Span(NamedTuple):
    """Some of a pass's tokens, and the keys that they may see."""

    mask: torch.Tensor
    """Additive, by token and key."""
    positions: torch.Tensor
    key_positions: torch.Tensor


class TreePass:
    """Goes to every attention layer as the keyword `tree_pass`."""

    def __init__(self, span: Span | None = None) -> None:
        self.span = span
        self.has_met_a_window = False
        self._masks: dict[tuple[int, int | None, torch.device], torch.Tensor] = {}

    def attend(
        self, layer: object, attend: "Attend", query: torch.Tensor, key: torch.Tensor, value: torch.Tensor
    ) -> torch.Tensor:
        assert self.span
        return attend(query, key, value, self.span)

    def mask(self, span: Span, window: int | None, device: torch.device) -> torch.Tensor:
        """A window counts a token's own positions, whatever other branches lie between."""
        self.has_met_a_window |= bool(window)
        if (key := (id(span), window, device)) not in self._masks:
            mask = span.mask
            if window:
                is_far = span.positions[:, None] - span.key_positions >= window
                mask = mask.masked_fill(is_far.to(mask.device), torch.finfo(mask.dtype).min)
            self._masks[key] = mask.to(device)[None, None]
        return self._masks[key]


Attend = Callable[[torch.Tensor, torch.Tensor, torch.Tensor, Span], torch.Tensor]


def additive(sees: torch.Tensor, network: PreTrainedModel) -> torch.Tensor:
    """Eager attention would add a boolean mask as ones and zeros."""
    mask = torch.zeros(sees.shape, dtype=network.dtype, device=network.device)
    return mask.masked_fill_(~sees.to(mask.device), torch.finfo(mask.dtype).min)


def use_tree_attention(network: PreTrainedModel) -> None:
    """A network whose attention cannot be exchanged keeps its own."""
    own = network.config.get_text_config(decoder=True)._attn_implementation
    if own in _NAMES:
        AttentionInterface.register(_NAMES[own], partial(_attend, _fused if own == "sdpa" else _eager))
        AttentionMaskInterface.register(_NAMES[own], sdpa_mask if own == "sdpa" else eager_mask)
        with suppress(ValueError):
            network.set_attn_implementation(_NAMES[own])


def has_tree_attention(network: PreTrainedModel) -> bool:
    return network.config.get_text_config(decoder=True)._attn_implementation in _NAMES.values()


def _attend(
    inner: Callable[..., torch.Tensor],
    module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: torch.Tensor | None,
    tree_pass: TreePass | None = None,
    **options: Any,
) -> tuple[torch.Tensor, None]:
    if tree_pass is None:
        return inner(module, query, key, value, attention_mask, **options), None

    def attend(query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, span: Span) -> torch.Tensor:
        mask = tree_pass.mask(span, options.get("sliding_window"), query.device)
        return inner(module, query, key, value, mask, **options)

    return tree_pass.attend(module, attend, query, key, value), None


def _eager(module: torch.nn.Module, *tensors: torch.Tensor | None, **options: Any) -> torch.Tensor:
    """The architecture's own, which knows its sinks and caps."""
    output: torch.Tensor = sys.modules[type(module).__module__].eager_attention_forward(
        module, *tensors, **options
    )[0]
    return output


def _fused(
    module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    mask: torch.Tensor | None,
    scaling: float | None = None,
    **options: Any,
) -> torch.Tensor:
    """With a mask, transformers would copy the keys and values for each head that shares them."""
    is_unusual = any(options.get(name) is not None for name in ("position_bias", "softcap", "s_aux"))
    if mask is None or not mask.is_floating_point() or is_unusual:
        return sdpa_attention_forward(module, query, key, value, mask, scaling=scaling, **options)[0]
    batch, heads, length, width = query.shape
    sharing = heads // key.shape[1]
    if torch.is_autocast_enabled("cpu"):  # in bfloat16, torch's fused backward pass is twice as slow as this
        scaled = (query * (scaling or width**-0.5)).reshape(batch, key.shape[1], -1, width)
        scores = scaled @ key.transpose(2, 3)
        weights = (scores.view(batch, heads, length, -1) + mask.to(scores.dtype)).softmax(-1)
        output = (weights.view_as(scores) @ value).view(batch, heads, length, -1)
    else:  # the heads that share a key go as more tokens of one head, so that the key is read once
        folded = query.reshape(batch, key.shape[1], sharing * length, width)
        output = scaled_dot_product_attention(
            folded, key, value, mask.repeat(1, 1, sharing, 1), scale=scaling
        )
        output = output.reshape(batch, heads, length, -1)
    return output.transpose(1, 2).contiguous()
