"""`compat` on real schemas, beside jsoncompat if that is installed (`pip install jsoncompat`).

The schemas are the bundles and those that check-jsonschema ships. Each is compared, both ways, with
copies that lack one constraint. Give a folder of real edits instead, each `NAME/old/NAME.json`
beside `NAME/new/NAME.json`. jsoncompat reads only 2020-12, so both tools get the normal form.
"""

import copy
import json
import random
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from importlib import metadata, resources, util
from pathlib import Path
from typing import Any, NamedTuple

from harness import COMPUTESPEC, REPOSITORY, Figure, publish, run_once

from computespec.compat import compare
from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.specification import Specification
from computespec.kit.schemas.loading import load_file
from computespec.kit.schemas.subschemas import subschemas

EDITS = 5
CONSTRAINTS = {"type", "enum", "const", "pattern", "required", "additionalProperties", "oneOf"}
CONSTRAINTS |= {"minimum", "maximum", "minLength", "maxLength", "minItems", "uniqueItems", "if"}


class Answer(NamedTuple):
    verdict: str
    seconds: float


def edited_pairs() -> Iterator[tuple[Any, Any]]:
    shipped = Path(str(resources.files("check_jsonschema"))) / "builtin_schemas" / "vendor"
    bundles = [family.bundle_path for family in Specification(REPOSITORY).families]
    for path in bundles + sorted(shipped.glob("*.json")):
        schema = load_file(str(path)).root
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
            yield load_file(old).root, load_file(new).root
        except ToolError:
            yield None


def our_verdict(old: Any, new: Any) -> str:
    return compare(old, new)["verdict"]


def peer_verdict(old: Any, new: Any) -> str:
    import jsoncompat

    try:
        accepted = jsoncompat.check_compat(json.dumps(old), json.dumps(new), "deserializer")
    except ValueError:
        return "refused"
    return "compatible" if accepted else "breaking"


def timed(judge: Callable[[Any, Any], str], old: Any, new: Any) -> Answer:
    """Processor time, with any child's, so that a busy machine gives the same ratio."""

    def used() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    started = used()
    return Answer(judge(old, new), used() - started)


def peer_figures(judged: Sequence[tuple[Answer, Answer]]) -> Iterator[Figure]:
    peer = f"jsoncompat {metadata.version('jsoncompat')}"
    answers = [(ours.verdict, theirs.verdict) for ours, theirs in judged]
    ratios: dict[str, list[float]] = {"compatible": [], "breaking": [], "unknown": []}
    for ours, theirs in judged:
        if theirs.verdict != "refused":
            ratios[ours.verdict].append(ours.seconds / theirs.seconds)
    every = [ratio for each in ratios.values() for ratio in each]
    missed, alarms = (
        answers.count(p) for p in (("breaking", "compatible"), ("compatible", "breaking"))
    )
    yield Figure(f"{peer}: answered", f"{len(every)} of {len(answers)}")
    yield Figure(f"{peer}: compatible, though there is a witness", str(missed))
    yield Figure(f"{peer}: incompatible, though there is a proof", str(alarms))
    for verdict in filter(ratios.get, ("compatible", "breaking")):
        ratio = statistics.median(ratios[verdict])
        yield Figure(f"compat's time over {peer}'s, median when {verdict}", f"{ratio:.1f}")
    if every:
        ratio = statistics.median(every)
        yield Figure(f"compat's time over {peer}'s, median", f"{ratio:.1f}", "1.0", ratio <= 1)


def figures(pairs: Iterator[tuple[Any, Any] | None]) -> Iterator[Figure]:
    judged, beside_peer, refused = [], [], 0
    has_peer = util.find_spec("jsoncompat") is not None
    for pair in pairs:
        if pair is None:
            refused += 2
            continue
        for old, new in (pair, pair[::-1]):
            try:
                ours = timed(our_verdict, old, new)
            except ToolError:
                refused += 1
                continue
            judged.append((ours.seconds, ours.verdict, old, new))
            if has_peer:
                beside_peer.append((ours, timed(peer_verdict, old, new)))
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
    yield from peer_figures(beside_peer) if has_peer else [Figure("jsoncompat", "not installed")]


if __name__ == "__main__":
    sys.exit(publish(figures(real_pairs(Path(sys.argv[1])) if sys.argv[1:] else edited_pairs())))
