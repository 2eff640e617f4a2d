"""What an author reads when a document is of another version or release than the tool expects."""

import pytest

from computespec import validate
from computespec.kit.base.trees import Memory
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from samples import BLUEPRINT, COMPONENT, LISTING, LISTING_V2
from support import write_files

RETIRED = {
    "revision": COMPONENT.replace("  version:", "  revision:").replace("kind: WORKER", "a: b"),
    "itemType": LISTING.replace("  version: 1\n", "").replace("listingKind", "itemType"),
    "componentRef": BLUEPRINT.replace("component:", "componentRef:"),
}


def diagnostics(folder, text):
    [result] = validate(write_files(folder, {"a.yaml": text}) / "a.yaml")["results"]
    return result["diagnostics"]


@pytest.mark.parametrize("field", RETIRED)
def test_the_owners_retired_v1_gets_one_sentence(tmp_path, field):
    [only] = diagnostics(tmp_path, RETIRED[field])
    assert only["code"] == "ERR_UNKNOWN_FIELD"
    assert only["message"].startswith(f'"{field}" belongs to the v1 that Musher has retired')
    assert "specVersion: v2" in only["message"]
    assert only["source"].lstrip().startswith(field)


def test_conformance_still_sees_every_fault_of_a_retired_document():
    tree = Memory({"/a": RETIRED["componentRef"].encode()})
    result = examine(installed().family("blueprint/v1"), tree, "/a").result
    codes = sorted(each["code"] for each in result["diagnostics"])
    assert codes == ["ERR_MISSING_FIELD", "ERR_UNKNOWN_FIELD"]


def test_a_stray_field_beside_ours_is_only_unknown(tmp_path):
    text = LISTING.replace("  version: 1\n", "  version: 0\n  revision: 1\n")
    found = diagnostics(tmp_path, text)
    assert len(found) == 2
    assert not any("Musher" in each["message"] for each in found)


def test_an_unknown_field_of_version_2_names_the_release(tmp_path):
    [only] = diagnostics(tmp_path, LISTING_V2 + "  licence: MIT\n")
    assert only["message"] == (
        'unknown field "licence" (did you mean "license"?). '
        "This tool matches Musher's listing 2.1.3; a newer field needs a newer tool"
    )


def test_each_unsafe_number_is_placed(tmp_path):
    [only] = diagnostics(tmp_path, LISTING_V2 + "  tags:\n    - 1e16\n    - a\n    - .nan\n")
    assert (only["code"], only["line"], only["column"]) == ("ERR_INVALID_NUMBER", 12, 7)
    assert only["message"].endswith("(also on line 14)")


@pytest.mark.parametrize(
    ("text", "code"), [(LISTING, "ERR_INVALID_YAML"), (LISTING_V2, "ERR_INVALID_UTF8")]
)
@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_a_file_in_another_encoding_is_judged_by_the_version_it_states(
    tmp_path, text, code, encoding
):
    [only] = diagnostics(tmp_path, text.replace("Shared", "Café").encode(encoding))
    assert (only["code"], "saved as UTF-8" in only["message"]) == (code, True)


def test_a_file_that_states_no_version_keeps_the_first_versions_code(tmp_path):
    [result] = validate(write_files(tmp_path, {"listing.yaml": b"a: caf\xe9"}))["results"]
    assert (result["specVersion"], result["diagnostics"][0]["code"]) == (None, "ERR_INVALID_YAML")


def test_a_broken_neighbour_is_named_with_its_line(tmp_path):
    files = {"listing.yaml": LISTING_V2, "blueprint.yaml": "a: 1\na: 2\n"}
    [result] = validate(write_files(tmp_path / "notes", files) / "listing.yaml")["results"]
    [only] = result["diagnostics"]
    assert only["message"].startswith('the item\'s file "blueprint.yaml" does not parse, at line 2')
