"""Token sequences merged at their shared beginnings."""

from collections.abc import Iterable
from dataclasses import dataclass

from twinchart.models.hf.labels import Tokens, shared_length


@dataclass(frozen=True)
class PrefixTree:
    """Laid out flat in depth-first order.

    A node is an index into the lists. Its descendants are the nodes after it, up to its end.
    """

    tokens: list[int]
    positions: list[int]
    ends: list[int]
    paths: dict[Tokens, list[int]]
    """Each sequence's nodes, in sorted order of the sequences."""


def build_tree(sequences: Iterable[Tokens], grain: int = 1) -> PrefixTree:
    """Lone nodes at its end bring its size to a multiple of `grain`."""
    tree = PrefixTree([], [], [], {})
    path: list[int] = []
    previous: Tokens = ()
    for branch in sorted(set(sequences)):  # in sorted order, a branch shares the most with the one before it
        shared, start = shared_length(previous, branch), len(tree.tokens)
        for node in path[shared:]:
            tree.ends[node] = start
        tree.tokens.extend(branch[shared:])
        tree.positions.extend(range(shared, len(branch)))
        tree.ends.extend([0] * (len(branch) - shared))
        path = tree.paths[branch] = [*path[:shared], *range(start, len(tree.tokens))]
        previous = branch
    for node in path:
        tree.ends[node] = len(tree.tokens)
    while len(tree.tokens) % grain:
        tree.tokens.append(tree.tokens[0])
        tree.positions.append(0)
        tree.ends.append(len(tree.tokens))
    return tree
