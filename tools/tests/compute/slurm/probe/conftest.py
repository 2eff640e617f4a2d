from functools import cache

import pytest

from computespec.compute.slurm.probe import checks

_requests = checks._requests
_remembered = cache(lambda family: list(_requests(family)))


@pytest.fixture(autouse=True)
def requests_read_once(monkeypatch):
    """Picking the requests out of the corpus is half of a probe, and gives the same each time."""
    monkeypatch.setattr(checks, "_requests", _remembered)
