"""Blueprints of version 2 take linear time, at any depth: 1 MB chains, beside a quarter of each."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from harness import Figure, publish
from semantic_rules import Files, growth

STRING = {"description": "A value.", "schema": {"type": "string"}}


def item(nodes: object, spec: object) -> Files:
    return {
        "blueprint.yaml": {
            "specVersion": "v2",
            "kind": "BLUEPRINT",
            "metadata": {"slug": "item", "revision": 1},
            "spec": {"nodes": nodes},
        },
        "part.yaml": {
            "specVersion": "v2",
            "kind": "COMPONENT",
            "metadata": {"revision": 1},
            "spec": spec,
        },
    }


def from_output(node: str, name: str) -> object:
    return {"node": node, "output": name}


def from_template(node: str, name: str) -> object:
    return {"template": f"${{{{ nodes.{node}.outputs.{name} }}}}", "format": "TEXT"}


def chain(
    count: int,
    /,
    *,
    link: Callable[[str, str], object] = from_output,
    producer: str = "node",
    closed: bool = False,
    wide: bool = False,
) -> Files:
    """Each node passes on the value of the next one. A `wide` component grows with the chain."""
    names = [f"v{i}" for i in range(count // 2 if wide else 1)]
    nodes = {}
    for i in range(count):
        following = (i + 1) % count
        binding = link(f"{producer}-{following}", names[following % len(names)])
        if not following and not closed:
            binding = {"value": "the start"}
        bindings = {names[i % len(names)]: binding}
        nodes[f"node-{i}"] = {"componentRef": "./part.yaml", "bindings": bindings}
    contract = {
        "inputs": {name: {**STRING, "default": ""} for name in names},
        "outputs": {name: {**STRING, "from": {"input": name}} for name in names},
    }
    return item(nodes, {"type": "EXTERNAL", "contract": contract})


def waits(count: int) -> Files:
    """Each node waits for the next, and the last for the first."""
    nodes = {
        f"node-{i}": {
            "componentRef": "./part.yaml",
            "compute": {"profile": "gpu.economy.nano"},
            "startAfter": [{"node": f"node-{(i + 1) % count}", "condition": "READY"}],
        }
        for i in range(count)
    }
    return item(nodes, {"type": "WORKER", "workload": {"source": {"image": "example/app:1"}}})


def figures() -> Iterator[Figure]:
    shapes: list[tuple[str, Callable[[int], Files], int, str | None]] = [
        ("that pass on one literal", chain, 9_700, None),
        ("of a component with half as many inputs", partial(chain, wide=True), 9_200, None),
        ("joined by templates", partial(chain, link=from_template), 7_400, None),
        ("in one value cycle", partial(chain, closed=True), 9_700, "semantic"),
        ("with every producer misspelt", partial(chain, producer="nod"), 9_700, "semantic"),
        ("in one start cycle", waits, 6_800, "semantic"),
    ]
    for what, make, count, phase in shapes:
        yield growth(f"{count:,} chained nodes {what}", make, count, phase)


if __name__ == "__main__":
    sys.exit(publish(figures()))
