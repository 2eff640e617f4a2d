import shutil
from random import Random

import pytest

from computespec.kit.engine.locating import installed
from computespec.kit.engine.specification import Specification
from computespec.kit.fuzz.making.aiming import _with_word
from computespec.kit.fuzz.making.inventing import invent
from computespec.kit.fuzz.making.maker import make_sample
from computespec.kit.fuzz.making.stock import Stock
from computespec.kit.fuzz.samples import Sample, content_of
from computespec.kit.schemas.compiled import CompiledSchema
from support import edit_json
from tiny import write_tiny


@pytest.mark.parametrize("family", ["blueprint/v1", "receipt"])
def test_most_samples_are_new_and_pass_the_schema(family):
    stock = Stock(installed().family(family))
    samples = [make_sample(Random(number), stock, "offline") for number in range(300)]
    assert all(each.is_sound for each in samples)
    documents = [content_of(each.document, each.files[each.document]) for each in samples]
    assert sum(map(stock.family.schema.accepts, documents)) > 240
    assert len(set(map(repr, samples)) - set(map(repr, stock.everything.seeds))) > 270
    assert any(each.links for each in samples)


@pytest.mark.parametrize(
    ("files", "links"),
    [
        ({"../b": b""}, {}),
        ({"/b": b""}, {}),
        ({"b\0": b""}, {}),
        ({"b" * 300: b""}, {}),
        ({"b/c": b""}, {"b": ".."}),
        ({}, {"b": "..", "b/c": "d"}),
        ({}, {"a.yaml": "b"}),
    ],
)
def test_nothing_is_written_through_a_link_or_outside_the_folder(files, links):
    sample = Sample("a.yaml", "", {"a.yaml": b""}, {"z": "../y"})
    assert sample.is_sound
    assert not sample._replace(files=sample.files | files, links=links).is_sound


def test_a_specification_with_no_valid_seed_still_reaches_its_rules(tmp_path):
    folder = write_tiny(tmp_path)
    schema = folder / "schemas/dist/event/v1/event.schema.json"
    edit_json(schema, lambda value: value["required"].append("place"))
    shutil.rmtree(folder / "conformance")
    stock = Stock(Specification(folder).family("event"))
    samples = [make_sample(Random(number), stock, "offline") for number in range(100)]
    documents = [content_of(each.document, each.files[each.document]) for each in samples]
    assert sum(map(stock.family.schema.accepts, documents)) > 80


def test_values_are_invented_on_both_sides_of_a_schemas_bounds():
    fields = {
        "id": {"type": "string", "pattern": "^[a-f]{3}-(x|yz)$"},
        "size": {"type": "integer", "maximum": 99},
        "parts": {"type": "array", "items": {"$ref": "#"}},
    }
    schema = CompiledSchema({"type": "object", "required": ["id", "size"], "properties": fields})
    values = [invent(Random(number), schema, schema.root) for number in range(100)]
    assert sum(map(schema.accepts, values)) > 60
    assert {98, 99, 100} <= {each["size"] for each in values}


@pytest.mark.parametrize(
    ("value", "word", "wanted"),
    [("a/b:1.0.0", "canary", "a/b:canary"), ("a/b/c/d/e.png", ".gif", "a/b/c/d/e.gif")],
)
def test_a_word_of_the_code_is_tried_as_all_that_follows_a_separator(value, word, wanted):
    assert wanted in _with_word(None, value, word)
