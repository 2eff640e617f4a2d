"""Reads `computespec.toml`, which says what a specification is made of."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_text
from computespec.kit.base.text import listed, quote, suggestion
from computespec.kit.reading import JSON, OPEN, STRICT, FaultKind, Profile

MANIFEST = "computespec.toml"
MAJOR_VERSION = re.compile("v[1-9][0-9]*")
PROFILES = {profile.name: profile for profile in (STRICT, OPEN, JSON)}

ShapeFault = Literal["missing-field", "unknown-field", "wrong-type", "wrong-value"]
# Each stands for all the faults of its phase that have no entry of their own.
_FALLBACKS = ("parser", "structural")

_TOP_KEYS = {
    "name": str,
    "schema-id": str,
    "core": str,
    "conventions": str,
    "publish-kit-schemas": bool,
    "faults": dict,
    "families": dict,
}
_FAULT_KEYS = dict.fromkeys((*get_args(FaultKind), *get_args(ShapeFault), *_FALLBACKS), str)
_FAMILY_KEYS = {
    "profile": str,
    "globs": list,
    "rules": str,
    "core": str,
    "version-field": str,
    "version-value": str,
    "own-codes": dict,
}
_TYPE_NAMES: dict[type, str] = {
    str: "a string",
    list: "a list of strings",
    dict: "a table",
    bool: "true or false",
}


class Settings(NamedTuple):
    """What the manifest says of one major version of a family."""

    profile: Profile
    # Where editors apply the schema.
    globs: tuple[str, ...]
    # A `.py` file of the repository, or the name of an installed module.
    rules: str | None
    # The part of the prose that all families share, such as `core/v1`.
    core: str
    # The top-level field in which a document names its version, and what it holds for this one.
    version_field: str | None
    version_value: str
    # Pointers at which any structural fault is this code and no other.
    own_codes: Mapping[str, str]


class Manifest:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            top = tomllib.loads(read_text(path))
        except tomllib.TOMLDecodeError as error:
            raise ToolError(f"{path}: not TOML: {error}") from None
        self._check(top, _TOP_KEYS, (), required=("name", "schema-id", "families"))
        self.name: str = top["name"]
        self.conventions: str | None = top.get("conventions")
        self.core: str = top.get("core", "core/v1")
        self.publishes_kit_schemas: bool = top.get("publish-kit-schemas", False)
        self._schema_id: str = top["schema-id"]
        self._faults: dict[str, Any] = top.get("faults", {})
        self._families: dict[str, Any] = top["families"]
        self._check_versioned(self._faults, _FAULT_KEYS, ("faults",))
        for name, table in self._families.items():
            self._check_versioned(table, _FAMILY_KEYS, ("families", name))

    @property
    def families(self) -> list[str]:
        return list(self._families)

    def schema_id(self, family: str, version: str) -> str:
        return self._schema_id.replace("{family}", family).replace("{version}", version)

    def settings(self, family: str, version: str) -> Settings:
        table = _for_version(self._families[family], version)
        profile = table.get("profile", OPEN.name)
        if profile not in PROFILES:
            choices = listed(map(quote, PROFILES))
            raise self.error(("families", family, "profile"), f"must be {choices}")
        return Settings(
            profile=PROFILES[profile],
            globs=tuple(table.get("globs", ())),
            rules=table.get("rules"),
            core=table.get("core", self.core),
            version_field=table.get("version-field"),
            version_value=table.get("version-value", "{version}").replace("{version}", version),
            own_codes=table.get("own-codes", {}),
        )

    def fault(self, kind: FaultKind | ShapeFault, core_version: str) -> str:
        """The id of the core's requirement that a fault of this kind breaks."""
        table: dict[str, str] = _for_version(self._faults, core_version)
        fallback = "structural" if kind in get_args(ShapeFault) else "parser"
        if requirement := table.get(kind, table.get(fallback)):
            return requirement
        raise self.error(("faults",), f"names no requirement for {kind}, nor one for {fallback}")

    def error(self, keys: tuple[str, ...], problem: str) -> ToolError:
        return ToolError(f"{self.path}: {'.'.join(keys) or 'the manifest'} {problem}")

    def _check_versioned(self, table: Any, known: Mapping[str, type], at: tuple[str, ...]) -> None:
        if not isinstance(table, dict):
            raise self.error(at, "must be a table")
        versions = dict.fromkeys(filter(MAJOR_VERSION.fullmatch, table), dict)
        self._check(table, {**known, **versions}, at)
        for version in versions:
            self._check(table[version], known, (*at, version))

    def _check(
        self,
        table: dict[str, Any],
        known: Mapping[str, type],
        at: tuple[str, ...],
        required: tuple[str, ...] = (),
    ) -> None:
        for key, value in table.items():
            if key not in known:
                hint = suggestion(key, known) or f"; the keys here are {listed(known, 'and')}"
                raise self.error((*at, key), f"is no key of the manifest{hint}")
            mixed = isinstance(value, list) and not all(isinstance(each, str) for each in value)
            if mixed or not isinstance(value, known[key]):
                raise self.error((*at, key), f"must be {_TYPE_NAMES[known[key]]}")
        if missing := [key for key in required if key not in table]:
            raise self.error(at, f"lacks {listed(map(quote, missing), 'and')}")


def _for_version(table: dict[str, Any], version: str) -> dict[str, Any]:
    """A table's own keys, overridden by those of its `v2` or the like."""
    return {**table, **table.get(version, {})}
