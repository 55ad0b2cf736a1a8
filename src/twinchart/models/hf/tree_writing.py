"""Write on the prefix tree: prompts that begin alike are computed once, and their rows decode against that
copy.

Rows go in groups. A group holds the keys and values of its prompts' tree and, after them, of every token that
its rows write. One pass takes a token from each row of every group, so that the weights are read once for
all.
"""

from bisect import bisect
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

import torch
from torch.nn.functional import pad
from transformers import PreTrainedModel

from twinchart.models.hf.attention import Attend, Span, TreePass, additive
from twinchart.models.hf.forward import last_block_only_at, logits_at
from twinchart.models.hf.labels import shared_length
from twinchart.models.hf.prefix_tree import build_tree
from twinchart.models.hf.sampling import GenerationJob, perturbed
from twinchart.models.hf.settings import Sampling

_ROWS_IN_A_GROUP = 16
"""Each row's attention runs over the whole group's keys."""
_KEPT_TOKENS = 8192
_FIRST_ROOM = 1024
"""Tokens set aside for a row. Few use a thinking budget, and setting it all aside would leave few rows."""


class _Waiting(NamedTuple):
    jobs: list[GenerationJob]
    room: float
    """For each row's reply."""

    @property
    def need(self) -> int:
        """The jobs are in sorted order."""
        shared = sum(shared_length(one.prompt, other.prompt) for one, other in pairwise(self.jobs))
        return sum(len(job.prompt) + int(min(job.budget, self.room)) for job in self.jobs) - shared


@dataclass
class _Row:
    job: GenerationJob
    generator: torch.Generator
    written: list[int] = field(default_factory=list)


class _Group:
    def __init__(self, waiting: _Waiting) -> None:
        jobs = waiting.jobs
        self.rows = [_Row(job, torch.Generator().manual_seed(job.seed)) for job in jobs]
        self.tree = build_tree(job.prompt for job in jobs)
        self.length = len(self.tree.tokens)
        self.capacity = waiting.need
        self.layers: dict[object, torch.Tensor] = {}
        """Each attention layer's keys and values, stacked."""
        self.positions = torch.zeros(self.capacity, dtype=torch.long)
        self.positions[: self.length] = torch.tensor(self.tree.positions)
        self.sees = torch.zeros(len(jobs), self.capacity, dtype=torch.bool)
        for row, job in enumerate(jobs):
            self.sees[row, self.tree.paths[job.prompt]] = True

    def held(self, layer: object, like: torch.Tensor) -> torch.Tensor:
        if layer not in self.layers:
            self.layers[layer] = like.new_empty((*like.shape[:-2], self.capacity, like.shape[-1]))
        return self.layers[layer]

    @property
    def wanted(self) -> int:
        """The capacity to go on with: once it is full, more by half."""
        if self.length + len(self.rows) <= self.capacity:
            return self.capacity
        rest = sum(row.job.budget - len(row.written) for row in self.rows)
        return self.length + min(rest, len(self.rows) + self.length // 2)

    def grow(self) -> None:
        more = self.wanted - self.capacity
        self.capacity += more
        self.positions, self.sees = pad(self.positions, (0, more)), pad(self.sees, (0, more))
        for layer, held in self.layers.items():
            self.layers[layer] = pad(held, (0, 0, 0, more))

    def drop(self, finished: Sequence[bool]) -> None:
        """Where most of what was written belongs to finished rows, the rest closes up."""
        self.rows = [row for row, is_done in zip(self.rows, finished, strict=True) if not is_done]
        self.sees, start = self.sees[~torch.tensor(finished)], len(self.tree.tokens)
        live = start + self.sees[:, start : self.length].any(0).nonzero()[:, 0]
        if self.rows and 2 * len(live) < self.length - start:
            self.length = start + len(live)
            for held in self.layers.values():
                held[..., start : self.length, :] = held[..., live, :]
            self.positions[start : self.length] = self.positions[live]
            self.sees[:, start : self.length] = self.sees[:, live]
            self.sees[:, self.length :] = False


class _Part(NamedTuple):
    """One group's tokens in a pass."""

    group: _Group
    slots: slice | torch.Tensor
    """Where their keys go."""
    seen: slice | torch.Tensor
    span: Span


class _GroupedPass(TreePass):
    def __init__(self, parts: Sequence[_Part]) -> None:
        super().__init__()
        self._parts = parts
        self._sizes = [len(part.span.positions) for part in parts]

    def attend(
        self, layer: object, attend: Attend, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor
    ) -> torch.Tensor:
        outputs = []
        pieces = (torch.split(whole, self._sizes, dim=-2) for whole in (query, torch.stack([key, value])))
        for part, own_query, own in zip(self._parts, *pieces, strict=True):
            held = part.group.held(layer, own)
            held[..., part.slots, :] = own
            keys, values = held[..., part.seen, :]
            outputs.append(attend(own_query, keys, values, part.span))
        return torch.cat(outputs, dim=1) if outputs[1:] else outputs[0]


class TreeWriter:
    def __init__(
        self,
        network: PreTrainedModel,
        pass_size: int,
        stops: Collection[int],
        sampling: Sampling,
        most_tokens: int,
    ) -> None:
        """`most_tokens` is how many keys a layer may hold at once."""
        self._network = network
        self._pass_size = pass_size
        self._stops = stops
        self._sampling = sampling
        self._most_tokens = most_tokens
        self._most_rows = pass_size // 4
        self._kept: deque[_Group] = deque()

    @torch.inference_mode()
    def write(self, jobs: Iterable[GenerationJob]) -> Iterator[tuple[GenerationJob, list[int]]]:
        """Each job as it ends, with its tokens, and the stop token if it came."""
        waiting, active = deque(self._grouped(jobs, _FIRST_ROOM)), list[_Group]()
        while waiting or active:
            for full in [group for group in active if group.wanted > group.capacity]:
                if sum(group.capacity for group in active) - full.capacity + full.wanted <= self._most_tokens:
                    full.grow()
                else:  # its rows begin again, with room for their whole budget and the same seeds
                    active.remove(full)
                    waiting.extend(self._grouped((row.job for row in full.rows), inf))
            if waiting and self._has_room(waiting[0], active):
                group = _Group(waiting.popleft())
                stepped, logits = [group], self._begin(group, [*self._kept, *active])
                active.append(group)
            else:
                stepped, logits = active, self._step(active)
            yield from self._extend(stepped, logits).items()
            for group in (group for group in active if not group.rows):
                self._keep(group)
            active = [group for group in active if group.rows]

    def _grouped(self, jobs: Iterable[GenerationJob], room: float) -> Iterator[_Waiting]:
        group: list[GenerationJob] = []
        for job in sorted(dict.fromkeys(jobs), key=attrgetter("prompt")):
            is_alike = group and 2 * shared_length(group[-1].prompt, job.prompt) >= len(job.prompt)
            fits = len(group) < _ROWS_IN_A_GROUP and _Waiting([*group, job], room).need <= self._most_tokens
            if group and not (is_alike and fits):
                yield _Waiting(group, room)
                group = []
            group.append(job)
        if group:
            yield _Waiting(group, room)

    def _has_room(self, waiting: _Waiting, active: Sequence[_Group]) -> bool:
        rows = len(waiting.jobs) + sum(len(group.rows) for group in active)
        return not active or (
            rows <= self._most_rows
            and waiting.need + sum(group.capacity for group in active) <= self._most_tokens
        )

    def _begin(self, group: _Group, others: Sequence[_Group]) -> torch.Tensor:
        """Computes its prompts, and gives each row's first logits."""
        tree = group.tree
        tokens, ends = torch.tensor(tree.tokens), torch.tensor(tree.ends)
        last_nodes = [tree.paths[row.job.prompt][-1] for row in group.rows]
        is_fresh = ~_copy_known(group, others)
        is_fresh[last_nodes] = True
        fresh, logits = is_fresh.nonzero()[:, 0], dict[int, torch.Tensor]()
        for nodes in torch.split(fresh, self._pass_size):
            stop = int(nodes[-1]) + 1
            keys = (ends[:stop] > nodes[0]).nonzero()[:, 0]
            sees = (keys <= nodes[:, None]) & (nodes[:, None] < ends[keys])
            span = Span(additive(sees, self._network), group.positions[nodes], group.positions[keys])
            read = {node: place for place, node in enumerate(nodes.tolist()) if node in last_nodes}
            part = _Part(group, nodes, slice(stop) if len(keys) == stop else keys, span)
            with last_block_only_at(self._network, list(read.values())):
                logits.update(
                    zip(read, self._forward(tokens[nodes], [part], list(read.values())), strict=True)
                )
        return torch.stack([logits[node] for node in last_nodes])

    def _step(self, groups: Sequence[_Group]) -> torch.Tensor:
        parts = []
        for group in groups:
            slots = slice(group.length, group.length + len(group.rows))
            group.length = slots.stop
            group.positions[slots] = torch.tensor(
                [len(row.job.prompt) + len(row.written) - 1 for row in group.rows]
            )
            group.sees[:, slots] = torch.eye(len(group.rows), dtype=torch.bool)
            seen = slice(group.length)
            span = Span(
                additive(group.sees[:, seen], self._network), group.positions[slots], group.positions[seen]
            )
            parts.append(_Part(group, slots, seen, span))
        tokens = torch.tensor([row.written[-1] for group in groups for row in group.rows])
        return self._forward(tokens, parts, range(len(tokens)))

    def _forward(self, tokens: torch.Tensor, parts: Sequence[_Part], places: Sequence[int]) -> torch.Tensor:
        device = self._network.device
        return logits_at(
            self._network,
            tokens[None].to(device),
            torch.tensor(places, dtype=torch.long),
            position_ids=torch.cat([part.span.positions for part in parts])[None].to(device),
            attention_mask=parts[0].span.mask[
                None, None
            ],  # any of four dimensions stops the network making one
            use_cache=False,
            tree_pass=_GroupedPass(parts),
        )

    def _extend(self, groups: Sequence[_Group], logits: torch.Tensor) -> dict[GenerationJob, list[int]]:
        """Adds a token to each row, and gives the rows that it ends."""
        rows = [row for group in groups for row in group.rows]
        chosen = perturbed(logits, self._sampling, [row.generator for row in rows]).argmax(-1)
        for row, token in zip(rows, chosen.tolist(), strict=True):
            row.written.append(token)
        ended = {
            row.job: row.written
            for row in rows
            if row.written[-1] in self._stops or len(row.written) == row.job.budget
        }
        for group in groups if ended else ():
            group.drop([row.job in ended for row in group.rows])
        return ended

    def _keep(self, group: _Group) -> None:
        """Its prompts, for the next call: more cases under the same instructions, or an agent's next step."""
        size = len(group.tree.tokens)
        group.layers = {layer: held[..., :size, :].clone() for layer, held in group.layers.items()}
        self._kept.append(group)
        while self._kept and sum(len(one.tree.tokens) for one in self._kept) > min(
            max(_KEPT_TOKENS, size), self._most_tokens
        ):
            self._kept.popleft()


def _copy_known(group: _Group, others: Sequence[_Group]) -> torch.Tensor:
    """Takes over what other groups have computed of its prompts, and says which nodes those are."""
    is_copied = torch.zeros(group.length, dtype=torch.bool)
    known = sorted(((prompt, other) for other in others for prompt in other.tree.paths), key=itemgetter(0))
    for prompt, path in group.tree.paths.items() if known else ():
        at = bisect(known, prompt, key=itemgetter(0))  # the longest match is a neighbour
        nearest, other = max(known[max(0, at - 1) : at + 1], key=lambda one: shared_length(one[0], prompt))
        shared = shared_length(nearest, prompt)
        here, there = (
            torch.tensor(nodes[:shared], dtype=torch.long) for nodes in (path, other.tree.paths[nearest])
        )
        is_new = ~is_copied[here]
        for layer, held in other.layers.items() if is_new.any() else ():
            group.held(layer, held)[..., here[is_new], :] = held[..., there[is_new], :]
        is_copied[here] = True
    return is_copied
