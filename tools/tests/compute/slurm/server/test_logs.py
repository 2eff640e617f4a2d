"""The tail, the search, per-task files, and which files may be opened at all."""

import os
import tracemalloc
from collections import defaultdict
from dataclasses import replace
from threading import Event
from unittest import mock

import anyio
import pytest
from hypothesis import given
from hypothesis import strategies as st

from compute.slurm.server.client import assert_valid
from compute.slurm.server.standin import CELLS
from computespec.compute.slurm.server import logfile
from computespec.compute.slurm.server.commands import Commands
from computespec.compute.slurm.server.controller import job_of
from computespec.compute.slurm.server.logs import LogRequest, read_log
from computespec.compute.slurm.server.outputs import OutputPaths
from computespec.compute.slurm.server.refusals import ClusterUnavailable, NotFound

JOB = job_of(defaultdict(str, CELLS["squeue"], JobID="7"))
GIGABYTE = 1 << 30


@pytest.fixture
def log(tmp_path):
    return tmp_path / "slurm-7.out"


def read(log, job=JOB, errors="", **others):
    arguments = {"cluster": "a", "action": "log", "jobid": job.id, **others}
    answer = read_log(job, OutputPaths(str(log), str(errors)), LogRequest.of(arguments), Event())
    assert_valid({"arguments": arguments, "answer": answer})
    return answer


def numbered(count):
    return "".join(f"step {number}\n" for number in range(1, count + 1))


@pytest.mark.parametrize(
    ("count", "tail_lines", "truncated", "clipped"),
    [
        (3, 3, False, False),
        (3, 2, False, True),
        (1000, 1000, False, False),
        (1001, 1000, True, False),
        (1001, 999, True, True),
    ],
)
def test_the_tail_window(log, count, tail_lines, truncated, clipped):
    log.write_text(numbered(count))
    answer = read(log, tail_lines=tail_lines)
    assert answer["lines"] == numbered(count).splitlines()[-tail_lines:]
    assert (answer["truncated"], answer["clipped"]) == (truncated, clipped)


@pytest.mark.parametrize(
    ("start", "end", "count", "truncated"),
    [("", "", 512, False), ("\n", "", 512, True), ("", "\n", 512, True), ("y", "", 511, True)],
)
def test_the_window_holds_whole_lines_of_the_last_512_kib(log, start, end, count, truncated):
    log.write_text(start + ("x" * 1023 + "\n") * 512 + end)
    answer = read(log, tail_lines=1000)
    assert (len(answer["lines"]), answer["truncated"]) == (count, truncated)
    assert answer["lines"][0] == "x" * 1023


def test_an_error_file_is_held_to_the_same_checks_as_the_output(log, tmp_path):
    log.write_text("fine\n")
    (tmp_path / "errors").symlink_to(log)
    errors = read(log, errors=tmp_path / "errors")["stderr"]
    assert (errors["lines"], "is a link" in errors["note"]) == ([], True)


def test_two_files_at_their_longest_fit_a_record(log, tmp_path):
    for file in (log, tmp_path / "errors"):
        file.write_text(("\1" * 3000 + "x" + "\1" * 3000 + "\n") * 600)
    for arguments in ({}, {"query": "x"}):
        answer = read(log, errors=tmp_path / "errors", tail_lines=1000, **arguments)
        assert answer["lines"]
        assert answer["stderr"]["lines"]


def test_a_blank_query_tails_200_lines(log):
    log.write_text(numbered(201))
    answer = read(log, query=" \t")
    assert (len(answer["lines"]), "filtered" in answer) == (200, False)


def test_only_a_line_feed_ends_a_line_and_bad_bytes_are_replaced(log):
    log.write_bytes(b"a\rb\x0c\r\n\n\xff\x00 Loss \xe2\x80\xa8\xc3")
    last = "\ufffd\x00 Loss \u2028\ufffd"
    assert read(log)["lines"] == ["a\rb\x0c\r", "", last]
    answer = read(log, query="LOSS")
    assert (answer["lines"], answer["lnos"]) == ([last], [3])


@pytest.mark.parametrize(
    ("tail_lines", "first", "clipped"), [(2, 1999, True), (500, 1501, False), (1000, 1501, False)]
)
def test_a_search_keeps_the_last_matches_and_counts_them_all(log, tail_lines, first, clipped):
    log.write_text(numbered(2000))
    answer = read(log, query="STEP", tail_lines=tail_lines)
    assert answer["lnos"] == list(range(first, 2001))
    assert answer["lines"][0] == f"step {first}"
    assert (answer["total_matches"], answer["clipped"], answer["truncated"]) == (
        2000,
        clipped,
        True,
    )


@pytest.mark.parametrize(
    ("query", "numbers"),
    [(".*", [2]), ("éCHEC", [3]), ("c\n", []), ("abc ", []), ("q" * 200 + "never", [4])],
)
def test_a_query_is_fixed_text_in_any_case(log, query, numbers):
    log.write_text(f"abc\na.*c\nÉchec\n{'Q' * 200}\n", encoding="utf-8")
    assert read(log, query=query)["lnos"] == numbers


@given(st.text("abAÉé\n", max_size=80), st.text("abBé", min_size=1, max_size=3), st.integers(1, 9))
def test_a_search_agrees_with_the_plain_way_wherever_blocks_end(tmp_path, text, query, block):
    (tmp_path / "log").write_text(text, encoding="utf-8")
    lines = enumerate(text.split("\n"), 1)
    expected = [(number, line) for number, line in lines if query.lower() in line.lower()]
    with (tmp_path / "log").open("rb") as stream, mock.patch.object(logfile, "BLOCK", block):
        assert logfile.search(stream.fileno(), query, Event()) == (expected, len(expected))


def test_a_long_line_is_cut_around_its_match_and_between_characters(log):
    log.write_text("€" * 300_000 + "needle" + "€" * 300_000 + "!", encoding="utf-8")
    assert read(log, query="needle")["lines"] == ["…" + "€" * 682 + "needle" + "€" * 682 + "…"]
    assert read(log)["lines"] == ["…" + "€" * 174_762 + "!"]


@pytest.fixture
def gigabyte(log):
    """A sparse file, most of it one line."""
    with log.open("wb") as stream:
        stream.write(b"first needle\n")
        stream.seek(GIGABYTE)
        stream.write(b"needle\nlast\n")
    return log


def test_a_tail_reads_only_the_end(gigabyte):
    with mock.patch("os.pread", wraps=os.pread) as pread:
        assert read(gigabyte)["lines"] == ["last"]
    assert 0 < sum(call.args[1] for call in pread.call_args_list) <= logfile.WINDOW_BYTES + 1


def test_a_search_of_a_gigabyte_holds_a_few_blocks(gigabyte):
    read(gigabyte)
    tracemalloc.start()
    try:
        answer = read(gigabyte, query="needle")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert answer["lines"] == ["first needle", "…" + "\0" * logfile.CONTEXT + "needle"]
    assert peak < 16 * logfile.BLOCK


def test_a_read_that_outlasts_the_time_out_is_refused_and_told_to_stop(gigabyte):
    results, finished = [], Event()

    def slow_search(abandoned):
        abandoned.wait(60)
        with gigabyte.open("rb") as stream:
            results.append(logfile.search(stream.fileno(), "needle", abandoned))
        finished.set()

    with pytest.raises(ClusterUnavailable, match=r"reading took more than 0\.05 s"):
        anyio.run(Commands(0.05).on_disk, "reading", slow_search)
    assert finished.wait(60)
    assert results == [([], 0)]


def test_per_task_files_are_the_jobs_own_regular_files_by_rank(log):
    for name in ("t_7_10.out", "t_7_2.out", "t_77_0.out", "t_7_x.out", "t_7_1.out.bak", "private"):
        log.with_name(name).write_text(name)
    log.with_name("t_7_0.out").symlink_to("private")
    os.mkfifo(log.with_name("t_7_1.out"))
    answer = read(log, file=1)
    assert answer["files"] == ["t_7_2.out", "t_7_10.out"]
    assert (answer["lines"], answer["selected"]) == (["t_7_10.out"], 1)
    assert answer["path"] == str(log.with_name("t_7_10.out"))
    with pytest.raises(NotFound, match="job 7 has 2 per-task logs"):
        read(log, file=2)


def test_no_more_files_are_listed_than_can_be_selected(log):
    for rank in range(130):
        log.with_name(f"t_7_{rank}.out").write_text(str(rank))
    answer = read(log, file=127)
    assert (len(answer["files"]), answer["lines"]) == (128, ["127"])


def test_the_outputs_of_an_arrays_other_tasks_are_not_ranks(tmp_path):
    for name in ("a_7_0.out", "a_7_1.out", "r_7_0.out", "s_7_1_1.out", "s_7_0_1.out"):
        (tmp_path / name).write_text(name)
    answer = read(tmp_path / "a_7_1.out", replace(JOB, task="1"))
    assert answer["files"] == ["r_7_0.out", "s_7_1_1.out"]


@pytest.mark.parametrize("query", [{}, {"query": "secret"}])
@pytest.mark.parametrize(
    ("make", "note"),
    [
        (lambda log: None, "not found"),
        (lambda log: log.touch(), "empty so far"),
        (lambda log: log.mkdir(), "only regular files"),
        (lambda log: os.mkfifo(log), "only regular files"),
        (lambda log: log.symlink_to("private"), "only regular files"),
    ],
)
def test_what_is_not_a_log_is_explained_and_not_opened(log, make, note, query):
    log.with_name("private").write_text("secret")
    make(log)
    with mock.patch("os.open", wraps=os.open) as opened:
        answer = read(log, **query)
    assert answer["lines"] == []
    assert note in answer["note"]
    assert str(log) not in [call.args[0] for call in opened.call_args_list]


@pytest.mark.parametrize(
    ("changes", "note"),
    [
        ({"uid": os.geteuid() + 1}, "does not belong to the job's user"),
        ({"started": ""}, "has not started"),
        ({"output": ""}, "no batch script"),
    ],
)
def test_a_file_that_the_job_did_not_write_is_not_read(log, changes, note):
    log.write_text("secret")
    answer = read(log, replace(JOB, **changes))
    assert answer["lines"] == []
    assert note in answer["note"]


def test_a_search_of_binary_output_fits_in_a_record(log):
    log.write_bytes((b"\1" * 3000 + b"needle" + b"\1" * 3000 + b"\n") * 500)
    answer = read(log, query="needle", tail_lines=1000)
    assert len(answer["lines"]) == 500
    assert all("needle" in line for line in answer["lines"])
