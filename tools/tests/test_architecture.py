"""What the import contracts of `pyproject.toml` cannot say."""

import re
from functools import cache
from graphlib import CycleError, TopologicalSorter

import grimp
import pytest

from computespec.kit.engine.locating import installed
from support import REPOSITORY, git, write_files

KIT = "tools/computespec/kit"
# Families whose names the kit uses in their ordinary sense.
EVERYDAY_WORDS = ("coverage", "listing")


@cache
def compute_names():
    """Finds a family, a code or a requirement id of the compute specification."""
    specification = installed()
    scoped = [*specification.all_codes, *specification.all_requirements]
    # The conformance part is the kit's own, though this repository publishes it.
    names = {name.rpartition("/")[2] for name in scoped if not name.startswith("CONF-")}
    for family in {family.name for family in specification.families}:
        names |= {f"{family}/v1", f"{family}.yaml"} if family in EVERYDAY_WORDS else {family}
    return re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, names))})\b")


def import_circle(package):
    graph = grimp.build_graph(package, exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_the_kit_names_nothing_of_the_compute_specification():
    names = git(REPOSITORY, "ls-files", "--cached", "--others", "--exclude-standard", KIT)
    paths = [REPOSITORY / name for name in names.splitlines()]
    words = {word for path in paths for word in path.read_text("utf-8").split()}
    assert words
    assert sorted(filter(compute_names().search, words)) == []


@pytest.mark.parametrize("name", ["site-profile", "listing/v1", "ERR_RAW_HTML", "CORE-YAML-006"])
def test_such_a_name_is_noticed(name):
    assert compute_names().findall(f'# As in "{name}".') == [name]


def test_no_module_imports_itself_through_others():
    assert import_circle("computespec") == []


def test_a_circle_is_noticed_even_inside_a_function(tmp_path, monkeypatch):
    files = {"__init__.py": "", "a.py": "import ring.b", "b.py": "def f():\n    import ring.a"}
    write_files(tmp_path / "ring", files)
    monkeypatch.syspath_prepend(tmp_path)
    assert set(import_circle("ring")) == {"ring.a", "ring.b"}
