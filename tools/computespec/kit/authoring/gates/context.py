"""What a gate is given, and what it yields."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Family, Specification


class Note(NamedTuple):
    """What a gate looked at. Anything else that it yields is a problem."""

    text: str


class Context:
    def __init__(self, specification: Specification, families: list[Family]) -> None:
        self.specification = specification
        self.families = families

    @cached_property
    def cases(self) -> list[tuple[Family, Case]]:
        return [(family, case) for family in self.families for case in cases_on_disk(family)]

    @cached_property
    def parts(self) -> list[Part]:
        """The prose of the chosen families, and the prose that belongs to no family."""
        left_out = {
            (f.name, f.version) for f in self.specification.families if f not in self.families
        }
        return [part for part in self.specification.parts if part not in left_out]

    def shown(self, path: Path | str) -> str:
        return Path(path).relative_to(self.specification.root).as_posix()


Gate = Callable[[Context], Iterable[str | Note]]
