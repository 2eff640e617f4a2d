import pytest
from hypothesis import given
from hypothesis import strategies as st

from computespec.compute.slurm.server import notation
from computespec.compute.slurm.server.commands import split_table


@pytest.mark.parametrize(
    ("hostlist", "names"),
    [
        ("", ""),
        ("a,b-1", "a b-1"),
        ("n[08-10,3],m", "n08 n09 n10 n3 m"),
        ("r[1-2]n[1,3]-ib", "r1n1-ib r1n3-ib r2n1-ib r2n3-ib"),
    ],
)
def test_host_lists(hostlist, names):
    assert notation.hosts(hostlist) == names.split()


def test_an_absurd_host_list_is_cut_short():
    assert len(notation.hosts("n[0-999999999999]x[0-99999999],m")) == notation.MOST_HOSTS


@pytest.mark.parametrize(
    ("ranges", "tasks"), [("7", "7"), ("[0-3%2]", "0 1 2 3"), ("[0-8:4,11]", "0 4 8 11")]
)
def test_task_ranges(ranges, tasks):
    assert [str(task) for each in notation.tasks(ranges) for task in each] == tasks.split()


@pytest.mark.parametrize(
    ("gres", "gpus"),
    [
        ("(null)", 0),
        ("gpu:8(S:0-1)", 8),
        ("gpu:(null):0(IDX:N/A)", 0),
        ("gpu:a100:2(IDX:0,3),gpu:1g.5gb:7(IDX:4-10),shard:a100:64(S:0,1)", 9),
        ("gpu:2080:4", 4),
        ("gpu:a100(CNT:2)", 2),
        ("gres:gpu", 1),
        ("gres:gpu:a100", 1),
        ("gres:gpu:big:1,gres:gpu:small:2", 3),
        ("gres/gpu:a100=4", 4),
        ("gpumem:40,gres/gpu_mem:8,mps:100", 0),
    ],
)
def test_generic_resources(gres, gpus):
    assert notation.gres_gpus(gres) == gpus


@pytest.mark.parametrize(
    ("tres", "gpus"),
    [
        ("cpu=4,gres/gpumem=80,gres/gpuutil=100", 0),
        ("gres/gpu:a=1,gres/gpu:b=2,gres/gpu=3", 3),
        ("gres/gpu:a=1,gres/gpu:b=2", 3),
    ],
)
def test_tracked_resources(tres, gpus):
    assert notation.tres_gpus(tres) == gpus


@pytest.mark.parametrize(
    ("short", "long"),
    [("0:07", "00:00:07"), ("3:05:07", "03:05:07"), ("1-00:00:00", "1-00:00:00")],
)
def test_durations(short, long):
    assert notation.duration(short) == long


@given(st.lists(st.tuples(st.integers(1).map(str), st.text(), st.text())))
def test_any_text_survives_a_table(rows):
    mark = "|3f9c01d2aa47be65|"
    text = "".join(mark.join([*row, "\n"]) for row in rows)
    assert [tuple(row.values()) for row in split_table(text, mark, "abc")] == rows


@pytest.mark.parametrize("text", ["1#a#\n2#", "1#a#\n2#b", "usage: squeue"])
def test_part_of_a_table_is_refused(text):
    with pytest.raises(ValueError, match="not whole rows"):
        split_table(text, "#", "ab")
