"""What the corpus of version 2 leaves free: messages, the catalog, and graphs of any depth."""

import json
import random
import subprocess
import sys

import pytest

from computespec.compute.families.blueprint.v2.intersection import conflict
from computespec.compute.families.component.v2 import value_schemas
from computespec.compute.families.component.v2.value_schemas import ValueSchema
from computespec.kit.base.trees import Memory
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from computespec.kit.schemas.compiled import compile_schema
from support import REPOSITORY

FAMILY = installed().family("blueprint/v2")
SMALL = {"profile": "general.standard.small"}
TEXT = {"description": "A value.", "schema": {"type": "string"}}


def relay(**input_fields):
    contract = {
        "inputs": {"address": TEXT | {"required": False, "default": "a"} | input_fields},
        "outputs": {"address": TEXT | {"from": {"input": "address"}}},
    }
    spec = {"type": "EXTERNAL", "contract": contract}
    return {"specVersion": "v2", "kind": "COMPONENT", "metadata": {"revision": 1}, "spec": spec}


def node(**binding):
    return {"componentRef": "./relay.yaml", "bindings": {"address": binding} if binding else {}}


def diagnostics(nodes, component=None, *, parameters=None, root="/shop", offered=None):
    blueprint = {
        "specVersion": "v2",
        "kind": "BLUEPRINT",
        "metadata": {"slug": "shop", "revision": 1},
        "spec": {"nodes": nodes, "parameters": parameters or {}},
    }
    files = {"/shop/blueprint.yaml": blueprint, "/shop/relay.yaml": component or relay()}
    tree = Memory({path: json.dumps(value, indent=1).encode() for path, value in files.items()})
    return examine(FAMILY, tree, "/shop/blueprint.yaml", root, offered=offered).result[
        "diagnostics"
    ]


def messages(*arguments, **options):
    return [each["message"] for each in diagnostics(*arguments, **options)]


@pytest.mark.parametrize(
    ("web", "near"),
    [
        (node(node="databse", output="address"), "database"),
        (node(node="database", output="adress"), "address"),
        (node() | {"bindings": {"adress": {"value": "a"}}}, "address"),
        (node() | {"componentRef": "./realy.yaml"}, "./relay.yaml"),
        (node(template="${{ nodes.databse.outputs.address }}", format="TEXT"), "database"),
        (node(template="${{ nodes.database.outputs.adress }}", format="TEXT"), "address"),
    ],
)
def test_a_misspelt_name_gets_the_near_one(web, near):
    [message] = messages({"database": node(), "web": web})
    assert message.endswith(f'did you mean "{near}"?')


def test_a_misspelt_parameter_gets_the_near_one():
    found = messages({"web": node(parameter="tilte")}, parameters={"title": {}})
    assert 'no parameter is called "tilte"; did you mean "title"?' in found


def test_a_bad_profile_names_its_wrong_segment():
    [message] = messages({"web": node() | {"compute": {"profile": "general.standrd.small"}}})
    assert "compute profile: its tier must be" in message
    assert 'not "standrd" (did you mean "standard"?)' in message


def test_a_fault_in_a_template_gives_its_character():
    template = "https://${{ nodes.db.outputs.address }}/${{ parameters.path }}"
    [unknown] = messages({"db": node(), "web": node(template=template, format="URL")})
    assert "at character 41," in unknown
    [not_a_url] = messages({"web": node(template="https://a b", format="URL")})
    assert not_a_url.startswith("character 10 ")


def test_a_value_cycle_is_given_as_a_path_without_what_only_hangs_on_it():
    sources = {"tail": "aa", "aa": "bb", "bb": "cc", "cc": "aa"}
    [message] = messages({name: node(node=to, output="address") for name, to in sources.items()})
    steps = [step.removesuffix(".address") for step in message.split(": ")[1].split(" -> ")]
    assert sorted(steps[1:]) == ["aa", "bb", "cc"]
    assert [sources[step] for step in steps[:-1]] == steps[1:]


def test_a_value_is_followed_further_than_python_recurses():
    count = sys.getrecursionlimit() + 100
    nodes = {f"n{i}": node(node=f"n{i + 1}", output="address") for i in range(count)}
    component = relay(schema={"type": "string", "maxLength": 1})
    found = diagnostics(nodes | {f"n{count}": node(value="ab")}, component)
    assert found[0]["path"] == "/spec/nodes/n0/bindings/address"
    assert f"the value at n{count}.address" in found[0]["message"]
    [cycle] = messages(nodes | {f"n{count}": node(node="n0", output="address")})
    assert f"-> {count - 10:,} more ->" in cycle
    assert cycle.count(" -> ") == 12


def test_a_long_enum_is_read_once_for_all_the_literals(monkeypatch):
    read = []
    monkeypatch.setattr(value_schemas, "identity", lambda value: read.append(value) or value)
    members = [f"m{i}" for i in range(50)]
    component = relay(schema={"type": "string", "enum": members}, default="m0")
    assert diagnostics({name: node(value=name) for name in members}, component) == []
    assert len(members) < len(read) < 4 * len(members)


def test_an_invalid_component_is_reported_with_its_first_fault():
    [message] = messages({"web": node()}, relay(default=7))
    assert '"./relay.yaml" is not a valid v2 component; it has 1 error, starting at line' in message
    assert 'the default of "address"' in message


@pytest.mark.parametrize(
    ("binding", "parameter"),
    [
        ({"value": "hunter2"}, None),
        ({"template": "hunter2", "format": "URL"}, None),
        ({"template": "a:hunter2 ${{ parameters.none }}", "format": "URL"}, None),
        ({"parameter": "key"}, {"default": "hunter2"}),
        (
            {"parameter": "key"},
            {"ui": {"label": "K", "options": [{"value": "hunter2", "label": "A"}]}},
        ),
    ],
)
def test_what_is_given_to_a_sensitive_input_is_never_shown(binding, parameter):
    component = relay(sensitive=True, required=True, schema={"type": "string", "maxLength": 1})
    del component["spec"]["contract"]["inputs"]["address"]["default"]
    nodes = {"db": node(**binding), "web": node(node="db", output="address")}
    found = diagnostics(nodes, component, parameters=parameter and {"key": parameter})
    assert found
    assert "ERR_INVALID_DEPENDENCY" not in {each["code"] for each in found}
    assert "hunter2" not in json.dumps(found)


def test_a_catalog_decides_whether_a_profile_is_on_offer():
    nodes = {"db": node(), "web": node() | {"compute": SMALL}}
    assert diagnostics(nodes, root=None, offered=frozenset(SMALL.values())) == []
    [found] = diagnostics(nodes, root=None, offered=frozenset({"general.standard.medium"}))
    assert (found["code"], found["phase"]) == ("ERR_COMPUTE_PROFILE_UNAVAILABLE", "capability")
    assert found["path"] == "/spec/nodes/web/compute/profile"
    assert 'the nearest on offer is "general.standard.medium"' in found["message"]


@pytest.mark.parametrize(("item", "loaded"), [("transcriber", "False"), ("team-wiki", "True")])
def test_only_an_item_of_version_2_loads_its_rules(item, loaded):
    script = (
        "import computespec, sys; computespec.validate('.'); "
        "print(any(name.startswith('computespec') and 'v2' in name for name in sys.modules))"
    )
    folder = REPOSITORY / "examples" / "blueprint" / item
    done = subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True)
    assert done.stdout.decode().strip() == loaded


def test_numeric_schemas_conflict_exactly_when_a_schema_engine_finds_no_shared_value():
    chance = random.Random(1)
    halves = [n / 2 for n in range(7)]
    candidates = [n / 4 for n in range(-4, 17)]
    bounds = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
    verdicts = set()
    for _ in range(400):
        schemas = [
            {"type": chance.choice(["integer", "number"])}
            | {keyword: chance.choice(halves) for keyword in bounds if chance.random() < 0.3}
            | ({"enum": chance.sample(halves, 3)} if chance.random() < 0.2 else {})
            for _ in range(2)
        ]
        shared = list(filter(compile_schema({"allOf": schemas}).is_valid, candidates))
        assert (conflict([*map(ValueSchema, schemas)]) is None) == bool(shared), schemas
        verdicts.add(bool(shared))
    assert verdicts == {True, False}
