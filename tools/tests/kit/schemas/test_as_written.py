"""A witness is confirmed on the files as written, so a slip in the normal form cannot make one."""

from computespec.compat import compare
from computespec.kit.schemas import restating
from computespec.kit.schemas.as_written import verdict_as_written
from computespec.kit.schemas.loading import Sources, load_file, load_value
from support import write_files

DRAFT_4, DRAFT_7 = (f"http://json-schema.org/draft-0{n}/schema#" for n in (4, 7))


def test_each_file_is_read_in_its_own_draft(tmp_path):
    main = {"$schema": DRAFT_7, "items": [{"$ref": "a%20b.json"}], "additionalItems": False}
    part = {"$schema": DRAFT_4, "const": 9, "minimum": 1, "exclusiveMinimum": True}
    write_files(tmp_path, {"main.json": main, "a b.json": part})
    accepts = verdict_as_written(load_file(str(tmp_path / "main.json")))
    assert list(map(accepts, ([2], [1], [2, 2]))) == [True, False, False]
    assert verdict_as_written(load_value({}, sources=Sources(dialect="kubernetes"))) is None


def test_a_slip_in_the_normal_form_gives_no_false_break(monkeypatch):
    old, new = {"$schema": DRAFT_4}, {"$schema": DRAFT_4, "const": 1}
    assert compare(old, new)["verdict"] == "compatible"
    monkeypatch.setattr(restating, "as_2020_12", lambda node, draft: (dict(node), {}))
    assert compare(old, new)["verdict"] == "unknown"


def test_a_witness_is_confirmed_once_however_many_ways_lead_to_a_definition():
    ladder = {str(n): {"allOf": [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(40)}
    old, new = (
        {"$ref": "#/$defs/0", "$defs": ladder | {"40": {"type": name}}}
        for name in ("string", "integer")
    )
    assert compare(old, new)["verdict"] == "breaking"
