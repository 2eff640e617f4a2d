"""Makes a sample smaller for as long as it shows the same kind of disagreement."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from computespec.kit.base.files import json_bytes
from computespec.kit.base.shrinking import cuts, shrunk, smaller_values
from computespec.kit.conform.corpus.judging import Answer
from computespec.kit.conform.validators.interface import Breakdown
from computespec.kit.fuzz.comparing import Kind
from computespec.kit.fuzz.samples import Sample, content_of, spelt
from computespec.kit.fuzz.trial import Trial
from computespec.kit.reading.spelling import yaml_bytes

_MOST_ATTEMPTS = 3000
# A large sample counts as several.
_BYTES_AN_ATTEMPT = 50_000
# Each breakdown costs a start of the adapter, and perhaps a whole time-out.
_MOST_BREAKDOWNS = 60
_MOST_SECONDS_BROKEN = 20


def shrink(trial: Trial, kind: Kind, attempt: Callable[[Sample], Trial | None]) -> Trial:
    search = _Search(trial, kind, attempt)
    search.reduce(_with_less_around)
    for name in list(search.best.sample.files):
        search.reduce_file(name)
    search.reduce(_with_less_around)
    return search.best


class _Search:
    def __init__(self, best: Trial, kind: Kind, attempt: Callable[[Sample], Trial | None]) -> None:
        self.best, self._kind, self._attempt = best, kind, attempt
        self._attempts = 0
        self._breakdowns: list[float] = []

    def reduce_file(self, name: str) -> None:
        def content() -> Any:
            return content_of(name, self.best.sample.files[name])

        def replace(data: bytes) -> bool:
            return self._keeps(self.best.sample.with_file(name, data))

        before = self.best
        if isinstance(content(), dict | list) and replace(spelt(content())):
            self.reduce(lambda sample: _with_smaller_value(sample, name))
            spell = json_bytes if name.endswith(".json") else yaml_bytes
            if not replace(spell(content())) and self._is_spent():
                self.best = min(before, self.best, key=lambda trial: trial.sample.size)
        else:
            # The spelling is the point, or there is no value to spell.
            self.reduce(lambda sample: _with_less_text(sample, name))

    def reduce(self, candidates: Callable[[Sample], Iterator[Sample]]) -> None:
        shrunk(self.best.sample, candidates, self._keeps, self._is_spent)

    def _is_spent(self) -> bool:
        return (
            self._attempts > _MOST_ATTEMPTS
            or len(self._breakdowns) > _MOST_BREAKDOWNS
            or sum(self._breakdowns) > _MOST_SECONDS_BROKEN
        )

    def _keeps(self, sample: Sample) -> bool:
        self._attempts += 1 + sample.size // _BYTES_AN_ATTEMPT
        started = time.monotonic()
        if not sample.is_sound or (trial := self._attempt(sample)) is None:
            return False
        if isinstance(trial.adapter, Breakdown):
            self._breakdowns.append(time.monotonic() - started)
        # With another fault, it might show another mistake, and would make a poor case.
        has_gained = trial.faults > self.best.faults or not _codes(trial) <= _codes(self.best)
        if has_gained or self._kind not in trial.kinds:
            return False
        self.best = trial
        return True


def _codes(trial: Trial) -> set[str]:
    answers = (each for each in (trial.reference, trial.adapter) if isinstance(each, Answer))
    return {each["code"] for answer in answers for each in answer.diagnostics}


def _with_less_around(sample: Sample) -> Iterator[Sample]:
    if sample.root is not None:
        name = "document.json" if sample.document.endswith(".json") else "document.yaml"
        yield Sample(name, None, {name: sample.files[sample.document]}, {})
    yield from map(sample.without, (*sample.folders, *sample.files, *sample.links))


def _with_smaller_value(sample: Sample, name: str) -> Iterator[Sample]:
    for value in smaller_values(content_of(name, sample.files[name]), strings=True):
        yield sample.with_file(name, spelt(value))


def _with_less_text(sample: Sample, name: str) -> Iterator[Sample]:
    data = sample.files[name]
    for lines in cuts(data.splitlines(keepends=True)):
        yield sample.with_file(name, b"".join(lines))
    text = content_of("", data)
    for less in cuts(data) if text is None else map(str.encode, cuts(text)):
        yield sample.with_file(name, less)
