"""A sample that is being edited: where to edit it, and what to put there."""

import hashlib
from itertools import accumulate
from random import Random
from typing import Any

from computespec.kit.fuzz.making.scalars import near
from computespec.kit.fuzz.making.slots import Slot, members, value_at, with_value
from computespec.kit.fuzz.making.stock import Stock, Topic
from computespec.kit.fuzz.samples import Sample, spelt


class Editing:
    """What an edit is given. It returns a new sample, and never changes this one."""

    def __init__(self, random: Random, stock: Stock, topic: Topic, sample: Sample) -> None:
        self.random, self.stock, self.topic, self.sample = random, stock, topic, sample
        self._slots = stock.slots(sample)
        self.contents = {slot.file: slot.value for slot in self._slots if not slot.steps}
        self.leaves = [p for p in self._slots if not isinstance(p.value, dict | list)]
        # What few seeds have is what a case is about. The rest is there to make it valid.
        rarity = (stock.frequency.get((p.role, p.value), 1) ** -0.6 for p in self.leaves)
        self._weights = list(accumulate(rarity))
        self._numbers = [p for p in self.leaves if isinstance(p.value, int | float)]
        self._reported = [p for p in self.leaves if p.role.rstrip(":") in topic.roles]

    def leaf(self) -> Slot:
        """A scalar, a chosen name or a text file, most likely one that the topic's rule reads."""
        if self._reported and self.random.random() < 0.4:
            return self.random.choice(self._reported)
        # A document has few numbers and flags, and each has its boundaries.
        if self._numbers and self.random.random() < 0.15:
            return self.random.choice(self._numbers)
        return self.random.choices(self.leaves, cum_weights=self._weights)[0]

    def branch(self) -> Slot:
        """A leaf's value or something that holds it, but not a whole data file."""
        leaf = self.leaf()
        depth = max(1, len(leaf.steps) - self.random.choice((0, 0, 1, 1, 2, 3)))
        return self.at(leaf.file, leaf.steps[:depth])

    def at(self, file: str, steps: tuple[str | int, ...]) -> Slot:
        return next(p for p in self._slots if p.steps == steps and p.file == file and not p.is_key)

    def donor(self, role: str, otherwise: Any = None) -> Any:
        """A value that some seed has in this role, most likely one on the same topic."""
        values = self.topic.values.get(role) if self.random.random() < 0.6 else None
        return self.random.choice(values or self.stock.everything.values.get(role) or [otherwise])

    def near(self, slot: Slot) -> Any:
        others = [self.leaf().value, self.donor(slot.role), self.donor(slot.role)]
        words = [each for each in others if isinstance(each, str)]
        if quoted := self.topic.words or self.stock.everything.words:
            words += self.random.choices(quoted, k=2)
        numbers = [p.value for p in self._numbers[:40] if not isinstance(p.value, bool)]
        return near(self.random, slot.value, words, [*numbers, *self.topic.numbers * 3])

    def put(self, slot: Slot, value: Any) -> Sample | None:
        content = self.contents[slot.file]
        if not slot.is_key:
            return self.with_data(slot.file, spelt(with_value(content, slot.steps, value)))
        if not isinstance(value, str):
            return None
        entries = members(value_at(content, slot.steps[:-1]))
        renamed = {value if key == slot.value else key: each for key, each in entries}
        return self.with_data(slot.file, spelt(with_value(content, slot.steps[:-1], renamed)))

    def with_data(self, name: str, data: bytes) -> Sample:
        """Replace a file, and usually also its digest where another file states it."""
        sample = self.sample.with_file(name, data)
        if name == sample.document or self.random.random() < 0.2:
            return sample
        old, new = (hashlib.sha256(each.files[name]).hexdigest() for each in (self.sample, sample))
        files = {n: each.replace(old.encode(), new.encode()) for n, each in sample.files.items()}
        return sample._replace(files=files)
