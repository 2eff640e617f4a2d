import os
import time

import pytest

from computespec import ToolError
from computespec.kit.base.workers import WorkerLost, in_chunks, in_workers


def outcomes(function, count, workers=3):
    return [each for chunk in in_chunks(function, range(count), 4, workers) for each in chunk]


@pytest.mark.parametrize("count", [0, 1, 5, 6, 50])
def test_every_job_is_done_once_and_in_order(count):
    assert outcomes(lambda job: job * 2, count) == [job * 2 for job in range(count)]


def test_the_work_is_shared_and_no_worker_is_left():
    others = set(outcomes(lambda job: os.getpid(), 50)) - {os.getpid()}
    assert len(others) == 3
    for pid in others:
        with pytest.raises(ChildProcessError):
            os.waitpid(pid, os.WNOHANG)


def test_an_error_in_a_workers_chunk_reaches_the_caller():
    def refuse_six(job):
        if job == 6:
            raise ToolError("six")

    with pytest.raises(ToolError, match="six"):
        outcomes(refuse_six, 50)


def test_a_worker_that_dies_is_an_error():
    parent = os.getpid()
    with pytest.raises(WorkerLost):
        outcomes(lambda job: job if os.getpid() == parent else os._exit(9), 50)


def test_a_worker_may_end_early():
    assert list(in_workers(lambda share: (n for n in share if n != 2), range(5), 3)) == [0, 1, 3, 4]


def test_a_worker_that_is_asked_to_stop_cleans_up_first(tmp_path):
    stopped = []

    def work(share):
        try:
            yield "started"
            while not stopped:
                time.sleep(0.01)
            yield "unread"
        finally:
            (tmp_path / "clean").touch()

    results = in_workers(work, [1], 1, on_stop=lambda: stopped.append(True))
    assert next(results) == "started"
    results.close()
    assert (tmp_path / "clean").exists()
