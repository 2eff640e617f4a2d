"""Components of version 2: a batch against check-jsonschema, and the largest in linear time."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from documents import COMPONENT_V2, write_components
from harness import Figure, publish
from peers import BATCH, CHECK_JSONSCHEMA, against_peers, bundle
from semantic_rules import Files, growth

STRING = {"type": "string"}


def worker(**spec: object) -> Files:
    envelope = {"specVersion": "v2", "kind": "COMPONENT", "metadata": {"revision": 1}}
    return {"component.yaml": {**envelope, "spec": {"type": "WORKER", **spec}}}


def volumes(count: int) -> Files:
    mounts = {f"v{i}": {"mountPath": f"/data/{i}", "minSizeGiB": 1} for i in range(count)}
    return worker(workload={"volumes": mounts})


def misspelt_inputs(count: int) -> Files:
    inputs = {f"value{i}": {"schema": STRING} for i in range(count)}
    outputs = {f"o{i}": {"schema": STRING, "from": {"input": f"valeu{i}"}} for i in range(count)}
    return worker(contract={"inputs": inputs, "outputs": outputs})


def long_enum(count: int) -> Files:
    words = [f"w{i}" for i in range(count)]
    schema = {"type": "array", "uniqueItems": True, "items": {**STRING, "enum": words}}
    declared = {"schema": schema, "default": words, "target": {"envVar": "WORDS"}}
    return worker(contract={"inputs": {"words": declared}})


def figures(scratch: Path) -> Iterator[Figure]:
    folder = scratch / "batch"
    files = write_components(folder, BATCH, COMPONENT_V2)
    schema, targets = bundle("component", "v2"), {CHECK_JSONSCHEMA: 30.0}
    yield from against_peers(f"{BATCH:,} components", folder, files, schema, targets)
    yield growth("16,000 volumes", volumes, 16_000, None)
    yield growth("8,000 outputs, every input misspelt", misspelt_inputs, 8_000, "semantic")
    yield growth("A default of 48,000 items from as long an enum", long_enum, 48_000, None)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(publish(figures(Path(temporary))))
