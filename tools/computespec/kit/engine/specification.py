"""One copy of the specification's files: the installed one, or a repository's."""

from functools import cache, cached_property
from pathlib import Path
from typing import cast

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_json
from computespec.kit.base.text import listed, quote, suggestion
from computespec.kit.engine.family import Family
from computespec.kit.engine.index import Code, Index, Requirement

CORE = "core", "v1"
# Parts of the prose that describe no document of their own.
_SHARED_PARTS = ("core", "conformance")


class Specification:
    """`root` holds `spec/`, `schemas/dist/` and `conformance/`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._indexes: dict[tuple[str, str], Index] = {}
        self._requirements: dict[tuple[str, str], dict[str, Requirement]] = {}

    @cached_property
    def parts(self) -> list[tuple[str, str]]:
        """The name and major version of each piece of prose, the shared ones first."""
        found = [(path.parts[-3], path.parts[-2]) for path in self.root.glob("spec/*/v*/spec.md")]
        return sorted(found, key=lambda part: (part != CORE, part[0] not in _SHARED_PARTS, part))

    @cached_property
    def families(self) -> list[Family]:
        return [Family(self, *part) for part in self.parts if part[0] not in _SHARED_PARTS]

    def versions_of(self, name: str) -> list[Family]:
        """Every major version of a family, oldest first."""
        if versions := [family for family in self.families if family.name == name]:
            return versions
        names = dict.fromkeys(family.name for family in self.families)
        hint = suggestion(name, names) or f"; choose from {listed(names)}"
        raise ToolError(f"no family is called {quote(name)}{hint}")

    def family(self, name: str, version: str | None = None) -> Family:
        """A family at one major version, by default its newest."""
        for family in reversed(self.versions_of(name)):
            if version in (None, family.version):
                return family
        raise ToolError(f"the family {name} has no version {quote(version)}")

    def select(self, names: list[str] | None) -> list[Family]:
        """Every version of the named families, or all families when none is named."""
        chosen = (
            family for name in dict.fromkeys(names or ()) for family in self.versions_of(name)
        )
        return list(chosen) or self.families

    def index(self, part: str, version: str) -> Index:
        if (part, version) not in self._indexes:
            path = self.root / "spec" / part / version / "index.json"
            index = read_json(path) if path.exists() else None
            if not (isinstance(index, dict) and index.keys() >= Index.__required_keys__):
                raise ToolError(f"{path}: is missing or damaged; run `computespec bundle`")
            self._indexes[part, version] = cast(Index, index)
        return self._indexes[part, version]

    def requirements(self, part: str, version: str) -> dict[str, Requirement]:
        """What binds a family, by id: the core's requirements and its own."""
        if (part, version) not in self._requirements:
            both = self.index(*CORE)["requirements"] + self.index(part, version)["requirements"]
            self._requirements[part, version] = {each["id"]: each for each in both}
        return self._requirements[part, version]

    @cached_property
    def all_requirements(self) -> dict[str, Requirement]:
        indexes = (self.index(*part) for part in self.parts)
        return {each["id"]: each for index in indexes for each in index["requirements"]}

    @cached_property
    def all_codes(self) -> dict[str, Code]:
        return {each["code"]: each for part in self.parts for each in self.index(*part)["codes"]}

    @cached_property
    def general_requirements(self) -> list[str]:
        """The core's structural rules that hold at any pointer, such as that a type is right."""
        return [
            each["id"]
            for each in self.index(*CORE)["requirements"]
            if each["phase"] == "structural"
            and all(report["pointer"] is None for report in each["reports"])
        ]


@cache
def installed() -> Specification:
    """The copy inside the package, or the checkout that the package runs from."""
    package = Path(__file__).parents[2]
    return Specification(package / "data" if (package / "data").is_dir() else package.parent.parent)


def repository() -> Specification:
    """The specification repository that holds the working folder."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "spec" / "core").is_dir() and (folder / "schemas" / "src").is_dir():
            return Specification(folder)
    raise ToolError(f"{here} is not inside a computespec repository (no spec/core here or above)")


def repository_or_installed() -> Specification:
    try:
        return repository()
    except ToolError:
        return installed()
