"""Score continuations on their prefix tree, so that each distinct prefix is computed once.

The nodes go through the network in depth-first order, a pass at a time. Later nodes can descend only from
the path to the next one, so only that path's keys and values outlive a pass, however large the tree.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import torch
from transformers import DynamicCache, DynamicLayer, PreTrainedModel

from twinchart.models.hf.forward import last_block_only_at, read_logprobs, summed
from twinchart.models.hf.labels import Continuation, Tokens, shared_length

_KEPT_TOKENS = 8192
_TRAINING_GRAIN = 32
"""oneDNN compiles code for each new shape, which in training would take a quarter of the time."""


@dataclass(frozen=True)
class _Tree:
    """A prefix tree, laid out flat in depth-first order.

    A node is an index into the lists. Its descendants are the nodes after it, up to its end.
    """

    tokens: list[int]
    positions: list[int]
    ends: list[int]
    reads: dict[Continuation, list[tuple[int, int]]]
    """The nodes whose predictions make up a continuation's score, each with the token read there."""
    first_branch: Tokens
    """The tokens of the first nodes, which lie on one path from the root."""


def _build_tree(continuations: Iterable[Continuation], grain: int = 1) -> _Tree:
    """Lone nodes at its end bring its size to a multiple of `grain`."""
    by_branch: dict[Tokens, list[Continuation]] = {}
    for continuation in continuations:
        by_branch.setdefault(continuation.fed, []).append(continuation)

    tree = _Tree([], [], [], {}, first_branch=min(by_branch))
    path: list[int] = []
    previous: Tokens = ()
    for branch in sorted(by_branch):  # in sorted order, a branch shares the most with the one before it
        shared, start = shared_length(previous, branch), len(tree.tokens)
        for node in path[shared:]:
            tree.ends[node] = start
        tree.tokens.extend(branch[shared:])
        tree.positions.extend(range(shared, len(branch)))
        tree.ends.extend([0] * (len(branch) - shared))
        path[shared:] = range(start, len(tree.tokens))
        for continuation in by_branch[branch]:
            tree.reads[continuation] = [(path[position], token) for position, token in continuation.reads]
        previous = branch
    for node in path:
        tree.ends[node] = len(tree.tokens)
    while len(tree.tokens) % grain:
        tree.tokens.append(tree.tokens[0])
        tree.positions.append(0)
        tree.ends.append(len(tree.tokens))
    return tree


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
    tree = _build_tree(continuations, grain)
    reads = sorted({read for reads in tree.reads.values() for read in reads})
    tokens, positions, ends = map(torch.tensor, (tree.tokens, tree.positions, tree.ends))

    first_read = reads[0][0]
    reused = min(shared_length(known.tokens, tree.first_branch), first_read)
    cache, path = known.cache, torch.arange(reused)
    _keep(cache, path)

    values = []
    for nodes in torch.split(torch.arange(reused, len(tokens)), pass_size):
        start, stop = int(nodes[0]), int(nodes[-1]) + 1
        keys = torch.cat([path, nodes])
        sees = (keys <= nodes[:, None]) & (nodes[:, None] < ends[keys])
        places = [(node - start, token) for node, token in reads if start <= node < stop]
        values.append(_forward(network, tokens[nodes], positions[nodes], sees, cache, places))

        is_needed = ends[keys] > min(stop, len(tokens) - 1)
        fills = ~is_needed & ((~is_needed).cumsum(0) <= -int(is_needed.sum()) % grain)
        onward = (is_needed | fills).nonzero()[:, 0]
        path = keys[onward]
        _keep(cache, onward)

    place = {read: number for number, read in enumerate(reads)}
    owned = [(owner, place[read]) for owner, each in enumerate(continuations) for read in tree.reads[each]]
    owners, taken = zip(*owned, strict=True)
    scores = summed(torch.cat(values)[list(taken)], owners, len(continuations))
    return scores, _Path(tuple(tokens[path].tolist()), cache)


def _forward(
    network: PreTrainedModel,
    tokens: torch.Tensor,
    positions: torch.Tensor,
    sees: torch.Tensor,
    cache: DynamicCache,
    reads: list[tuple[int, int]],
) -> torch.Tensor:
    device, dtype = network.device, network.dtype
    # Additive, since eager attention would add a boolean mask as ones and zeros.
    mask = torch.zeros(sees.shape, dtype=dtype, device=device)
    mask.masked_fill_(~sees.to(device), torch.finfo(dtype).min)
    with last_block_only_at(network, [place for place, _ in reads]):
        return read_logprobs(
            network,
            tokens[None].to(device),
            reads,
            position_ids=positions[None].to(device),
            attention_mask=mask[None, None],
            cache=cache,
            use_cache=True,
        )


def _keep(cache: DynamicCache, places: torch.Tensor) -> None:
    for layer in cache.layers:
        if isinstance(layer, DynamicLayer) and layer.keys is not None and layer.values is not None:
            places = places.to(layer.keys.device)
            layer.keys = layer.keys.index_select(-2, places)
            layer.values = layer.values.index_select(-2, places)
