"""Which files `validate` checks, as which family, and with which root."""

import pytest

import computespec as library
from samples import BLUEPRINT, COMPONENT, COMPONENT_V2, ITEM, LISTING
from support import (
    REPOSITORY,
    assert_fits,
    commit_all,
    computespec,
    computespec_json,
    git,
    write_files,
)


def summary(folder, *arguments, **options):
    status, report = computespec_json("validate", *arguments, cwd=folder, **options)
    assert_fits(report, "validate")
    codes = {
        r["file"]: (r["family"], *(d["code"] for d in r["diagnostics"])) for r in report["results"]
    }
    assert len(codes) == len(report["results"])
    return status, codes


def test_a_folder_gives_each_document_once_and_passes_over_the_rest(tmp_path):
    others = {
        "compose.yaml": "services: &a {}\n",
        "broken.yaml": "a: [",
        "bom.json": {"bomFormat": "CycloneDX", "specVersion": "1.5"},
        "node_modules/x/listing.yaml": "",
        ".git/listing.yaml": "",
        "env/pyvenv.cfg": "",
        "env/lib/listing.yaml": "",
    }
    write_files(tmp_path, ITEM | others)
    (tmp_path / "again").symlink_to("notes")
    (tmp_path / "app.yaml").symlink_to("notes/components/app.yaml")
    status, found = summary(tmp_path, ".", "notes", "./notes/../notes/components")
    assert status == 0
    assert found == {
        "notes/blueprint.yaml": ("blueprint",),
        "notes/listing.yaml": ("listing",),
        "notes/components/app.yaml": ("component",),
    }


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("listing.yml", "a: [", ("listing", "ERR_INVALID_YAML")),
        ("components/listing.yaml", COMPONENT, ("component",)),
        ("x.yaml", LISTING + "a: [", ("listing", "ERR_INVALID_YAML")),
        ("x.yaml", "specVersion: v1\na: [", (None, "ERR_INVALID_YAML")),
        ("x.yaml", LISTING.encode("utf-16"), ("listing", "ERR_INVALID_YAML")),
        (
            "x.yaml",
            LISTING.replace("kind: LISTING", "kind: Listing"),
            ("listing", "ERR_WRONG_KIND"),
        ),
        ("x.yaml", LISTING.replace("kind: LISTING\n", ""), ("listing", "ERR_MISSING_FIELD")),
        ("x.yaml", LISTING.replace("v1", "v3"), ("listing", "ERR_UNSUPPORTED_SPEC_VERSION")),
    ],
)
def test_a_file_that_is_plainly_ours_is_reported_however_broken(tmp_path, name, content, expected):
    assert summary(write_files(tmp_path, {name: content}), ".")[1] == {name: expected}


def test_a_reserved_name_outweighs_the_kind(tmp_path):
    _, found = summary(write_files(tmp_path, {"blueprint.yaml": LISTING}), ".")
    assert found["blueprint.yaml"][:2] == ("blueprint", "ERR_WRONG_KIND")


def test_only_the_conventional_name_has_a_root(tmp_path):
    write_files(tmp_path, {"other/listing.yaml": LISTING, "other/draft.yaml": LISTING})
    assert summary(tmp_path / "other", "listing.yaml", "draft.yaml") == (
        1,
        {"listing.yaml": ("listing", "ERR_SLUG_MISMATCH"), "draft.yaml": ("listing",)},
    )
    assert summary(tmp_path, "--standalone", "other")[0] == 0


def test_standard_input_has_no_root(tmp_path):
    assert summary(tmp_path, "-", input=BLUEPRINT) == (0, {"-": ("blueprint",)})


def test_family_judges_a_named_file_and_filters_a_folder(tmp_path):
    write_files(tmp_path, ITEM)
    assert list(summary(tmp_path, "--family", "listing", ".")[1]) == ["notes/listing.yaml"]
    _, found = summary(tmp_path, "--family", "listing", "notes/blueprint.yaml")
    assert "ERR_WRONG_KIND" in found["notes/blueprint.yaml"]
    assert (
        'did you mean "listing"' in computespec("validate", "--family", "listng", tmp_path).stderr
    )


@pytest.mark.parametrize(
    "glob", ["components", "notes/components/", "**/components/**", "a*.yaml", "./notes/*/app.yaml"]
)
def test_exclude_leaves_out_what_matches(tmp_path, glob):
    _, found = summary(write_files(tmp_path, ITEM), "--exclude", glob, ".")
    assert set(found) == {"notes/blueprint.yaml", "notes/listing.yaml"}


def test_what_is_excluded_or_unaffected_is_said(tmp_path):
    write_files(tmp_path, ITEM | {"README.md": ""})
    done = computespec("validate", "--exclude", "components", ".", cwd=tmp_path)
    assert done.stdout.endswith("passed over 1 excluded path\n")
    done = computespec("validate", "--changed", "README.md", cwd=tmp_path)
    assert (done.returncode, done.stdout[:19]) == (0, "0 documents checked")


def test_finding_nothing_is_not_a_pass(tmp_path):
    write_files(tmp_path, {"compose.yaml": "services: {}\n"})
    for path, cause in ((".", "found no document"), ("compose.yaml", "--family")):
        done = computespec("validate", path, cwd=tmp_path)
        assert (done.returncode, cause in done.stderr) == (2, True)


def test_a_link_out_of_the_folder_is_not_read(tmp_path):
    write_files(tmp_path, ITEM | {"private.yaml": "password: swordfish\n"})
    (tmp_path / "notes/components/leak.yaml").symlink_to("../../private.yaml")
    done = computespec("validate", "notes", cwd=tmp_path)
    assert "leak.yaml: links outside" in done.stderr
    assert "password" not in done.stdout


def test_a_changed_component_rechecks_its_item_alone(tmp_path):
    write_files(tmp_path, ITEM | {"other/listing.yaml": "", "README.md": ""})
    assert summary(tmp_path, "--changed", "README.md") == (0, {})
    assert set(summary(tmp_path, "--changed", "notes/components/app.yaml")[1]) == set(ITEM)


def test_a_changed_log_rechecks_the_receipt_beside_it(tmp_path):
    receipt = (REPOSITORY / "examples" / "receipt" / "minimal.json").read_bytes()
    write_files(tmp_path, {".lean-receipts/run.json": receipt, ".lean-receipts/run.log": ""})
    _, found = summary(tmp_path, "--changed", ".lean-receipts/run.log")
    assert list(found) == [".lean-receipts/run.json"]


def test_a_staged_deletion_rechecks_its_item(tmp_path):
    commit_all(write_files(tmp_path, ITEM))
    git(tmp_path, "rm", "notes/components/app.yaml")
    status, found = summary(tmp_path, "--changed")
    assert (status, found["notes/blueprint.yaml"]) == (1, ("blueprint", "ERR_COMPONENT_NOT_FOUND"))


def test_workers_give_the_same_report_as_one_process(tmp_path):
    files = {
        f"c{n:04}.yaml": COMPONENT.replace("2.1", "latest" if n % 97 == 0 else "2")
        for n in range(2500)
    }
    write_files(tmp_path, files)
    one, two = (computespec_json("validate", "--jobs", jobs, ".", cwd=tmp_path) for jobs in (1, 2))
    assert one == two
    assert sum(not each["valid"] for each in two[1]["results"]) == 26


def test_the_library_returns_what_the_json_shows(tmp_path):
    write_files(tmp_path, ITEM | {"notes/listing.yaml": LISTING + "  colour: red\n"})
    assert library.validate(tmp_path) == computespec_json("validate", tmp_path)[1]


@pytest.mark.parametrize("name", ["blueprint.YAML", "Blueprint.yml", "blueprint.yaml.txt"])
def test_a_slip_in_the_name_that_gives_a_root_is_no_pass(tmp_path, name):
    path = write_files(tmp_path, {name: BLUEPRINT}) / name
    [error] = library.validate(path)["errors"]
    assert "is not named blueprint.yaml" in error["message"]
    assert library.validate(path, standalone=True)["results"][0]["valid"]


def test_any_other_name_is_told_the_usual_one(tmp_path):
    [result] = library.validate(write_files(tmp_path, {"a.blueprint.yaml": BLUEPRINT}))["results"]
    assert (result["valid"], result["usualName"]) == (True, "blueprint.yaml")


@pytest.mark.parametrize(("text", "version"), [(COMPONENT, "v1"), (COMPONENT_V2, "v2")])
def test_a_rule_is_named_with_its_version(tmp_path, text, version):
    [result] = library.validate(write_files(tmp_path, {"a.yaml": text + "x: 1\n"}))["results"]
    [only] = result["diagnostics"]
    assert only["rule"] == f"{version}/{only['requirement']}"
