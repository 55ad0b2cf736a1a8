"""The prefix tree of a set of continuations, laid out flat in depth-first order."""

from collections.abc import Iterable
from dataclasses import dataclass

from twinchart.models.hf.labels import Continuation, Tokens, shared_length


@dataclass(frozen=True)
class Tree:
    """A node is an index into the lists. Its descendants are the nodes after it, up to its end."""

    tokens: list[int]
    positions: list[int]
    ends: list[int]
    reads: dict[Continuation, list[tuple[int, int]]]
    """The nodes whose predictions make up a continuation's score, each with the token read there."""
    first_branch: Tokens
    """The tokens of the first nodes, which lie on one path from the root."""


def build_tree(continuations: Iterable[Continuation], grain: int = 1) -> Tree:
    """Lone nodes at its end bring its size to a multiple of `grain`."""
    by_branch: dict[Tokens, list[Continuation]] = {}
    for continuation in continuations:
        by_branch.setdefault(continuation.fed, []).append(continuation)

    tree = Tree([], [], [], {}, first_branch=min(by_branch))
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
