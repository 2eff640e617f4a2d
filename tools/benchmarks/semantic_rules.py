"""Semantic rules take linear time: the largest inputs, beside the same at a quarter of the size.

Four times the input costs 4 times as much if the rules are linear, and 16 times if quadratic.
Times are CPU time within this process, so that start-up hides nothing.
"""

import gc
import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median_low

from harness import Figure, publish

import computespec

MOST_GROWTH = 6
LONGEST_DESCRIPTION = 20_000
MOST_NODES = 6_700
ROUNDS = 5

Files = dict[str, object]
# Each makes a description of about n characters that slows some Markdown parser down.
DESCRIPTIONS: dict[str, Callable[[int], str]] = {
    "nested quotes, lazy lines": lambda n: ">" * (n // 2) + "a" + "\na" * (n // 4),
    "quotes that end at once": lambda n: ">#\na\n" * (n // 5),
    "nested lists, blank lines": lambda n: ">" + "- " * (n // 4) + "a" + "\n>" * (n // 4),
    "nested brackets": lambda n: "[" * (n // 2) + "]" * (n // 2),
    "nested images": lambda n: "![" * (n // 6) + "](a)" * (n // 6),
    "unclosed destinations": lambda n: "[a](" * (n // 4),
    "unclosed titles": lambda n: "[a](b (" * (n // 7),
    "unclosed HTML": lambda n: "a <!-- <? <a b='" * (n // 16),
    "unclosed code spans": lambda n: "".join(
        "`" * k + "a" for k in range(1, int((2 * n) ** 0.5) - 1)
    ),
    "one long definition, used often": lambda n: (
        f"[a]: media/{'a' * (n // 2)}.png\n\n" + "![a]" * (n // 8)
    ),
    "unsafe links": lambda n: "[a](b)" * (n // 6),
}


def envelope(kind: str, spec: object) -> object:
    metadata = {"slug": "item", "version": 1}
    return {"specVersion": "v1", "kind": kind, "metadata": metadata, "spec": spec}


def ring(
    count: int, /, *, producer: str = "node", output: str = "out", supplier: str = "USER"
) -> Files:
    """Nodes that share one component of as many inputs and outputs, wired in a ring."""
    nodes = {
        f"node-{i}": {
            "component": "./part.yaml",
            "size": "gpu.premium.xlarge",
            "connections": {
                f"in-{i}": {
                    "fromRole": f"{producer}-{(i - 1) % count}",
                    "fromOutput": f"{output}-{i}",
                }
            },
        }
        for i in range(count)
    }
    schema = {"type": "STRING"}
    contract = {
        "inputs": {f"in-{i}": {"schema": schema, "suppliedBy": supplier} for i in range(count)},
        "outputs": {f"out-{i}": {"schema": schema} for i in range(count)},
    }
    return {
        "blueprint.yaml": envelope("BLUEPRINT", {"components": nodes}),
        "part.yaml": envelope("COMPONENT", {"contract": contract}),
    }


def listing(description: str) -> Files:
    spec = {"listingKind": "BLUEPRINT", "displayName": "Item", "summary": "An item."}
    # The last link makes sure that the description is parsed.
    spec |= {
        "category": "MEDIA",
        "lifecycleStage": "BETA",
        "description": f"{description}\n\n[a](b)",
    }
    return {"listing.yaml": envelope("LISTING", spec)}


def measure(files: Files, phase: str | None) -> tuple[float, int, int]:
    """The CPU time to validate the first file, its size, and its count of diagnostics."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, "item", name) for name in files]
        paths[0].parent.mkdir()
        for path, value in zip(paths, files.values(), strict=True):
            path.write_text(json.dumps(value), encoding="utf-8")
        # The last description's parse is kept, so another one goes first.
        Path(scratch, "other.yaml").write_text(json.dumps(listing("")["listing.yaml"]))
        computespec.validate(Path(scratch, "other.yaml"))
        # No lap pays for the garbage of the one before.
        gc.collect()
        started = time.process_time()
        [result] = computespec.validate(paths[0])["results"]
        seconds = time.process_time() - started
        if result["phase"] != phase:
            raise SystemExit(f"expected the phase {phase}, but got {result['diagnostics'][:1]}")
        return seconds, paths[0].stat().st_size, len(result["diagnostics"])


def described(text: Callable[[int], str], size: int) -> Files:
    return listing(text(size))


def growth(what: str, make: Callable[[int], Files], size: int, phase: str | None) -> Figure:
    """The median of each size. They take turns, so that load falls on both alike."""
    sizes = make(size // 4), make(size)
    laps = [[measure(files, phase) for files in sizes] for _ in range(ROUNDS)]
    (quarter, _, _), (whole, length, faults) = map(median_low, zip(*laps, strict=True))
    return Figure(
        f"{what} ({length / 1000:,.0f} kB, diagnostics: {faults:,})",
        f"{whole * 1000:,.0f} ms, {whole / quarter:.1f} times a quarter of it",
        f"at most {MOST_GROWTH} times",
        whole <= MOST_GROWTH * quarter,
    )


def figures() -> Iterator[Figure]:
    for what, options in {
        "valid": {},
        "every producer misspelt": {"producer": "nod"},
        "every output misspelt": {"output": "ot"},
        "thousands of inputs unwired on each": {"supplier": "CONNECTION"},
    }.items():
        title, phase = f"{MOST_NODES:,} wired nodes, {what}", "semantic" if options else None
        yield growth(title, partial(ring, **options), MOST_NODES, phase)
    for what, text in DESCRIPTIONS.items():
        size = LONGEST_DESCRIPTION - 100
        yield growth(f"Markdown: {what}", partial(described, text), size, "semantic")


if __name__ == "__main__":
    sys.exit(publish(figures()))
