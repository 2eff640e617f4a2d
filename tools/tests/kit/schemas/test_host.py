"""The library inside somebody else's program."""

import subprocess
import sys

import pytest

from computespec import validate
from computespec.kit.engine.specification import Specification
from computespec.kit.schemas.compiled import CompiledSchema
from support import write_files
from tiny import event, write_tiny

HUGE = 10**5000


def test_validate_leaves_the_limit_on_integers_alone(tmp_path):
    write_files(tmp_path, {"blueprint.yaml": f"kind: BLUEPRINT\nspec: {'9' * 5000}\n"})
    script = (
        "import sys, computespec; "
        "print(computespec.validate('.')['results'][0]['phase'], sys.get_int_max_str_digits())"
    )
    command = [sys.executable, "-X", "int_max_str_digits=640", "-c", script]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "structural 640\n"


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"minimum": 3}, HUGE, -HUGE),
        ({"multipleOf": 5}, HUGE, HUGE + 1),
        ({"uniqueItems": True}, [HUGE, HUGE + 1], [HUGE, HUGE]),
        ({"additionalProperties": {"items": {"maximum": 3}}}, {"a": [-HUGE]}, {"a": [1, HUGE]}),
    ],
    ids=["bound", "multiple", "unique", "nested"],
)
def test_an_integer_past_that_limit_is_judged_rightly(schema, good, bad):
    assert 0 < sys.get_int_max_str_digits() < 5000
    whole = CompiledSchema(schema)
    verdicts = [whole.accepts(good), whole.accepts(bad)]
    verdicts += [whole.satisfies(schema, good), whole.satisfies(schema, bad)]
    assert verdicts == [True, False, True, False]


def test_one_glob_may_be_excluded_without_a_list(tmp_path):
    specification = Specification(write_tiny(tmp_path / "almanac"))
    files = {"new.event.yaml": event(), "last.old.event.yaml": event(end=0)}
    folder = write_files(tmp_path / "events", files)
    report = validate(folder, exclude="*.old.event.yaml", spec=specification)
    assert [each["file"] for each in report["results"]] == [str(folder / "new.event.yaml")]
