"""Works out one table of the manifest for a schema, and says what each guess rests on."""

import math
import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from computespec.kit.authoring.adopting.documents import Candidate, proposals, says_invalid
from computespec.kit.authoring.adopting.versions import earlier_version, is_in_another_version
from computespec.kit.authoring.blocks import judge_blocks
from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import require_inside
from computespec.kit.base.globs import literal
from computespec.kit.base.text import counted
from computespec.kit.engine.bare import BareFamily, bare_family
from computespec.kit.engine.manifest import MANIFEST, NAME, Manifest
from computespec.kit.engine.tables import SchemaTable
from computespec.kit.mutate.schema_run import Options, mutate_table
from computespec.kit.schemas.recognition import definitions

_SECONDS = 60


class Guess:
    """A table as the manifest spells it, and for each guessed value its reason."""

    def __init__(
        self, name: str, family: BareFamily, candidates: list[Candidate], options: dict[str, Any]
    ) -> None:
        self.name = name
        self.reasons: list[str] = []
        fragment = f"#{family.fragment}" if family.fragment else ""
        path = os.path.relpath(family.path)
        self.table: dict[str, Any] = {"schema": path + fragment}
        candidates = [each for each in candidates if not is_in_another_version(each.path, path)]
        if family.is_library:
            fragment = self._find_definitions_examples(family, candidates)
            self.table["schema"] = path + fragment
        else:
            self._find_documents(family, candidates)
        if earlier := earlier_version(path):
            self.table["previous"] = earlier + fragment
            self.reasons.append(f"previous: {earlier} has the same name with a lower number")
        self.table |= options

    def find_pages(self, pages: list[str]) -> None:
        if NAME in self.table["schema"]:
            return
        [schema] = self.as_table().schemas
        for page in pages:
            try:
                require_inside(page, named_by=MANIFEST)
                report = judge_blocks({Path(page): [schema.family]}, [schema])
            except ToolError:
                continue
            blocks = counted(report.judged, "block")
            # A changelog shows old forms on purpose.
            if report.judged > len(report.problems):
                self.table.setdefault("markdown", []).append(literal(page))
                self.reasons.append(f"markdown: {page} has {blocks} with the schema's fields")
            elif report.judged:
                self.reasons.append(f"markdown: {page} is left out: the schema refuses {blocks}")

    def measure_score(self) -> None:
        """Start `min-score` at what the tests reach today, so that it can only be raised."""
        table = self.as_table()
        if table.has_tests:
            reports = list(mutate_table(table, Options(seconds=_SECONDS)))
            is_whole = all(each["complete"] for each in reports)
            score = min(each["score"] for each in reports) if is_whole else 0
            self.table["min-score"] = math.floor(score)
            reached = f"those tests notice {score:g}% of the single edits to the schema"
            self.reasons.append(f"min-score: {reached if is_whole else 'not measured in time'}")

    def as_table(self) -> SchemaTable:
        content = {"schemas": {self.name: self.table}}
        return SchemaTable(Manifest(Path(MANIFEST), content), self.name)

    def _find_documents(self, family: BareFamily, candidates: list[Candidate]) -> None:
        found = list(proposals(family, candidates))
        tests = [(file, each.kind == "valid") for each in found for file in each.files]
        tests = [(file, is_valid) for file, is_valid in tests if "tests" not in file.top]
        wrong = {file for file, is_valid in tests if file.passes(family) != is_valid}
        if wrong and not family.asserts_formats:
            strict = bare_family(family.location, family.sources, formats=True)
            still = {file for file, is_valid in tests if file.passes(strict) != is_valid}
            if len(still) < len(wrong):
                needing = counted(len(wrong - still), "invalid test")
                self.reasons.append(f"formats: only a format is wrong in {needing}")
                self.table["formats"], wrong = True, still
        for kind, path, files in found:
            self.table.setdefault(kind, []).append(path)
            right = sum(file not in wrong for file in files)
            share = "" if right == len(files) else f"{right} of "
            verb = {"valid": "accepts", "invalid": "refuses", "tests": "is the target of"}[kind]
            held = counted(len(files), "file")
            self.reasons.append(f"{kind}: the schema {verb} {share}{held} in {path}")

    def _find_definitions_examples(self, family: BareFamily, candidates: list[Candidate]) -> str:
        """Look for folders or files that are named after definitions. Returns the fragment."""
        places = [each.pointer for each in definitions(family.loaded.origin())]
        holder = places[0].rpartition("/")[0]
        names = {pointers.split(each)[-1] for each in places if each.rpartition("/")[0] == holder}
        found: dict[str, list[tuple[str, Candidate]]] = defaultdict(list)
        for each in (each for each in candidates if not family.is_made_from(each.path)):
            for name, template in _templates(each.path, names):
                found[template].append((name, each))
        used = {name for files in found.values() for name, _ in files}
        parts = {name: family.at(pointers.join(holder, name)) for name in used}
        for template, files in found.items():
            is_invalid = says_invalid(template)
            right = sum(file.passes(parts[name]) != is_invalid for name, file in files)
            if 2 * right > len(files):
                kind, verb = ("invalid", "refuse") if is_invalid else ("valid", "accept")
                self.table.setdefault(kind, []).append(template)
                held = f"{right} of {counted(len(files), 'file')}"
                self.reasons.append(f"{kind}: the definitions {verb} {held} in {template}")
        return f"#{holder}/{NAME}"


def _templates(path: str, names: set[str]) -> Iterator[tuple[str, str]]:
    """If a file or its folder is named after a definition, that name and the path with `{name}`."""
    folder, file = os.path.split(path)
    stem, dot, suffix = file.partition(".")
    above, own = os.path.split(folder)
    if own in names:
        yield own, os.path.join(literal(above), NAME)
    elif stem in names:
        yield stem, os.path.join(literal(folder), NAME + dot + literal(suffix))
