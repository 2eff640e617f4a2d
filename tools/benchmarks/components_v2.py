"""Components of version 2: a batch against check-jsonschema, and the largest in linear time."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from documents import COMPONENT_V2, write_components
from harness import COMPUTESPEC, REPOSITORY, Figure, publish, race, run_once
from semantic_rules import Files, growth

BATCH = 2_000
LEAST_RATIO = 30
BUNDLE = REPOSITORY / "schemas/dist/component/v2/component.schema.json"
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
    [ours] = race([[COMPUTESPEC, "validate", *files]], cwd=folder)
    peer = Path(COMPUTESPEC).with_name("check-jsonschema")
    theirs = run_once([peer, "--schemafile", BUNDLE, *files], folder)
    ratio = theirs.seconds / ours.seconds
    yield Figure(f"{BATCH:,} components: computespec", f"{ours.seconds * 1000:,.0f} ms")
    yield Figure(
        f"{BATCH:,} components: check-jsonschema",
        f"{theirs.seconds * 1000:,.0f} ms, {ratio:.2f} times ours",
        f"{LEAST_RATIO} or more",
        ratio >= LEAST_RATIO,
    )
    yield growth("16,000 volumes", volumes, 16_000, None)
    yield growth("8,000 outputs, every input misspelt", misspelt_inputs, 8_000, "semantic")
    yield growth("A default of 48,000 items from as long an enum", long_enum, 48_000, None)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(publish(figures(Path(temporary))))
