"""Score continuations in ordinary padded batches, which every causal architecture can take."""

from collections.abc import Collection, Iterator

import torch
from transformers import PreTrainedModel

from twinchart.models.hf.forward import read_logprobs
from twinchart.models.hf.labels import Continuation, Tokens


@torch.inference_mode()
def score_plainly(
    network: PreTrainedModel, continuations: Collection[Continuation], batch_tokens: int
) -> dict[Continuation, float]:
    by_row: dict[Tokens, list[Continuation]] = {}
    for continuation in continuations:  # labels of one token all share their prompt's row
        by_row.setdefault(continuation.fed, []).append(continuation)

    scores = dict.fromkeys(continuations, 0.0)
    for rows in _batches(by_row, batch_tokens):
        width = len(rows[0])
        # Padding on the right comes after all that is read, so even a network that ignores masks is safe.
        tokens = torch.tensor([row + row[-1:] * (width - len(row)) for row in rows], device=network.device)
        owners, reads = [], []
        for index, row in enumerate(rows):
            for continuation in by_row[row]:
                owners += [continuation] * len(continuation.tokens)
                reads += [(index * width + position, token) for position, token in continuation.reads]
        values = read_logprobs(network, tokens, reads, use_cache=False)
        for continuation, value in zip(owners, values, strict=True):
            scores[continuation] += value
    return scores


def _batches(rows: Collection[Tokens], batch_tokens: int) -> Iterator[list[Tokens]]:
    """Rows of like length, the longest first."""
    waiting = sorted(rows, key=len, reverse=True)
    while waiting:
        size = max(1, batch_tokens // len(waiting[0]))
        yield waiting[:size]
        del waiting[:size]
