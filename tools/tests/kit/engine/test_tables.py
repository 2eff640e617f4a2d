"""What a `[schemas.NAME]` table stands for."""

import pytest

from computespec import ToolError
from computespec.kit.engine.locating import unasked
from computespec.kit.engine.specification import Specification
from computespec.kit.engine.tables import choose
from support import commit_all, write_files

LIBRARY = {"$defs": {"Ping": {"type": "object"}, "a/b": {}, "Unused": {"type": "string"}}}
BY_DEFINITION = '[schemas.message]\nschema = "s.json#/$defs/{name}"\nvalid = ["examples/{name}"]\n'


@pytest.fixture
def pick(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def pick(manifest, files, *names):
        write_files(tmp_path, {"computespec.toml": manifest, **files})
        return choose(Specification(tmp_path), names)

    return pick


def test_a_manifest_of_one_table_needs_no_other_key(pick, tmp_path):
    choice = pick('[schemas.a]\nschema = "s.json"\n', {"s.json": {"type": "string"}})
    assert (choice.families, choice.specification.name) == ([], tmp_path.name)
    assert [(each.name, each.location) for each in choice.schemas] == [("a", "s.json")]
    assert unasked().root == tmp_path


def test_a_definition_is_a_schema_where_it_has_tests(pick):
    files = {"s.json": LIBRARY, "examples/Ping/a.json": {}, "examples/README.md": ""}
    [schema] = pick(BY_DEFINITION, files).schemas
    assert (schema.name, schema.location) == ("message/Ping", "s.json#/$defs/Ping")
    assert schema.paths("valid") == ["examples/Ping"]
    assert not schema.family.schema.accepts(1)


def test_a_table_that_asks_for_no_tests_holds_every_name(pick):
    choice = pick('[schemas.m]\nschema = "s.json#/$defs/{name}"\n', {"s.json": LIBRARY})
    assert [each.location.partition("#")[2] for each in choice.schemas] == [
        "/$defs/Ping",
        "/$defs/Unused",
        "/$defs/a~1b",
    ]


def test_tests_whose_schema_is_gone_are_not_passed_over(pick):
    files = {"s.json": LIBRARY, "examples/Ping/a.json": {}, "examples/Pong/a.json": {}}
    with pytest.raises(ToolError, match=r"toml:3: schemas.message.valid matches examples/Pong"):
        _ = pick(BY_DEFINITION, files).schemas


def test_a_file_belongs_to_the_longest_name_that_fits(pick):
    manifest = '[schemas.s]\nschema = "s/{name}.json"\nvalid = ["t/{name}-*.json"]\n'
    files = dict.fromkeys(["s/a.json", "s/a-b.json", "s/[c].json"], LIBRARY)
    files |= dict.fromkeys(["t/a-1.json", "t/a-b-1.json", "t/[c]-1.json"], "1")
    assert {each.key: each.paths("valid") for each in pick(manifest, files).schemas} == {
        "a": ["t/a-1.json"],
        "a-b": ["t/a-b-1.json"],
        "[c]": ["t/[c]-1.json"],
    }


def test_documents_give_a_name_its_schema(pick):
    manifest = '[schemas.s]\nschema = "{name}/schema.json"\nglobs = ["{name}/data/*.yaml"]\n'
    files = {"a/schema.json": {}, "b/schema.json": {}, "a/data/1.yaml": "1"}
    choice = pick(manifest, files)
    assert [each.name for each in choice.schemas] == ["s/a"]
    assert choice.tables[0].schema_for("a/other.yaml") is None


def test_paths_start_at_the_manifest_wherever_the_command_runs(pick, tmp_path, monkeypatch):
    pick(BY_DEFINITION, {"s.json": LIBRARY, "examples/Ping/a.json": {}})
    monkeypatch.chdir(tmp_path / "examples")
    [schema] = choose(Specification(tmp_path), ["message/Ping"]).schemas
    assert (schema.file, schema.paths("valid")) == ("../s.json", ["../examples/Ping"])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('valid = ["absent"]', ':3: schemas.a.valid has "absent", which matches nothing'),
        ('valid = "s.json"', ":3: schemas.a.valid must be a list of strings"),
        ('valid = ["{name}"]', "since its schema has no {name}"),
        ('vaild = ["s.json"]', 'did you mean "valid"'),
        ("min-score = true", "must be a number"),
        ("min-score = 101", "from 0 to 100"),
        ('direction = "up"', 'must be "backward"'),
        ('resolve = [".."]', "outside its git work tree"),
        ('valid = [".git/config"]', "within .git"),
    ],
)
def test_a_wrong_table_is_refused_at_its_line(pick, tmp_path, lines, message):
    commit_all(tmp_path)
    with pytest.raises(ToolError) as refusal:
        [schema] = pick(f'[schemas.a]\nschema = "s.json"\n{lines}\n', {"s.json": True}).schemas
        _ = schema.paths("valid"), schema.table.sources
    assert message in str(refusal.value)


@pytest.mark.parametrize("name", ["mesage", "message/Pong"])
def test_an_unknown_name_gets_a_suggestion(pick, name):
    with pytest.raises(ToolError, match="did you mean"):
        _ = pick(BY_DEFINITION, {"s.json": LIBRARY, "examples/Ping/a.json": {}}, name).schemas


@pytest.mark.parametrize("ending", ["\r", "\r\n"])
def test_other_line_ends_are_read_or_refused_by_name(pick, ending):
    try:
        choice = pick(f'[schemas.a]{ending}schema = "s.json"{ending}'.encode(), {"s.json": True})
    except ToolError as refusal:
        assert (ending, "carriage return" in str(refusal)) == ("\r", True)
    else:
        assert [each.name for each in choice.schemas] == ["a"]
