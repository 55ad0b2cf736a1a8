"""What is to be written, and the choice of each token: greedy, or drawn with the prompt's own seed."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from twinchart.models.hf.labels import Tokens
from twinchart.models.hf.settings import Sampling

_MOST_IN_A_NUCLEUS = 1000


@dataclass(frozen=True)
class GenerationJob:
    prompt: Tokens
    budget: int
    """The most tokens to write."""
    seed: int


def perturbed(
    scores: torch.Tensor, sampling: Sampling, generators: Sequence[torch.Generator]
) -> torch.Tensor:
    """With Gumbel noise from each row's own generator, which makes the highest score an exact sample."""
    if not scores.amax(-1).isfinite().all():
        raise FloatingPointError
    if not sampling.temperature:
        return scores
    if not (sampling.top_k or sampling.top_p < 1):
        return scores + sampling.temperature * _gumbel(scores, generators)
    best, tokens = scores.topk(min(sampling.top_k or _MOST_IN_A_NUCLEUS, scores.shape[1]))
    tempered = best / sampling.temperature
    total = (tempered if sampling.top_k else scores / sampling.temperature).logsumexp(-1, keepdim=True)
    shares = (tempered - total).exp()
    drawn = (tempered + _gumbel(best, generators)).masked_fill(
        shares.cumsum(-1) - shares >= sampling.top_p, -torch.inf
    )
    return torch.full_like(scores, -torch.inf).scatter(1, tokens, drawn)


def _gumbel(like: torch.Tensor, generators: Sequence[torch.Generator]) -> torch.Tensor:
    # Drawn on the CPU, so that a seed means the same on every device.
    uniform = torch.stack([torch.rand(like.shape[1], generator=each) for each in generators])
    return -(-uniform.log()).log().to(like.device)
