"""Faster matrix products on x86 processors, from weights laid out once for oneDNN.

torch's default, MKL, rearranges the weights in every call, and leaves AVX-512 unused on AMD.
"""

import torch
from torch import nn
from transformers import PreTrainedModel

from twinchart.models.hf.forward import output_layer


class _PackedLinear(nn.Module):
    def __init__(self, linear: nn.Linear, rows: int | None) -> None:
        """Without `rows`, the weights stay as they lie."""
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight, rows) if rows else linear.weight
        self.bias = None if linear.bias is None else linear.bias.data

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.reshape(-1, inputs.shape[-1]).to(self.weight.dtype)
        count = len(rows)
        if padding := _padding(count):
            rows = nn.functional.pad(rows, (0, 0, 0, padding))
        outputs: torch.Tensor = torch.ops.mkldnn._linear_pointwise(
            rows, self.weight, self.bias, "none", [], ""
        )
        return outputs[:count].to(inputs.dtype).view(*inputs.shape[:-1], outputs.shape[-1])


def _padding(rows: int) -> int:
    """oneDNN compiles and keeps megabytes of code for each row count, so counts are rounded up to a few."""
    return 0 if rows < 16 else -rows % max(16, 1 << (rows.bit_length() - 3))


def has_bfloat16(device: torch.device) -> bool:
    """In hardware, and not by emulation."""
    if device.type == "cpu":
        return any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def can_pack(network: PreTrainedModel) -> bool:
    return (
        network.device.type == "cpu"
        and (
            network.dtype == torch.float32
            or (network.dtype == torch.bfloat16 and has_bfloat16(network.device))
        )
        and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
        and _operators_work()
    )


def pack(network: PreTrainedModel, rows: int) -> None:
    """Replace the linear layers in place."""
    head = output_layer(network)
    for name in [name for name, module in network.named_modules() if type(module) is nn.Linear]:
        linear = network.get_submodule(name)
        if isinstance(linear, nn.Linear) and linear is not head:
            network.set_submodule(name, _PackedLinear(linear, rows))
    outer = {*head.parameters(), *network.get_input_embeddings().parameters()}
    if all(weight.ndim == 1 or weight in outer for weight in network.parameters()):
        nn.Module.float(network)  # sums and logits in 16 bits would change many more close decisions
    for name, module in list(network.named_modules()):
        if module is head and type(module) is nn.Linear:  # it often shares the embeddings, so it gets no copy
            network.set_submodule(name, _PackedLinear(module, rows=None))


def _operators_work() -> bool:
    """They are the ones that torch.compile uses, and a later torch may change them."""
    try:
        for rows in (8, None):
            _PackedLinear(nn.Linear(8, 8).requires_grad_(False), rows)(torch.ones(1, 8, 8))
    except (AttributeError, RuntimeError, TypeError):
        return False
    return True
