"""Which specification a command works on, and validating with one that is not the installed one."""

import json

import pytest

from computespec.cli.main import main
from computespec.kit.validate.recognition import fits
from support import REPOSITORY, computespec_json, replace_in, write_files
from tiny import event, write_tiny

NEED_A_REPOSITORY = [
    ["bundle"],
    ["check"],
    ["mutate"],
    ["site"],
    ["new-case", "event", "EVENT-TIME-001", "late"],
    ["compat", "--against", "HEAD"],
]
FALL_BACK = [["coverage"], ["conform"], ["explain", "ERR_X"], ["export", "out"]]


@pytest.fixture
def root(tmp_path):
    return write_tiny(tmp_path / "almanac")


@pytest.fixture
def run(capsys, monkeypatch):
    def run_in(folder, *words):
        monkeypatch.chdir(folder)
        return main([str(word) for word in words]), *capsys.readouterr()

    return run_in


def results(run, root, *words):
    status, out, _ = run(root, "validate", "--spec", ".", "--format", "json", *words)
    return status, {each["file"]: each["valid"] for each in json.loads(out)["results"]}


def test_the_nearest_manifest_is_the_subject_and_spec_overrides_it(root, run):
    for folder, *named in ([root / "spec" / "event"], [REPOSITORY, "--spec", root]):
        status, out, err = run(folder, "coverage", *named)
        assert (status, err) == (0, "")
        assert "3 of 3 codes covered" in out


@pytest.mark.parametrize("words", NEED_A_REPOSITORY, ids=lambda words: words[0])
def test_without_a_manifest_an_authors_command_refuses(tmp_path, run, words):
    status, _, err = run(tmp_path, *words)
    assert status == 2
    assert "no computespec.toml here or above" in err


def test_without_a_manifest_the_installed_one_is_used_and_named(tmp_path, run):
    status, _, err = run(tmp_path, "explain", "BP-SIZE-001")
    assert status == 0
    assert "this is the installed computespec" in err


@pytest.mark.parametrize(
    "words", [*NEED_A_REPOSITORY, *FALL_BACK, ["validate", "."]], ids=lambda words: words[0]
)
def test_a_spec_that_is_none_is_never_passed_over(root, run, words):
    status, _, err = run(root, *words, "--spec", "spec")
    assert status == 2
    assert "spec: holds no computespec.toml" in err


@pytest.mark.parametrize("words", FALL_BACK, ids=lambda words: words[0])
def test_a_broken_manifest_is_never_passed_over(tmp_path, run, words):
    status, _, err = run(write_files(tmp_path, {"computespec.toml": "name = 1\n"}), *words)
    assert status == 2
    assert "computespec.toml:1: name must be a string" in err


def test_validate_runs_no_code_of_a_near_manifest_and_says_that_it_is_there(root, run):
    marker = root / "ran"
    write_files(root, {"rules/event_v1.py": f"open({str(marker)!r}, 'w').close()\n"})
    status, _, err = run(root / "examples", "validate", ".")
    assert (status, marker.exists()) == (2, False)
    assert "give --spec ..\n" in err
    run(root / "examples", "validate", ".", "--spec", "..")
    assert marker.exists()


def test_a_walk_finds_what_fits_a_glob_whatever_its_suffix(root, run):
    replace_in(root / "computespec.toml", '"*.event.yaml"', '"*.event.yaml", "Eventfile"')
    files = {"a.event.yaml": event(), "deep/Eventfile": event(end=0), "other.yaml": "a: 1\n"}
    write_files(root / "mine", files)
    expected = {"mine/a.event.yaml": True, "mine/deep/Eventfile": False}
    assert results(run, root, "mine") == (1, expected)
    assert results(run, root, "--changed", *expected, "mine/other.yaml") == (1, expected)


def test_a_named_file_is_of_the_only_family(root, run):
    write_files(root, {"picnic.yaml": event(end=0)})
    assert results(run, root, "picnic.yaml") == (1, {"picnic.yaml": False})


@pytest.mark.parametrize(
    ("profile", "accepted"), [("json", "j"), ("strict", "jy"), ("open", "jyab")]
)
def test_a_family_is_read_in_its_own_profile(root, run, profile, accepted):
    replace_in(root / "computespec.toml", "globs =", f'profile = "{profile}"\nglobs =')
    documents = {
        "j": '{"version": "v1", "start": 1, "end": 2}',
        "y": event(),
        "a": event(start="&noon 12", end="*noon"),
        "b": "# Padding.\n" * 100_000 + event(),
    }
    write_files(root, documents)
    assert results(run, root, *documents)[1] == {name: name in accepted for name in documents}


def test_worker_processes_run_the_rules(root):
    write_files(root / "many", {f"{n:03}.event.yaml": event(end=n % 2) for n in range(300)})
    _, report = computespec_json("validate", "--spec", root, "--jobs", 2, root / "many")
    assert [each["valid"] for each in report["results"]] == [False, True] * 150


@pytest.mark.parametrize(
    ("glob", "path", "expected"),
    [
        ("event-*.yaml", "/a/event-1.yaml", True),
        ("event-*.yaml", "/event-logs/other.yaml", False),
        ("events/*.yaml", "/a/events/deep/b.yaml", False),
        ("events/**/*.yaml", "/a/events/b.yaml", True),
        ("events/**/*.yaml", "/a/events/deep/er/b.yaml", True),
        ("**/event.yaml", "/my-event.yaml", False),
    ],
)
def test_a_glob_means_what_it_does_in_an_editor(glob, path, expected):
    assert fits(path, [glob]) is expected
