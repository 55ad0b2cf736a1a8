"""Labels as token sequences, and from their scores to one probability each."""

import math
import random
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Tokens = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Continuation:
    """Its score is the log-probability of `tokens` after `context`."""

    context: Tokens
    tokens: Tokens

    @property
    def fed(self) -> Tokens:
        """What the network must see: the last token is only predicted."""
        return self.context + self.tokens[:-1]

    @property
    def reads(self) -> list[tuple[int, int]]:
        """Each position whose prediction is read, with the token that is read there."""
        return list(enumerate(self.tokens, start=len(self.context) - 1))

    def __len__(self) -> int:
        return len(self.context) + len(self.tokens)


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    differences = (at for at, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differences, min(len(first), len(second)))


def split_labels(prompt: Tokens, answered: Mapping[str, Tokens]) -> dict[str, Continuation]:
    """Split each tokenized prompt-and-label at one point for all, so that their scores compare.

    A label can merge with the prompt's last characters. The point then moves back before the merged token.
    """
    join = min(shared_length(prompt, tokens) for tokens in answered.values())
    context = prompt[:join]
    return {label: Continuation(context, tokens[join:]) for label, tokens in answered.items()}


def exclusive(labels: Mapping[str, Continuation], scores: Mapping[Continuation, float]) -> dict[str, float]:
    """Each label's log-probability, less that of the longer labels that begin with its tokens.

    Otherwise "1" would always beat "10", and the labels' probabilities could sum to more than one.
    """
    own: dict[Continuation, float] = {}
    for label in sorted(dict.fromkeys(labels.values()), key=len, reverse=True):
        size = len(label.tokens)
        taken = sum(
            math.exp(own[other] - scores[label]) for other in own if other.tokens[:size] == label.tokens
        )
        own[label] = scores[label] + math.log(max(1 - taken, sys.float_info.epsilon))
    return {name: own[label] for name, label in labels.items()}


def sample_label(logprobs: Mapping[str, float], temperature: float, seed: int) -> str:
    best = max(logprobs.values())
    weights = [math.exp((logprob - best) / temperature) for logprob in logprobs.values()]
    return random.Random(seed).choices(list(logprobs), weights)[0]
