import pytest

from released import runs
from released.surface import pinned
from support import REPOSITORY, computespec


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return runs.working_copy(tmp_path_factory.mktemp("released"))


@pytest.mark.parametrize("name", runs.RUNS)
def test_a_command_keeps_its_exit_status_and_its_json_keys(name, folder):
    released = {fact for fact in pinned("output-keys") if fact.startswith(f"{name} ")}
    status, keys = runs.run(name, folder)
    assert released
    assert (status, sorted(released - keys)) == (runs.RUNS[name][0], [])


@pytest.mark.parametrize("arguments", [(), ("absent",), ("validate", "--absent")])
def test_a_wrong_command_line_exits_2(arguments):
    assert computespec(*arguments).returncode == 2


def test_the_version_names_the_tool_and_then_each_family():
    done = computespec("--version", cwd=REPOSITORY)
    names = [line.split()[0] for line in done.stdout.splitlines()]
    assert (done.returncode, names[0]) == (0, "computespec")
    assert {name.split("/")[0] for name in pinned("case-names")} <= set(names)
