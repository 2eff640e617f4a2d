import json
import shutil
import subprocess

import pytest

from computespec.cli.main import main
from computespec.kit.authoring.releases.records import record_files
from computespec.kit.base.trees import Memory
from computespec.kit.conform.corpus.writing import write_draft
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.specification import Specification
from samples import ITEM, LISTING
from support import commit_all, computespec, computespec_json, copy_repository, git, write_files
from tiny import event, write_tiny

BLUEPRINT_ALONE = ("--family", "blueprint/v1")


def new_case(repository, *arguments):
    assert main(["new-case", *map(str, arguments), "--spec", str(repository)]) == 0
    [folder] = repository.glob(f"conformance/{arguments[0]}/v1/*/*-{arguments[2]}")
    return folder


def read(folder, name):
    return json.loads((folder / f"{name}.json").read_text())


def test_it_takes_the_next_number_and_the_proses_code_and_pointer(scratch_repository):
    copy_repository(scratch_repository, "examples/blueprint/minimal.yaml")
    new_case(scratch_repository, "blueprint", "BP-SIZE-001", "first", "--passing")
    folder = new_case(scratch_repository, "blueprint", "BP-SIZE-001", "one-more")
    assert folder.name == "002-one-more"
    assert read(folder, "metadata")["clause"] == "spec/blueprint/v1/spec.md#node-compute"
    assert read(folder, "diagnostics") == [
        {"code": "ERR_INVALID_VALUE", "path": "/spec/components/web/size"}
    ]
    _, report = computespec_json(
        "check", "drift", "conformance", *BLUEPRINT_ALONE, cwd=scratch_repository
    )
    assert [gate["passed"] for gate in report["gates"]] == [True, False], "until it is edited"


def test_from_keeps_the_bytes(tmp_path):
    root, data = write_tiny(tmp_path / "almanac"), event(end=-1).replace("\n", "\r\n").encode()
    write_files(tmp_path, {"mine.yaml": data, "almanac/.gitattributes": "conformance/** -text\n"})
    folder = new_case(root, "event", "EVENT-TIME-001", "mine", "--from", tmp_path / "mine.yaml")
    assert (folder / "case.yaml").read_bytes() == data
    assert main(["check", "drift", "cases", "conformance", "--spec", str(root)]) == 0


def test_tree_copies_the_root_and_declares_its_links(scratch_repository, tmp_path):
    write_files(
        tmp_path, ITEM | {"notes/listing.yaml": LISTING.replace("version: 1", "version: 7")}
    )
    (tmp_path / "notes" / "link").symlink_to("listing.yaml")
    source = tmp_path / "notes" / "blueprint.yaml"
    folder = new_case(
        scratch_repository, "blueprint", "BP-ID-002", "mine", "--from", source, "--tree"
    )
    assert read(folder, "metadata")["symlinks"] == {"notes/link": "listing.yaml"}
    assert (
        computespec(
            "check", "cases", "conformance", *BLUEPRINT_ALONE, cwd=scratch_repository
        ).returncode
        == 0
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["EVENT-TIME-01", "x"], 'did you mean "EVENT-TIME-001"'),
        (["VENUE-ID-001", "x"], "declares VENUE-ID-001"),
        (["EVENT-KEEP-001", "x"], "is a duty"),
        (["EVENT-TIME-001", "../x"], "no case name"),
        (["EVENT-TIME-001", "x", "--from", "nowhere.yaml"], "no such file"),
        (["EVENT-TIME-001", "x", "--tree"], "has no root"),
    ],
)
def test_a_mistake_leaves_nothing_behind(tmp_path, capsys, arguments, cause):
    with (write_tiny(tmp_path) / "spec/event/v1/spec.md").open("a") as prose:
        prose.write("\n**EVENT-KEEP-001.** A diary MUST keep it.\n*Duty.*\n")
    before = set(tmp_path.glob("conformance/**/*"))
    status = main(["new-case", "event", *arguments, "--spec", str(tmp_path)])
    assert (status, cause in capsys.readouterr().err) == (2, True)
    assert set(tmp_path.glob("conformance/**/*")) == before


def drafted(root, document):
    family = Specification(root).family("event")
    result = examine(family, Memory({"/a": json.dumps(document).encode()}), "/a").result
    return write_draft(family, document, result, {}, "Made by a machine.")


def gates_pass(root):
    return main(["check", "drift", "cases", "conformance", "ledger", "--spec", str(root)]) == 0


def test_drafts_are_finished_in_one_command_each_and_keep_their_numbers(tmp_path):
    root = write_tiny(tmp_path)
    valid = {"version": "v1", "start": 1, "end": 5}
    failing, passing = (
        drafted(root, valid | {"title": "x" * 99, "end": "dusk"}),
        drafted(root, valid),
    )
    summary = "--summary", "A title of\n99 characters."
    long = new_case(root, "event", "EVENT-TITLE-001", "epic", "--from", failing, *summary)
    wide = new_case(root, "event", "EVENT-TIME-001", "wide", "--from", passing / "case.yaml")
    after = new_case(root, "event", "BASE-SHAPE-001", "after", "--passing")
    assert (long.name, wide.name, after.name) == ("011-epic", "012-wide", "013-after")
    assert read(long, "metadata")["summary"] == "A title of 99 characters."
    assert read(long, "diagnostics") == [
        {"code": "ERR_MISSHAPEN", "path": path} for path in ("/title", "/end")
    ]
    assert read(wide, "metadata")["expected"] == "pass"
    assert gates_pass(root)


def test_a_draft_is_not_finished_as_a_rule_that_it_does_not_break(tmp_path, capsys):
    draft = drafted(write_tiny(tmp_path), {"version": "v1", "start": "noon", "end": 5})
    arguments = "event", "EVENT-TITLE-001", "x", "--from", draft, "--spec", tmp_path
    assert main(["new-case", *map(str, arguments)]) == 2
    assert "breaks BASE-SHAPE-001 and not EVENT-TITLE-001" in capsys.readouterr().err
    assert draft.exists()


@pytest.mark.parametrize("direction", [("main", "topic"), ("topic", "main")])
def test_one_bundle_after_a_merge_renumbers_the_branchs_case(tmp_path, capsys, direction):
    root = write_tiny(tmp_path / "almanac")
    commit_all(root)
    git(root, "branch", "topic")
    for branch, name, end in (("topic", "apple", -1), ("main", "pear", -2)):
        git(root, "switch", "--quiet", branch)
        write_files(tmp_path, {"mine.yaml": event(end=end)})
        new_case(root, "event", "EVENT-TIME-001", name, "--from", tmp_path / "mine.yaml")
        commit_all(root)
    git(root, "switch", "--quiet", direction[0])
    with pytest.raises(subprocess.CalledProcessError):
        git(root, "merge", direction[1])
    assert "<<<<<<<" in (root / "conformance/event/v1/cases.json").read_text()
    assert main(["bundle", "--spec", str(root)]) == 0
    assert "semantic/004-apple as 005-apple" in capsys.readouterr().out
    assert (root / "conformance/event/v1/semantic/004-pear").is_dir()
    assert gates_pass(root)


def test_a_released_case_keeps_its_number(tmp_path):
    root = write_tiny(tmp_path)
    for path, data in record_files(Specification(root).family("event"), None, None).items():
        write_files(root, {path: data})
    semantic = root / "conformance/event/v1/semantic"
    shutil.copytree(semantic / "003-forwards", semantic / "003-ahead")
    assert main(["bundle", "--spec", str(root)]) == 0
    assert read(semantic / "004-ahead", "metadata")["id"] == "semantic-004-ahead"
