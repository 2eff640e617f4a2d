"""CustomResourceDefinitions: their versions, and their schemas as the API server reads them."""

import copy
import re
from typing import Any, NamedTuple

from computespec.kit.base.values import mapping_at

RULES = "x-kubernetes-validations"
LIST_KEYS = "x-kubernetes-list-map-keys"
# Holds a `format` whose name JSON Schema has too, with another meaning.
OWN_FORMAT = "x-kubernetes-format"
# Two keywords of our own. No two items may agree in all these fields, given with their defaults.
UNIQUE_BY = "computespec:uniqueBy"
# The server drops every field of the mapping but these.
KEPT_FIELDS = "computespec:keptFields"
# The server judges null by `type` and `enum` alone.
SKIPPED_FOR_NULL = ("allOf", "anyOf", "oneOf", "not")
_SHARED_FORMATS = ("date", "date-time", "ipv4", "ipv6")
_INT_OR_STRING = "x-kubernetes-int-or-string"
_EMBEDDED = "x-kubernetes-embedded-resource"
_LIST_TYPE = "x-kubernetes-list-type"
_POSIX_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "ascii": r"\x00-\x7f",
    "blank": r"\t ",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r"\t-\r ",
    "upper": "A-Z",
    "word": r"\w",
    "xdigit": "0-9A-Fa-f",
}
_FROM_GO = {r"\A": "^", r"\z": "$"} | {f"[:{k}:]": v for k, v in _POSIX_CLASSES.items()}


class CrdVersion(NamedTuple):
    group: str
    kind: str
    name: str
    served: bool
    # Of its `openAPIV3Schema`, or None if it has none and so takes any object.
    pointer: str | None
    # Of its entry in `versions`.
    entry: str

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.name}"


def is_crd(document: Any) -> bool:
    return isinstance(document, dict) and document.get("kind") == "CustomResourceDefinition"


def crd_versions(document: Any, pointer: str = "") -> list[CrdVersion]:
    """Every version of each CRD in a file's value, which is a list for a YAML stream."""
    if isinstance(document, dict) and str(document.get("kind")).endswith("List"):
        document, pointer = document.get("items"), f"{pointer}/items"
    if isinstance(document, list):
        crds = [(f"{pointer}/{index}", each) for index, each in enumerate(document)]
    else:
        crds = [(pointer, document)]
    return [each for place, crd in crds if is_crd(crd) for each in _versions(crd, f"{place}/spec")]


def _versions(crd: dict[str, Any], place: str) -> list[CrdVersion]:
    spec = mapping_at(crd, "spec")
    group, kind = str(spec.get("group", "")), str(mapping_at(spec, "names").get("kind", ""))
    # In v1beta1, one schema could serve every version, and a sole version needed no list.
    has_shared = "openAPIV3Schema" in mapping_at(spec, "validation")
    shared = f"{place}/validation/openAPIV3Schema" if has_shared else None
    if not isinstance(spec.get("versions"), list):
        return [CrdVersion(group, kind, str(spec.get("version", "")), True, shared, place)]
    found = []
    for index, version in enumerate(map(mapping_at, spec["versions"])):
        entry = f"{place}/versions/{index}"
        has_own = "openAPIV3Schema" in mapping_at(version, "schema")
        schema = f"{entry}/schema/openAPIV3Schema" if has_own else shared
        name, served = str(version.get("name", "")), version.get("served") is not False
        found.append(CrdVersion(group, kind, name, served, schema, entry))
    return found


def restate_extensions(keywords: dict[str, Any], renamed: dict[str, str]) -> None:
    """Put JSON Schema's keywords for Kubernetes' own, noting where each was written."""
    if keywords.pop(_INT_OR_STRING, None) is True:
        keywords["type"], renamed["type"] = ["integer", "string"], _INT_OR_STRING
    if keywords.get(_LIST_TYPE) in ("set", "map"):
        keywords["uniqueItems"], renamed["uniqueItems"] = True, _LIST_TYPE
    if isinstance(keywords.get("format"), str) and keywords["format"] not in _SHARED_FORMATS:
        keywords[OWN_FORMAT], renamed[OWN_FORMAT] = keywords.pop("format"), "format"
    if isinstance(keywords.get("pattern"), str):
        keywords["pattern"] = re.sub(r"\\[pP][A-Z]|\\.|\[:[a-z]+:\]", _from_go, keywords["pattern"])
    written = keywords.get("required", [])
    if keywords.get(_EMBEDDED) is True and isinstance(written, list):
        keywords["required"] = written + [k for k in ("apiVersion", "kind") if k not in written]
        added = range(len(written), len(keywords["required"]))
        renamed |= {f"required/{index}": _EMBEDDED for index in added}
        renamed["required"] = "required" if written else _EMBEDDED


def _from_go(found: re.Match[str]) -> str:
    is_property = len(text := found[0]) == len(r"\pL")
    return f"{text[:2]}{{{text[2]}}}" if is_property else _FROM_GO.get(text, text)


def as_served(root: dict[str, Any]) -> dict[str, Any]:
    """A copy of a normal form, with our own keywords for what JSON Schema cannot say."""
    root = copy.deepcopy(root)
    # The root of a whole CRD only picks one of its definitions.
    for top in root["$defs"].values() if "$defs" in root else [root]:
        _add_own_keywords(top, is_resource=True)
    return root


def _add_own_keywords(node: Any, *, is_resource: bool = False) -> None:
    if not isinstance(node, dict):
        return
    fields = dict(node.get("properties", {}))
    if is_resource or node.get(_EMBEDDED) is True:
        # The server has its own schema for these.
        fields |= dict.fromkeys(("apiVersion", "kind", "metadata"))
    keeps_all = node.get("x-kubernetes-preserve-unknown-fields") or "additionalProperties" in node
    if "object" in node.get("type", ()) and not keeps_all:
        node[KEPT_FIELDS] = list(fields)
    if node.get(_LIST_TYPE) == "map" and isinstance(node.get(LIST_KEYS), list):
        of_item = mapping_at(node, "items", "properties")
        keys = map(str, node[LIST_KEYS])
        node[UNIQUE_BY] = {key: mapping_at(of_item, key).get("default") for key in keys}
        node.pop("uniqueItems", None)
    for part in (*fields.values(), node.get("items"), node.get("additionalProperties")):
        _add_own_keywords(part)


def repeated_item(items: list[Any], fields: dict[str, Any]) -> tuple[int, int] | None:
    """The indexes of the first two mappings that agree in all the fields of a `UNIQUE_BY`."""
    seen: dict[str, int] = {}
    for index, item in enumerate(items):
        if isinstance(item, dict):
            key = repr([item.get(name, default) for name, default in fields.items()])
            if seen.setdefault(key, index) != index:
                return seen[key], index
    return None
