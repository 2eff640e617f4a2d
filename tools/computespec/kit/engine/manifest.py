"""Reads `computespec.toml`, which says what a specification is made of."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_text
from computespec.kit.base.text import listed, quote, suggestion
from computespec.kit.reading import JSON, OPEN, STRICT, FaultKind, Profile, Reading

MANIFEST = "computespec.toml"
MAJOR_VERSION = re.compile("v[1-9][0-9]*")
FAMILY_NAME = re.compile("[a-z][a-z0-9]*(?:-[a-z0-9]+)*")
FAMILY_NAME_IN_WORDS = "lowercase words joined by hyphens, such as work-order"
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
_TYPE_NAMES: dict[type, str] = {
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
        self._text = "" if content else read_text(path, _LARGEST)
        top = content or self._parse()
        self._check(top, _TOP_KEYS, (), required=("name", "schema-id", "families"))
        self.name: str = top["name"]
        self.conventions: str | None = top.get("conventions")
        self.core: str = top.get("core", "core/v1")
        self.publishes_kit_schemas: bool = top.get("publish-kit-schemas", False)
        self._schema_id: str = top["schema-id"]
        self._faults: dict[str, Any] = top.get("faults", {})
        self._families: dict[str, Any] = top["families"]
        self._check_versioned(self._faults, _FAULT_KEYS, ("faults",))
        if not self._families:
            raise self.error(("families",), "is empty; add a table such as [families.widget]")
        for name, table in self._families.items():
            if not FAMILY_NAME.fullmatch(name):
                raise self.error(("families", name), f"must be named in {FAMILY_NAME_IN_WORDS}")
            self._check_versioned(table, _FAMILY_KEYS, ("families", name))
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
        if keys and keys[0] in ((reading := self._placed()).value or ()):
            place += f":{reading.locate(pointers.join('', *keys[:-1]), keys[-1]).line}"
        return ToolError(f"{place}: {'.'.join(keys) or 'the manifest'} {problem}")

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except (ValueError, RecursionError):
            fault = self._placed().faults[0]
            raise ToolError(f"{self.path}:{fault.line}:{fault.column}: {fault.message}") from None

    def _placed(self) -> Reading:
        """Only an error needs places, and pays for finding them."""
        from computespec.kit.reading.toml import read_toml

        return read_toml(self._text.encode())

    def _site(self, table: dict[str, Any]) -> SiteSettings:
        self._check(table, _SITE_KEYS, ("site",))
        navigation = table.get("navigation", {})
        self._check(navigation, dict.fromkeys(navigation, list), ("site", "navigation"))
        title = table.get("title", self.name)
        url = table.get("url")
        if url is not None and not re.fullmatch(r"https?://[\w.-]+[\w.:/~%-]*", url):
            raise self.error(("site", "url"), "must be an address such as https://example.org/spec")
        return SiteSettings(title, table.get("description"), url, table.get("home"), navigation)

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
            mixed = isinstance(value, list) and not all(isinstance(each, str) for each in value)
            if mixed or not isinstance(value, known[key]):
                raise self.error((*at, key), f"must be {_TYPE_NAMES[known[key]]}")
            if problem := _problem_with(key, value):
                raise self.error((*at, key), problem)
        if missing := [key for key in required if key not in table]:
            raise self.error(at, f"lacks {listed(map(quote, missing), 'and')}")


def _problem_with(key: str, value: Any) -> str | None:
    """What is wrong with a value of the right type."""
    if value == "":
        return "is empty"
    if key == "profile" and value not in PROFILES:
        return f"must be {listed(map(quote, PROFILES))}, not {quote(value)}"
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
