import os

import pytest

from computespec import ToolError
from computespec.kit.base.workers import in_chunks


def outcomes(function, count, workers=3):
    return [each for chunk in in_chunks(function, range(count), 4, workers) for each in chunk]


@pytest.mark.parametrize("count", [0, 1, 5, 6, 50])
def test_every_job_is_done_once_and_in_order(count):
    assert outcomes(lambda job: job * 2, count) == [job * 2 for job in range(count)]


def test_the_work_is_shared_and_no_worker_is_left():
    others = set(outcomes(lambda job: os.getpid(), 50)) - {os.getpid()}
    assert len(others) == 2
    for pid in others:
        with pytest.raises(ChildProcessError):
            os.waitpid(pid, os.WNOHANG)


def test_an_error_in_a_workers_chunk_reaches_the_caller():
    def refuse_six(job):
        if job == 6:
            raise ToolError("six")

    with pytest.raises(ToolError, match="six"):
        outcomes(refuse_six, 50)


def test_a_worker_that_dies_loses_nothing():
    parent = os.getpid()
    assert outcomes(lambda job: job if os.getpid() == parent else os._exit(9), 50) == list(
        range(50)
    )
