"""Each bundle is a valid, portable 2020-12 schema that names real requirements."""

import re
from collections.abc import Iterator
from typing import Any

import jsonschema_rs

from computespec.kit.authoring.bundler import BUNDLES
from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.base.files import read_json
from computespec.kit.base.text import counted, suggestion
from computespec.kit.engine.explaining.search import EXPLAINED
from computespec.kit.engine.specification import Family
from computespec.kit.schemas.compiled import compile_schema
from computespec.kit.schemas.drafts import ANNOTATIONS, DIALECT
from computespec.kit.schemas.pattern_tokens import tokens
from computespec.kit.schemas.subschemas import subschemas

# What the engine can place a diagnostic for, and annotations. A misspelt keyword asserts nothing.
_KNOWN = EXPLAINED | ANNOTATIONS.keys() | {"$schema", "$id"}
# Annotations that editors read.
_KNOWN |= {"markdownDescription", "enumDescriptions", "markdownEnumDescriptions", "defaultSnippets"}
_KNOWN |= {"deprecationMessage", "errorMessage", "patternErrorMessage"}
_ID_OR_A_SLIP = re.compile(r"[A-Z][A-Z0-9-]*-[0-9]+,?")
_UNPORTABLE = ("(?=", "(?!", "(?<", "\\d", "\\D", "\\w", "\\W", "\\s", "\\S", "\\b", "\\p")


def schemas(context: Context) -> Iterator[str | Note]:
    paths = sorted((context.specification.root / BUNDLES).glob("*/*/*.json"))
    families = {family.bundle_path: family for family in context.families}
    yield from (
        f"{context.shown(path)}: missing; run `computespec bundle`"
        for path in families
        if path not in paths
    )
    for path in paths:
        bundle = read_json(path)
        problems = list(_against_metaschema(bundle))
        if not problems and path in families:
            problems += _family_problems(families[path], bundle)
        yield from (f"{context.shown(path)}{problem}" for problem in problems)
    yield Note(f"{counted(len(paths), 'bundle')} against the metaschema")


def _against_metaschema(bundle: Any) -> Iterator[str]:
    if not isinstance(bundle, dict) or bundle.get("$schema") != DIALECT:
        yield f': must have "$schema": "{DIALECT}"'
        return
    try:
        jsonschema_rs.meta.validate(bundle)
    except jsonschema_rs.ValidationError as error:
        yield f"#/{'/'.join(map(str, error.instance_path))}: {error.message}"
    else:
        compile_schema(bundle)


def _family_problems(family: Family, bundle: dict[str, Any]) -> Iterator[str]:
    identity = family.specification.manifest.schema_id(*family.part)
    if bundle.get("$id") != identity:
        yield f': must have "$id": "{identity}"'
    requirements = family.requirements
    for pointer, node in subschemas(bundle):
        for keyword in sorted(node.keys() - _KNOWN):
            if not keyword.startswith("x-"):
                hint = suggestion(keyword, _KNOWN) or "; an annotation of your own starts with x-"
                yield f"#{pointer}: the keyword {keyword} is not used here{hint}"
        words = node.get("$comment", "").split()
        # Any other comment is in plain words, where ISO-639 names no requirement.
        if all(map(_ID_OR_A_SLIP.fullmatch, words)):
            for name in (word for word in words if word not in requirements):
                yield f"#{pointer}: $comment names {name}, which the prose does not declare"
        for pattern in (node.get("pattern", ""), *node.get("patternProperties", ())):
            for part in (each.text for each in tokens(pattern)):
                if part.startswith(_UNPORTABLE):
                    yield f"#{pointer}: engines disagree on {part} in a pattern; spell it out"
