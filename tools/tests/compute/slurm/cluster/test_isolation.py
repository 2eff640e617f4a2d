"""The test cluster is out of the machine's reach, and leaves nothing behind."""

import os
from contextlib import suppress
from pathlib import Path

import pytest

from compute.slurm.cluster.testbed import started

pytestmark = pytest.mark.provisioned


def processes_in(network):
    found = []
    for link in Path("/proc").glob("[0-9]*/ns/net"):
        with suppress(OSError):
            found += [link.parts[2]] if os.readlink(link) == network else []
    return found


def test_a_cluster_has_only_loopback_and_a_signal_ends_all_of_it(tmp_path):
    with started(tmp_path) as testbed:
        inside = f"/proc/{testbed.process.pid}"
        routes = Path(inside, "net", "route").read_text().splitlines()[1:]
        assert {line.split()[0] for line in routes} <= {"lo"}
        testbed.wait_for(testbed.submit("setsid sleep 3600 & sleep 3600"), "RUNNING")
        # Held open, so that no later namespace gets its number.
        with open(f"{inside}/ns/net"):
            network = os.readlink(f"{inside}/ns/net")
            assert network != os.readlink("/proc/self/ns/net")
            assert len(processes_in(network)) > 5
            testbed.process.terminate()
            assert testbed.process.wait() == 143
            assert processes_in(network) == []
    assert not testbed.configuration.parent.exists()
