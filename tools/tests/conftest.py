import os

import pytest
from hypothesis import HealthCheck, settings

from support import OUTSIDE_DATA, copy_repository

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

collect_ignore = [] if OUTSIDE_DATA else ["outside"]


@pytest.fixture
def scratch_repository(tmp_path):
    """A copy of this repository that a test may change."""
    return copy_repository(tmp_path / "repository")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skip means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("COMPUTESPEC_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped where nothing may be: {report.longrepr[-1]}"
    return report
