"""A specification on disk, and its families: each one's bundle, requirements and rules."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_json
from computespec.kit.base.text import listed, quote, suggestion
from computespec.kit.engine.definition import Conventions, Definition, Rule
from computespec.kit.engine.index import Code, Index, Requirement
from computespec.kit.engine.manifest import MAJOR_VERSION, MANIFEST, AnyFault, Manifest
from computespec.kit.engine.modules import load_conventions, load_definition
from computespec.kit.engine.parts import Part
from computespec.kit.reading import Reading, read

if TYPE_CHECKING:
    from collections.abc import Iterable
    from pathlib import Path

    from computespec.kit.base.trees import Tree
    from computespec.kit.engine.results import SchemaPlace
    from computespec.kit.schemas.compiled import CompiledSchema


class Specification:
    """`root` holds the manifest, `spec/`, `schemas/dist/` and `conformance/`."""

    def __init__(self, root: Path, manifest: Manifest | None = None) -> None:
        """`manifest` stands in for one that `root` lacks, as an early revision does."""
        self.root = root
        if manifest is None or (root / MANIFEST).exists():
            manifest = Manifest(root / MANIFEST)
        self.manifest = manifest
        self._indexes: dict[Part, Index] = {}

    @property
    def name(self) -> str:
        return self.manifest.name

    @cached_property
    def conventions(self) -> Conventions:
        return load_conventions(self.manifest)

    @cached_property
    def parts(self) -> list[Part]:
        """Each piece of prose: the core, then others that describe no document, then families."""
        found = [
            Part(*path.parts[-3:-1])
            for path in self.root.glob("spec/*/v*/spec.md")
            if MAJOR_VERSION.fullmatch(path.parts[-2]) and self.manifest.families
        ]
        core, families = Part.parse(self.manifest.core).name, self.manifest.families
        return sorted(found, key=lambda p: (p.name != core, p.name in families, p.name, p.major))

    @cached_property
    def families(self) -> list[Family]:
        manifest = self.manifest
        families = [Family(self, part) for part in self.parts if part.name in manifest.families]
        # A borrowed manifest may name families that came after this revision.
        if manifest.path.parent == self.root:
            for name in manifest.families:
                if all(family.name != name for family in families):
                    problem = f"has no prose; write spec/{name}/v1/spec.md"
                    raise manifest.error(("families", name), problem)
            for family in families:
                if family.core not in self.parts:
                    problem = (
                        f"is {family.core.key}, but there is no spec/{family.core.key}/spec.md"
                    )
                    raise manifest.error(manifest.keys_of_setting(*family.part, "core"), problem)
        return families

    def load_code(self) -> None:
        """Meet a module that is missing or broken now, and not once for each document."""
        _ = self.conventions, [family.definition for family in self.families]

    def versions_of(self, name: str) -> list[Family]:
        """What a name stands for, oldest first: all of `widget`, or only `widget/v2`."""
        bare, slash, version = name.partition("/")
        versions = [family for family in self.families if family.name == bare]
        if not versions:
            names = dict.fromkeys(family.name for family in self.families)
            hint = suggestion(bare, names) or f"; choose from {listed(names)}"
            raise ToolError(f"no family is called {quote(bare)}{hint}")
        if chosen := [family for family in versions if not slash or family.version == version]:
            return chosen
        known = listed((family.version for family in versions), "and")
        raise ToolError(f"the family {bare} has no version {quote(version)}; it has {known}")

    def family(self, name: str, version: str | None = None) -> Family:
        """A family at one major version, by default its newest."""
        return self.versions_of(name if version is None else f"{name}/{version}")[-1]

    def select(self, names: Iterable[str] | None) -> list[Family]:
        """Every version that the names stand for, or all families when none is named."""
        chosen = (family for name in names or () for family in self.versions_of(name))
        return list(dict.fromkeys(chosen)) or self.families

    def index(self, name: str, version: str) -> Index:
        part = Part(name, version)
        if part not in self._indexes:
            path = self.root / "spec" / name / version / "index.json"
            index = read_json(path) if path.exists() else None
            if not (isinstance(index, dict) and index.keys() >= Index.__required_keys__):
                raise ToolError(f"{path}: is missing or damaged; run `computespec bundle`")
            self._indexes[part] = cast(Index, index)
        return self._indexes[part]

    @cached_property
    def all_requirements(self) -> dict[str, Requirement]:
        """By scoped id, which `Part.scoped` explains."""
        return {
            part.scoped(each["id"]): each
            for part in self.parts
            for each in self.index(*part)["requirements"]
        }

    @cached_property
    def all_codes(self) -> dict[str, Code]:
        """By scoped code. One that is listed under two phases goes by its first row."""
        codes: dict[str, Code] = {}
        for part in self.parts:
            for each in self.index(*part)["codes"]:
                codes.setdefault(part.scoped(each["code"]), each)
        return codes


class Family:
    """One major version of one kind of document."""

    has_prose = True
    asserts_formats = False

    def __init__(self, specification: Specification, part: Part) -> None:
        self.specification = specification
        self.part = part
        self.name, self.version = part
        self.settings = specification.manifest.settings(*part)
        self.profile = self.settings.profile
        self.core = Part.parse(self.settings.core)
        self.named_faults = specification.manifest.named_faults(self.core.version)

    @property
    def bundle_path(self) -> Path:
        return self.specification.root / self.part.bundle_name

    @property
    def release(self) -> str:
        return self.specification.index(*self.part)["release"]

    @cached_property
    def definition(self) -> Definition:
        return load_definition(self.specification.manifest, self.part)

    @cached_property
    def schema(self) -> CompiledSchema:
        from computespec.kit.schemas.compiled import CompiledSchema

        bundle = read_json(self.bundle_path)
        try:
            return CompiledSchema(bundle)
        except ToolError as error:
            raise ToolError(f"{self.bundle_path}: {error}") from None

    def read(self, tree: Tree, path: str) -> Reading:
        """Raises `Unreadable`."""
        return self.parse(tree.read(path, self.profile.largest + 1), path)

    def parse(self, data: bytes, path: str) -> Reading:
        return read(data, self.profile)

    def place_of(self, keyword: str) -> SchemaPlace | None:
        """Where the keyword at this pointer was written, unless a requirement speaks for it."""
        return None

    def with_bundle(self, bundle: dict[str, Any]) -> Family:
        """The same family under another schema: a mutant, or an earlier release."""
        from computespec.kit.schemas.compiled import CompiledSchema

        other = self._copy()
        other.schema = CompiledSchema(bundle, formats=self.asserts_formats)
        return other

    def with_rules(self, rules: Iterable[Rule]) -> Family:
        other = self._copy()
        other.definition = self.definition._replace(rules=tuple(rules))
        return other

    def _copy(self) -> Family:
        import copy

        return copy.copy(self)

    @cached_property
    def requirements(self) -> dict[str, Requirement]:
        """What binds this family, by id: its core's requirements and its own."""
        indexes = (self.specification.index(*part) for part in (self.core, self.part))
        return {each["id"]: each for index in indexes for each in index["requirements"]}

    def requirement(self, name: str) -> Requirement:
        if name not in self.requirements:
            raise self.undeclared(f"it reports {name}")
        return self.requirements[name]

    def phases_of(self, code: str) -> set[str | None]:
        """Those in which some requirement of this family gives the code."""
        return {
            each["phase"]
            for each in self.requirements.values()
            if any(report["code"] == code for report in each["reports"])
        }

    def fault(self, kind: AnyFault) -> Requirement:
        """The requirement that a fault found by the kit itself breaks."""
        manifest = self.specification.manifest
        name = manifest.fault(kind, self.core.version)
        if name not in self.requirements or not self.requirements[name]["reports"]:
            raise manifest.error(
                manifest.keys_of_fault(name, self.core.version),
                f"names {name}, which is no rule of spec/{self.core.key}/spec.md; "
                "if you have just written it, run `computespec bundle`",
            )
        return self.requirements[name]

    def scoped(self, name: str) -> str:
        """An id or a code that this family uses, as the whole specification knows it."""
        return (self.core if name in self._names_of_core else self.part).scoped(name)

    @cached_property
    def _names_of_core(self) -> set[str]:
        index = self.specification.index(*self.core)
        return {each["id"] for each in index["requirements"]} | {
            each["code"] for each in index["codes"]
        }

    def undeclared(self, what: str) -> ToolError:
        return ToolError(
            f"{self.part.label}: {what}, which no requirement declares; "
            "add it to the prose and run `computespec bundle`"
        )
