"""What a gate is given, and what it yields."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.engine.examples import examples_folder
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.engine.tables import SchemaTable
from computespec.kit.validate.batch import validate
from computespec.kit.validate.discovery import SUFFIXES
from computespec.kit.validate.report import Validation


class Note(NamedTuple):
    """What a gate looked at. Anything else that it yields is a problem."""

    text: str


class Skipped(NamedTuple):
    """Why a gate had nothing to look at. If it yields nothing else, it says skipped, not ok."""

    text: str


class Context:
    def __init__(
        self,
        specification: Specification,
        families: list[Family],
        tables: Sequence[SchemaTable] = (),
    ) -> None:
        self.specification = specification
        self.families = families
        self.tables = list(tables)

    @cached_property
    def cases(self) -> list[tuple[Family, Case]]:
        return [(family, case) for family in self.families for case in cases_on_disk(family)]

    @cached_property
    def parts(self) -> list[Part]:
        """All prose but that of the families left out, and of the cores that bind only those."""
        left_out = _prose_of(self.specification.families) - _prose_of(self.families)
        return [part for part in self.specification.parts if part not in left_out]

    @cached_property
    def examples(self) -> Validation:
        """The examples of the chosen families, each judged by the version that it names."""
        specification = self.specification
        examples = Validation(results=[], errors=[], skipped=[])
        for name, folder in {each.name: examples_folder(each) for each in self.families}.items():
            entries = sorted(folder.glob("[!.]*"))
            files = [path for path in entries if path.suffix in SUFFIXES]
            # A folder shows a document among its neighbours, which may be of any family.
            folders = [path for path in entries if path.is_dir()]
            left_out = {
                f.version for f in specification.versions_of(name) if f not in self.families
            }
            for report in (
                validate(*files, family=name, spec=specification),
                validate(*folders, spec=specification),
            ):
                examples["results"] += [
                    each for each in report["results"] if each["specVersion"] not in left_out
                ]
                examples["errors"] += report["errors"]
                examples["skipped"] += report["skipped"]
        return examples

    def without_cases(self) -> Iterator[str]:
        having = {family for family, _ in self.cases}
        for family in self.families:
            if family not in having:
                start = f"computespec new-case {family.part.key} ID short-name"
                yield f"conformance/{family.part.key}: has no case; start one with `{start}`"

    def shown(self, path: Path | str) -> str:
        return Path(os.path.relpath(path, self.specification.root)).as_posix()

    def faults_in(self, report: Validation) -> Iterator[str]:
        for notice in report["errors"] + report["skipped"]:
            yield f"{self.shown(notice['file'])}: {notice['message']}"
        for result in report["results"]:
            for each in (each for each in result["diagnostics"] if each["severity"] == "error"):
                place = f"{self.shown(result['file'])}:{each['line']}:{each['column']}"
                yield f"{place}: {each['code']}: {each['message']}"


def _prose_of(families: list[Family]) -> set[Part]:
    return {part for family in families for part in (family.part, family.core)}


# A string is a problem.
Outcome = str | Note | Skipped
Gate = Callable[[Context], Iterable[Outcome]]
