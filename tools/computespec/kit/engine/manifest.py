"""Reads `computespec.toml`, which says what a specification is made of."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.base.text import listed, quote, suggestion
from computespec.kit.reading import JSON, OPEN, STRICT, FaultKind, Profile
from computespec.kit.reading.toml import read_toml

MANIFEST = "computespec.toml"
# Beside the manifest: the reviewed changes and findings, which are shown but pass.
ACCEPT_FILE = "accepted-changes.yaml"
# In a `[schemas]` table, stands for one file name, folder name or definition.
NAME = "{name}"
MAJOR_VERSION = re.compile("v[1-9][0-9]*")
FAMILY_NAME = re.compile("[a-z][a-z0-9]*(?:-[a-z0-9]+)*")
FAMILY_NAME_IN_WORDS = "lowercase words joined by hyphens, such as work-order"
SITE_ADDRESS = re.compile(r"https?://[\w.-]+[\w.:/~%-]*")
PROFILES = {profile.name: profile for profile in (STRICT, OPEN, JSON)}

ShapeFault = Literal["missing-field", "unknown-field", "wrong-type", "wrong-value"]
# "forbidden-field" is a `false` subschema. With no entry of its own it is a wrong value.
AnyFault = Literal[FaultKind, ShapeFault, "forbidden-field"]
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
    "schemas": dict,
    "site": dict,
}
_SITE_KEYS = {"title": str, "description": str, "url": str, "home": str, "navigation": dict}
_FAULT_KEYS = dict.fromkeys((*get_args(AnyFault), *_FALLBACKS), str)
_FAMILY_KEYS = {
    "profile": str,
    "globs": list,
    "rules": str,
    "core": str,
    "schema-id": str,
    "version-field": str,
    "version-value": str,
    "own-codes": dict,
    "matches": str,
}
_SCHEMA_KEYS = {
    "schema": str,
    "globs": list,
    "valid": list,
    "invalid": list,
    "tests": list,
    "markdown": list,
    "previous": str,
    "dialect": str,
    "resolve": list,
    "formats": bool,
    "direction": str,
    "allow-new-properties": bool,
    "min-score": float,
}
# Where a table's schema has `{name}`, these have to say whose documents are whose.
_NAMED_KEYS = ("globs", "valid", "invalid", "tests", "markdown")
_DIRECTIONS = ("backward", "forward", "full")
_TYPE_NAMES: dict[type, str] = {
    float: "a number",
    str: "a string",
    list: "a list of strings",
    dict: "a table",
    bool: "true or false",
}
_LARGEST = 1024 * 1024
_CORE = re.compile(f"{FAMILY_NAME.pattern}(?:/{MAJOR_VERSION.pattern})?")

# The way to a value, such as `("families", "widget", "rules")`.
Keys = tuple[str, ...]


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
    # For a format that somebody else extends: the release of theirs that this version knows.
    matches: str | None


class SiteSettings(NamedTuple):
    title: str
    description: str | None
    # Where the site is published.
    url: str | None
    # A Markdown file. Without one, the README is the home page.
    home: str | None
    # The Markdown files that come first in each section, by its title.
    navigation: Mapping[str, list[str]]


class Manifest:
    def __init__(self, path: Path, content: dict[str, Any] | None = None) -> None:
        """`content` is that of a manifest that is in no file."""
        self.path = path
        self._reading = read_toml(b"" if content else read_bytes(path, _LARGEST))
        for fault in self._reading.faults:
            raise ToolError(f"{path}:{fault.line}:{fault.column}: {fault.message}")
        top = content or self._reading.value
        needs_families = "families" in top or "schemas" not in top
        required = ("name", "schema-id", "families") if needs_families else ()
        self._check(top, _TOP_KEYS, (), required)
        self.name: str = top.get("name", path.absolute().parent.name)
        self.conventions: str | None = top.get("conventions")
        self.core: str = top.get("core", "core/v1")
        self.publishes_kit_schemas: bool = top.get("publish-kit-schemas", False)
        self._schema_id: str = top.get("schema-id", "")
        self._faults: dict[str, Any] = top.get("faults", {})
        self._families: dict[str, Any] = top.get("families", {})
        # Each table as it is written. `tables.py` gives them their meaning.
        self.schemas: dict[str, dict[str, Any]] = top.get("schemas", {})
        self._check_versioned(self._faults, _FAULT_KEYS, ("faults",))
        if self.conventions and not self._families:
            raise self.error(("conventions",), "is for families, and there is none")
        if "schemas" in top and not self.schemas:
            raise self.error(("schemas",), "is empty; add a table such as [schemas.widget]")
        if needs_families and not self._families:
            raise self.error(("families",), "is empty; add a table such as [families.widget]")
        for name, table in self._families.items():
            if not FAMILY_NAME.fullmatch(name):
                raise self.error(("families", name), f"must be named in {FAMILY_NAME_IN_WORDS}")
            self._check_versioned(table, _FAMILY_KEYS, ("families", name))
        for name, table in self.schemas.items():
            self._check_schema_table(name, table)
        self.site = self._site(top.get("site", {}))

    @property
    def families(self) -> list[str]:
        return list(self._families)

    def schema_id(self, family: str, version: str) -> str:
        table = _for_version(self._families.get(family, {}), version)
        template: str = table.get("schema-id", self._schema_id)
        return template.replace("{family}", family).replace("{version}", version)

    def settings(self, family: str, version: str) -> Settings:
        table = _for_version(self._families[family], version)
        return Settings(
            profile=PROFILES[table.get("profile", OPEN.name)],
            globs=tuple(table.get("globs", ())),
            rules=table.get("rules"),
            core=table.get("core", self.core),
            version_field=table.get("version-field"),
            version_value=table.get("version-value", "{version}").replace("{version}", version),
            own_codes=table.get("own-codes", {}),
            matches=table.get("matches"),
        )

    def fault(self, kind: AnyFault, core_version: str) -> str:
        """The id of the core's requirement that a fault of this kind breaks."""
        table: dict[str, str] = _for_version(self._faults, core_version)
        fallback = "structural" if kind in get_args(ShapeFault) else "parser"
        if requirement := table.get(kind, table.get(fallback)):
            return requirement
        raise self.error(("faults",), f"names no requirement for {kind}, nor one for {fallback}")

    def named_faults(self, core_version: str) -> set[str]:
        """The kinds of fault that have an entry of their own."""
        return set(_for_version(self._faults, core_version))

    def keys_of_setting(self, family: str, version: str, key: str) -> Keys:
        """Where the value that holds for this version is written."""
        table = self._families[family]
        if key in table.get(version, {}):
            return ("families", family, version, key)
        return ("families", family, key) if key in table else (key,)

    def keys_of_fault(self, requirement: str, core_version: str) -> Keys:
        """Where `[faults]` names this requirement for this version of the core."""
        table = _for_version(self._faults, core_version)
        kind = next(kind for kind, name in table.items() if name == requirement)
        overridden = kind in self._faults.get(core_version, {})
        return ("faults", core_version, kind) if overridden else ("faults", kind)

    def error(self, keys: Keys, problem: str) -> ToolError:
        place = str(self.path)
        if keys and keys[0] in (self._reading.value):
            place += f":{self._reading.locate(pointers.join('', *keys[:-1]), keys[-1]).line}"
        return ToolError(f"{place}: {'.'.join(keys) or 'the manifest'} {problem}")

    def _site(self, table: dict[str, Any]) -> SiteSettings:
        self._check(table, _SITE_KEYS, ("site",))
        navigation = table.get("navigation", {})
        self._check(navigation, dict.fromkeys(navigation, list), ("site", "navigation"))
        title = table.get("title", self.name)
        url = table.get("url")
        if url is not None and not SITE_ADDRESS.fullmatch(url):
            raise self.error(("site", "url"), "must be an address such as https://example.org/spec")
        return SiteSettings(title, table.get("description"), url, table.get("home"), navigation)

    def _check_schema_table(self, name: str, table: Any) -> None:
        at = ("schemas", name)
        if not isinstance(table, dict):
            raise self.error(at, "must be in a table with a name, such as [schemas.widget]")
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise self.error(at, "must be named in letters, digits, dots and hyphens")
        if name in self._families:
            raise self.error(at, "has the name of a family")
        self._check(table, _SCHEMA_KEYS, at, required=("schema",))
        is_named = NAME in table["schema"]
        for key in _NAMED_KEYS:
            for path in table.get(key, ()):
                if not path:
                    raise self.error((*at, key), "has an empty path")
                if (NAME in path) != is_named:
                    need, has = ("needs", "has") if is_named else ("cannot have", "has no")
                    problem = f"{need} {NAME} in {quote(path)}, since its schema {has} {NAME}"
                    raise self.error((*at, key), problem)
        if "previous" in table and (NAME in table["previous"]) != is_named:
            raise self.error((*at, "previous"), f"must have {NAME} if, and only if, its schema has")

    def _check_versioned(self, table: Any, known: Mapping[str, type], at: Keys) -> None:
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
        at: Keys,
        required: tuple[str, ...] = (),
    ) -> None:
        for key, value in table.items():
            if key not in known:
                hint = suggestion(key, known) or f"; the keys here are {listed(known, 'and')}"
                raise self.error((*at, key), f"is no key of the manifest{hint}")
            if not _is_a(known[key], value):
                raise self.error((*at, key), f"must be {_TYPE_NAMES[known[key]]}")
            if problem := _problem_with(key, value):
                raise self.error((*at, key), problem)
        if missing := [key for key in required if key not in table]:
            raise self.error(at, f"lacks {listed(map(quote, missing), 'and')}")


def _is_a(kind: type, value: Any) -> bool:
    if kind is float:
        return isinstance(value, int | float) and not isinstance(value, bool)
    if isinstance(value, list) and not all(isinstance(each, str) for each in value):
        return False
    return isinstance(value, kind)


def _problem_with(key: str, value: Any) -> str | None:
    """What is wrong with a value of the right type."""
    if value == "":
        return "is empty"
    if key == "profile" and value not in PROFILES:
        return f"must be {listed(map(quote, PROFILES))}, not {quote(value)}"
    if key == "direction" and value not in _DIRECTIONS:
        return f"must be {listed(map(quote, _DIRECTIONS))}, not {quote(value)}"
    if key == "min-score" and not 0 <= value <= 100:
        return "must be a percentage, from 0 to 100"
    if key == "core" and not _CORE.fullmatch(value):
        return f'must name a folder of spec/, such as "core/v1", not {quote(value)}'
    if key == "schema-id" and "{" in re.sub(r"\{(family|version)\}", "", value):
        return "has no placeholders but {family} and {version}"
    if key == "own-codes":
        for pointer, code in value.items():
            if pointer[:1] not in ("", "/") or not isinstance(code, str):
                return 'must map pointers to codes, such as { "/kind" = "ERR_KIND" }'
    return None


def _for_version(table: dict[str, Any], version: str) -> dict[str, Any]:
    """A table's own keys, overridden by those of its `v2` or the like."""
    return {**table, **table.get(version, {})}
