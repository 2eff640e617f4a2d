import pytest

from computespec import ToolError
from computespec.kit.base.globs import expand, fits, lies_within, telling_text
from support import write_files


@pytest.mark.parametrize(
    ("path", "glob", "expected"),
    [
        ("a/k.json", "a/*.json", True),
        ("a/b/k.json", "a/*.json", False),
        ("/top/.hidden/a/.k.json", "a/*.json", True),
        ("../up/a/k.json", "a/*.json", True),
        ("../up/a/k.json", "../up/a/*.json", True),
        ("ba/k.json", "a/*.json", False),
        ("a/k.json", "a/**/*.json", True),
        ("a/b/c/k.json", "./a/**/*.json", True),
        ("k.yml", "*.{yaml,yml}", True),
        ("K.JSON", "*.json", False),
    ],
)
def test_only_two_stars_cross_folders(path, glob, expected):
    assert fits(path, [glob]) is expected
    assert telling_text(glob) in path or not expected


def test_a_folder_that_fits_holds_all_beneath_it():
    assert lies_within("x/drafts/a/b.json", ["drafts/"])
    assert not lies_within("a/b/k.json", ["a/*.json"])
    assert not lies_within("a", [])


def test_a_glob_is_expanded_from_its_folder(tmp_path):
    write_files(tmp_path, {"a/k.json": "", "a/b/k.json": "", "x/a/k.json": ""})
    assert expand("a/*.json", str(tmp_path)) == ["a/k.json"]
    assert expand("a/**/*.json", str(tmp_path)) == ["a/b/k.json", "a/k.json"]


def test_endless_braces_are_refused():
    with pytest.raises(ToolError, match="cannot be used"):
        fits("a", ["{1..100000}"])
