import json

import pytest

from samples import BLUEPRINT, ITEM, LISTING
from support import computespec, computespec_json, write_files


def new_case(repository, *arguments):
    done = computespec("new-case", *arguments, cwd=repository)
    assert done.returncode == 0, done.stderr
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
    _, report = computespec_json("check", "drift", "conformance", cwd=scratch_repository)
    assert [gate["passed"] for gate in report["gates"]] == [True, False], "until it is edited"


def test_from_keeps_the_bytes(scratch_repository, tmp_path):
    data = BLUEPRINT.replace("small", "vast").replace("\n", "\r\n").encode()
    write_files(tmp_path, {"mine.yaml": data})
    folder = new_case(
        scratch_repository, "blueprint", "BP-SIZE-001", "mine", "--from", tmp_path / "mine.yaml"
    )
    assert (folder / "case.yaml").read_bytes() == data
    assert (
        computespec("check", "drift", "cases", "conformance", cwd=scratch_repository).returncode
        == 0
    )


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
    assert computespec("check", "cases", "conformance", cwd=scratch_repository).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["blueprint", "BP-SIZE-01", "x"], 'did you mean "BP-SIZE-001"'),
        (["blueprint", "LIST-ID-001", "x"], "declares LIST-ID-001"),
        (["blueprint", "CORE-SEC-001", "x"], "is a duty"),
        (["blueprint", "BP-SIZE-001", "../x"], "no case name"),
        (["blueprint", "BP-SIZE-001", "x", "--from", "nowhere.yaml"], "no such file"),
        (["blueprint", "BP-ID-001", "x", "--tree"], "has no root"),
    ],
)
def test_a_mistake_leaves_nothing_behind(scratch_repository, arguments, cause):
    before = set(scratch_repository.rglob("*"))
    done = computespec("new-case", *arguments, cwd=scratch_repository)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert set(scratch_repository.rglob("*")) == before
