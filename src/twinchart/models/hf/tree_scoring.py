"""Score continuations on their prefix tree, so that each distinct prefix is computed once.

The nodes go through the network in depth-first order, a pass at a time. Later nodes can descend only from
the path to the next one, so only that path's keys and values outlive a pass, however large the tree.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

import torch
from transformers import DynamicCache, DynamicLayer, PreTrainedModel

from twinchart.models.hf.attention import Span, TreePass, additive, has_tree_attention
from twinchart.models.hf.forward import last_block_only_at, read_logprobs, summed
from twinchart.models.hf.labels import Continuation, Tokens, shared_length
from twinchart.models.hf.prefix_tree import build_tree

_KEPT_TOKENS = 8192
_TRAINING_GRAIN = 32
"""oneDNN compiles code for each new shape, which in training would take a quarter of the time."""


@dataclass(frozen=True)
class _Path:
    tokens: Tokens = ()
    cache: DynamicCache = field(default_factory=DynamicCache)


class TreeScorer:
    def __init__(self, network: PreTrainedModel, pass_size: int) -> None:
        self._network = network
        self._pass_size = pass_size
        self._paths: dict[str, _Path] = {}

    @torch.inference_mode()
    def score(self, continuations: Collection[Continuation], instructions: str) -> dict[Continuation, float]:
        """Keeps its last path under `instructions`, for the next call with the same ones to start from."""
        scores, path = _walk(
            self._network, continuations, self._pass_size, self._paths.pop(instructions, _Path())
        )
        if scores.isfinite().all():  # or the next call would inherit the NaN
            self._remember(instructions, path)
        return dict(zip(continuations, scores.tolist(), strict=True))

    def _remember(self, instructions: str, path: _Path) -> None:
        while self._paths and sum(len(kept.tokens) for kept in (path, *self._paths.values())) > _KEPT_TOKENS:
            del self._paths[next(iter(self._paths))]
        self._paths[instructions] = path


def tree_scores(
    network: PreTrainedModel, continuations: Collection[Continuation], pass_size: int
) -> torch.Tensor:
    """A score for each continuation, which can be differentiated: a shared prefix gets its gradient once."""
    return _walk(network, continuations, pass_size, _Path(), _TRAINING_GRAIN)[0]


def _walk(
    network: PreTrainedModel,
    continuations: Collection[Continuation],
    pass_size: int,
    known: _Path,
    grain: int = 1,
) -> tuple[torch.Tensor, _Path]:
    """Passes and kept paths are filled up to a multiple of `grain`, with nodes that no other sees."""
    tree = build_tree((each.fed for each in continuations), grain)
    # The nodes whose predictions make up a continuation's score, each with the token read there
    reads_of = {
        each: [(tree.paths[each.fed][at], token) for at, token in each.reads] for each in continuations
    }
    reads = sorted({read for own in reads_of.values() for read in own})
    tokens, positions, ends = map(torch.tensor, (tree.tokens, tree.positions, tree.ends))

    first_read = reads[0][0]
    reused = min(shared_length(known.tokens, next(iter(tree.paths))), first_read)
    cache, path = known.cache, torch.arange(reused)
    _keep(cache, path)

    values = []
    for nodes in torch.split(torch.arange(reused, len(tokens)), pass_size):
        start, stop = int(nodes[0]), int(nodes[-1]) + 1
        keys = torch.cat([path, nodes])
        sees = (keys <= nodes[:, None]) & (nodes[:, None] < ends[keys])
        places = [(node - start, token) for node, token in reads if start <= node < stop]
        span = Span(additive(sees, network), positions[nodes], positions[keys])
        values.append(_forward(network, tokens[nodes], span, cache, places))

        is_needed = ends[keys] > min(stop, len(tokens) - 1)
        fills = ~is_needed & ((~is_needed).cumsum(0) <= -int(is_needed.sum()) % grain)
        onward = (is_needed | fills).nonzero()[:, 0]
        path = keys[onward]
        _keep(cache, onward)

    place = {read: number for number, read in enumerate(reads)}
    owned = [(owner, place[read]) for owner, each in enumerate(continuations) for read in reads_of[each]]
    owners, taken = zip(*owned, strict=True)
    scores = summed(torch.cat(values)[list(taken)], owners, len(continuations))
    return scores, _Path(tuple(tokens[path].tolist()), cache)


def _forward(
    network: PreTrainedModel,
    tokens: torch.Tensor,
    span: Span,
    cache: DynamicCache,
    reads: list[tuple[int, int]],
) -> torch.Tensor:
    with last_block_only_at(network, [place for place, _ in reads]):
        return read_logprobs(
            network,
            tokens[None].to(network.device),
            reads,
            position_ids=span.positions[None].to(network.device),
            attention_mask=span.mask[None, None],
            cache=cache,
            use_cache=True,
            **({"tree_pass": TreePass(span)} if has_tree_attention(network) else {}),
        )


def _keep(cache: DynamicCache, places: torch.Tensor) -> None:
    for layer in cache.layers:
        if isinstance(layer, DynamicLayer) and layer.keys is not None and layer.values is not None:
            places = places.to(layer.keys.device)
            layer.keys = layer.keys.index_select(-2, places)
            layer.values = layer.values.index_select(-2, places)
