"""Explaining faults costs in step with the input. Loading is included."""

import multiprocessing
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from harness import Figure, publish

from computespec import load_schema

MOST_TIMES_AS_LONG = 12
Shape = Callable[[int], tuple[Any, Any]]


def many_unions(size: int) -> tuple[Any, Any]:
    definitions: dict[str, Any] = {"name": {"type": "string"}}
    for number in range(size):
        branches = [{"$ref": "#/$defs/name"}, {"type": "integer", "minimum": number}]
        definitions[f"u{number}"] = {"anyOf": branches}
    fields = {f"p{number}": {"$ref": f"#/$defs/u{number}"} for number in range(size)}
    return {"properties": fields, "$defs": definitions}, dict.fromkeys(fields, -1)


def many_branches(size: int) -> tuple[Any, Any]:
    definitions = {
        f"b{number}": {
            "properties": {"kind": {"const": f"kind-{number}"}, f"size{number}": {"minimum": 0}},
            "required": ["kind"],
            "additionalProperties": False,
        }
        for number in range(size)
    }
    branches = [{"$ref": f"#/$defs/{name}"} for name in definitions]
    return {"oneOf": branches, "$defs": definitions}, {"kind": "kind-7", "size7": -1}


def many_slips(size: int) -> tuple[Any, Any]:
    words = [f"licence-{number * 7919 % 100_003}-only" for number in range(2 * size)]
    return {"items": {"enum": words}}, [word.replace("only", "onyl") for word in words[::10]]


def lap(shape: Shape, size: int) -> float:
    schema, value = shape(size)
    started = time.process_time()
    assert load_schema(schema).errors(value)
    return time.process_time() - started


def seconds(shape: Shape, size: int) -> float:
    """The least processor time of five runs, each in a fork so that no cache helps the next."""
    lap(shape, 10)
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        return min(pool.starmap(lap, [(shape, size)] * 5, chunksize=1))


def figures() -> Iterator[Figure]:
    for what, shape in (
        ("A document that fails 2,000 unions behind `$ref`s", many_unions),
        ("One fault under a union of 2,000 branches", many_branches),
        ("400 near misses of an enum of 4,000", many_slips),
    ):
        small, large = seconds(shape, 200), seconds(shape, 2000)
        yield Figure(
            what,
            f"{large:.2f} s, {large / small:.1f} times as long as a tenth of it",
            f"at most {MOST_TIMES_AS_LONG} times",
            large <= MOST_TIMES_AS_LONG * small,
        )


if __name__ == "__main__":
    sys.exit(publish(figures()))
