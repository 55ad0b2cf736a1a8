"""Score continuations in ordinary padded batches, which every causal architecture can take."""

from collections.abc import Collection, Iterator

import torch
from transformers import PreTrainedModel

from twinchart.models.hf.forward import read_logprobs, summed
from twinchart.models.hf.labels import Continuation, Tokens


@torch.inference_mode()
def score_plainly(
    network: PreTrainedModel, continuations: Collection[Continuation], batch_tokens: int
) -> dict[Continuation, float]:
    scores = plain_scores(network, continuations, batch_tokens)
    return dict(zip(continuations, scores.tolist(), strict=True))


def plain_scores(
    network: PreTrainedModel, continuations: Collection[Continuation], batch_tokens: int
) -> torch.Tensor:
    """A score for each continuation, which can be differentiated."""
    by_row: dict[Tokens, list[tuple[int, Continuation]]] = {}
    for number, continuation in enumerate(continuations):  # labels of one token all share their prompt's row
        by_row.setdefault(continuation.fed, []).append((number, continuation))

    owners, values = [], []
    for rows in _batches(by_row, batch_tokens):
        width = len(rows[0])
        # Padding on the right comes after all that is read, so even a network that ignores masks is safe.
        tokens = torch.tensor([row + row[-1:] * (width - len(row)) for row in rows], device=network.device)
        reads = []
        for index, row in enumerate(rows):
            for number, continuation in by_row[row]:
                owners += [number] * len(continuation.tokens)
                reads += [(index * width + position, token) for position, token in continuation.reads]
        values.append(read_logprobs(network, tokens, reads, use_cache=False))
    return summed(torch.cat(values), owners, len(continuations))


def _batches(rows: Collection[Tokens], batch_tokens: int) -> Iterator[list[Tokens]]:
    """Rows of like length, the longest first."""
    waiting = sorted(rows, key=len, reverse=True)
    while waiting:
        size = max(1, batch_tokens // len(waiting[0]))
        yield waiting[:size]
        del waiting[:size]
