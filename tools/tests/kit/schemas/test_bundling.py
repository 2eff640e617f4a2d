"""From a specification's sources to its bundles."""

import json

import pytest

from computespec.kit.authoring.bundler import bundles
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.specification import Specification
from support import write_files
from tiny import MANIFEST


def bundled(root, sources):
    write_files(root, {"computespec.toml": MANIFEST})
    write_files(root / "schemas/src", sources)
    return {name: json.loads(data) for name, data in bundles(Specification(root))}


def test_sources_of_an_earlier_draft_become_one_2020_12_bundle(tmp_path):
    entry = """\
$schema: http://json-schema.org/draft-04/schema#
id: urn:example:pair
title: Pair
items: [{$ref: a/name.json}, {$ref: b/name.json}, {$ref: "#"}]
"""
    names = {"a/name.json": {"minLength": 1}, "b/name.json": {"maxLength": 2}}
    assert bundled(tmp_path, {"pair.schema.yaml": entry, **names}) == {
        "schemas/dist/pair.schema.json": {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "$id": "urn:example:pair",
            "title": "Pair",
            "prefixItems": [{"$ref": "#/$defs/name"}, {"$ref": "#/$defs/name-2"}, {"$ref": "#"}],
            "$defs": {"name": {"minLength": 1}, "name-2": {"maxLength": 2}},
        }
    }


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ({"a.schema.json": {"$ref": "urn:b"}}, 'a.schema.json:2:3: the $ref "urn:b" names nothing'),
        ({"a.schema.json": "true"}, "schemas/src/a.schema.json:1:1: must hold a mapping"),
        ({"a.schema.json": {}, "a.schema.yaml": "{}"}, "a.schema.json gives the same bundle"),
        ({"a.schema.yaml": "maximum: 0.10000000000000000001"}, "more digits than a bundle keeps"),
    ],
)
def test_a_source_that_cannot_be_bundled_is_named(tmp_path, sources, message):
    with pytest.raises(ToolError) as caught:
        bundled(tmp_path, sources)
    assert message in str(caught.value)
