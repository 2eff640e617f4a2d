"""What the corpus leaves free: messages, roots, the catalog, and neighbours of any shape."""

import itertools
import json
import os
import re
import shutil

import pytest

import computespec
from computespec.compute.families.blueprint.sizes import grammar_of
from computespec.kit.base import pointers
from computespec.kit.base.text import LONGEST_LIST
from computespec.kit.base.trees import Disk, Memory
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.specification import Specification
from support import REPOSITORY, replace_in, write_files

FAMILY = installed().family("blueprint/v1")
SMALL = "general.standard.small"
SEGMENTS = grammar_of(FAMILY.schema.root["$defs"]["size"]["pattern"])


def node(reference="./web.yaml", size=SMALL, **wires):
    connections = {k: {"fromRole": v[0], "fromOutput": v[1]} for k, v in wires.items()}
    return {"component": reference, "size": size, "connections": connections}


def blueprint(parameters=None, **nodes):
    return {
        "specVersion": "v1",
        "kind": "BLUEPRINT",
        "metadata": {"slug": "shop", "version": 1},
        "spec": {"components": nodes, "parameters": parameters or {}},
    }


def component(inputs=None, outputs=None):
    return {"kind": "COMPONENT", "spec": {"contract": {"inputs": inputs, "outputs": outputs}}}


def port(supplier="USER", **schema):
    return {"schema": {"type": "STRING", **schema}, "suppliedBy": supplier}


def diagnostics(document, files=None, offered=None):
    tree = {"blueprint.yaml": document, **(files or {})}
    memory = Memory({f"/shop/{name}": json.dumps(value).encode() for name, value in tree.items()})
    root = None if files is None else "/shop"
    examination = examine(FAMILY, memory, "/shop/blueprint.yaml", root, offered=offered)
    return examination.result["diagnostics"]


def messages(*arguments, **options):
    return [each["message"] for each in diagnostics(*arguments, **options)]


def test_pattern_completions_messages_and_prose_have_the_same_sizes():
    size = FAMILY.schema.root["$defs"]["size"]
    groups = (f"(?:{'|'.join(choices)})" for choices in SEGMENTS.values())
    assert size["pattern"] == "^" + r"\.".join(groups) + "$"
    assert size["examples"] == [".".join(each) for each in itertools.product(*SEGMENTS.values())]
    assert "enum" not in size
    prose = (REPOSITORY / "spec/blueprint/v1/spec.md").read_text(encoding="utf-8")
    for segment, choices in SEGMENTS.items():
        row = re.search(rf"^\| {segment} \|.*", prose, re.M)[0]
        assert re.findall("`([a-z]+)`", row) == choices


def test_a_family_added_to_the_schema_is_accepted_and_named(tmp_path):
    shutil.copy(REPOSITORY / "computespec.toml", tmp_path)
    (tmp_path / "spec").symlink_to(REPOSITORY / "spec")
    shutil.copytree(REPOSITORY / "schemas/dist", tmp_path / "schemas/dist")
    family = Specification(tmp_path).family("blueprint/v1")
    replace_in(family.bundle_path, "|accelerator)", "|accelerator|quantum)")

    def said(size, offered=None):
        tree = Memory({"/d": json.dumps(blueprint(web=node(size=size))).encode()})
        result = examine(family, tree, "/d", offered=offered).result
        return " ".join(each["message"] for each in result["diagnostics"])

    assert said("quantum.standard.small") == ""
    assert 'or quantum, not "quantun" (did you mean "quantum"?)' in said("quantun.standard.small")
    assert "its family" not in said("quantum.standard.tiny")
    offered = frozenset({SMALL, "quantum.premium.large"})
    assert 'are "quantum.premium.large" and' in said("quantum.standard.small", offered)


def test_all_120_sizes_pass_offline():
    sizes = FAMILY.schema.root["$defs"]["size"]["examples"]
    assert len(sizes) == 120
    assert not diagnostics(blueprint(**{f"n{i}": node(size=s) for i, s in enumerate(sizes)}))


@pytest.mark.parametrize(
    ("size", "said", "unsaid"),
    [
        (
            "gpu.inference.large",
            'its tier must be economy, standard, performance or premium, not "inference"',
            "family",
        ),
        ("genral.standard.small", 'not "genral" (did you mean "general"?)', "tier"),
        ("general.standard.huge", "its size must be nano, small, medium, large or xlarge", "tier"),
        ("tpu.cheap.small", 'not "cheap"', "nano"),
        (f"{SMALL}.v1", 'remove ".v1"', "economy"),
        ("1vcpu-1gb", "it has 1 segment, not family.tier.size (family is general, ", "remove"),
        ("eu." + SMALL, "it has 4 segments", "remove"),
        ("gpu.\x1b[31m.large", r'not "\u001b[31m"', "\x1b"),
    ],
)
def test_a_bad_size_says_which_segment_is_wrong(size, said, unsaid):
    [message] = messages(blueprint(web=node(size=size)))
    assert said in message
    assert unsaid not in message


@pytest.mark.parametrize(
    ("size", "nearest"),
    [
        # One step up comes before one step down, and the same family before any other.
        ("general.standard.medium", ["general.standard.large", SMALL, "general.standard.nano"]),
        ("gpu.standard.small", ["gpu.premium.xlarge", SMALL, "general.standard.nano"]),
    ],
)
def test_a_size_that_is_not_on_offer_names_the_nearest_that_are(size, nearest):
    offered = {SMALL, "general.standard.nano", "general.standard.large", "gpu.premium.xlarge"}
    document = blueprint(web=node(size=size), db=node())
    [found] = diagnostics(document, offered=frozenset(offered | {"gpu.standard.small.v2"}))
    assert (found["code"], found["phase"]) == ("ERR_UNKNOWN_COMPUTE_PROFILE", "capability")
    assert found["path"] == "/spec/components/web/size"
    assert re.findall('"(.*?)"', found["message"]) == [size, *nearest]


@pytest.mark.parametrize("offered", [(), ("1vcpu-1gb", "tpu.standard.small")])
def test_no_slug_is_suggested_that_the_schema_would_refuse(offered):
    [message] = messages(blueprint(web=node()), offered=frozenset(offered))
    assert message.endswith("the catalog offers no profile that a blueprint can name")


def test_misspelt_names_get_the_near_one():
    document = blueprint(
        {"titel": {"schema": {"type": "STRING"}, "ui": {"label": "Title"}}},
        web=node(cache=("databse", "url"), dsn=("database", "urll"), cahce=("database", "url")),
        database=node(),
    )
    inputs = {name: {**port(), "isRequired": False} for name in ("cache", "dsn", "title")}
    said = messages(document, {"web.yaml": component(inputs, {"url": port()})})
    near = {re.search(r'did you mean "(.*)"\?', each)[1] for each in said}
    assert near == {"database", "url", "cache", "title"}


@pytest.mark.parametrize(
    ("reference", "said"),
    [
        ("./wbe.yaml", 'names no file in the item; did you mean "./web.yaml"?'),
        ("./blueprint.yaml", "is not a component"),
        ("./folder.yaml", "is not a file"),
        ("../web.yaml", "leads outside"),
    ],
)
def test_a_broken_reference_says_what_is_there_instead(reference, said):
    files = {"web.yaml": component(), "folder.yaml/x": 1}
    [message] = messages(blueprint(web=node(), db=node(reference)), files)
    assert said in message


def test_each_unused_file_and_each_uncovered_input_is_named():
    parameter = {"schema": {"type": "STRING"}, "ui": {"label": "Owner"}}
    files = {"web.yaml": component({"owner": port(), "title": port()})}
    files |= {"a.yaml": component(), "old/b.yml": component()}
    said = "\n".join(messages(blueprint({"owner": parameter}, web=node(), twin=node()), files))
    for name in ("./a.yaml", "./old/b.yml", "owner", "title"):
        assert said.count(f'"{name}"') == 1


def test_a_conflict_names_the_field_and_never_its_value():
    files = {
        f"{name}.yaml": component({"key": port(isSensitive=True, default=f"hunter-{name}")})
        for name in ("api", "web")
    }
    [found] = diagnostics(blueprint(web=node(), api=node("./api.yaml")), files)
    assert '"key" differs in "default" from that of the node "api"' in found["message"]
    assert "hunter" not in json.dumps(found)


def test_a_sensitive_default_of_the_wrong_type_is_not_echoed():
    schema = {"type": "NUMBER", "isSensitive": True, "default": 424242}
    [found] = diagnostics(
        blueprint({"pin": {"schema": schema, "ui": {"label": "PIN"}}}, web=node())
    )
    assert "424242" not in json.dumps(found)


def test_many_faults_on_many_nodes_do_not_multiply():
    inputs = {f"in{number}": port("CONNECTION") for number in range(300)}
    nodes = {f"node{number}": node(in0=(f"nod{number}", "url")) for number in range(300)}
    found = diagnostics(blueprint(**nodes), {"web.yaml": component(inputs)})
    assert len({(each["code"], each["path"]) for each in found}) == 2 * 300
    assert len(found) == 300 * (1 + LONGEST_LIST)
    assert 0 < sum("did you mean" in each["message"] for each in found) < 50


WHOLE = component(
    {"url": port("CONNECTION", semanticType="REDIS"), "title": port(enum=["a"], default=None)},
    {"url": port(semanticType="REDIS")},
)


def pointers_in(value, pointer=""):
    yield pointer
    for key in value if isinstance(value, dict) else ():
        yield from pointers_in(value[key], pointers.join(pointer, key))


@pytest.mark.parametrize("authored", [False, True])
@pytest.mark.parametrize("value", [None, True, 0, 1.5, "", "a", [], [[]], {}, {"type": {}}])
def test_neighbours_of_any_shape_give_only_semantic_diagnostics(authored, value):
    parameters = {"title": {"schema": {"type": "STRING"}, "ui": {"label": "Title"}}}
    wired = {"web": node(url=("db", "url")), "db": node("./db.yaml", url=("web", "url"))}
    document = blueprint(parameters if authored else None, **wired)
    listings = itertools.cycle([value, {"metadata": value}, {"metadata": {"version": value}}])
    for pointer in pointers_in(WHOLE):
        damaged = pointers.replaced(WHOLE, pointer, value)
        files = {"web.yaml": WHOLE, "db.yaml": damaged, "listing.yaml": next(listings)}
        assert {each["phase"] for each in diagnostics(document, files)} <= {"semantic"}


@pytest.mark.parametrize(
    ("name", "valid"),
    [("blueprint.yaml", False), ("blueprint.yml", False), ("shop.blueprint.yaml", True)],
)
def test_only_the_conventional_name_gives_a_root(tmp_path, name, valid):
    write_files(tmp_path, {f"shop/{name}": blueprint(web=node())})
    [result] = computespec.validate(tmp_path / "shop" / name)["results"]
    assert (result["family"], result["valid"]) == ("blueprint", valid)


def test_a_root_reached_by_a_symlink_is_the_folder_that_it_leads_to(tmp_path):
    document = blueprint(web=node("../shop/web.yaml"))
    write_files(tmp_path, {"real/shop/blueprint.yaml": document, "real/shop/web.yaml": component()})
    (tmp_path / "link").symlink_to("real/shop")
    root = str(tmp_path / "link")
    assert examine(FAMILY, Disk(), f"{root}/blueprint.yaml", root).result["diagnostics"] == []


def test_nothing_outside_the_root_and_no_pipe_is_opened(tmp_path):
    opened = []

    class Watched(Disk):
        def read(self, path, most):
            opened.append(path)
            return super().read(path, most)

    nodes = {"up": node("../other.yaml"), "link": node(), "pipe": node("./pipe.yaml")}
    write_files(tmp_path, {"shop/blueprint.yaml": blueprint(**nodes), "other.yaml": component()})
    root = tmp_path.resolve() / "shop"
    os.mkfifo(root / "pipe.yaml")
    for name in ("web.yaml", "listing.yaml", "unused.yaml"):
        (root / name).symlink_to("../other.yaml")
    result = examine(FAMILY, Watched(), str(root / "blueprint.yaml"), str(root)).result
    codes = [each["code"] for each in result["diagnostics"]]
    assert codes == ["ERR_REFERENCE_ESCAPE", "ERR_REFERENCE_ESCAPE", "ERR_COMPONENT_NOT_FOUND"]
    assert set(opened) == {str(root / "blueprint.yaml")}
