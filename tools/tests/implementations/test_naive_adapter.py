"""The corpus catches each usual mistake: its cases fail, and pass once that alone is mended."""

import shlex
import sys

import pytest
import yaml

from support import REPOSITORY, computespec_json

FOLDER = REPOSITORY / "examples" / "adapters" / "python-naive"

YAML_1_2_SCALARS = """
import yaml, yaml12
def construct(loader, node, deep=False, usual=yaml.SafeLoader.construct_object):
    if node.id == "scalar" and node.style is None:
        return yaml12.parse_yaml(f"a: {node.value}")["a"]
    return usual(loader, node, deep)
yaml.SafeLoader.construct_object = construct
"""
UNIQUE_KEYS = """
import yaml
def construct(loader, node, deep=False, usual=yaml.SafeLoader.construct_mapping):
    mapping = usual(loader, node, deep)
    if len(mapping) < len(node.value):
        raise ValueError("a repeated key")
    return mapping
yaml.SafeLoader.construct_mapping = construct
source = source.replace("ERR_INVALID_YAML", "ERR_DUPLICATE_KEY")
"""
END_OF_TEXT = r"""
import re
re.search = lambda pattern, text, usual=re.search: usual(pattern.replace("$", r"\Z"), text)
"""
MISTAKES = {
    "YAML 1.1": YAML_1_2_SCALARS,
    "PyYAML keeps the last of two equal keys": UNIQUE_KEYS,
    "before a final line break": END_OF_TEXT,
}


def outcomes(adapter, names):
    command = shlex.join([sys.executable, str(adapter), str(REPOSITORY / "schemas" / "dist")])
    selection = [f"--run={name}" for name in names]
    _, report = computespec_json("conform", "--adapter", command, "--timeout=300", *selection)
    return {f"{case['family']}/{case['id']}": case["outcome"] for case in report["cases"]}


def cases_of(mistake):
    known = yaml.safe_load((FOLDER / "known-failures.yaml").read_text())
    return [name for name, reason in known.items() if mistake in reason]


@pytest.fixture(scope="module")
def before():
    return outcomes(FOLDER / "adapter.py", [name for each in MISTAKES for name in cases_of(each)])


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_corpus_catches_a_usual_mistake(before, mistake, tmp_path):
    names = cases_of(mistake)
    assert {before[name] for name in names} == {"failed"}

    mended = tmp_path / "mended.py"
    source = (FOLDER / "adapter.py").read_text()
    mended.write_text(f"source = {source!r}\n{MISTAKES[mistake]}\nexec(source)\n")
    assert outcomes(mended, names) == dict.fromkeys(names, "passed")
