import json

import pytest

from computespec.cli.main import main
from samples import ITEM, LISTING
from support import computespec, computespec_json, write_files
from tiny import event, write_tiny

BLUEPRINT_ALONE = ("--family", "blueprint/v1")


def new_case(repository, *arguments):
    assert main(["new-case", *map(str, arguments), "--spec", str(repository)]) == 0
    [folder] = repository.glob(f"conformance/{arguments[0]}/v1/*/*-{arguments[2]}")
    return folder


def read(folder, name):
    return json.loads((folder / f"{name}.json").read_text())


def test_it_takes_the_next_number_and_the_proses_code_and_pointer(scratch_repository):
    last = max(
        path.name for path in scratch_repository.glob("conformance/blueprint/v1/structural/*")
    )
    folder = new_case(scratch_repository, "blueprint", "BP-SIZE-001", "one-more")
    assert folder.name == f"{int(last[:3]) + 1:03}-one-more"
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
