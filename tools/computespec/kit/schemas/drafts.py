"""The drafts and dialects, and what one subschema of each is in the keywords of 2020-12."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote
from computespec.kit.schemas import kubernetes
from computespec.kit.schemas.subschemas import APPLICATORS, DEFINITIONS

DIALECT = "https://json-schema.org/draft/2020-12/schema"
# Keywords that judge a value without looking at a subschema or at the keys of an object.
ASSERTIONS = frozenset(
    {"type", "enum", "const", "pattern", "minLength", "maxLength", "multipleOf", "uniqueItems"}
    | {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"}
    | {"minItems", "maxItems", "minProperties", "maxProperties"}
)
# With the type of each. One of another type is a common slip that changes no verdict.
ANNOTATIONS: dict[str, type] = {
    **dict.fromkeys(("title", "description", "$comment", "format"), str),
    **dict.fromkeys(("contentEncoding", "contentMediaType"), str),
    **dict.fromkeys(("deprecated", "readOnly", "writeOnly"), bool),
    "examples": list,
    "default": object,
}


class Draft(NamedTuple):
    name: str
    year: int
    # Keywords of other drafts. They mean nothing in this one, so restating must not let them.
    foreign: frozenset[str]
    # The keywords with which a dialect lets a value be null.
    null_flags: tuple[str, ...] = ()
    asserts_formats: bool = False

    @property
    def is_of_draft_4(self) -> bool:
        return self.year == 2013

    @property
    def id_keyword(self) -> str:
        return "id" if self.is_of_draft_4 else "$id"

    @property
    def ref_hides_siblings(self) -> bool:
        return self.year < 2019


_RECURSIVE = frozenset({"$recursiveRef", "$recursiveAnchor"})
_SINCE_2020 = frozenset({"prefixItems", "$dynamicRef", "$dynamicAnchor"})
_UNEVALUATED = frozenset({"unevaluatedItems", "unevaluatedProperties"})
_COUNTING = frozenset({"minContains", "maxContains", "dependentRequired"})
_SINCE_2019 = _SINCE_2020 | _RECURSIVE | _UNEVALUATED | _COUNTING | {"dependentSchemas"}
_SINCE_7 = _SINCE_2019 | {"if", "then", "else"}
_SINCE_6 = _SINCE_7 | {"const", "contains", "propertyNames"}

LATEST = Draft("2020-12", 2020, _RECURSIVE)
DRAFTS = {
    draft.name: draft
    for draft in (
        Draft("4", 2013, _SINCE_6),
        Draft("6", 2017, _SINCE_7),
        Draft("7", 2018, _SINCE_2019),
        Draft("2019-09", 2019, _SINCE_2020),
        LATEST,
    )
}
OPENAPI = DRAFTS["4"]._replace(name="openapi-3.0", null_flags=("nullable",))
KUBERNETES = OPENAPI._replace(name="kubernetes", asserts_formats=True)
_SWAGGER = OPENAPI._replace(name="swagger-2.0", null_flags=("nullable", "x-nullable"))
DIALECTS = DRAFTS | {each.name: each for each in (OPENAPI, KUBERNETES)}
# Every keyword of any draft that can make a value fail, `format` aside.
CONSTRAINTS = (ASSERTIONS | APPLICATORS | _COUNTING) - DEFINITIONS - {"contentSchema"}
CONSTRAINTS |= {"required", "$ref", "$dynamicRef", "$recursiveRef"}
_FLAGGED_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
_VOCABULARIES = {
    "validation": ASSERTIONS | _COUNTING | {"required"},
    "applicator": APPLICATORS - _UNEVALUATED,
}
_HIDDEN_BY_A_REF = CONSTRAINTS - {"$ref"} | {"format"}
_ADDRESS = re.compile(r"https?://json-schema\.org/(?:draft[-/]0?([-0-9]+)/)?schema#?")
# From 3.1 on, OpenAPI adds only annotations to 2020-12.
_OPENAPI_ADDRESS = re.compile(r"https://spec\.openapis\.org/oas/3\.[12]/dialect/[-\w]+#?")
# Once references are resolved, these have nothing left to say.
_SPENT = DEFINITIONS | {
    *("$schema", "$vocabulary", "$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor"),
    *("contentSchema", "additionalItems"),
}


def draft_at(address: str) -> Draft | None:
    """The draft that a `$schema` names, if it is a known one."""
    if found := _ADDRESS.fullmatch(address):
        return DRAFTS.get(found[1] or LATEST.name)
    return LATEST if _OPENAPI_ADDRESS.fullmatch(address) else None


def draft_within(document: Any) -> Draft | None:
    """The dialect of the schemas in an API description or a CRD. None for any other file."""
    if kubernetes.crd_versions(document):
        return KUBERNETES
    if not isinstance(document, dict):
        return None
    if "swagger" in document:
        return _SWAGGER
    if "openapi" in document:
        later = draft_at(str(document.get("jsonSchemaDialect"))) or LATEST
        is_early = str(document["openapi"]).split(".")[:2] in (["3"], ["3", "0"])
        return OPENAPI if is_early else later
    return DRAFTS["7"] if "asyncapi" in document else None


def draft_named(name: str) -> Draft:
    """The draft that a person means by `7`, `draft-07`, `kubernetes` or a metaschema's address."""
    draft = draft_at(name) or DIALECTS.get(re.sub("^(draft[-/]?)?0?", "", name.lower()))
    if draft is None:
        raise ToolError(f"no dialect is called {quote(name)}; choose from {listed(DIALECTS)}")
    return draft


def with_vocabularies(draft: Draft, addresses: Iterable[str]) -> Draft:
    """The draft, less the keywords of the vocabularies that a metaschema leaves out."""
    used = {address.rpartition("/")[2] for address in addresses}
    foreign = draft.foreign.union(*(words for n, words in _VOCABULARIES.items() if n not in used))
    if ("unevaluated" if draft.year >= 2020 else "applicator") not in used:
        foreign |= _UNEVALUATED
    return draft._replace(foreign=foreign, asserts_formats="format-assertion" in used)


def as_2020_12(node: dict[str, Any], draft: Draft) -> tuple[dict[str, Any], dict[str, str]]:
    """The keywords of one subschema that take effect, and the author's name for each renamed one.

    The subschemas in them are as written. A `$recursiveRef` keeps its name, since no keyword of
    2020-12 means the same. A name with a slash, such as `required/0`, is of part of a keyword.
    """
    if "$ref" in node and draft.ref_hides_siblings:
        node = {
            keyword: value
            for keyword, value in node.items()
            if keyword not in _HIDDEN_BY_A_REF and not keyword.startswith("x-kubernetes-")
        }
    ignored = _ignored(draft)
    keywords: dict[str, Any] = {
        keyword: value
        for keyword, value in node.items()
        if keyword not in ignored and isinstance(value, ANNOTATIONS.get(keyword, object))
    }
    renamed: dict[str, str] = {}
    if draft.year >= 2020:
        return keywords, renamed
    if draft is KUBERNETES:
        kubernetes.restate_extensions(keywords, renamed)
    if draft is _SWAGGER and keywords.get("type") == "file":
        keywords["type"] = "string"
    # Each flag is taken out, whether or not an earlier one is set.
    flags = [keywords.pop(flag, None) is True for flag in draft.null_flags]
    if any(flags) and isinstance(types := keywords.get("type"), str | list):
        types = [types] if isinstance(types, str) else types
        keywords["type"] = types if "null" in types else [*types, "null"]
    for flag, bound in _FLAGGED_BOUNDS.items() if draft.is_of_draft_4 else ():
        if isinstance(keywords.get(flag), bool) and keywords.pop(flag) and bound in keywords:
            keywords[flag], renamed[flag] = keywords.pop(bound), bound
    if draft.year < 2019 and isinstance(keywords.get("dependencies"), dict):
        for key, need in keywords.pop("dependencies").items():
            keyword = "dependentRequired" if isinstance(need, list) else "dependentSchemas"
            keywords.setdefault(keyword, {})[key], renamed[keyword] = need, "dependencies"
    if isinstance(keywords.get("items"), list):
        if prefix := keywords.pop("items"):
            keywords["prefixItems"], renamed["prefixItems"] = prefix, "items"
        if "additionalItems" in node:
            keywords["items"], renamed["items"] = node["additionalItems"], "additionalItems"
    return keywords, renamed


def ignored_keywords(node: dict[str, Any], draft: Draft) -> list[str]:
    """The constraints of one subschema that take no effect in its draft."""
    keywords, renamed = as_2020_12(node, draft)
    obeyed = {renamed.get(each, each) for each in keywords}
    return [
        keyword
        for keyword, value in node.items()
        if keyword in CONSTRAINTS
        and keyword not in obeyed
        # Draft 4's flags take effect through the bound beside them.
        and not (keyword in _FLAGGED_BOUNDS and isinstance(value, bool))
    ]


@cache
def _ignored(draft: Draft) -> frozenset[str]:
    return draft.foreign | _SPENT | {draft.id_keyword}
