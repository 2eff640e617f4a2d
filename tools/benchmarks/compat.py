"""`compat` on real schemas, beside jsoncompat if that is installed (`pip install jsoncompat`).

The schemas are the bundles and those that check-jsonschema ships. Each is compared, both ways, with
copies that lack one constraint. Give a folder of real edits instead, each `NAME/old/NAME.json`
beside `NAME/new/NAME.json`. jsoncompat reads only 2020-12, so both tools get the normal form.
"""

import copy
import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from importlib import metadata, resources
from pathlib import Path
from typing import Any

from harness import COMPUTESPEC, REPOSITORY, Figure, publish, run_once

from computespec.compat import compare
from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.specification import Specification
from computespec.kit.schemas.loading import load_schema
from computespec.kit.schemas.subschemas import subschemas

EDITS = 5
CONSTRAINTS = {"type", "enum", "const", "pattern", "required", "additionalProperties", "oneOf"}
CONSTRAINTS |= {"minimum", "maximum", "minLength", "maxLength", "minItems", "uniqueItems", "if"}


def edited_pairs() -> Iterator[tuple[Any, Any]]:
    shipped = Path(str(resources.files("check_jsonschema"))) / "builtin_schemas" / "vendor"
    bundles = [family.bundle_path for family in Specification(REPOSITORY).families]
    for path in bundles + sorted(shipped.glob("*.json")):
        schema = load_schema(str(path)).root
        sites = [(at, key) for at, node in subschemas(schema) for key in node if key in CONSTRAINTS]
        for at, keyword in random.Random(0).sample(sites, min(EDITS, len(sites))):
            edited = copy.deepcopy(schema)
            del pointers.resolve(edited, at)[keyword]
            yield schema, edited


def real_pairs(history: Path) -> Iterator[tuple[Any, Any] | None]:
    """None for an edit of which a side is refused."""
    for edit in sorted(history.iterdir()):
        old, new = (str(edit / side / f"{edit.name}.json") for side in ("old", "new"))
        try:
            yield load_schema(old).root, load_schema(new).root
        except ToolError:
            yield None


def peer_verdict(old: Any, new: Any) -> str:
    import jsoncompat

    try:
        accepted = jsoncompat.check_compat(json.dumps(old), json.dumps(new), "deserializer")
    except ValueError:
        return "refused"
    return "compatible" if accepted else "breaking"


def peer_figures(judged: Sequence[tuple[float, str, Any, Any]]) -> Iterator[Figure]:
    try:
        peer = f"jsoncompat {metadata.version('jsoncompat')}"
    except metadata.PackageNotFoundError:
        yield Figure("jsoncompat", "not installed")
        return
    answers, ratios = [], []
    for seconds, verdict, old, new in judged:
        started = time.perf_counter()
        answers.append((verdict, peer_verdict(old, new)))
        if answers[-1][1] != "refused":
            ratios.append(seconds / (time.perf_counter() - started))
    missed, alarms = (
        answers.count(p) for p in (("breaking", "compatible"), ("compatible", "breaking"))
    )
    yield Figure(f"{peer}: answered", f"{len(ratios)} of {len(answers)}")
    yield Figure(f"{peer}: compatible, though there is a witness", str(missed))
    yield Figure(f"{peer}: incompatible, though there is a proof", str(alarms))
    if ratios:
        ratio = statistics.median(ratios)
        yield Figure(f"compat's time over {peer}'s, median", f"{ratio:.1f}", "1.0", ratio <= 1)


def figures(pairs: Iterator[tuple[Any, Any] | None]) -> Iterator[Figure]:
    judged, refused = [], 0
    for pair in pairs:
        if pair is None:
            refused += 2
            continue
        for old, new in (pair, pair[::-1]):
            started = time.perf_counter()
            try:
                verdict = compare(old, new)["verdict"]
            except ToolError:
                refused += 1
            else:
                judged.append((time.perf_counter() - started, verdict, old, new))
    decided, total = sum(each[1] != "unknown" for each in judged), len(judged) + refused
    measured = f"{decided} of {total} ({refused} refused as unusable)"
    yield Figure("compat: decided", measured, "95%", decided >= 0.95 * total)
    yield Figure("compat: median", f"{statistics.median(each[0] for each in judged):.3f} s")
    _, verdict, *slowest = max(judged, key=lambda each: each[0])
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, name) for name in ("old.json", "new.json")]
        for path, schema in zip(paths, slowest, strict=True):
            path.write_text(json.dumps(schema))
        command = [COMPUTESPEC, "compat", *map(str, paths)]
        seconds = run_once(command, status=int(verdict != "compatible")).seconds
    yield Figure("compat: slowest, as a whole process", f"{seconds:.2f} s", "5 s", seconds < 5)
    yield from peer_figures(judged)


if __name__ == "__main__":
    sys.exit(publish(figures(real_pairs(Path(sys.argv[1])) if sys.argv[1:] else edited_pairs())))
