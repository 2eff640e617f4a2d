from pathlib import Path

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.reading.reasons import ReasonsFile


def reasons(text, section=None):
    return ReasonsFile(Path("f.yaml"), text.encode(), "id: reason").reasons(section)


@pytest.mark.parametrize("text", ["", "# None yet.\n", "\ufeff---\r\n", "codes:\n", "codes: []\n"])
def test_an_empty_list_may_be_written_in_any_way(text):
    assert reasons(text, "codes") == {}


@pytest.mark.parametrize(
    ("text", "section", "complaint"),
    [
        ("codes:\n  a: Why.\n  b: 1\n", "codes", "f.yaml:3: b needs a reason, in words"),
        ("codes: [a]\n", "codes", "f.yaml: `codes` holds a list; write one `id: reason` a line"),
        ("a: Why.\n---\nb: Why.\n", None, "f.yaml: holds several YAML documents"),
        ("a: Why.\na: Why.\n", None, "f.yaml:2:1: "),
    ],
)
def test_a_fault_is_named_with_its_place(text, section, complaint):
    with pytest.raises(ToolError, match=complaint):
        reasons(text, section)
