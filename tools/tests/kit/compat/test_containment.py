"""Small pairs over the keywords of all five drafts: each is decided, and rightly, both ways."""

from decimal import Decimal
from pathlib import Path

import pytest

from computespec.compat import compare
from computespec.kit.reading import OPEN, read
from computespec.kit.schemas.editing import edited_places

LINES = Path(__file__).with_name("containment.txt").read_text(encoding="utf-8").splitlines()
VERDICTS = {
    "=": ("compatible", "compatible"),
    "<": ("compatible", "breaking"),
    "x": ("breaking", "breaking"),
}


def in_draft(text, draft):
    schema = read(text.encode(), OPEN).value
    folder = f"draft-0{draft}" if len(draft) == 1 else f"draft/{draft}"
    return {"$schema": f"https://json-schema.org/{folder}/schema", **schema} if draft else schema


@pytest.mark.parametrize("line", [each for each in LINES if each and not each.startswith("#")])
def test_a_known_relation_is_found(line):
    relation, _, schemas = line.partition(" ")
    left, right = (in_draft(each, relation[1:]) for each in schemas.split(" ; "))
    found = compare(left, right)["verdict"], compare(right, left)["verdict"]
    assert found == VERDICTS[relation[0]]


@pytest.mark.parametrize(
    ("before", "after"),
    [(1, True), (0.1, Decimal.from_float(0.1)), (1e23, int(1e23)), ([0], [False])],
)
def test_values_that_only_python_takes_to_be_equal_are_an_edit(before, after):
    assert before == after
    old, new = ({"items": {"const": each}, "not": {"const": 2}} for each in (before, after))
    edited = edited_places(old, new)
    assert "/items" in edited and "/not" not in edited
