"""A family of documents: its module of rules joined to its bundle and its requirements."""

from __future__ import annotations

import copy
import importlib
from functools import cached_property
from typing import TYPE_CHECKING, Any

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_json
from computespec.kit.engine.definition import Definition, Rule

if TYPE_CHECKING:
    from collections.abc import Iterable
    from pathlib import Path

    from computespec.kit.engine.index import Requirement
    from computespec.kit.engine.specification import Specification
    from computespec.kit.schemas.schema import Schema


class Family:
    def __init__(self, specification: Specification, name: str, version: str) -> None:
        self.specification = specification
        self.name = name
        self.version = version

    @property
    def bundle_path(self) -> Path:
        folder = self.specification.root / "schemas" / "dist" / self.name / self.version
        return folder / f"{self.name}.schema.json"

    @property
    def release(self) -> str:
        return self.specification.index(self.name, self.version)["release"]

    @cached_property
    def definition(self) -> Definition:
        """From `families/site_profile.py` for v1 of `site-profile`, `site_profile_v2.py` for v2."""
        stem = self.name.replace("-", "_") + ("" if self.version == "v1" else f"_{self.version}")
        module = f"computespec.compute.families.{stem}"
        try:
            definition: Definition = importlib.import_module(module).DEFINITION
        except ModuleNotFoundError as error:
            if error.name != module:
                raise
            raise ToolError(f"the family {self.name} has no module {module}") from None
        return definition

    @cached_property
    def schema(self) -> Schema:
        from computespec.kit.schemas.schema import Schema

        bundle = read_json(self.bundle_path)
        try:
            return Schema(bundle)
        except ToolError as error:
            raise ToolError(f"{self.bundle_path}: {error}") from None

    def with_bundle(self, bundle: dict[str, Any]) -> Family:
        """The same family under another schema: a mutant, or an earlier release."""
        from computespec.kit.schemas.schema import Schema

        other = copy.copy(self)
        other.schema = Schema(bundle)
        return other

    def with_rules(self, rules: Iterable[Rule]) -> Family:
        other = copy.copy(self)
        other.definition = self.definition._replace(rules=tuple(rules))
        return other

    def requirement(self, name: str) -> Requirement:
        """One of this family's requirements, or of the core's."""
        known = self.specification.requirements(self.name, self.version)
        if name not in known:
            raise self.undeclared(f"a rule reports {name}")
        return known[name]

    def undeclared(self, what: str) -> ToolError:
        return ToolError(
            f"{self.name}: {what}, which no requirement declares; "
            "add it to the prose and run `computespec bundle`"
        )
