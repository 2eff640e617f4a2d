"""`compat` on schemas that others wrote, judged by an engine that reads the files as written."""

import json
from collections import Counter
from pathlib import Path
from urllib.parse import urljoin

import jsonschema
import pytest
import referencing.jsonschema

from computespec.compat import compare
from computespec.kit.base import pointers
from support import OUTSIDE_DATA

OUTSIDE = Path(OUTSIDE_DATA, "outside")
SUITE = OUTSIDE / "json-schema-test-suite"
ODD_VALUES = (None, True, -1, 0.5, 10**6, "", "x y", [], [None], {}, {"x y": 1})


def engine(path):
    schema = json.loads(path.read_text())
    base = schema.get("$id", schema.get("id", ""))
    files = [(urljoin(base, f.name), json.loads(f.read_text())) for f in path.parent.iterdir()]
    registry = referencing.Registry().with_contents(
        files, default_specification=referencing.jsonschema.DRAFT7
    )
    return jsonschema.validators.validator_for(schema)(schema, registry=registry).is_valid


def near(value, pointer=""):
    """The value, and copies in which one part is something else."""
    part = pointers.resolve(value, pointer)
    yield from (pointers.replaced(value, pointer, each) for each in (part, *ODD_VALUES))
    if isinstance(part, dict | list):
        for key in part if isinstance(part, dict) else range(len(part)):
            yield from near(value, pointers.join(pointer, key))


def test_real_edits_are_decided_both_ways_and_none_wrongly():
    verdicts = Counter()
    for folder in sorted((OUTSIDE / "schemastore" / "history").iterdir()):
        paths = [folder / side / f"{folder.name}.json" for side in ("old", "new")]
        reports = compare(*paths), compare(*paths[::-1])
        engines = [engine(path) for path in paths]
        shown = [[c for c in each["changes"] if c["verdict"] == "breaking"] for each in reports]
        # What breaks the other way round lies near the edit, where a false proof would show.
        seeds = [{}, *(change["witness"] for changes in shown for change in changes[:10])]
        ways = zip(reports, shown, (engines, engines[::-1]), strict=True)
        for report, changes, (before, after) in ways:
            verdicts[report["verdict"]] += 1
            for change in changes:
                assert before(change["witness"]) and not after(change["witness"]), change
            for seed in seeds if report["verdict"] == "compatible" else ():
                assert all(map(after, filter(before, near(seed)))), folder.name
    assert verdicts.total() > 90
    assert verdicts["compatible"] + verdicts["breaking"] >= 0.95 * verdicts.total(), verdicts


@pytest.mark.parametrize("draft", ["draft4", "draft6", "draft7", "draft2019-09", "draft2020-12"])
def test_no_verdict_contradicts_the_official_suite(draft):
    """A schema contains each valid instance, and has nothing in common with an invalid one."""
    remotes = f"http://localhost:1234/={SUITE / 'remotes'}"
    verdicts = Counter()
    for path in sorted((SUITE / "tests" / draft).glob("*.json")):
        for group in json.loads(path.read_text()):
            for test in group["tests"]:
                schema, only = group["schema"], {"enum": [test["data"]]}
                pair = (only, schema) if test["valid"] else (schema, {"not": only})
                other = (schema, {"not": only}) if test["valid"] else (only, schema)
                for schemas, expected in ((pair, "compatible"), (other, "breaking")):
                    verdict = compare(*schemas, dialect=draft, resolve=remotes)["verdict"]
                    assert verdict in (expected, "unknown"), (path.name, test["description"])
                    verdicts[verdict] += 1
    assert verdicts.total() > 1000
    assert verdicts["unknown"] <= 0.005 * verdicts.total()
