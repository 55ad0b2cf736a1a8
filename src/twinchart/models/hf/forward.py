"""One forward pass, with the output layer run only where a token is read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from transformers import PreTrainedModel


def output_layer(network: PreTrainedModel) -> torch.nn.Module:
    layer: torch.nn.Module = network.get_output_embeddings()  # type: ignore[no-untyped-call]
    return layer


def read_logprobs(
    network: PreTrainedModel, tokens: torch.Tensor, reads: Sequence[tuple[int, int]], **inputs: Any
) -> torch.Tensor:
    """The log-probability of each (place, token), where a place is an index into the flattened `tokens`."""
    places, targets = torch.tensor(reads, dtype=torch.long).reshape(-1, 2).T
    wanted, rows = places.unique(return_inverse=True)
    logprobs: torch.Tensor = logits_at(network, tokens, wanted, **inputs).log_softmax(-1)[rows, targets]
    return logprobs


def logits_at(
    network: PreTrainedModel, tokens: torch.Tensor, places: torch.Tensor, **inputs: Any
) -> torch.Tensor:
    """The network's own forward gives them, so any softcapping or scaling applies."""

    def narrow(_: object, hidden: tuple[torch.Tensor, ...]) -> torch.Tensor:
        return hidden[0].flatten(0, 1)[places][None]

    # A hook serves every architecture alike, where `logits_to_keep` takes a mask in some and not in others.
    with output_layer(network).register_forward_pre_hook(narrow):
        logits: torch.Tensor = network(input_ids=tokens, **inputs).logits
    return (
        logits.flatten(0, 1)[places] if logits.shape[:2] == tokens.shape != (1, len(places)) else logits[0]
    ).float()


@contextmanager
def last_block_only_at(network: PreTrainedModel, places: Sequence[int]) -> Iterator[None]:
    """No other token sees what the last feed-forward block gives, so it runs only where a token is read."""
    layers = getattr(network.base_model, "layers", None)
    block = getattr(layers[-1], "mlp", None) if layers else None
    if block is None or not hasattr(block, "down_proj"):
        yield
        return
    rows, given = torch.tensor(sorted(set(places)) or [0]), []

    def narrow(_: object, inputs: tuple[torch.Tensor]) -> torch.Tensor:
        given.append(inputs[0].shape)
        return inputs[0][:, rows]

    def widen(_: object, __: object, output: torch.Tensor) -> torch.Tensor:
        return output.new_zeros(given.pop()).index_copy(1, rows.to(output.device), output)

    with block.register_forward_pre_hook(narrow), block.register_forward_hook(widen):
        yield


def summed(logprobs: torch.Tensor, owners: Sequence[int], count: int) -> torch.Tensor:
    """The sum for each of `count` owners. On the CPU, since not every device has doubles."""
    total = torch.zeros(count, dtype=torch.float64)
    return total.index_add(0, torch.tensor(owners, dtype=torch.long), logprobs.cpu().double())
