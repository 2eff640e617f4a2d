"""Files whose definitions others refer to by name."""

import pytest

from computespec.compat import compare
from computespec.kit.base.errors import ToolError
from support import write_files

TEXT, NUMBER = {"type": "string"}, {"type": "number"}
LIBRARY = {"$defs": {"A": TEXT}}
DRAFT7 = {"$schema": "http://json-schema.org/draft-07/schema#"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (LIBRARY, {}),
        (LIBRARY, {"$defs": {}}),
        (LIBRARY, True),
        (LIBRARY, {"definitions": {"A": TEXT}}),
        (LIBRARY, {"$defs": {"A": NUMBER}, "properties": {}}),
        (LIBRARY | {"properties": {}}, {"$defs": {"B": TEXT}}),
        (
            LIBRARY | {"definitions": {"A": TEXT}},
            {"$defs": {"A": NUMBER}, "definitions": {"A": {}}},
        ),
        (
            LIBRARY | {"definitions": {"A": TEXT}},
            {"$defs": {"A": {}}, "definitions": {"A": NUMBER}},
        ),
        ({"$defs": {"A": LIBRARY}}, {"$defs": {"A": {"$defs": {"A": NUMBER}}}}),
        ({"$defs": {"group": {"A": TEXT}}}, {"$defs": {"group": {"A": NUMBER}}}),
        ({"$defs": {"A": {"$anchor": "a"}}}, {"$defs": {"A": {"$anchor": "b"}}}),
        (LIBRARY | {"additionalProperties": True}, {"$defs": {"A": NUMBER}}),
        (LIBRARY | {"required": []}, {"$defs": {"A": NUMBER}}),
    ],
)
def test_a_definition_that_is_lost_or_narrowed_breaks(old, new):
    assert compare(old, new)["verdict"] == "breaking"


def test_a_definition_may_be_added_and_widened():
    assert compare(LIBRARY, {"$defs": {"A": {}, "B": NUMBER}})["verdict"] == "compatible"


@pytest.mark.parametrize("later", [{"A": NUMBER}, {}])
def test_an_edited_definition_that_the_root_does_not_use_is_a_note(tmp_path, later):
    old, new = ({"type": "object", "$defs": each} for each in ({"A": TEXT}, later))
    report = compare(old, new)
    assert (report["verdict"], 'the definition "A"' in report["notes"][0]) == ("compatible", True)
    write_files(tmp_path, {"old.json": old, "new.json": new})
    by_name = (f"{tmp_path}/{side}.json#/$defs" for side in ("old", "new"))
    assert compare(*by_name)["verdict"] == "breaking"


@pytest.mark.parametrize("start", [{}, DRAFT7])
def test_schemas_under_keys_of_the_authors_own_are_not_passed_unread(start):
    with pytest.raises(ToolError):
        compare(start | {"types": {"A": TEXT}}, start | {"types": {"A": NUMBER}})


@pytest.mark.parametrize("fragment", ["#/definitions", "#/definitions/{name}"])
def test_a_pointer_to_no_definitions_does_not_pass(tmp_path, fragment):
    path = write_files(tmp_path, {"s.json": LIBRARY}) / "s.json"
    with pytest.raises(ToolError, match="names no definition"):
        compare(f"{path}{fragment}", f"{path}{fragment}")
