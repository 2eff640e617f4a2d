import compileall
import gc
import os
import shutil
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from computespec.kit.base.workers import usable_cores
from support import OUTSIDE_DATA, REPOSITORY, copy_repository

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

collect_ignore = [] if OUTSIDE_DATA else ["outside"]
# The tests write and flush many thousands of small files.
_MEMORY = "/dev/shm"


def pytest_configure():
    # Where Python is told to write no bytecode, each command would compile the package again.
    compileall.compile_dir(REPOSITORY / "tools" / "computespec", quiet=2)
    # As the command does, since looking for garbage is a tenth of the time.
    gc.set_threshold(100_000)
    if "TMPDIR" not in os.environ and _can_hold_the_tests_files(_MEMORY):
        os.environ["TMPDIR"] = tempfile.tempdir = _MEMORY


def _can_hold_the_tests_files(folder):
    """In a container it is often small, and runs no program."""
    if not os.access(folder, os.W_OK):
        return False
    return shutil.disk_usage(folder).free > 2**31 and not os.statvfs(folder).f_flag & os.ST_NOEXEC


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a time-out, a browser or a cluster."""
    return usable_cores() + 1


def pytest_collection_modifyitems(config, items):
    """A `provisioned` test runs when `-m` picks it, and where nothing may be skipped."""
    if config.getoption("markexpr") or os.environ.get("COMPUTESPEC_NO_SKIPS"):
        return
    reason = "needs root or a package index; `pytest -m provisioned` and .ci/run run it"
    for item in items:
        if item.get_closest_marker("provisioned"):
            item.add_marker(pytest.mark.skip(reason=reason))


def pytest_collection_finish():
    """Keep the collector from walking every imported module again and again."""
    gc.freeze()


@pytest.fixture
def scratch_repository(tmp_path):
    """A copy of our prose, schemas and manifest that a test may change. It has only one case."""
    return copy_repository(
        tmp_path / "repository",
        *("computespec.toml", ".gitattributes", "spec", "schemas", "examples/listing/minimal.yaml"),
        *("conformance/uncovered.yaml", "conformance/listing/v1/structural/001-minimal"),
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skip means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("COMPUTESPEC_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped where nothing may be: {report.longrepr[-1]}"
    return report
