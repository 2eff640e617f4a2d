"""Many calls make few scheduler commands."""

import asyncio
import time
from collections import Counter

import pytest

from computespec.compute.slurm.server import sharing
from computespec.compute.slurm.server.handlers import Handlers
from computespec.compute.slurm.server.options import Options
from computespec.compute.slurm.server.refusals import ClusterUnavailable
from computespec.compute.slurm.server.sharing import RateLimit, Shared

STATUS = {"cluster": "testbed", "action": "status"}


@pytest.fixture(autouse=True)
def cluster(world, monkeypatch):
    monkeypatch.setenv("PATH", str(world.folder))
    world.set(
        squeue=[{"JobID": "1"}], config="ClusterName = testbed\nAccountingStorageType = slurmdbd"
    )


def programs(world):
    return Counter(call[1] for call in world.calls())


@pytest.mark.parametrize(
    ("arguments", "others"),
    [(STATUS, {"sinfo": 1, "sacct": 1}), ({**STATUS, "action": "job", "jobid": "1"}, {})],
)
def test_twenty_calls_at_once_cost_what_one_does(world, arguments, others):
    async def calls():
        handlers = Handlers(Options(reuse=0))
        return await asyncio.gather(*(handlers.slurm_read(arguments) for _ in range(20)))

    assert len(asyncio.run(calls())) == 20
    assert programs(world) == {"scontrol": 1, "squeue": 1, **others}


def test_a_snapshot_is_reused_with_its_age_until_it_is_stale(world, monkeypatch):
    handlers, clocks = Handlers(Options(reuse=3600)), (time.time, time.monotonic)

    def status(later):
        monkeypatch.setattr(time, "time", lambda: clocks[0]() + later)
        monkeypatch.setattr(time, "monotonic", lambda: clocks[1]() + later)
        return asyncio.run(handlers.slurm_read(STATUS))

    status(0)
    reused = status(200)
    assert min(reused["age"], reused["usage"]["age"]) >= 200
    assert (programs(world)["squeue"], programs(world)["sacct"]) == (1, 1)
    assert status(4000)["age"] < 200
    assert (programs(world)["squeue"], programs(world)["sacct"]) == (2, 2)


def test_starting_reads_no_accounting(world):
    asyncio.run(Handlers(Options()).status.prepare_mirror())
    assert programs(world).keys() == {"scontrol", "sinfo", "squeue"}


def test_a_caller_that_leaves_does_not_end_the_read_for_another():
    async def scenario():
        shared, gate = Shared(), asyncio.Event()
        first, second = (asyncio.create_task(shared.get("key", gate.wait)) for _ in range(2))
        await asyncio.sleep(0)
        first.cancel()
        await asyncio.sleep(0)
        gate.set()
        return await second

    assert asyncio.run(scenario()) is True


def test_commands_past_the_rate_are_refused_and_few_run_together():
    running = []

    async def command(limit):
        async with limit.turn():
            running.append(None)
            await asyncio.sleep(0.001)
            together = len(running)
            running.pop()
            return together

    async def flood():
        limit = RateLimit(per_second=0.001, longest_wait=60)
        return await asyncio.gather(*(command(limit) for _ in range(50)), return_exceptions=True)

    results = asyncio.run(flood())
    assert max(results[: sharing.BURST]) == sharing.MOST_AT_ONCE
    assert {type(each) for each in results[sharing.BURST :]} == {ClusterUnavailable}


def test_a_command_past_the_burst_waits_for_its_turn(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    async def commands():
        limit = RateLimit(per_second=0.001, longest_wait=5000)
        monkeypatch.setattr(asyncio, "sleep", sleep)
        for _ in range(sharing.BURST + 2):
            async with limit.turn():
                pass

    asyncio.run(commands())
    assert [round(max(0, each) / 1000) for each in waits[-3:]] == [0, 1, 2]
