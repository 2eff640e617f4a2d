"""A loaded `Schema` against jsonschema-rs alone, on valid values. In one process."""

import json
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import jsonschema_rs
from documents import write_components
from harness import Figure, publish
from peers import bundle

from computespec.kit.library import load_schema
from computespec.kit.reading import OPEN, read

MOST_TIMES_THE_ENGINE = 2
ORDER = {
    "type": "object",
    "required": ["id"],
    "properties": {"id": {"type": "integer"}, "sku": {"type": "string", "pattern": "^[A-Z]+$"}},
}


def seconds(calls: list[Callable[[], object]], number: int) -> list[float]:
    """The least processor time of each call. They take turns, so that load falls on all alike."""
    timers = [timeit.Timer(call, timer=time.process_time) for call in calls]
    laps = [[timer.timeit(number) / number for timer in timers] for _ in range(15)]
    return [min(each) for each in zip(*laps, strict=True)]


def judging(what: str, schema: Any, value: Any, number: int) -> Iterator[Figure]:
    ours, engine = load_schema(schema), jsonschema_rs.validator_for(schema)
    assert ours.is_valid(value)
    calls = [partial(call, value) for call in (engine.is_valid, ours.is_valid, ours.errors)]
    alone, *others = seconds(list(calls), number)
    for name, taken in zip(("is_valid", "errors"), others, strict=True):
        yield Figure(
            f"`{name}`, {what}",
            f"{taken * 1e6:,.2f} µs, {taken / alone:.2f} times jsonschema-rs",
            f"at most {MOST_TIMES_THE_ENGINE} times",
            taken <= MOST_TIMES_THE_ENGINE * alone,
        )


def figures(scratch: Path) -> Iterator[Figure]:
    order = {"id": 1, "sku": "OAK"}
    yield from judging("two fields", ORDER, order, 20_000)
    yield from judging("10,000 of them", {"items": ORDER}, [order] * 10_000, 5)
    component = read((scratch / write_components(scratch, 1)[0]).read_bytes(), OPEN).value
    yield from judging("a component", json.loads(bundle("component").read_text()), component, 1000)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(publish(figures(Path(folder) / "files")))
