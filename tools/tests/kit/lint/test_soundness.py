"""No error is false: random schemas in every draft, against values tried one by one."""

import random
import urllib.parse
from collections import Counter
from functools import cache, partial

import jsonschema
import jsonschema_rs
import pytest
import referencing

from computespec.kit.lint.prover import Prover
from computespec.kit.lint.run import Subject, lint
from computespec.kit.schemas.subschemas import subschemas
from kit.compat.random_files import DIALECTS, LARGE_VALUES, SCHEME, Scattered
from kit.compat.random_schemas import random_pair, random_value, trial_values
from kit.lint.audit import audit
from support import write_files

VALUES = [*trial_values(random.Random(0))[::2], *LARGE_VALUES]
PROVED = ("unsatisfiable", "dead-branch", "dead-property", "dead-enum-member", "invalid-default")


@pytest.fixture(autouse=True)
def the_scheme_is_known_to_python(monkeypatch):
    for table in ("uses_relative", "uses_netloc"):
        monkeypatch.setattr(urllib.parse, table, [*getattr(urllib.parse, table), SCHEME])


def verdicts_by(written, name):
    known = [(written.base + each, schema) for each, schema in written.files.items()]

    @cache
    def engines(pointer):
        target = f"{written.base}{name}#{urllib.parse.quote(pointer)}"
        schema = {"$schema": DIALECTS[written.draft], "$ref": target}
        registry = referencing.Registry().with_contents(known).crawl()
        slow = jsonschema.validators.validator_for(schema)(schema, registry=registry)
        fast = jsonschema_rs.validator_for(schema, registry=jsonschema_rs.Registry(known))
        return fast.is_valid, slow.is_valid

    def accepts(pointer, value):
        fast, slow = engines(pointer)
        # The slow one is asked only where it could change the outcome.
        return [True, slow(value)] if fast(value) else [False, False]

    return accepts


def rules_found(folder, seed):
    rng = random.Random(seed)
    schema, _ = random_pair(rng)
    for _, node in list(subschemas(schema)):
        if "$defs" not in node and rng.random() < 0.1:
            node["default"] = random_value(rng, 1)
    written = Scattered(rng, schema)
    top = write_files(folder / str(seed), written.texts())
    report = lint([Subject(str(top / "main.json"))], seconds=2)
    assert report["errors"] == []
    if any(each["rule"] == "broken-ref" for each in report["findings"]):
        # It refers to itself without end, and an engine would too.
        return []
    accepts = cache(partial(verdicts_by, written))
    for finding in report["findings"]:
        name = finding["file"].removeprefix(f"{top}/")
        assert finding["rule"] not in ("duplicate-id", "invalid-keyword", "invalid-pattern"), (
            finding
        )
        if name == "main.json" or written.draft < 2019:
            audit(finding, written.files[name], accepts(name), VALUES)
    return [each["rule"] for each in report["findings"]]


def test_no_error_on_random_files_is_contradicted(tmp_path):
    seen = Counter(rule for seed in range(250) for rule in rules_found(tmp_path, seed))
    assert min(seen[rule] for rule in PROVED) >= 5


def test_the_audit_notices_a_proof_that_is_none(tmp_path, monkeypatch):
    refutes = Prover.refutes
    careless = lambda self, place, *goal: len(goal) > 2 or refutes(self, place, *goal)  # noqa: E731
    monkeypatch.setattr(Prover, "refutes", careless)
    with pytest.raises(AssertionError):
        for seed in range(250):
            rules_found(tmp_path, seed)
