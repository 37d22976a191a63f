"""Two classic walks over a directed graph, which is given as a function from a node to the next."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reachable(starts: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> set[Node]:
    """Find the nodes that can be reached from any of `starts`, which are among them."""
    found = set(starts)
    waiting = list(found)
    while waiting:
        for node in successors(waiting.pop()):
            if node not in found:
                found.add(node)
                waiting.append(node)
    return found


def strong_components(edges: Sequence[Sequence[int]]) -> list[int]:
    """Name each node's group, within which all can reach each other, by one node of the group.

    `edges[n]` holds the successors of node n. This is Kosaraju's algorithm, without recursion.
    """
    finished: list[int] = []
    predecessors = defaultdict(list)
    seen = set()
    stack = [(-1, iter(range(len(edges))))]  # a false root, which leads to every node
    while stack:
        node, rest = stack[-1]
        if (following := next(rest, None)) is None:
            finished.append(stack.pop()[0])
            continue
        if node >= 0:
            predecessors[following].append(node)
        if following not in seen:
            seen.add(following)
            stack.append((following, iter(edges[following])))

    groups = [-1] * len(edges)
    for first in reversed(finished[:-1]):
        if groups[first] < 0:
            for node in reachable([first], lambda n: (m for m in predecessors[n] if groups[m] < 0)):
                groups[node] = first
    return groups
