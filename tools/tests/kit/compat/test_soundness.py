"""From files to verdict, judged by engines that read the files as their author wrote them."""

import random
import urllib.parse
from collections import Counter

import pytest

from computespec.compat import compare
from computespec.kit.base.errors import ToolError
from computespec.kit.schemas import restating
from computespec.kit.schemas.solver import relevance
from kit.compat.random_files import DIALECTS, LARGE_VALUES, SCHEME, Scattered
from kit.compat.random_schemas import random_pair, trial_values
from support import write_files

VALUES = [*trial_values(random.Random(0))[::2], *LARGE_VALUES]


@pytest.fixture(autouse=True)
def the_scheme_is_known_to_python(monkeypatch):
    for table in ("uses_relative", "uses_netloc"):
        monkeypatch.setattr(urllib.parse, table, [*getattr(urllib.parse, table), SCHEME])


def audit(folder, seed):
    """The draft and the verdict of one random pair. Fails if both engines contradict that."""
    old, new = (Scattered(random.Random(seed), s) for s in random_pair(random.Random(seed)))
    paths = [folder / str(seed) / side / "main.json" for side in ("old", "new")]
    for path, side in zip(paths, (old, new), strict=True):
        write_files(path.parent, side.texts())
    try:
        report = compare(*paths, seconds=1)
    except ToolError as error:
        assert "without end" in str(error)
        return old.draft, "refused"
    engines = list(zip(old.engines(), new.engines(), strict=True))

    def breaks(value):
        return (before(value) and not after(value) for before, after in engines)

    for change in report["changes"]:
        assert change["verdict"] == "unknown" or any(breaks(change["witness"])), (seed, change)
    for value in VALUES if report["verdict"] == "compatible" else ():
        assert not all(breaks(value)), (seed, value)
    return old.draft, report["verdict"]


def test_no_verdict_on_random_files_is_contradicted(tmp_path, monkeypatch):
    seen = Counter(audit(tmp_path, seed) for seed in range(125))
    # The rest go the way of a wide object.
    monkeypatch.setattr(relevance, "_WIDE", 1)
    seen.update(audit(tmp_path, seed) for seed in range(125, 250))
    for draft in DIALECTS:
        assert seen[draft, "compatible"] > 10 and seen[draft, "breaking"] > 2
    assert sum(seen[draft, "unknown"] for draft in DIALECTS) < 8


def test_the_audit_notices_names_that_collide(tmp_path, monkeypatch):
    def one_name(names, use):
        if (use, "one") not in names.in_order:
            names.in_order.append((use, "one"))
        return "one"

    monkeypatch.setattr(restating._Names, "of", one_name)
    with pytest.raises((AssertionError, RecursionError)):
        for seed in range(250):
            audit(tmp_path, seed)
