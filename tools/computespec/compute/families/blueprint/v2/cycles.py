"""Finds a cycle in a graph of any depth, and puts it into words."""

from collections.abc import Hashable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from computespec.rules import LONGEST_LIST

Vertex = TypeVar("Vertex", bound=Hashable)


def find_cycle(needs: Mapping[Vertex, Iterable[Vertex]]) -> list[Vertex]:
    """Each vertex needs the next, and the last is the first again. Empty if there is no cycle."""
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def as_path(names: Iterable[str]) -> str:
    steps = list(names)
    if len(steps) > LONGEST_LIST + 1:
        steps[LONGEST_LIST - 1 : -1] = [f"{len(steps) - LONGEST_LIST:,} more"]
    return " -> ".join(steps)
